"""What is drawn over the grass, on the screen and on paper alike: heat, players and captions."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QColor, QPainter

from touchline.companion.views import theme
from touchline.companion.views.fonts import set_size
from touchline.companion.views.session.markings import GRID_M, hairline
from touchline.core.arrays import Floats
from touchline.core.session.pitch import Pitch


class Marker(NamedTuple):
    place: QPointF
    """Where she is, in pixels."""
    shown: QPointF
    """Where her marker is, which may be a little aside."""
    text: str
    chosen: bool = False


def heat_colours(heat: Floats) -> NDArray[np.uint8]:
    """Red, green, blue and opacity for each cell."""
    table = np.array([colour.getRgb() for colour in theme.ramp(theme.colours().heat, 256)], np.uint8)
    # Not the maximum: one spot where she stood for long would dim all the rest.
    hottest = np.quantile(heat[heat > heat.max() / 300], 0.99)
    return np.asarray(table[np.clip(255 * heat / hottest, 0, 255).astype(int)])


def paint_ground(painter: QPainter, area: QRectF) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme.colours().pitch))
    painter.drawRoundedRect(area, 10, 10)


def bearings(pitch: Pitch, *, attacking: bool) -> str:
    return "Attacking →" if attacking else f"{GRID_M} m squares" if pitch.source == "area" else ""


def paint_captions(painter: QPainter, area: QRectF, left: str, right: str) -> None:
    painter.setPen(QColor(theme.colours().sidebar_text))
    set_size(painter, 11)
    foot = area.adjusted(14, 0, -14, -6)
    for text, side in ((left, Qt.AlignmentFlag.AlignLeft), (right, Qt.AlignmentFlag.AlignRight)):
        painter.drawText(foot, side | Qt.AlignmentFlag.AlignBottom, text)


def paint_markers(painter: QPainter, markers: Sequence[Marker], radius_px: float) -> None:
    colours = theme.colours()
    painter.setPen(hairline(colours.pitch_line, 1.2))
    for marker in markers:
        painter.drawLine(marker.place, marker.shown)
    painter.setPen(hairline(colours.on_marker, 1.2))
    for marker in markers:
        reach_px = radius_px + 2 * marker.chosen
        disc = QRectF(-reach_px, -reach_px, 2 * reach_px, 2 * reach_px).translated(marker.shown)
        painter.setBrush(QColor(colours.marker_chosen if marker.chosen else colours.marker))
        painter.drawEllipse(disc)
        set_size(painter, round((0.95 if len(marker.text) < 3 else 0.72) * radius_px), bold=True)
        painter.drawText(disc, Qt.AlignmentFlag.AlignCenter, marker.text)
