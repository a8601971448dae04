"""The momentum chart: above the line we were nearer to scoring, and below it they were."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from PyQt6.QtCore import QLineF, QPointF, QRectF, Qt, pyqtSignal
from PyQt6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PyQt6.QtWidgets import QWidget

from touchline.companion import words
from touchline.companion.views import theme
from touchline.companion.views.fonts import set_size
from touchline.companion.views.painting import (
    hairline,
    paint_disc,
    paint_pill,
    paint_text,
    painting,
    part_of,
    polygon,
    strip,
    tinted,
)
from touchline.companion.views.pitch.markers import apart
from touchline.core.arrays import runs

if TYPE_CHECKING:
    from touchline.core.value.vest.story import BigMoment, Story

SQUASH = 0.65
"""A power, so that one siege does not flatten the rest of the match."""
LEAST_RANGE = 0.004
"""So that a match without a chance looks flat."""
LEAD_IN_S = 10
SHARE_FIGURE_PX = 42


def side_colour(ours: bool) -> str:
    return theme.colours().series[not ours]


def _side_ink(ours: bool) -> str:
    """Dark enough for text."""
    return theme.colours().highlight if ours else theme.colours().warning


def paint_possession(painter: QPainter, line: QRectF, ours: float | None) -> None:
    """Our share and theirs, either side of a bar."""
    paint_text(painter, line, words.share(ours), theme.colours().text)
    if ours is not None:
        paint_text(painter, line, words.share(1 - round(ours, 2)), theme.colours().muted, right=True)
        bar = strip(line.adjusted(SHARE_FIGURE_PX, 0, -SHARE_FIGURE_PX, 0), 8)
        paint_pill(painter, part_of(bar, 0, ours).adjusted(0, 0, -1, 0), side_colour(True))
        paint_pill(painter, part_of(bar, ours, 1).adjusted(1, 0, 0, 0), side_colour(False))


class Mark(NamedTuple):
    """A dot on our side of the chart or on theirs."""

    frame: int
    ours: bool
    text: str
    watch_from: int

    @classmethod
    def of_goal(cls, frame: int, ours: bool) -> Mark:
        return cls(frame, ours, "G", max(frame - LEAD_IN_S, 0))


def ranked(moments: Sequence[Sequence[BigMoment]]) -> list[Mark]:
    return [
        Mark(one.frame, one.ours, str(rank), one.clip[0])
        for side in moments
        for rank, one in enumerate(side, start=1)
    ]


@dataclass(frozen=True, eq=False)
class Momentum:
    """The drawing, for a widget or a page. A small one names the sides at its left."""

    story: Story
    rows: range
    marks: Sequence[Mark] = ()
    small: bool = False

    @property
    def dot_px(self) -> int:
        return 8 if self.small else 10

    def plot(self, whole: QRectF) -> QRectF:
        if self.small:
            return whole.adjusted(38, 1, -self.dot_px - 1, -16)
        above_px = 20 + 2 * self.dot_px
        return whole.adjusted(self.dot_px + 1, above_px, -self.dot_px - 1, -above_px - 20)

    def dots(self, whole: QRectF) -> list[QPointF]:
        """Each mark's dot, moved aside where it would hide another."""
        area = self.plot(whole)
        outside_px = -self.dot_px if self.small else self.dot_px
        rows_px = {True: area.top() - outside_px, False: area.bottom() + outside_px}
        places = [QPointF(self._x(area, one.frame), rows_px[one.ours]) for one in self.marks]
        return apart(places, 2 * self.dot_px)

    def frame_at(self, whole: QRectF, at: QPointF) -> int:
        area, dots = self.plot(whole), zip(self.marks, self.dots(whole), strict=True)
        share = min(max((at.x() - area.left()) / area.width(), 0), 1)
        hit = (one.watch_from for one, dot in dots if QLineF(dot, at).length() <= self.dot_px)
        return next(hit, self.rows[round(share * (len(self.rows) - 1))])

    def paint(self, painter: QPainter, whole: QRectF) -> None:
        set_size(painter, 11)
        self._paint_axis(painter, whole)
        self._paint_sides(painter, whole)
        self._paint_lead(painter, self.plot(whole))
        self._paint_marks(painter, whole)

    def _x(self, area: QRectF, frame: float) -> float:
        return area.left() + (frame - self.rows[0]) / len(self.rows) * area.width()

    def _paint_axis(self, painter: QPainter, whole: QRectF) -> None:
        colours, area, rows = theme.colours(), self.plot(whole), self.rows
        step_s = 60 * next(step for step in (1, 2, 5, 10, 15, 600) if len(rows) <= 600 * step)
        painter.setPen(QColor(colours.muted))
        for frame in range(rows[0] + -rows[0] % step_s, rows.stop, step_s):
            under = QRectF(self._x(area, frame) - 20, whole.bottom() - 15, 40, 15)
            painter.drawText(under, Qt.AlignmentFlag.AlignCenter, f"{frame // 60}\N{PRIME}")
        painter.setPen(hairline(colours.outline, 1))
        painter.drawLine(QLineF(area.left(), area.center().y(), area.right(), area.center().y()))
        period = self.story.analysis.frames.period[rows]
        for frame in (np.flatnonzero(np.diff(period)) + rows[0] + 1).tolist():
            painter.drawLine(QLineF(self._x(area, frame), area.top(), self._x(area, frame), area.bottom()))

    def _paint_sides(self, painter: QPainter, whole: QRectF) -> None:
        if self.small:
            middle_px = self.plot(whole).center().y()
            sides = ("Us", middle_px - 20), ("Them", middle_px)
        else:
            sides = (
                ("↑ We were nearer to scoring", whole.top()),
                ("↓ They were nearer to scoring", whole.bottom() - 38),
            )
        for ours, (text, top_px) in zip((True, False), sides, strict=True):
            paint_text(painter, QRectF(whole.left(), top_px, whole.width(), 20), text, _side_ink(ours))

    def _paint_lead(self, painter: QPainter, area: QRectF) -> None:
        lead = self.story.momentum[self.rows]
        share = np.abs(lead) / np.nanmax(np.abs(self.story.momentum), initial=LEAST_RANGE)
        rise_px = np.sign(lead) * share**SQUASH * (area.height() / 2 - 2)
        line = np.linspace(area.left(), area.right(), len(lead)) + 1j * area.center().y()
        step = max(int(len(lead) / area.width() / 2), 1)
        painter.setPen(Qt.PenStyle.NoPen)
        for ours in (True, False):
            painter.setBrush(tinted(side_colour(ours), 0.85))
            for start, stop in runs(rise_px > 0 if ours else rise_px < 0):
                curve = (line - 1j * rise_px)[np.r_[start:stop:step, stop - 1]]
                painter.drawPolygon(polygon(np.r_[line[start], curve, line[stop - 1]]))

    def _paint_marks(self, painter: QPainter, whole: QRectF) -> None:
        area = self.plot(whole)
        for mark, at in zip(self.marks, self.dots(whole), strict=True):
            painter.setPen(hairline(tinted(side_colour(mark.ours), 0.35), 1))
            painter.drawLine(at, QPointF(self._x(area, mark.frame), area.center().y()))
            paint_disc(painter, at, self.dot_px, _side_ink(mark.ours), mark.text, theme.colours().surface)


class MomentumChart(QWidget):
    """A click asks for the replay there."""

    clicked = pyqtSignal(int)

    def __init__(self) -> None:
        super().__init__()
        self.momentum: Momentum | None = None
        self._moments: list[BigMoment] = []
        self.setAccessibleName("Momentum chart")
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_momentum(self, momentum: Momentum | None) -> None:
        self.momentum = momentum
        self.update()

    def show_story(self, story: Story, rows: range, moments: Sequence[Sequence[BigMoment]]) -> None:
        """Each big moment is a dot with its rank."""
        self._moments = [one for side in moments for one in side]
        self.show_momentum(Momentum(story, rows, ranked(moments)))

    def dots(self) -> dict[BigMoment, QPointF]:
        dots = self.momentum.dots(QRectF(self.rect())) if self.momentum else []
        return dict(zip(self._moments, dots, strict=False))

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        if event and self.momentum:
            self.clicked.emit(self.momentum.frame_at(QRectF(self.rect()), event.position()))

    def paintEvent(self, event: QPaintEvent | None) -> None:
        if self.momentum:
            with painting(self) as painter:
                self.momentum.paint(painter, QRectF(self.rect()))
