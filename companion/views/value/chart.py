"""The momentum chart: above the line we were nearer to scoring, and below it they were."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from PyQt6.QtCore import QLineF, QPointF, QRectF, Qt, pyqtSignal
from PyQt6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PyQt6.QtWidgets import QWidget

from touchline.companion.views import theme
from touchline.companion.views.bars import paint_text
from touchline.companion.views.session.markings import hairline
from touchline.companion.views.session.pitch_view import apart
from touchline.companion.views.tactics.board import polygon, tinted
from touchline.core.arrays import Ints, runs

if TYPE_CHECKING:
    from touchline.core.value.vest.story import BigMoment, Story

DOT_PX, AXIS_PX, CAPTION_PX = 9, 20, 20
SQUASH = 0.65
"""A power, so that one siege does not flatten the rest of the match."""
LEAST_RANGE = 0.004
"""So that a match without a chance looks flat."""


def side_colour(ours: bool) -> str:
    return theme.colours().highlight if ours else theme.colours().warning


class MomentumChart(QWidget):
    """Each big moment is a dot with its rank. A click asks for the replay there."""

    clicked = pyqtSignal(int)

    def __init__(self) -> None:
        super().__init__()
        self._story: Story | None = None
        self._rows = range(1)
        self._ranked: list[tuple[int, BigMoment]] = []
        self.setAccessibleName("Momentum chart")
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_story(self, story: Story, rows: range, moments: Sequence[Sequence[BigMoment]]) -> None:
        self._story, self._rows = story, rows
        self._ranked = [pair for side in moments for pair in enumerate(side, start=1)]
        self.update()

    def dots(self) -> dict[BigMoment, QPointF]:
        """Each moment's dot, moved aside where it would hide another."""
        area, moments = self._area(), [moment for _, moment in self._ranked]
        rows_px = {True: area.top() - DOT_PX, False: area.bottom() + DOT_PX}
        spread = apart([QPointF(self._x(one.frame), rows_px[one.ours]) for one in moments], 2 * DOT_PX)
        return dict(zip(moments, spread, strict=True))

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        if event:
            at, area = event.position(), self._area()
            share = min(max((at.x() - area.left()) / area.width(), 0), 1)
            hit = (one.clip[0] for one, dot in self.dots().items() if QLineF(dot, at).length() <= DOT_PX)
            self.clicked.emit(next(hit, self._rows[round(share * (len(self._rows) - 1))]))

    def paintEvent(self, event: QPaintEvent | None) -> None:
        if self._story:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                font = painter.font()
                font.setPixelSize(11)
                painter.setFont(font)
                self._paint_axis(painter, self._story.analysis.frames.period)
                self._paint_momentum(painter, self._story)
                self._paint_moments(painter)

    def _area(self) -> QRectF:
        above_px = CAPTION_PX + 2 * DOT_PX
        return QRectF(self.rect()).adjusted(DOT_PX + 1, above_px, -DOT_PX - 1, -above_px - AXIS_PX)

    def _x(self, frame: float) -> float:
        area = self._area()
        return area.left() + (frame - self._rows[0]) / len(self._rows) * area.width()

    def _paint_axis(self, painter: QPainter, period: Ints) -> None:
        colours, area, rows = theme.colours(), self._area(), self._rows
        step_s = 60 * next(step for step in (1, 2, 5, 10, 15, 600) if len(rows) <= 600 * step)
        painter.setPen(QColor(colours.muted))
        for frame in range(rows[0] + -rows[0] % step_s, rows.stop, step_s):
            under = QRectF(self._x(frame) - 20, self.height() - AXIS_PX, 40, AXIS_PX)
            painter.drawText(under, Qt.AlignmentFlag.AlignCenter, f"{frame // 60}\N{PRIME}")
        painter.setPen(hairline(colours.outline, 1))
        painter.drawLine(QLineF(area.left(), area.center().y(), area.right(), area.center().y()))
        for frame in (np.flatnonzero(np.diff(period[rows])) + rows[0] + 1).tolist():
            painter.drawLine(QLineF(self._x(frame), area.top(), self._x(frame), area.bottom()))
        caption = QRectF(0, 0, self.width(), CAPTION_PX)
        paint_text(painter, caption, "↑ We were nearer to scoring", side_colour(True))
        caption.moveBottom(self.height() - AXIS_PX + 2)
        paint_text(painter, caption, "↓ They were nearer to scoring", side_colour(False))

    def _paint_momentum(self, painter: QPainter, story: Story) -> None:
        area, lead = self._area(), story.momentum[self._rows]
        share = np.abs(lead) / np.nanmax(np.abs(story.momentum), initial=LEAST_RANGE)
        rise_px = np.sign(lead) * share**SQUASH * (area.height() / 2 - 4)
        line = np.linspace(area.left(), area.right(), len(lead)) + 1j * area.center().y()
        painter.setPen(Qt.PenStyle.NoPen)
        for ours in (True, False):
            painter.setBrush(tinted(side_colour(ours), 0.7))
            for start, stop in runs(rise_px > 0 if ours else rise_px < 0):
                curve = (line - 1j * rise_px)[np.r_[start:stop:3, stop - 1]]
                painter.drawPolygon(polygon(np.r_[line[start], curve, line[stop - 1]]))

    def _paint_moments(self, painter: QPainter) -> None:
        disc, middle_px = QRectF(-DOT_PX, -DOT_PX, 2 * DOT_PX, 2 * DOT_PX), self._area().center().y()
        dots = self.dots()
        for rank, moment in self._ranked:
            at, colour = dots[moment], side_colour(moment.ours)
            painter.setPen(hairline(tinted(colour, 0.25), 1))
            painter.drawLine(at, QPointF(self._x(moment.frame), middle_px))
            painter.setPen(hairline(theme.colours().surface, 1))
            painter.setBrush(QColor(colour))
            painter.drawEllipse(disc.translated(at))
            painter.drawText(disc.translated(at), Qt.AlignmentFlag.AlignCenter, str(rank))
