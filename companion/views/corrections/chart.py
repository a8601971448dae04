"""How the timeline looks: where each time and lane is, and the painting of them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
from PyQt6.QtCore import QLineF, QPointF, QRectF, Qt
from PyQt6.QtGui import QColor, QPainter, QPen, QPolygonF

from touchline.companion import words
from touchline.companion.views import theme
from touchline.companion.views.corrections.lanes import Grip, Lane
from touchline.companion.views.painting import paint_pill, paint_text, tinted
from touchline.core.arrays import Floats, runs
from touchline.core.session.session import Period, Session
from touchline.core.span import Span, total_s

if TYPE_CHECKING:
    from touchline.core.session.activity import Activity

NAMES_PX, MINUTES_PX, AXIS_PX, PERIODS_PX = 112, 60, 20, 76
ROW_PX = 19, 34
"""The least and the most for a vest."""
TICKS_MIN = 1, 2, 5, 10, 15, 30, 60, 120, 360
TICK_PX = 64
FULL_SPEED_MS = 3.5
"""At which a vest's trace fills its lane."""


@dataclass(frozen=True)
class Chart:
    area: QRectF
    shown: Span
    lanes: Sequence[Lane]

    @property
    def plot(self) -> QRectF:
        return self.area.adjusted(NAMES_PX, AXIS_PX, -MINUTES_PX, 0)

    def x(self, time_s: float) -> float:
        return self.plot.left() + (time_s - self.shown.start_s) / self.shown.duration_s * self.plot.width()

    def time_s(self, x: float) -> float:
        return self.shown.start_s + (x - self.plot.left()) / self.plot.width() * self.shown.duration_s

    def row(self, lane: int) -> QRectF:
        plot = self.plot
        if not lane:
            return QRectF(plot.left(), plot.top(), plot.width(), PERIODS_PX)
        height = min(ROW_PX[1], (plot.height() - PERIODS_PX) // (len(self.lanes) - 1))
        return QRectF(plot.left(), plot.top() + PERIODS_PX + (lane - 1) * height, plot.width(), height)

    def box(self, lane: int, piece: Span) -> QRectF:
        row, left = self.row(lane), self.x(piece.start_s)
        return QRectF(
            left, row.top() + 2, max(2, self.x(piece.end_s) - left), row.height() - (4 if lane else 8)
        )

    def lane_at(self, y: float) -> int | None:
        rows = enumerate(map(self.row, range(len(self.lanes))))
        return next((lane for lane, row in rows if row.top() <= y < row.bottom()), None)


def least_height_px(lanes: Sequence[Lane]) -> int:
    return AXIS_PX + PERIODS_PX + ROW_PX[0] * (len(lanes) - 1)


def piece_names(session: Session, lane: Lane) -> list[str]:
    periods = tuple(Period(piece.start_s, piece.end_s) for piece in lane.pieces)
    return words.period_names(replace(session, periods=periods))


def paint_chart(painter: QPainter, chart: Chart, session: Session, activity: Activity, chosen: int) -> None:
    colours = theme.colours()
    whole_row = QRectF(0, chart.row(chosen).top(), chart.area.width(), chart.row(chosen).height())
    paint_pill(painter, whole_row.adjusted(0, 0, 0, 0 if chosen else -4), colours.hover)
    _paint_axis(painter, chart)
    for number, lane in enumerate(chart.lanes):
        row = chart.row(number)
        paint_text(painter, QRectF(6, row.top(), NAMES_PX - 14, row.height()), lane.title, colours.text)
        minutes = QRectF(row.right(), row.top(), MINUTES_PX - 4, row.height())
        paint_text(painter, minutes, f"{total_s(lane.pieces) / 60:.0f} min", colours.muted, right=True)
        painter.save()
        painter.setClipRect(row.adjusted(-1, 0, 1, 0))
        for piece in lane.pieces:
            painter.setPen(QPen(QColor(colours.highlight), 1))
            painter.setBrush(tinted(colours.highlight, 0.22))
            painter.drawRoundedRect(chart.box(number, piece), 3, 3)
        if lane.vest and lane.vest in activity.speed_ms:
            speed_ms = activity.speed_ms[lane.vest]
            _paint_trace(painter, chart, row.adjusted(0, 3, 0, -3), activity.span, speed_ms / FULL_SPEED_MS)
        elif not lane.vest:
            share = activity.squad_speed_ms / max(float(activity.squad_speed_ms.max()), 1)
            _paint_trace(painter, chart, row.adjusted(0, 24, 0, -7), activity.span, share)
            for piece, name in zip(lane.pieces, piece_names(session, lane), strict=True):
                _paint_name(painter, chart.box(number, piece).intersected(row), name)
        painter.restore()


def paint_choice(painter: QPainter, box: QRectF, grip: Grip | None) -> None:
    """The chosen piece, with its handles. `grip` is the one that the keys move."""
    colours = theme.colours()
    painter.setPen(QPen(QColor(colours.text), 1.6))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(box, 3, 3)
    height = min(box.height() - 2, 26)
    for side, x in (("start", box.left()), ("end", box.right())):
        painter.setBrush(QColor(colours.text if side == grip else colours.surface))
        painter.drawRoundedRect(QRectF(x - 3.5, box.center().y() - height / 2, 7, height), 3, 3)


def _paint_name(painter: QPainter, box: QRectF, name: str) -> None:
    """A short drill has room only for its number."""
    fitting = (
        text
        for text in (name, name.split()[-1 if name[-1].isdigit() else 0])
        if painter.fontMetrics().horizontalAdvance(text) < box.width() - 8
    )
    area = QRectF(box.left() + 5, box.top(), box.width() - 6, 22)
    paint_text(painter, area, next(fitting, ""), theme.colours().text)


def _paint_axis(painter: QPainter, chart: Chart) -> None:
    colours, shown = theme.colours(), chart.shown
    least_s = TICK_PX * shown.duration_s / chart.plot.width()
    step_s = 60 * next((minutes for minutes in TICKS_MIN if 60 * minutes >= least_s), TICKS_MIN[-1])
    for time_s in range(math.ceil(shown.start_s / step_s) * step_s, int(shown.end_s) + 1, step_s):
        x = round(chart.x(time_s)) + 0.5
        painter.setPen(QColor(colours.line))
        painter.drawLine(QLineF(x, AXIS_PX - 2, x, chart.row(len(chart.lanes) - 1).bottom()))
        paint_text(
            painter, QRectF(x - 30, 0, 60, AXIS_PX - 2), words.clock(time_s), colours.muted, centred=True
        )


def _paint_trace(painter: QPainter, chart: Chart, area: QRectF, span: Span, share: Floats) -> None:
    """`share` of the height has a value a second. Where it is NaN there is not even a base line."""
    xs = np.arange(area.left(), area.right(), 2)
    seconds = np.linspace(chart.shown.start_s, chart.time_s(xs[-1]), len(xs)) - span.start_s
    heights = np.interp(seconds, np.arange(len(share)), share, left=np.nan, right=np.nan)
    ys = area.bottom() - 0.7 - np.clip(heights, 0, 1) * (area.height() - 0.7)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(tinted(theme.colours().muted, 0.6))
    for start, stop in runs(~np.isnan(ys)):
        top = map(QPointF, xs[start:stop].tolist(), ys[start:stop].tolist())
        painter.drawPolygon(
            QPolygonF([QPointF(xs[start], area.bottom()), *top, QPointF(xs[stop - 1], area.bottom())])
        )
