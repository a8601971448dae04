"""One player's zones, hardest minutes and time on the pitch, for the overview and for her card."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QPainter
from PyQt6.QtWidgets import QSizePolicy

from touchline.companion import words
from touchline.companion.views import theme
from touchline.companion.views.cards import Card
from touchline.companion.views.painting import (
    Drawing,
    paint_pill,
    paint_spans,
    paint_text,
    strip,
    zone_colours,
)
from touchline.companion.views.session.scope import Scope
from touchline.companion.views.widgets import Line, column, label, row, tip

if TYPE_CHECKING:
    from touchline.core.analysis import PlayerResult

LINE_PX, FEWEST_LINES, MOST_TIMED = 18, 4, 2
PEAKS_TITLE = "Hardest spells"


def zones_title() -> str:
    return f"Speed zones, {words.speed_unit()}"


def lists_px(result: PlayerResult) -> int:
    return LINE_PX * max(len(result.boundaries_ms) + 1, FEWEST_LINES)


def stints_text(scope: Scope, result: PlayerResult, *, brief: bool = False) -> str:
    dated = scope.analysis.session.dated
    told = [", ".join(words.times(stint, dated=dated) for stint in result.stints)] if result.stints else []
    if brief and len(result.stints) > MOST_TIMED:
        told = [f"in {len(result.stints)} stints"]
    told += [f"{result.minutes_by_hand:g} min without a vest"] if result.minutes_by_hand else []
    verb = "Played" if scope.is_match else "Took part"
    idle = "Came, but did not play" if scope.is_match and scope.period is None else "Did not take part"
    return f"{verb} {' and '.join(told)}" if told else idle


def paint_stints(painter: QPainter, area: QRectF, scope: Scope, result: PlayerResult) -> None:
    paint_spans(painter, area, scope.spans, scope.span, theme.colours().line)
    paint_spans(painter, area, result.stints, scope.span, theme.colours().highlight)


def paint_zone_list(painter: QPainter, area: QRectF, result: PlayerResult) -> None:
    distances_m = result.load.zone_distance_m or ()
    zones = zip(words.zone_names(result.boundaries_ms), distances_m, strict=True)
    entries = [(name, f"{words.figure(distance_m)} m") for name, distance_m in zones]
    _paint_list(painter, area.adjusted(16 * bool(entries), 0, 0, 0), entries)
    for place, colour in enumerate(zone_colours(len(distances_m))):
        paint_pill(painter, strip(QRectF(area.left(), area.top() + place * LINE_PX, 10, LINE_PX)), colour)


def paint_peak_list(painter: QPainter, area: QRectF, result: PlayerResult) -> None:
    entries = [
        (f"{peak.window_min} min", f"{words.figure(peak.distance_m_per_min)} m/min") for peak in result.peaks
    ]
    _paint_list(painter, area, entries)


def _paint_list(painter: QPainter, area: QRectF, entries: list[tuple[str, str]]) -> None:
    colours = theme.colours()
    for place, (name, value) in enumerate(entries or [("Not measured", "")]):
        line = QRectF(area.left(), area.top() + place * LINE_PX, area.width(), LINE_PX)
        paint_text(painter, line, name, colours.text if entries else colours.muted)
        paint_text(painter, line, value, colours.text, right=True)


class PlayerCard(Card):
    def __init__(self) -> None:
        self._shown: tuple[Scope, PlayerResult] | None = None
        self.name, self.stints = Line(role="heading"), Line(role="caption")
        self.signal = label(role="warning", wrap=True)
        self._zones_title = Line(role="caption")
        self._timeline, self._zones, self._peaks = map(
            Drawing, (self._paint_stints, self._paint_zones, self._paint_peaks)
        )
        self._timeline.setFixedHeight(6)
        self._timeline.setAccessibleName("Time on the pitch")
        lists = row(gap=24)
        for title, drawing in ((self._zones_title, self._zones), (Line(PEAKS_TITLE, "caption"), self._peaks)):
            lists.addLayout(column(title, drawing, gap=2), 1)
            drawing.setAccessibleName(title.text() or "Speed zones")
        heading = row(self.name, None, self.stints)
        super().__init__(column(heading, self._timeline, lists, self.signal, gap=7), padding=10)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)

    def show_player(self, scope: Scope, result: PlayerResult) -> None:
        self._shown, quality = (scope, result), result.quality
        self.name.setText(result.name)
        self.stints.setText(stints_text(scope, result, brief=True))
        self.stints.setToolTip(tip(stints_text(scope, result)))
        self._zones_title.setText(zones_title())
        self.signal.setText(f"{quality.grade.capitalize()} signal. {quality.reason}" if quality else "")
        self.signal.setVisible(quality is not None and quality.grade != "good")
        for drawing in (self._zones, self._peaks):
            drawing.setFixedHeight(lists_px(scope.analysis.players[0]))
        self.update()

    def _paint_stints(self, painter: QPainter, area: QRectF) -> None:
        if self._shown:
            paint_stints(painter, area, *self._shown)

    def _paint_zones(self, painter: QPainter, area: QRectF) -> None:
        if self._shown:
            paint_zone_list(painter, area, self._shown[1])

    def _paint_peaks(self, painter: QPainter, area: QRectF) -> None:
        if self._shown:
            paint_peak_list(painter, area, self._shown[1])
