"""The published methods side by side, with their table of distances."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from PyQt6.QtCore import Qt
from PyQt6.QtGui import QPainter
from PyQt6.QtWidgets import QGridLayout

from touchline.companion import words
from touchline.companion.views import theme
from touchline.companion.views.cards import Card, Stage
from touchline.companion.views.desk import Desk
from touchline.companion.views.painting import hairline, polygon, tinted
from touchline.companion.views.pitch.board import Board
from touchline.companion.views.pitch.view import Layer
from touchline.companion.views.session.scope import Scope
from touchline.companion.views.table import Column, Table
from touchline.companion.views.tactics.stretch_tab import StretchTab
from touchline.companion.views.widgets import GAP, Choice, column, label, row

if TYPE_CHECKING:
    from touchline.core.analysis import Analysis
    from touchline.core.tactics.lineup import Stretch
    from touchline.core.tactics.methods import Clustering, Comparison

CLUSTERINGS: dict[str, Clustering] = {"K-means": "k-means", "Gaussian mixture": "gmm", "DBSCAN": "dbscan"}
ZONES = (4, 10, 20)
FLAG = "⚑"
KEY = (
    f"Metres from the formation's nominal position. {FLAG} Centroid and densest zones disagree: the player "
    "tends to leave the zone. ◇ is a line's centroid, and + the team's."
)


class MethodsTab(StretchTab):
    title = "Details"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.comparison: Comparison | None = None
        self._analysis: Analysis | None = None
        self.clustering, self.zones = Choice("Clustering", letters=11), Choice("Zones", letters=12)
        self.clustering.addItems(CLUSTERINGS)
        self.zones.addItems(f"{count} densest zones" for count in ZONES)
        self.table = Table[int]([Column("Player")])
        self.table.setAccessibleName("Distances from the nominal positions")
        self.boards = [Board(marker_px=21) for _ in range(4)]
        grid = QGridLayout()
        grid.setSpacing(8)
        for index, board in enumerate(self.boards):
            grid.addWidget(board, *divmod(index, 2))
            board.picked.connect(self._pick)
        for method, board in enumerate(self.boards[1:]):
            board.add(Layer(partial(self._paint_centroids, method)))
        self.totals = label(role="caption", wrap=True)
        left, halves = column(row(self.clustering, self.zones, self.when, None)), row(gap=GAP)
        left.addWidget(Card(column(self.table), padding=6), 1)
        left.addLayout(column(self.totals, label(KEY, "caption", wrap=True), gap=4))
        halves.addLayout(left, 3)
        halves.addLayout(grid, 4)
        self.stage = Stage("compare", halves)
        self.setLayout(column(self.stage))
        self.setFocusProxy(self.table)
        self.table.chosen.connect(self._draw)
        for choice in (self.clustering, self.zones):
            choice.activated.connect(self.refresh)

    def show_stretch(self, scope: Scope, stretch: Stretch) -> None:
        analysis = scope.analysis
        options = CLUSTERINGS[self.clustering.currentText()], ZONES[self.zones.currentIndex()]

        def compare(library: object) -> Comparison | None:
            from touchline.core.tactics.methods import compare_methods

            assert analysis.lineup
            return compare_methods(analysis.frames, analysis.lineup, stretch, *options)

        if self._analysis is not analysis:
            self.stage.say("Comparing the methods…")
        self.desk.read(compare, partial(self._show, analysis, stretch), key=self)

    def _show(self, analysis: Analysis, stretch: Stretch, comparison: Comparison | None) -> None:
        self._analysis, self.comparison = analysis, comparison
        if not (comparison and stretch.likeliest):
            self.stage.say("Nothing to compare", "These methods need vests on most of the team.")
            return
        methods = self.clustering.currentText(), "Centroid", "Densest zones"
        schemes = (stretch.likeliest, *(scheme.formation for scheme in comparison.schemes))
        for board, method, scheme in zip(self.boards, ("Nominal", *methods), schemes, strict=True):
            board.set_pitch(analysis.session.pitch, attacking=True, legend=f"{method}: {scheme.name}")
        names = [analysis.frames.names[player] for player in comparison.players]
        self.table.columns = _columns(comparison, names, methods)
        self.table.fill(range(len(names)), lambda index: names[index] == self.chosen)
        totals = (
            f"{name} {' / '.join(map(_metres, values))}" for name, values in comparison.totals_m.items()
        )
        self.totals.setText(" · ".join(totals))
        self.stage.reveal()

    def _draw(self, index: int) -> None:
        assert self.comparison and self._analysis
        found, names = self.comparison, self._analysis.frames.names
        chosen = int(found.players[index])
        roles = (found.roles, *(scheme.roles for scheme in found.schemes))
        for board, points_m, named in zip(
            self.boards, (found.nominal_m, *found.placed_m), roles, strict=True
        ):
            board.show_team(names, found.players, points_m, named, found.lines, chosen)
        self.chosen = names[chosen]
        self.picked.emit(self.chosen)

    def _pick(self, player: int) -> None:
        if found := self.comparison:
            self.table.select(lambda index: found.players[index] == player)

    def _paint_centroids(self, method: int, painter: QPainter) -> None:
        if self.comparison and self._analysis:
            arms_m = 0.016 * self._analysis.frames.length_m * np.array([1, 1j, -1, -1j])
            painter.setPen(hairline(tinted(theme.colours().heat[-1], 1), 1.3))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for centre_m in self.comparison.line_centroids_m[method]:
                painter.drawPolygon(polygon(centre_m + arms_m))
            for pair_m in (arms_m[::2], arms_m[1::2]):
                painter.drawPolyline(polygon(self.comparison.team_centroid_m[method] + pair_m))


def _metres(distance_m: float) -> str:
    return words.figure(None if np.isnan(distance_m) else distance_m, 1)


def _columns(comparison: Comparison, names: list[str], methods: tuple[str, ...]) -> list[Column[int]]:
    def distances(title: str, values_m: list[float]) -> Column[int]:
        return Column(
            title.replace(" ", "\n"), lambda index: _metres(values_m[index]), values_m.__getitem__, right=True
        )

    flagged = comparison.flagged
    return [
        Column("Player", names.__getitem__, stretch=True),
        Column("Role", comparison.roles.__getitem__),
        *map(distances, methods, comparison.distance_m.tolist()),
        Column(FLAG, lambda index: FLAG if flagged[index] else ""),
    ]
