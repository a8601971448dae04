"""Each player's positions on a pitch, and what drives them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QColor, QPainter
from PyQt6.QtWidgets import QWidget

from touchline.companion import words
from touchline.companion.views import theme
from touchline.companion.views.cards import Card, Section
from touchline.companion.views.desk import Desk
from touchline.companion.views.painting import Drawing, paint_pill, paint_text, part_of, strip
from touchline.companion.views.positions.pitch import SuitedPitch
from touchline.companion.views.table import Column, Table
from touchline.companion.views.widgets import GAP, Choice, Line, column, label, row
from touchline.companion.words.positions import named, range_sentence, suits_sentence, value_of, with_chances
from touchline.core.players.positions.attributes import LABELS
from touchline.core.players.positions.estimate import drivers
from touchline.core.players.positions.selection import cover
from touchline.core.tactics.labels import ROLE_NAMES, ROLES

if TYPE_CHECKING:
    from touchline.core.players.positions.squad import Member

MOST_DRIVERS, DRIVER_PX = 5, 22
SMALLEST_EFFECT, FULL_BAR = 0.005, 0.2


class Players(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._squad: Sequence[Member] = ()
        self._drivers: dict[str, dict[str, float]] = {}
        self.reasons: list[tuple[str, float]] = []
        self.table: Table[Member] = Table(
            [
                Column("Player", lambda one: one.player.name, stretch=True),
                Column(
                    "Suits",
                    _suits,
                    tip=lambda one: named(one.suitability.positions if one.suitability else ()),
                ),
                Column(
                    "Worth a try",
                    lambda one: ", ".join(one.untried),
                    tip=lambda one: named(one.untried),
                    about="Suited, but hardly played this season.",
                ),
            ]
        )
        self.table.setAccessibleName("Players")
        self.table.chosen.connect(self._show)
        self.name, self.sentence = Line(role="figure"), label(role="lead", wrap=True)
        self.pitch, self.position = SuitedPitch(), Choice("Position to explain", 18)
        self.position.addItems([name.capitalize() for name in ROLE_NAMES.values()])
        self.position.currentIndexChanged.connect(self._explain)
        self.pitch.picked.connect(lambda position: self.position.setCurrentIndex(ROLES.index(position)))
        self.bars, self.range = Drawing(self._paint_reasons), label(role="caption", wrap=True)
        self.bars.setFixedHeight(MOST_DRIVERS * DRIVER_PX)
        self.bars.setAccessibleName("What drives it")
        self.facts = {title: label(wrap=True) for title in ("Has played", "Worth a try", "Best cover")}
        facts = column(gap=2)
        for title, fact in self.facts.items():
            facts.addWidget(label(title, "caption"))
            facts.addWidget(fact)
            facts.addSpacing(10)
        facts.addStretch()
        middle = row(gap=GAP + 4)
        middle.addWidget(self.pitch, 5)
        middle.addLayout(facts, 2)
        self.why = Section("What drives it", self.bars, self.range, actions=[self.position])
        right = column(gap=GAP)
        right.addWidget(Card(column(column(self.name, self.sentence, gap=2), middle)), 1)
        right.addWidget(self.why)
        whole = row(gap=GAP)
        whole.addWidget(Card(column(self.table), padding=6), 1)
        whole.addLayout(right, 2)
        self.setLayout(whole)

    def show_squad(self, squad: Sequence[Member], player_id: int | None) -> None:
        self._squad = squad
        self.table.fill(squad, lambda one: one.player.id == player_id)

    def _show(self, member: Member) -> None:
        found = member.suitability
        self.name.setText(member.player.name)
        self.sentence.setText(suits_sentence(found) if found else "Fill in a card. It takes a minute.")
        self.pitch.show_suitability(found)
        for fact, text in zip(self.facts.values(), _facts(member, self._squad), strict=True):
            fact.setText(text)
        self.why.setVisible(found is not None)
        self._drivers = {}
        if found:
            self.position.setCurrentIndex(ROLES.index(found.positions[0]))
            self._desk.read(
                lambda _: drivers(member.described), lambda why: self._adopt(member, why), key=self
            )
        self._explain()

    def _adopt(self, member: Member, why: dict[str, dict[str, float]]) -> None:
        if member is self.table.current:
            self._drivers = why
            self._explain()

    def _explain(self) -> None:
        member, position = self.table.current, ROLES[self.position.currentIndex()]
        if not member or not member.suitability:
            return
        self.pitch.chosen = position
        self.reasons = [
            (_reason(member, name), effect)
            for name, effect in list(self._drivers.get(position, {}).items())[:MOST_DRIVERS]
            if abs(effect) >= SMALLEST_EFFECT
        ]
        self.range.setText(
            f"Percentage points for or against {ROLE_NAMES[position]}. "
            + range_sentence(member.suitability, position)
        )
        self.bars.setAccessibleDescription(
            ", ".join(f"{text} {words.signed(100 * by)}" for text, by in self.reasons)
        )
        self.update()

    def _paint_reasons(self, painter: QPainter, area: QRectF) -> None:
        colours = theme.colours()
        effects = [effect for _, effect in self.reasons]
        least, most = min([0, *effects]), max([0, *effects])
        span = max(most - least, FULL_BAR)
        zero = -least / span
        for place, (text, effect) in enumerate(self.reasons):
            line = QRectF(area.left(), area.top() + place * DRIVER_PX, area.width(), DRIVER_PX)
            bars, end = part_of(line, 0.33, 0.93), zero + effect / span
            paint_text(painter, line, text, colours.text)
            paint_pill(painter, part_of(strip(bars, 12), *sorted((zero, end))), colours.series[effect < 0])
            painter.fillRect(part_of(bars, zero, zero).adjusted(-0.5, 0, 0.5, 0), QColor(colours.outline))
            paint_text(painter, line, words.signed(100 * effect), colours.text, right=True)


def _suits(member: Member) -> str:
    return ", ".join(member.suitability.positions) if member.suitability else "No card"


def _reason(member: Member, name: str) -> str:
    source = "" if name in member.card.known else ", from the vest"
    return f"{LABELS[name]}: {value_of(member.described, name)}{source}"


def _facts(member: Member, squad: Sequence[Member]) -> tuple[str, str, str]:
    played = [f"{words.role(role)}, {minutes:,.0f} min" for role, minutes in member.role_minutes.items()]
    covers = with_chances((other.player.name, chance) for other, chance in cover(member, squad))
    known, usual = member.suitability and played, member.usual_position
    return (
        "\n".join(played[:3]) or "No match in a vest this season",
        named(member.untried).capitalize() or ("Nothing new" if known else words.UNKNOWN),
        "\n".join([f"At {ROLE_NAMES[usual]}:", *covers]) if usual and covers else words.UNKNOWN,
    )
