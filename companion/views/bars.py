"""Small charts that fit a table's cell as well as a card."""

from collections.abc import Callable, Sequence

from PyQt6.QtCore import QRectF, Qt
from PyQt6.QtGui import QColor, QPainter, QPaintEvent
from PyQt6.QtWidgets import QWidget

from touchline.companion.views import theme
from touchline.core.span import Span


def strip(area: QRectF, height: float = 10) -> QRectF:
    return QRectF(area.left(), area.center().y() - height / 2, area.width(), height)


def part_of(area: QRectF, start: float, end: float) -> QRectF:
    """Between two shares of its width."""
    return area.adjusted(start * area.width(), 0, (end - 1) * area.width(), 0)


def paint_pill(painter: QPainter, area: QRectF, colour: QColor | str) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(area, 2.5, 2.5)


def paint_text(painter: QPainter, area: QRectF, text: str, colour: str, *, right: bool = False) -> None:
    """One line, cut short with an ellipsis where it does not fit."""
    painter.setPen(QColor(colour))
    text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(area.width()) + 1)
    side = Qt.AlignmentFlag.AlignRight if right else Qt.AlignmentFlag.AlignLeft
    painter.drawText(area, side | Qt.AlignmentFlag.AlignVCenter, text)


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
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint(painter, QRectF(self.rect()))
