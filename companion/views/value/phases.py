"""The team with and without the ball, and what each player adds off it."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from touchline.companion import words
from touchline.companion.views.cards import Card
from touchline.companion.views.desk import Desk
from touchline.companion.views.pitch.board import Board
from touchline.companion.views.session.scope import Scope
from touchline.companion.views.table import Column, Table
from touchline.companion.views.tactics.measures import MEASURE_COLUMN, MEASURES, mean_column
from touchline.companion.views.value.estimates import StoryTab
from touchline.companion.views.widgets import GAP, Line, column, row, set_role

if TYPE_CHECKING:
    from touchline.core.analysis import PlayerResult
    from touchline.core.value.vest.contribution import Contribution
    from touchline.core.value.vest.phases import Phase
    from touchline.core.value.vest.story import Story

ABOUT = (
    "Goals in an hour of play that movement off the ball {}, against keeping to the role's usual spot. "
    "A rough estimate: it says nothing of skill."
)


class Row(NamedTuple):
    column: int
    result: PlayerResult
    adds: Contribution


def _goals_column(title: str, field: str, verb: str) -> Column[Row]:
    def goals(one: Row) -> float:
        return float(getattr(one.adds, field))

    return Column(title, lambda one: words.signed(goals(one), 2), goals, about=ABOUT.format(verb), right=True)


PLAYER_COLUMNS: list[Column[Row]] = [
    Column("Off the ball, goals an hour", lambda one: one.result.name, stretch=True),
    Column("Role", lambda one: one.result.role.role if one.result.role else words.UNKNOWN),
    _goals_column("Attack", "attack", "adds"),
    _goals_column("Defence", "defence", "prevents"),
    _goals_column("Both", "total", "adds or prevents"),
]


class PhasesTab(StoryTab):
    title = "On and off the ball"

    def __init__(self, desk: Desk) -> None:
        halves = row(gap=GAP)
        super().__init__(desk, halves)
        self.boards = [Board(marker_px=24) for _ in words.PHASES]
        self.headings = [Line(name, "heading") for name in words.PHASES]
        self.shape, self.players = Table([MEASURE_COLUMN]), Table(PLAYER_COLUMNS)
        self.shape.setAccessibleName("Shape with and without the ball")
        self.players.setAccessibleName("Off-ball contribution")
        for table in (self.shape, self.players):
            set_role(table, "dense")
        cards = Card(column(self.shape), padding=6), Card(column(self.players), padding=6)
        for heading, board, card in zip(self.headings, self.boards, cards, strict=True):
            half = column(heading, gap=8)
            half.addWidget(board, 10)
            half.addWidget(card, 9)
            halves.addLayout(half, 1)
            board.picked.connect(lambda index: self.players.select(lambda one: one.column == index))
        self.players.chosen.connect(self._show_player)
        self.setFocusProxy(self.players)

    def show_story(self, story: Story, scope: Scope, chosen: str | None) -> None:
        def show_players(found: tuple[Contribution | None, ...]) -> None:
            rows = [Row(at, story.analysis.players[at], adds) for at, adds in enumerate(found) if adds]
            self.players.fill(rows, lambda one: one.result.name == chosen)

        self.players.fill([])
        for board in self.boards:
            board.set_pitch(scope.analysis.session.pitch, attacking=True)
        self.desk.read(
            lambda library: story.phases(scope.span),
            lambda found: self._show_phases(scope, found),
            key=self.shape,
        )
        self.desk.run(
            lambda library, job: story.contributions(scope.span),
            show_players,
            doing="Weighing each player's runs…",
            key=self.players,
        )

    def _show_phases(self, scope: Scope, phases: tuple[Phase, Phase]) -> None:
        for name, phase, heading, board in zip(words.PHASES, phases, self.headings, self.boards, strict=True):
            heading.setText(f"{name}: {words.rough_formation(phase.formation)}")
            if phase.sheet:
                board.show_sheet(scope.analysis.frames.names, phase.sheet, board.chosen)
            else:
                nobody = np.empty(0, dtype=np.int64)
                board.show_team((), nobody, np.empty(0, dtype=complex), (), nobody)
        self.shape.columns = [MEASURE_COLUMN, *map(mean_column, words.PHASES, (one.shape for one in phases))]
        self.shape.fill(MEASURES)

    def _show_player(self, one: Row) -> None:
        for board in self.boards:
            board.set_players(board.names, board.xy_m, one.column)
        self.picked.emit(one.result.name)
