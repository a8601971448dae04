"""Beside the replay: how deep and wide the team is at this second, who has drifted, and the marks' key."""

from math import isnan

from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QPainter
from PyQt6.QtWidgets import QSizePolicy

from touchline.companion import words
from touchline.companion.views import theme
from touchline.companion.views.cards import Card
from touchline.companion.views.fonts import set_size
from touchline.companion.views.painting import Drawing, paint_gauge, paint_text
from touchline.companion.views.replay.marks import Kind, Mark, paint_mark
from touchline.companion.views.replay.moment import Moment
from touchline.companion.views.tactics.measures import MEASURES
from touchline.companion.views.widgets import Line, column, label, named

WIDTH_PX, MEASURE_PX, KEY_PX = 226, 42, 19
SHOWN = [one for one in MEASURES if one.key in ("back_line_m", "length_m", "width_m")]
FULL_BAR = 2
"""Times the usual."""
KEY: tuple[tuple[Kind, str], ...] = (
    ("goal", "Goal"),
    ("chance", "Chance"),
    ("moment", "Big moment, an estimate"),
    ("button", "A vest's button"),
)


class Readout(Card):
    def __init__(self) -> None:
        self._moment: Moment | None = None
        self._bars, key = named(Drawing(self._paint_bars), "Shape now"), Drawing(_paint_key)
        self._bars.setFixedHeight(MEASURE_PX * len(SHOWN))
        key.setFixedHeight(KEY_PX * len(KEY))
        self.drifters = label()
        self.drifters.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.drifters.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        parts = column(
            column(Line("Shape now", "heading"), Line("The mark is the match's usual.", "caption"), gap=2),
            self._bars,
            Line("Out of their zone, an estimate", "caption"),
        )
        parts.addWidget(self.drifters, 1)
        parts.addLayout(column(Line("On the timeline, ours above", "caption"), key, gap=2))
        super().__init__(parts)
        self.setFixedWidth(WIDTH_PX)

    def show_moment(self, moment: Moment) -> None:
        """It changes once a second of play, however often the pitch does."""
        before, self._moment, frame = self._moment, moment, int(moment.frame)
        same = before and before.analysis is moment.analysis and int(before.frame) == frame
        if not same and (shape := moment.analysis.shape):
            names = (moment.analysis.frames.names[column] for column in shape.drifters(frame))
            self.drifters.setText("\n".join(names) or "Nobody")
            self._bars.update()

    def _paint_bars(self, painter: QPainter, area: QRectF) -> None:
        if not (self._moment and (shape := self._moment.analysis.shape)):
            return
        for place, measure in enumerate(SHOWN):
            now_m = float(shape.series[measure.key][int(self._moment.frame)])
            usual_m = shape.whole.means[measure.key]
            line = QRectF(0, place * MEASURE_PX, area.width(), 18)
            if usual_m and not isnan(now_m):
                filled = min(max(now_m / (FULL_BAR * usual_m), 0), 1)
                paint_gauge(painter, line, measure.name, f"{words.figure(now_m)} m", filled, 1 / FULL_BAR)
            else:
                paint_gauge(painter, line, measure.name, words.UNKNOWN, 0)


def _paint_key(painter: QPainter, area: QRectF) -> None:
    set_size(painter, 12)
    for place, (kind, text) in enumerate(KEY):
        line = QRectF(20, place * KEY_PX, area.width() - 20, KEY_PX)
        paint_mark(painter, Mark(0, kind, text), QPointF(7, line.center().y()))
        paint_text(painter, line, text, theme.colours().text)
