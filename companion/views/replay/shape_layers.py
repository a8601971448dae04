"""Shape and space, for the replay."""

import numpy as np
from PyQt6.QtCore import Qt
from PyQt6.QtGui import QPainter

from touchline.companion.views import theme
from touchline.companion.views.painting import hairline, polygon, tinted
from touchline.companion.views.pitch.markers import paint_lines
from touchline.companion.views.replay.moment import Moment
from touchline.core.arrays import NOWHERE, Points
from touchline.core.tactics.geometry import hull_corners_m, voronoi_cells_m
from touchline.core.tactics.labels import KEEPER
from touchline.core.tactics.team import points_of


def _outfield_m(moment: Moment) -> Points:
    points_m, lineup = points_of(moment.xy_m), moment.analysis.lineup
    return np.where(lineup.role[int(moment.frame)] == KEEPER, NOWHERE, points_m) if lineup else points_m


def shape(painter: QPainter, moment: Moment) -> None:
    """The outline of the team, its centre, and its lines."""
    points_m, colours = _outfield_m(moment), theme.colours()
    if np.isnan(points_m).all():
        return
    painter.setPen(hairline(tinted(colours.marker, 0.35), 1))
    painter.setBrush(tinted(colours.marker, 0.1))
    painter.drawPolygon(polygon(hull_corners_m(points_m[None])[0]))
    if lineup := moment.analysis.lineup:
        paint_lines(painter, points_m, lineup.line[int(moment.frame)], tinted(colours.marker_chosen, 0.8))
    arm_m = 0.012 * moment.analysis.frames.length_m
    for across in (arm_m, 1j * arm_m):
        painter.drawPolyline(polygon(np.nanmean(points_m) + np.array([-across, across])))


def space(painter: QPainter, moment: Moment) -> None:
    frames, colours = moment.analysis.frames, theme.colours()
    painter.setPen(hairline(tinted(colours.heat[-1], 0.55), 1))
    for player, cell_m in enumerate(voronoi_cells_m(_outfield_m(moment), frames.length_m, frames.width_m)):
        painter.setBrush(
            tinted(colours.marker_chosen, 0.2) if player == moment.chosen else Qt.BrushStyle.NoBrush
        )
        painter.drawPolygon(polygon(cell_m))
