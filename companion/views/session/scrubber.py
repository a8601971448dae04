"""The replay's slider, with the periods or drills marked on it."""

from collections.abc import Sequence

from PyQt6.QtCore import QPointF, QRectF, Qt, pyqtSignal
from PyQt6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PyQt6.QtWidgets import QAbstractSlider, QSizePolicy

from touchline.companion.views import theme
from touchline.companion.views.bars import paint_pill, paint_text, part_of

HANDLE_PX = 7


class Scrubber(QAbstractSlider):
    """Its values are frames."""

    dragged = pyqtSignal(float)

    def __init__(self) -> None:
        super().__init__()
        self.parts: Sequence[tuple[str, int, int]] = ()
        """The name, first frame and end of each period."""
        self.setOrientation(Qt.Orientation.Horizontal)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(40)
        self.setAccessibleName("Time")
        self.actionTriggered.connect(lambda: self.dragged.emit(self.sliderPosition()))

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        if event:
            track = self._track()
            self.dragged.emit((event.position().x() - track.left()) / track.width() * self.maximum())

    def paintEvent(self, event: QPaintEvent | None) -> None:
        colours, track, last = theme.colours(), self._track(), max(self.maximum(), 1)
        now = QPointF(part_of(track, 0, self.value() / last).right(), track.center().y())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_pill(painter, track.adjusted(0, 2, 0, -2), colours.line)
            for name, first, end in self.parts:
                part = part_of(track, first / last, end / last).adjusted(1.5, 0, -1.5, 0)
                paint_pill(painter, part, colours.outline)
                if now.x() > part.left():
                    played = part.adjusted(0, 0, min(now.x() - part.right(), 0), 0)
                    paint_pill(painter, played, colours.highlight)
                fitting = (
                    text
                    for text in (name, name.split()[-1])
                    if self.fontMetrics().horizontalAdvance(text) <= part.width() + 3
                )
                paint_text(painter, part.adjusted(0, 12, 3, 26), next(fitting, ""), colours.muted)
            painter.setPen(QPen(QColor(colours.highlight if self.hasFocus() else colours.muted), 2))
            painter.setBrush(QColor(colours.surface))
            painter.drawEllipse(now, HANDLE_PX, HANDLE_PX)

    def _track(self) -> QRectF:
        return QRectF(HANDLE_PX + 1, 9, self.width() - 2 * HANDLE_PX - 2, 6)
