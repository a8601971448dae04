"""Two matches side by side."""

from __future__ import annotations

from typing import TYPE_CHECKING

from touchline.companion import words
from touchline.companion.views.cards import Card, Stage
from touchline.companion.views.desk import Desk
from touchline.companion.views.page import Page
from touchline.companion.views.pitch.board import Board, formation_legend, sheet_of
from touchline.companion.views.places import SESSIONS
from touchline.companion.views.session.scope import Scope
from touchline.companion.views.table import Column, Table
from touchline.companion.views.tactics.chart import Chart
from touchline.companion.views.tactics.measures import (
    MEASURE_COLUMN,
    MEASURES,
    Measure,
    mean_column,
    summary_of,
)
from touchline.companion.views.widgets import GAP, Choice, button, column, row

if TYPE_CHECKING:
    from touchline.core.library.library import Library
    from touchline.core.session.summary import SessionSummary
    from touchline.core.tactics.lineup import Stretch
    from touchline.core.tactics.sheet import Sheet

    Opened = tuple[Scope, Stretch, Sheet]


class ComparePage(Page):
    title = "Compare"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.header.subtitle.setText("The formation and shape of two matches")
        self._scopes: list[Scope] = []
        self._team = desk.team
        self.choices = Choice("First match", letters=24), Choice("Second match", letters=24)
        self.boards = Board(marker_px=22), Board(marker_px=22)
        self.table, self.chart = Table([MEASURE_COLUMN]), Chart()
        self.table.setAccessibleName("Measures of shape")
        pitches, right, halves = row(gap=GAP), column(gap=GAP), row(gap=GAP)
        for choice, board in zip(self.choices, self.boards, strict=True):
            side = column(choice)
            side.addWidget(board, 1)
            pitches.addLayout(side, 1)
            choice.activated.connect(self._load)
        right.addLayout(pitches, 1)
        right.addWidget(self.chart, 1)
        halves.addWidget(Card(column(self.table), padding=6), 3)
        halves.addLayout(right, 5)
        self._elsewhere = button("Go to the sessions", lambda: SESSIONS.visit(desk), "primary")
        self.stage = Stage("compare", halves, self._elsewhere)
        self.body.addWidget(self.stage)
        self.table.chosen.connect(self._plot)
        self.follow(self.enter)

    def enter(self) -> None:
        """It starts on the team's last two matches, and keeps the coach's choice until the team changes."""
        matches, team = [one for one in self.desk.contents.sessions if one.kind == "match"], self.desk.team
        self._elsewhere.setVisible(len(matches) < 2)
        if len(matches) < 2:
            self.stage.say("Two matches are needed", "Sync or import two, and they show here side by side.")
            return
        latest = sorted(matches, key=lambda one: team is not None and one.team_id != team.id)[:2]
        for choice, usual in zip(self.choices, reversed(latest), strict=True):
            before = choice.currentData() if team == self._team else None
            choice.clear()
            for match in matches:
                choice.addItem(_name(match), match.id)
            choice.setCurrentIndex(kept if (kept := choice.findData(before)) >= 0 else matches.index(usual))
        self._team = team
        self.stage.say("Opening the matches…")
        self._load()

    def _load(self) -> None:
        def failed(message: str) -> None:
            self.stage.reveal()
            self.desk.complain(message)

        ids = [choice.currentData() for choice in self.choices]
        self.desk.read(
            lambda library: [_open(library, one) for one in ids], self._show, failed=failed, key=self
        )

    def _show(self, opened: list[Opened]) -> None:
        self._scopes = [scope for scope, _, _ in opened]
        for board, (scope, stretch, sheet) in zip(self.boards, opened, strict=True):
            legend = formation_legend(stretch)
            board.set_pitch(scope.analysis.session.pitch, attacking=True, legend=legend)
            board.show_sheet(scope.analysis.frames.names, sheet)
        self.header.simulated.setVisible(any(scope.analysis.session.simulated for scope in self._scopes))
        first, second = map(summary_of, self._scopes)

        def change(measure: Measure) -> float | None:
            before, after = first.means[measure.key], second.means[measure.key]
            return None if before is None or after is None else after - before

        def signed(measure: Measure) -> str:
            return words.signed(change(measure), measure.digits)

        chosen = self.table.current
        means = map(mean_column, self._titles("\n"), (first.means, second.means))
        self.table.columns = [MEASURE_COLUMN, *means, Column("Change", signed, change, right=True)]
        self.table.fill(MEASURES, lambda measure: measure == chosen)
        self.stage.reveal()

    def _titles(self, joint: str) -> list[str]:
        starts_s = [scope.analysis.session.span.start_s for scope in self._scopes]
        return [
            " ".join(words.day(start_s).split()[1:3]) + joint + words.clock(start_s) for start_s in starts_s
        ]

    def _plot(self, measure: Measure) -> None:
        self.chart.show_measure(measure, self._scopes, self._titles(", "))


def _name(match: SessionSummary) -> str:
    when = f"{words.day(match.span.start_s)}, {words.clock(match.span.start_s)}"
    return " · ".join(filter(None, (when, match.team)))


def _open(library: Library, session_id: int) -> Opened:
    analysis = library.open(session_id)
    assert analysis.lineup
    stretch = max(analysis.lineup.stretches, key=lambda one: one.minutes)
    return Scope(analysis), stretch, sheet_of(analysis, stretch.span)
