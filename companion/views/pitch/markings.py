"""The grass and its lines, in metres from the centre spot."""

import math

import numpy as np
from PyQt6.QtCore import QLineF, QPointF, QRectF
from PyQt6.QtGui import QColor, QPainter, QPainterPath, QTransform

from touchline.companion.views import theme
from touchline.companion.views.painting import hairline
from touchline.core.session.pitch import Pitch

FULL_SIZE_M = 100, 64
"""The smallest pitch that gets markings of full size. Those of a smaller one shrink with it."""
CIRCLE_M, SPOT_M = 9.15, 11
BOXES_M = (16.5, 40.32), (5.5, 18.32), (-1.8, 7.32)
"""Depth and width of the penalty area, the goal area and the goal."""
STRIPES = 12
GRID_M = 10
MARGIN = 0.045
"""Of the pitch's length, for the goals and for players just over a line."""


def outline(pitch: Pitch) -> QRectF:
    return QRectF(-pitch.length_m / 2, -pitch.width_m / 2, pitch.length_m, pitch.width_m)


def around(pitch: Pitch) -> QRectF:
    """What is in view, with room below for a caption."""
    margin_m = MARGIN * pitch.length_m
    return outline(pitch).adjusted(-margin_m, -1.5 * margin_m, margin_m, 0.7 * margin_m)


def paint_markings(painter: QPainter, lines: QPainterPath) -> None:
    painter.strokePath(lines, hairline(theme.colours().pitch_line, 1.2))


def paint_grass(painter: QPainter, pitch: Pitch) -> None:
    """An area that is not known to be a pitch gets only a grid, for scale."""
    colour, area = QColor(theme.colours().pitch_stripe), outline(pitch)
    if pitch.source != "area":
        stripe_m = pitch.length_m / STRIPES
        for number in range(0, STRIPES, 2):
            painter.fillRect(
                QRectF(area.left() + number * stripe_m, area.top(), stripe_m, pitch.width_m), colour
            )
        return
    painter.setPen(hairline(colour.lighter(140), 1))
    painter.fillRect(area, colour)
    for x_m in np.arange(area.left(), area.right(), GRID_M).tolist()[1:]:
        painter.drawLine(QLineF(x_m, area.top(), x_m, area.bottom()))
    for y_m in np.arange(area.top(), area.bottom(), GRID_M).tolist()[1:]:
        painter.drawLine(QLineF(area.left(), y_m, area.right(), y_m))


def markings(pitch: Pitch) -> QPainterPath:
    lines = QPainterPath()
    if pitch.source == "area":
        return lines
    scale = min(1, pitch.length_m / FULL_SIZE_M[0], pitch.width_m / FULL_SIZE_M[1])
    lines.addRect(outline(pitch))
    lines.moveTo(0, -pitch.width_m / 2)
    lines.lineTo(0, pitch.width_m / 2)
    for radius_m in (CIRCLE_M * scale, 0.2 * scale):
        lines.addEllipse(QPointF(), radius_m, radius_m)
    for side in (-1, 1):
        to_end = QTransform().translate(side * pitch.length_m / 2, 0).scale(-side * scale, scale)
        lines.addPath(to_end.map(_one_end()))
    return lines


def _one_end() -> QPainterPath:
    """From the middle of the goal line, with +x into the pitch."""
    lines = QPainterPath()
    for depth_m, width_m in BOXES_M:
        lines.moveTo(0, -width_m / 2)
        for corner in ((depth_m, -width_m / 2), (depth_m, width_m / 2), (0, width_m / 2)):
            lines.lineTo(*corner)
    lines.addEllipse(QPointF(SPOT_M, 0), 0.2, 0.2)
    circle = QRectF(SPOT_M - CIRCLE_M, -CIRCLE_M, 2 * CIRCLE_M, 2 * CIRCLE_M)
    half_deg = math.degrees(math.acos((BOXES_M[0][0] - SPOT_M) / CIRCLE_M))
    lines.arcMoveTo(circle, -half_deg)
    lines.arcTo(circle, -half_deg, 2 * half_deg)
    return lines
