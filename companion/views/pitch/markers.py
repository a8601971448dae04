"""What is drawn over the grass, on the screen and on paper alike: heat, players and captions."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QColor, QPainter

from touchline.companion.views import theme
from touchline.companion.views.fonts import set_size
from touchline.companion.views.painting import (
    hairline,
    paint_disc,
    paint_pill,
    paint_text,
    point,
    polygon,
    tinted,
)
from touchline.companion.views.pitch.markings import GRID_M
from touchline.core.arrays import Floats, Ints, Points
from touchline.core.session.pitch import Pitch
from touchline.core.tactics.labels import LINES

NAME_PX, WIDEST_PX = 56, 240


class Marker(NamedTuple):
    place: QPointF
    """Where she is, in pixels."""
    shown: QPointF
    """Where her marker is, which may be a little aside."""
    text: str
    chosen: bool = False


def tag(name: str) -> str:
    """What fits on a marker: a vest's number, or a player's initials."""
    if number := name[len(name.rstrip("0123456789")) :]:
        return (number.lstrip("0") or "0")[-2:]
    parts = "".join(letter if letter.isalnum() else " " for letter in name).split() or [name[:1]]
    return (parts[0][0] + parts[-1][0]).upper() if parts[1:] else parts[0][:2]


def apart(places: Sequence[QPointF], gap_px: float) -> list[QPointF]:
    """The places, moved only as far as keeps one marker from hiding another."""
    points = np.array([complex(place.x(), place.y()) for place in places])
    points = points + 1e-3 * np.exp(1j * np.argsort(np.argsort(points)))  # parts those that coincide
    for _ in range(30):
        offsets = points[:, None] - points
        points += (np.sign(offsets) * np.maximum(gap_px - abs(offsets), 0)).sum(axis=1) / 3
    return list(map(point, points.tolist()))


def spread(places: Sequence[QPointF], texts: Sequence[str], gap_px: float) -> list[Marker]:
    return [Marker(*parts) for parts in zip(places, apart(places, gap_px), texts, strict=True)]


def heat_colours(heat: Floats) -> NDArray[np.uint8]:
    """Red, green, blue and opacity for each cell."""
    table = np.array([colour.getRgb() for colour in theme.ramp(theme.colours().heat, 256)], np.uint8)
    # Not the maximum: one spot where she stood for long would dim all the rest.
    hottest = np.quantile(heat[heat > heat.max() / 300], 0.99)
    return np.asarray(table[np.clip(255 * heat / hottest, 0, 255).astype(int)])


def paint_ground(painter: QPainter, area: QRectF) -> None:
    paint_pill(painter, area, theme.colours().pitch, 10)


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
    for marker in markers:
        colour = colours.marker_chosen if marker.chosen else colours.marker
        paint_disc(painter, marker.shown, radius_px + 2 * marker.chosen, colour, marker.text)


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
        paint_text(painter, below, text, colours.marker, centred=True)


def _short(name: str) -> str:
    """A vest's number, or a first name."""
    return f"No. {tag(name)}" if name[-1:].isdigit() and name[0].isalpha() else name.partition(" ")[0]


def paint_label(painter: QPainter, at_m: complex, text: str, colour: str, *, below_px: float) -> None:
    """Upright on a painter that works in metres, and kept inside its widget."""
    at = painter.worldTransform().map(point(at_m))
    painter.save()
    painter.resetTransform()
    set_size(painter, 12)
    metrics = painter.fontMetrics()
    text = metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, WIDEST_PX)
    width_px = metrics.horizontalAdvance(text) + 12
    left_px = max(min(at.x() - width_px / 2, painter.window().width() - width_px - 4), 4)
    area = QRectF(left_px, max(at.y() + below_px - 10, 2), width_px, 20)
    paint_pill(painter, area, tinted(theme.colours().on_marker, 0.85))
    paint_text(painter, area, text, colour, centred=True)
    painter.restore()
