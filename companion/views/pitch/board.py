"""A pitch that shows a formation: each player with her role, joined to the rest of her line."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from PyQt6.QtGui import QPainter, QTransform

from touchline.companion.views import theme
from touchline.companion.views.painting import tinted
from touchline.companion.views.pitch.markers import paint_lines, paint_names
from touchline.companion.views.pitch.view import Layer, PitchView
from touchline.core.arrays import NOWHERE, Floats, Ints, Points
from touchline.core.span import Span

if TYPE_CHECKING:
    from touchline.core.analysis import Analysis
    from touchline.core.tactics.lineup import Stretch
    from touchline.core.tactics.sheet import Sheet

NAME_ROOM_PX = 20
LINE_OPACITY = 0.22


def sheet_of(analysis: Analysis, span: Span, wanted: int | None = None) -> Sheet:
    """For a job."""
    from touchline.core.tactics.sheet import team_sheet

    assert analysis.lineup
    return team_sheet(analysis.frames, analysis.lineup, span, wanted)


def formation_legend(stretch: Stretch) -> str:
    return f"{stretch.formation}, an estimate" if stretch.formation else "Usual positions: no clear formation"


class Board(PitchView):
    def __init__(self, marker_px: int, *, named: bool = False) -> None:
        super().__init__(marker_px, spread=True)
        self._named = named
        self.spacing_px += NAME_ROOM_PX * named
        self.roles: dict[int, str] = {}
        self._points_m: Points = np.empty(0, dtype=complex)
        self._line_of: Ints = np.empty(0, dtype=np.int64)
        self.add(Layer(self._paint))

    def show_team(
        self,
        names: Sequence[str],
        players: Ints,
        points_m: Points,
        roles: Sequence[str | None],
        lines: Ints,
        chosen: int | None = None,
    ) -> None:
        """`players` and `chosen` index the names."""
        self.roles = {player: role or "" for player, role in zip(players.tolist(), roles, strict=True)}
        self._points_m, self._line_of = points_m, lines
        everyone_m = np.full(len(names), NOWHERE)
        everyone_m[players] = points_m
        self.set_players(names, np.column_stack([everyone_m.real, everyone_m.imag]), chosen)

    def show_sheet(self, names: Sequence[str], sheet: Sheet, chosen: int | None = None) -> None:
        self.show_team(names, sheet.players, sheet.mean_m, sheet.roles, sheet.lines, chosen)

    def show_places(self, names: Sequence[str], xy_m: Floats, chosen: int | None) -> None:
        """Where there is no formation: initials, and no lines."""
        self.roles, self._points_m, self._line_of = {}, self._points_m[:0], self._line_of[:0]
        self.set_players(names, xy_m, chosen)

    def marker_text(self, index: int) -> str:
        return self.roles[index] if self.roles else super().marker_text(index)

    def _paint(self, painter: QPainter) -> None:
        paint_lines(painter, self._points_m, self._line_of, tinted(theme.colours().marker, LINE_OPACITY))
        if self._named:
            painter.setWorldTransform(QTransform())
            names = (
                (shown, self.names[player])
                for player, (_, shown) in self.markers().items()
                if not self.marker_text(player).isdigit()  # a vest's number is on its marker
            )
            paint_names(painter, names, self._radius_px)
