"""One figure, session by session, beside what was usual for her at the time."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, floor, log10

from PyQt6.QtCore import QPointF, QRectF, Qt, pyqtSignal
from PyQt6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PyQt6.QtWidgets import QWidget

from touchline.companion import words
from touchline.companion.views import theme
from touchline.companion.views.painting import paint_text, painting
from touchline.companion.words import season as season_words
from touchline.core.players.season.trends import Measure, Point

AXIS_PX, DATES_PX, DATE_WIDTH_PX = 46, 22, 64
LEAST_RANGE = 0.3
"""Of the largest value, so that a wobble within GPS error does not fill the chart."""


class TrendChart(QWidget):
    """The pointer or the arrow keys choose a session, and a double click or Enter opens it."""

    chosen = pyqtSignal(Point)
    opened = pyqtSignal(int)

    def __init__(self) -> None:
        super().__init__()
        self.points: Sequence[Point] = ()
        self._scale, self._at = 1.0, 0
        self.setAccessibleName("Trend")
        self.setMinimumHeight(130)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_points(self, measure: Measure, points: Sequence[Point]) -> None:
        self.points = points
        self._scale = (words.in_speed_unit(1) or 1) if measure.unit == "m/s" else 1
        self._choose(len(points) - 1)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        if not self.points:
            return
        ticks = _ticks(
            [
                self._scale * value
                for one in self.points
                for value in (one.value, one.usual)
                if value is not None
            ]
        )
        plot, colours = self._plot(), theme.colours()

        def y_px(shown: float) -> float:
            return plot.bottom() - plot.height() * (shown - ticks[0]) / (ticks[-1] - ticks[0])

        def line(values: Sequence[float | None]) -> list[QPointF]:
            known = ((place, value) for place, value in enumerate(values) if value is not None)
            return [QPointF(self._x_px(place), y_px(value * self._scale)) for place, value in known]

        with painting(self) as painter:
            for tick in ticks:
                painter.fillRect(
                    QRectF(plot.left(), round(y_px(tick)), plot.width(), 1), QColor(colours.line)
                )
                beside = QRectF(0, y_px(tick) - 9, AXIS_PX - 6, 18)
                paint_text(painter, beside, f"{tick:,g}", colours.muted, right=True)
            self._paint_dates(painter, plot)
            painter.setPen(QPen(QColor(colours.muted), 1.5, Qt.PenStyle.DashLine))
            painter.drawPolyline(line([one.usual for one in self.points]))
            self._paint_values(painter, line([one.value for one in self.points]))

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        if event:
            plot = self._plot()
            self._choose(floor((event.position().x() - plot.left()) / plot.width() * len(self.points)))

    def mouseDoubleClickEvent(self, event: QMouseEvent | None) -> None:
        self._open()

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        places: dict[int, int] = {
            Qt.Key.Key_Left: self._at - 1,
            Qt.Key.Key_Right: self._at + 1,
            Qt.Key.Key_Home: 0,
            Qt.Key.Key_End: len(self.points),
        }
        if event and event.key() in places:
            self._choose(places[event.key()])
        elif event and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._open()
        else:
            super().keyPressEvent(event)

    def _paint_values(self, painter: QPainter, places: list[QPointF]) -> None:
        colours = theme.colours()
        painter.setPen(QPen(QColor(colours.highlight), 2))
        # Qt strokes one long antialiased line far more slowly than its pieces.
        painter.drawLines([end for pair in pairwise(places) for end in pair])
        painter.setBrush(QColor(colours.surface))
        for place in places if self._plot().width() / len(places) > 12 else ():
            painter.drawEllipse(place, 3.5, 3.5)
        painter.setPen(QPen(QColor(colours.text if self.hasFocus() else colours.highlight), 2))
        painter.setBrush(QColor(colours.highlight))
        painter.drawEllipse(places[self._at], 5.5, 5.5)

    def _paint_dates(self, painter: QPainter, plot: QRectF) -> None:
        painter.setPen(QColor(theme.colours().muted))
        every = ceil(DATE_WIDTH_PX * len(self.points) / plot.width())
        for place in range(len(self.points) - 1, -1, -every):
            below = QRectF(
                self._x_px(place) - DATE_WIDTH_PX / 2, plot.bottom() + 4, DATE_WIDTH_PX, DATES_PX - 4
            )
            painter.drawText(
                below, Qt.AlignmentFlag.AlignCenter, season_words.short_day(self.points[place].outing.day)
            )

    def _plot(self) -> QRectF:
        return QRectF(self.rect()).adjusted(AXIS_PX, 10, -20, -DATES_PX)

    def _x_px(self, place: int) -> float:
        plot = self._plot()
        return plot.left() + plot.width() * (place + 0.5) / len(self.points)

    def _choose(self, place: int) -> None:
        if self.points:
            self._at = min(max(place, 0), len(self.points) - 1)
            self.chosen.emit(self.points[self._at])
        self.update()

    def _open(self) -> None:
        if self.points:
            self.opened.emit(self.points[self._at].outing.session_id)


def _ticks(values: Sequence[float]) -> list[float]:
    """Three to five round figures that take in the values."""
    least = max(LEAST_RANGE * max(values), 2)
    middle = (min(values) + max(values)) / 2
    low, high = max(min(*values, middle - least / 2), 0), max(*values, middle + least / 2)
    rough = (high - low) / 3
    step = next(size for digit in (1, 2, 5, 10) if (size := digit * 10.0 ** floor(log10(rough))) >= rough)
    return [step * number for number in range(floor(low / step), ceil(high / step) + 1)]
