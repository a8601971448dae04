"""The replay's slider, with the periods or drills on it and marks either side."""

from collections.abc import Sequence

from PyQt6.QtCore import QEvent, QPointF, QRectF, Qt, pyqtSignal
from PyQt6.QtGui import QColor, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PyQt6.QtWidgets import QAbstractSlider, QSizePolicy, QToolTip

from touchline.companion import words
from touchline.companion.views import theme
from touchline.companion.views.painting import Backdrop, paint_pill, paint_text, painting, part_of
from touchline.companion.views.replay.marks import LEGEND, Mark, paint_mark
from touchline.companion.views.widgets import tip

HANDLE_PX, LANE_PX, REACH_PX = 7, 12, 6


class Scrubber(QAbstractSlider):
    """Its values are frames."""

    dragged = pyqtSignal(float)
    mark_chosen = pyqtSignal(Mark)

    def __init__(self) -> None:
        super().__init__()
        self.parts: Sequence[tuple[str, int, int]] = ()
        """The name, first frame and end of each period."""
        self.marks: Sequence[Mark] = ()
        self._backdrop = Backdrop(self)
        """Hundreds of marks are too many to draw again at each step of the handle."""
        self._dragging = False
        self.setOrientation(Qt.Orientation.Horizontal)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(54)
        self.setAccessibleName("Time")
        self.actionTriggered.connect(lambda: self.dragged.emit(self.sliderPosition()))

    def set_marks(self, marks: Sequence[Mark]) -> None:
        self.marks = marks
        self.update()

    def place_of(self, mark: Mark) -> QPointF:
        track = self._track()
        return QPointF(self._x(mark.frame), track.center().y() + (-LANE_PX if mark.ours else LANE_PX))

    def event(self, event: QEvent | None) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            near = sorted(self._marks_at(QPointF(event.pos()))[:6])
            lines = [f"{words.played(mark.frame)}  {mark.text}" for mark in near]
            QToolTip.showText(event.globalPos(), tip("\n".join(lines) or LEGEND), self)
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        near = self._marks_at(event.position()) if event else []
        self._dragging = not near
        if near:
            self.mark_chosen.emit(near[0])
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        if event and self._dragging:
            track = self._track()
            self.dragged.emit((event.position().x() - track.left()) / track.width() * self.maximum())

    def paintEvent(self, event: QPaintEvent | None) -> None:
        colours, track, last = theme.colours(), self._track(), max(self.maximum(), 1)
        now = QPointF(self._x(self.value()), track.center().y())
        with painting(self) as painter:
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
                paint_text(painter, part.adjusted(0, 20, 3, 32), next(fitting, ""), colours.muted)
            painter.drawPixmap(0, 0, self._backdrop.picture((self.marks, self.maximum()), self._paint_marks))
            painter.setPen(QPen(QColor(colours.highlight if self.hasFocus() else colours.muted), 2))
            painter.setBrush(QColor(colours.surface))
            painter.drawEllipse(now, HANDLE_PX, HANDLE_PX)

    def _paint_marks(self, painter: QPainter) -> None:
        for mark in self.marks:
            paint_mark(painter, mark, self.place_of(mark))

    def _marks_at(self, point: QPointF) -> list[Mark]:
        """The one on top first."""
        offsets = ((mark, self.place_of(mark) - point) for mark in reversed(self.marks))
        return [mark for mark, offset in offsets if max(abs(offset.x()), abs(offset.y())) <= REACH_PX]

    def _x(self, frame: int) -> float:
        return part_of(self._track(), 0, frame / max(self.maximum(), 1)).right()

    def _track(self) -> QRectF:
        return QRectF(HANDLE_PX + 1, 16, self.width() - 2 * HANDLE_PX - 2, 6)
