"""Splitting a session in two, and merging it with another."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from PyQt6.QtWidgets import QWidget

from touchline.companion import words
from touchline.companion.views.clock_field import ClockField
from touchline.companion.views.desk import Desk
from touchline.companion.views.dialog import Dialog
from touchline.companion.views.widgets import Choice, captioned, row
from touchline.core.session.session import Session
from touchline.core.span import Span

if TYPE_CHECKING:
    from touchline.core.library.said.corrections import Neighbour


class SplitDialog(Dialog):
    """Proposes the longest break."""

    def __init__(self, parent: QWidget, desk: Desk, session: Session) -> None:
        intro = "It becomes two sessions, before and after this time: two matches of a tournament, say."
        super().__init__(parent, "Split the session", intro, "Split")
        self._desk, self._session = desk, session
        self._breaks = [Span(one.end_s, following.start_s) for one, following in pairwise(session.periods)]
        self.choice, self.time = Choice("In the break", letters=24), ClockField("At")
        for gap in self._breaks:
            self.choice.addItem(f"{words.times(gap)}, {gap.duration_s / 60:.0f} min")
        fields = (self.choice, self.time) if self._breaks else (self.time,)
        self.body.addLayout(row(*map(captioned, fields)))
        longest = max(self._breaks, key=lambda gap: gap.duration_s, default=session.span)
        self.choice.setCurrentIndex(self._breaks.index(longest) if self._breaks else -1)
        self.choice.currentIndexChanged.connect(lambda index: self._propose(self._breaks[index]))
        self._propose(longest)
        fields[0].setFocus()

    def submit(self) -> None:
        self.time.interpretText()
        at_s = self.time.time_s
        self.save(
            self._desk,
            lambda library: library.corrections.split(self._session, at_s),
            undo="split the session",
        )

    def _propose(self, gap: Span) -> None:
        self.time.show_time((gap.start_s + gap.end_s) // 2)


class MergeDialog(Dialog):
    """Proposes the nearest in time."""

    def __init__(self, parent: QWidget, desk: Desk, session: Session, others: Sequence[Neighbour]) -> None:
        intro = f"This {session.kind} and the session that you choose become one."
        super().__init__(parent, "Merge two sessions", intro, "Merge")
        self._desk, self._session = desk, session
        self.other = Choice("Other session")
        for other in sorted(others, key=lambda other: abs(other.span.start_s - session.span.start_s)):
            self.other.addItem(f"{other.kind.capitalize()}, {words.times(other.span)}", other.id)
        self.body.addWidget(self.other)
        self.other.setFocus()

    def submit(self) -> None:
        other_id = self.other.currentData()
        self.save(
            self._desk,
            lambda library: library.corrections.merge(self._session, library.session(other_id)),
            undo="merge two sessions",
        )
