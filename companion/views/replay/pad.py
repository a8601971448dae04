"""The tagging pad beside the replay."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from PyQt6.QtCore import pyqtSignal
from PyQt6.QtWidgets import QMenu, QSpinBox, QWidget

from touchline.companion import words
from touchline.companion.views.cards import Card
from touchline.companion.views.desk import Desk
from touchline.companion.views.dialog import Dialog
from touchline.companion.views.pitchside.files import ask_to_export, ask_to_import
from touchline.companion.views.pitchside.pad import Pad, Who
from touchline.companion.views.pitchside.tagger import Tagger, describe
from touchline.companion.views.widgets import column, menu_button, named, row
from touchline.core.players.season.shares import team_id_of
from touchline.core.players.tags import PlacedTag, place_tags

if TYPE_CHECKING:
    from touchline.core.analysis import Analysis

WIDTH_PX = 410
NEAR_S = 8
"""A tag is shown, and can be removed, while the replay is this close to it."""
LONGEST_SHIFT_S = 2 * 3600


class ReplayPad(Card):
    """It keeps the session's tags even while it is hidden."""

    placed_changed = pyqtSignal()

    def __init__(self, host: QWidget, desk: Desk, now_s: Callable[[], float]) -> None:
        self.tagger = Tagger(desk, host)
        self.pad = Pad(host, self.tagger, now_s, live=False)
        super().__init__(column(self.pad), padding=8)
        self.placed: tuple[PlacedTag, ...] = ()
        self._desk, self._now_s = desk, now_s
        self._analysis: Analysis | None = None
        self.setFixedWidth(WIDTH_PX)
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(self._fill_menu)
        self.pad.foot.addWidget(menu_button("More", self.menu))
        self.tagger.changed.connect(self._place)

    def show_analysis(self, analysis: Analysis) -> None:
        before, self._analysis, span = self._analysis, analysis, analysis.session.span
        if not (before and before.session.span.overlap_s(span)):
            self.tagger.forget()
        self._place()
        self.tagger.watch(lambda store: span)
        people = [Who(one.name, one.player, None if one.player else one.vests[0]) for one in analysis.players]
        self.pad.set_people(people, team_id_of(analysis))

    def nearest(self) -> PlacedTag | None:
        now_s = self._now_s()
        near = [one for one in reversed(self.placed) if abs(one.tag.time_s - now_s) <= NEAR_S]
        return min(near, key=lambda one: abs(one.tag.time_s - now_s), default=None)

    def remove_nearest(self) -> None:
        if self.isVisible() and (placed := self.nearest()):
            self.tagger.remove(placed.tag, placed.name)

    def _place(self) -> None:
        self.placed = place_tags(self._analysis, self.tagger.tags) if self._analysis else ()
        self.placed_changed.emit()

    def _shift(self, by_s: int) -> None:
        if self._analysis and by_s:
            self.tagger.shift(self._analysis.session.span, team_id_of(self._analysis), by_s)

    def _fill_menu(self) -> None:
        assert self._analysis
        span, near, desk = self._analysis.session.span, self.nearest(), self._desk
        what = describe(near.name, near.tag.event).replace("&", "&&") if near else "the tag at this moment"
        self.menu.clear()
        for text, act, possible in (
            (f"Remove {what}\tDelete", self.remove_nearest, near),
            ("Move every tag in time…", lambda: ShiftDialog(self, self._shift).open(), True),
            ("Import tags…", lambda: ask_to_import(self, desk), True),
            (
                "Export these tags…",
                lambda: ask_to_export(self, desk, f"Tags {words.day(span.start_s)}", span),
                self.placed,
            ),
        ):
            if action := self.menu.addAction(text, act):
                action.setEnabled(bool(possible))


class ShiftDialog(Dialog):
    """For a computer whose clock was out, if no vest ever told it so."""

    def __init__(self, parent: QWidget, move: Callable[[int], object]) -> None:
        intro = "If the tags come too early or too late for the play, move them all. Below zero is earlier."
        super().__init__(parent, "Move every tag in time", intro, "Move")
        self.seconds = named(QSpinBox(), "Seconds")
        self.seconds.setRange(-LONGEST_SHIFT_S, LONGEST_SHIFT_S)
        self.seconds.setSuffix(" s")
        self.body.addLayout(row(self.seconds, None))
        self.accepted.connect(lambda: move(self.seconds.value()))
