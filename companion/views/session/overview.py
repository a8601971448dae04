"""The table beside the pitch."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from touchline.companion.views.desk import Desk
from touchline.companion.views.session.figures import RUNNING, Fact, columns_for, headlines
from touchline.companion.views.session.pitch_view import PitchView
from touchline.companion.views.session.player_card import PlayerCard
from touchline.companion.views.session.scope import Scope
from touchline.companion.views.session.tab import Tab
from touchline.companion.views.table import Table
from touchline.companion.views.widgets import GAP, Card, Line, column, panel, row

if TYPE_CHECKING:
    from touchline.core.analysis import PlayerResult

FACTS = 4
PITCH_PX = 370


class FactCard(Card):
    def __init__(self) -> None:
        self.lines = Line(role="caption"), Line(role="figure"), Line(role="caption")
        super().__init__(column(*self.lines, gap=1), padding=10)

    def show_fact(self, fact: Fact) -> None:
        for line, text in zip(self.lines, fact, strict=True):
            line.setText(text)


class Overview(Tab):
    title = "Overview"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._scope: Scope | None = None
        self.facts = [FactCard() for _ in range(FACTS)]
        self.table = Table(RUNNING)
        self.table.setAccessibleName("Players")
        self.pitch, self.player = PitchView(marker_px=20, spread=True), PlayerCard()
        facts = row(gap=GAP)
        for card in self.facts:
            facts.addWidget(card, 1)
        left, right = column(facts, gap=GAP), column(gap=GAP)
        left.addWidget(Card(column(self.table), padding=6), 1)
        right.addWidget(self.pitch, 1)
        right.addWidget(self.player)
        self.pitch.setMinimumWidth(PITCH_PX - 50)
        self._halves = row(panel(left), panel(right), gap=GAP)
        self.setLayout(self._halves)
        self.setFocusProxy(self.table)
        self.table.chosen.connect(self._show_player)
        self.pitch.picked.connect(lambda index: self.table.select(lambda one: one is self.table.rows[index]))

    def show_scope(self, scope: Scope, chosen: str | None) -> None:
        self._scope = scope
        for card, fact in zip(self.facts, headlines(scope), strict=True):
            card.show_fact(fact)
        pitch = scope.analysis.session.pitch
        self.pitch.set_pitch(pitch, attacking=scope.is_match, legend="Average positions and heat map")
        self.table.columns = columns_for(scope.analysis.players)
        self.table.fill(scope.players, lambda result: result.name == chosen)
        self._halves.setStretch(0, self.table.sizeHint().width())
        self._halves.setStretch(1, PITCH_PX)

    def _show_player(self, result: PlayerResult) -> None:
        players = self.table.rows
        xy_m = np.array([one.mean_position_m or (np.nan, np.nan) for one in players])
        self.pitch.set_players([one.name for one in players], xy_m, players.index(result))
        self.pitch.set_heat(result.heat)
        if self._scope:
            self.player.show_player(self._scope, result)
        self.picked.emit(result.name)
