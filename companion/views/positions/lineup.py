"""The best line-up of those available, and who covers for those who are away."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PyQt6.QtWidgets import QCheckBox, QWidget

from touchline.companion.views.cards import Section
from touchline.companion.views.desk import Desk
from touchline.companion.views.positions.pitch import Disc, DiscPitch
from touchline.companion.views.widgets import GAP, Choice, column, discard, label, row, scrolling
from touchline.companion.words.positions import with_chances
from touchline.core.players.positions.selection import (
    TEAM_SIZES,
    Place,
    Selection,
    cover,
    selections,
    usual_team_size,
)
from touchline.core.tactics.labels import ROLE_NAMES

if TYPE_CHECKING:
    from touchline.core.players.positions.squad import Member

ALONG, ACROSS, FORWARD_M = 2.0, 1.3, 8
"""Mean positions are bunched in the middle of the pitch, so they are drawn spread out."""


class Lineup(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._squad: Sequence[Member] = ()
        self._away: set[int] = set()
        self._options: list[Selection] = []
        self._size_chosen, self._formation_chosen = False, ""
        self.ticks: list[QCheckBox] = []
        self._list = column(None)
        self.team_size, self.formation = Choice("Team size", 9), Choice("Formation", 20)
        self.team_size.addItems([f"{size} a side" for size in TEAM_SIZES])
        self.team_size.activated.connect(self._sized)
        self.formation.activated.connect(self._shaped)
        self.pitch = DiscPitch(disc_m=4)
        self.substitutes, self.covers = label(wrap=True), label(wrap=True)
        self.who = Section("Available", scrolling(self._list))
        rest = column(label("Substitutes", "heading"), self.substitutes, gap=6)
        rest.addSpacing(GAP)
        for part in (label("Cover", "heading"), self.covers):
            rest.addWidget(part)
        rest.addStretch()
        beside = row(gap=GAP + 4)
        beside.addWidget(self.pitch, 7)
        beside.addWidget(scrolling(rest), 2)
        note = label(
            "An estimate of fit, not of ability: a dark disc is out of position. Who starts is your choice.",
            "caption",
        )
        whole = row(gap=GAP)
        whole.addWidget(self.who, 1)
        whole.addWidget(Section("Best fit", beside, note, actions=[self.team_size, self.formation]), 5)
        self.setLayout(whole)

    def show_squad(self, squad: Sequence[Member]) -> None:
        self._squad = squad
        for tick in self.ticks:
            discard(tick)
        self.ticks = [self._tick_for(member) for member in squad]
        for tick in self.ticks:
            self._list.insertWidget(self._list.count() - 1, tick)
        if not self._size_chosen:
            self.team_size.setCurrentIndex(TEAM_SIZES.index(usual_team_size(squad)))
        self._select()

    def _tick_for(self, member: Member) -> QCheckBox:
        tick = QCheckBox(member.player.name.replace("&", "&&"))
        tick.setChecked(member.player.id not in self._away)
        tick.setMinimumWidth(1)
        tick.toggled.connect(partial(self._ticked, member.player.id))
        return tick

    def _ticked(self, player_id: int, here: bool) -> None:
        (self._away.discard if here else self._away.add)(player_id)
        self._select()

    def _sized(self) -> None:
        self._size_chosen = True
        self._select()

    def _shaped(self) -> None:
        self._formation_chosen = self._options[self.formation.currentIndex()].formation.name
        self._draw()

    def _select(self) -> None:
        here = [member for member in self._squad if member.player.id not in self._away]
        away = [member for member in self._squad if member.player.id in self._away]
        size = TEAM_SIZES[self.team_size.currentIndex()]
        self.who.title.setText(f"Available: {len(here)}")
        covers = "\n\n".join(_cover(member, here) for member in away)
        self.covers.setText(covers or "Untick a player who is away to see who covers best.")
        self._desk.read(lambda _: selections(here, size), self._offer, key=self)

    def _offer(self, options: list[Selection]) -> None:
        self._options = options
        names = [option.formation.name for option in options]
        self.formation.clear()
        self.formation.addItems([f"{option.formation.name}, fit {option.fit:.0%}" for option in options])
        self.formation.setCurrentIndex(
            names.index(self._formation_chosen) if self._formation_chosen in names else 0
        )
        self._draw()

    def _draw(self) -> None:
        selection = self._options[self.formation.currentIndex()]
        self.pitch.show_discs([_disc(place) for place in selection.places])
        self.substitutes.setText("\n".join(map(_substitute, selection.substitutes)) or "None")


def _disc(place: Place) -> Disc:
    spot_m = complex(ALONG * place.spot_m.real, ACROSS * place.spot_m.imag) + FORWARD_M
    name = place.member.player.name if place.member else "Nobody"
    return Disc(spot_m, place.position, place.probability, place.suits, name)


def _substitute(member: Member) -> str:
    suits = ", ".join(member.suitability.positions) if member.suitability else "no card"
    return f"{member.player.name}: {suits}"


def _cover(absent: Member, available: Sequence[Member]) -> str:
    name, position = absent.player.name, absent.usual_position
    if not position:
        return f"For {name}: no card or usual position."
    best = with_chances((member.player.name, chance) for member, chance in cover(absent, available))
    return "\n".join([f"For {name}, at {ROLE_NAMES[position]}:", *(best or ["nobody with a card"])])
