"""The strokes, bars and words that every chart and pitch is painted with, on the screen and on paper."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import numpy as np
from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QColor, QPaintDevice, QPainter, QPaintEvent, QPen, QPixmap, QPolygonF
from PyQt6.QtWidgets import QWidget

from touchline.companion.views import theme
from touchline.companion.views.fonts import set_size
from touchline.core.arrays import Points
from touchline.core.span import Span


@contextmanager
def painting(device: QPaintDevice) -> Iterator[QPainter]:
    with QPainter(device) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        yield painter


class Backdrop:
    """A picture of a widget's slow parts, which is painted again only when they change."""

    def __init__(self, widget: QWidget) -> None:
        self._widget, self._picture = widget, QPixmap()
        self._showing: object = None

    def picture(self, showing: object, paint: Callable[[QPainter], object]) -> QPixmap:
        size, ratio = self._widget.size(), self._widget.devicePixelRatioF()
        if (showing := (showing, size, ratio, theme.colours())) != self._showing:
            self._showing, self._picture = showing, QPixmap(size * ratio)
            self._picture.setDevicePixelRatio(ratio)
            self._picture.fill(Qt.GlobalColor.transparent)
            with painting(self._picture) as painter:
                painter.setFont(self._widget.font())
                paint(painter)
        return self._picture


def hairline(colour: QColor | str, width_px: float) -> QPen:
    """As wide on screen whatever the size of the pitch."""
    width_px *= theme.pixel_ratio()
    pen = QPen(QColor(colour), width_px, cap=Qt.PenCapStyle.FlatCap, join=Qt.PenJoinStyle.RoundJoin)
    pen.setCosmetic(True)
    return pen


def tinted(colour: str, opacity: float) -> QColor:
    made = QColor(colour)
    made.setAlphaF(opacity)
    return made


def polygon(points: Points) -> QPolygonF:
    return QPolygonF(map(point, points[~np.isnan(points)].tolist()))


def point(place: complex) -> QPointF:
    return QPointF(place.real, place.imag)


def square(centre: QPointF, reach: float) -> QRectF:
    return QRectF(centre, centre).adjusted(-reach, -reach, reach, reach)


def strip(area: QRectF, height: float = 10) -> QRectF:
    return QRectF(area.left(), area.center().y() - height / 2, area.width(), height)


def part_of(area: QRectF, start: float, end: float) -> QRectF:
    """Between two shares of its width."""
    return area.adjusted(start * area.width(), 0, (end - 1) * area.width(), 0)


def side_by_side(area: QRectF, count: int, gap_px: float = 10) -> list[QRectF]:
    wider = area.adjusted(0, 0, gap_px, 0)
    return [part_of(wider, at / count, (at + 1) / count).adjusted(0, 0, -gap_px, 0) for at in range(count)]


def paint_pill(painter: QPainter, area: QRectF, colour: QColor | str, corner_px: float = 2.5) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(area, corner_px, corner_px)


def paint_text(
    painter: QPainter, area: QRectF, text: str, colour: str, *, right: bool = False, centred: bool = False
) -> None:
    """One line, cut short with an ellipsis where it does not fit."""
    painter.setPen(QColor(colour))
    text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(area.width()) + 1)
    align = Qt.AlignmentFlag
    side = align.AlignRight if right else align.AlignHCenter if centred else align.AlignLeft
    painter.drawText(area, side | align.AlignVCenter, text)


def paint_disc(
    painter: QPainter, at: QPointF, radius_px: float, colour: str, text: str = "", ink: str = ""
) -> None:
    """Its rim and its text are in `ink`, which by default is for a light disc."""
    painter.setPen(hairline(ink or theme.colours().on_marker, 1.2))
    painter.setBrush(QColor(colour))
    painter.drawEllipse(at, radius_px, radius_px)
    if text:
        set_size(painter, round({1: 1.2, 2: 0.95}.get(len(text), 0.72) * min(radius_px, 14)), bold=True)
        painter.drawText(square(at, radius_px), Qt.AlignmentFlag.AlignCenter, text)


def paint_against(painter: QPainter, area: QRectF, filled: float, mark: float | None, colour: str) -> None:
    """A bar with a mark to read it against, both as shares of the width."""
    paint_pill(painter, strip(area), theme.colours().line)
    paint_pill(painter, part_of(strip(area), 0, filled), colour)
    if mark is not None:
        line = part_of(strip(area, min(18, area.height() - 5)), mark, mark).adjusted(-1, 0, 1, 0)
        painter.fillRect(line, QColor(theme.colours().text))


def paint_gauge(
    painter: QPainter, line: QRectF, name: str, figure: str, filled: float, mark: float | None = None
) -> None:
    """A name and its figure on the line, and their bar under it."""
    colours = theme.colours()
    paint_text(painter, line, name, colours.text)
    paint_text(painter, line, figure, colours.muted, right=True)
    paint_against(painter, line.translated(0, 17), filled, mark, colours.highlight)


def zone_colours(zones: int) -> list[QColor]:
    return theme.ramp(theme.colours().zones, zones)


def paint_zones(painter: QPainter, area: QRectF, distances_m: Sequence[float]) -> None:
    """Slowest first, each as its share of the whole."""
    so_far_m, total_m = 0.0, sum(distances_m)
    for distance_m, colour in zip(distances_m, zone_colours(len(distances_m)), strict=True):
        if distance_m:
            painter.fillRect(part_of(area, so_far_m / total_m, (so_far_m + distance_m) / total_m), colour)
            so_far_m += distance_m


def paint_spans(painter: QPainter, area: QRectF, spans: Sequence[Span], whole: Span, colour: str) -> None:
    for span in spans:
        shares = ((time_s - whole.start_s) / whole.duration_s for time_s in (span.start_s, span.end_s))
        paint_pill(painter, part_of(area, *shares), colour)


class Drawing(QWidget):
    """A widget that a function paints."""

    def __init__(self, paint: Callable[[QPainter, QRectF], None]) -> None:
        super().__init__()
        self._paint = paint

    def paintEvent(self, event: QPaintEvent | None) -> None:
        with painting(self) as painter:
            self._paint(painter, QRectF(self.rect()))
