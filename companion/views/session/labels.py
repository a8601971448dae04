"""Words on the pitch."""

from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QColor, QPainter

from touchline.companion.views import theme
from touchline.companion.views.bars import paint_pill
from touchline.companion.views.fonts import set_size
from touchline.companion.views.tactics.board import tinted

WIDEST_PX = 240


def paint_label(painter: QPainter, at_m: complex, text: str, colour: str, *, below_px: float) -> None:
    """Upright on a painter that works in metres, and kept inside its widget."""
    at = painter.worldTransform().map(QPointF(at_m.real, at_m.imag))
    painter.save()
    painter.resetTransform()
    set_size(painter, 12)
    metrics = painter.fontMetrics()
    text = metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, WIDEST_PX)
    width_px = metrics.horizontalAdvance(text) + 12
    left_px = max(min(at.x() - width_px / 2, painter.window().width() - width_px - 4), 4)
    area = QRectF(left_px, max(at.y() + below_px - 10, 2), width_px, 20)
    paint_pill(painter, area, tinted(theme.colours().on_marker, 0.85))
    painter.setPen(QColor(colour))
    painter.drawText(area, Qt.AlignmentFlag.AlignCenter, text)
    painter.restore()
