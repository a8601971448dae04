"""A pitch that shows a formation: each player with her role, joined to the rest of her line."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np
from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QColor, QPainter, QPolygonF, QTransform

from touchline.companion.views import theme
from touchline.companion.views.bars import paint_pill
from touchline.companion.views.fonts import set_size
from touchline.companion.views.session.markings import hairline
from touchline.companion.views.session.pitch_view import Layer, PitchView, tag
from touchline.core.arrays import NOWHERE, Floats, Ints, Points
from touchline.core.span import Span
from touchline.core.tactics.labels import LINES

if TYPE_CHECKING:
    from touchline.core.analysis import Analysis
    from touchline.core.tactics.lineup import Stretch
    from touchline.core.tactics.sheet import Sheet

NAME_PX, NAME_ROOM_PX = 56, 20
LINE_OPACITY = 0.22


def sheet_of(analysis: Analysis, span: Span, wanted: int | None = None) -> Sheet:
    """For a job."""
    from touchline.core.tactics.sheet import team_sheet

    assert analysis.lineup
    return team_sheet(analysis.frames, analysis.lineup, span, wanted)


def main_stretch(analysis: Analysis, span: Span) -> Stretch | None:
    """The longest in that time with the usual formation, or else with any. None if none can be read."""
    lineup = analysis.lineup
    readable = [one for one in lineup.stretches_in(span) if one.likeliest] if lineup else []
    usual = lineup and lineup.formation
    return max(
        readable, key=lambda one: (one.formation == usual, one.clear, one.span.duration_s), default=None
    )


def formation_legend(stretch: Stretch) -> str:
    return f"{stretch.formation}, an estimate" if stretch.formation else "Usual positions: no clear formation"


def polygon(points: Points) -> QPolygonF:
    return QPolygonF([QPointF(point.real, point.imag) for point in points[~np.isnan(points)].tolist()])


def tinted(colour: str, opacity: float) -> QColor:
    made = QColor(colour)
    made.setAlphaF(opacity)
    return made


def paint_lines(painter: QPainter, points_m: Points, lines: Ints, colour: QColor) -> None:
    painter.setPen(hairline(colour, 2))
    for line in range(len(LINES)):
        members_m = points_m[lines == line]
        painter.drawPolyline(polygon(members_m[np.argsort(members_m.imag)]))


def paint_names(painter: QPainter, names: Iterable[tuple[QPointF, str]], radius_px: float) -> None:
    """Each under the marker at its point, on a patch of grass so that it reads over heat and lines."""
    colours = theme.colours()
    set_size(painter, 11)
    metrics = painter.fontMetrics()
    for at, name in names:
        text = metrics.elidedText(_short(name), Qt.TextElideMode.ElideRight, NAME_PX)
        width_px = metrics.horizontalAdvance(text) + 6
        below = QRectF(-width_px / 2, radius_px + 2, width_px, 14).translated(at)
        paint_pill(painter, below, tinted(colours.pitch, 0.75))
        painter.setPen(QColor(colours.marker))
        painter.drawText(below, Qt.AlignmentFlag.AlignCenter, text)


class Board(PitchView):
    def __init__(self, marker_px: int, *, named: bool = False) -> None:
        super().__init__(marker_px, spread=True)
        self._named = named
        self._plain_spacing_px = self.spacing_px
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
        self.spacing_px = self._plain_spacing_px + NAME_ROOM_PX * self._named
        everyone_m = np.full(len(names), NOWHERE)
        everyone_m[players] = points_m
        self.set_players(names, np.column_stack([everyone_m.real, everyone_m.imag]), chosen)

    def show_sheet(self, names: Sequence[str], sheet: Sheet, chosen: int | None = None) -> None:
        self.show_team(names, sheet.players, sheet.mean_m, sheet.roles, sheet.lines, chosen)

    def show_places(self, names: Sequence[str], xy_m: Floats, chosen: int | None) -> None:
        """Where there is no formation: initials, and no lines."""
        self.roles, self._points_m, self._line_of = {}, self._points_m[:0], self._line_of[:0]
        self.spacing_px = self._plain_spacing_px
        self.set_players(names, xy_m, chosen)

    def marker_text(self, index: int) -> str:
        return self.roles[index] if self.roles else super().marker_text(index)

    def _paint(self, painter: QPainter) -> None:
        paint_lines(painter, self._points_m, self._line_of, tinted(theme.colours().marker, LINE_OPACITY))
        if self._named and self.roles:
            painter.setWorldTransform(QTransform())
            names = ((shown, self.names[player]) for player, (_, shown) in self.markers().items())
            paint_names(painter, names, self._radius_px)


def _short(name: str) -> str:
    """A vest's number, or a first name."""
    return f"No. {tag(name)}" if name[-1:].isdigit() and name[0].isalpha() else name.partition(" ")[0]
