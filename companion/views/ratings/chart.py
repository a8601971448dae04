"""Ratings as pictures: one against the usual, and a run of them with her form."""

from collections.abc import Sequence

from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QColor, QPainter, QPen, QPolygonF

from touchline.companion.views import theme
from touchline.companion.views.fonts import set_size
from touchline.companion.views.painting import paint_pill, paint_text, part_of, strip
from touchline.core.players.ratings.form import form
from touchline.core.players.ratings.rating import USUAL, Rating, out_of_ten

FIGURE_PX = 30
LEAST_REACH = 0.2
"""Of the chart, each way from the usual, so that small changes look small."""


def paint_rating(painter: QPainter, area: QRectF, rating: Rating) -> None:
    """The figure, then a bar that grows left or right from the usual."""
    colours = theme.colours()
    set_size(painter, 13, bold=True)
    paint_text(painter, area, rating.out_of_ten, colours.text)
    track = strip(area.adjusted(FIGURE_PX, 0, 0, 0), 8)
    paint_pill(painter, strip(track, 2), colours.line)
    paint_pill(painter, part_of(track, *sorted((USUAL, rating.value))), colours.series[rating.value < USUAL])
    painter.fillRect(QRectF(track.center().x() - 0.5, track.top() - 3, 1, 14), QColor(colours.muted))


def paint_form(painter: QPainter, area: QRectF, ratings: Sequence[float]) -> None:
    """A dot for each rating, oldest first, and a line for her form."""
    if len(ratings) < 2:
        return
    colours, plot = theme.colours(), area.adjusted(FIGURE_PX, 6, -6, -6)
    reach = max(LEAST_REACH, *(abs(one - USUAL) for one in ratings))

    def point(turn: int, value: float) -> QPointF:
        up = (value - USUAL) / reach * plot.height() / 2
        return QPointF(plot.left() + plot.width() * turn / (len(ratings) - 1), plot.center().y() - up)

    paint_text(painter, area, out_of_ten(USUAL), colours.muted)
    painter.setPen(QPen(QColor(colours.outline), 1, Qt.PenStyle.DashLine))
    painter.drawLine(point(0, USUAL), point(len(ratings) - 1, USUAL))
    painter.setPen(QPen(QColor(colours.highlight), 2.5))
    painter.drawPolyline(QPolygonF([point(turn, value) for turn, value in enumerate(form(ratings).tolist())]))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colours.muted))
    for turn, value in enumerate(ratings):
        painter.drawEllipse(point(turn, value), 3, 3)
