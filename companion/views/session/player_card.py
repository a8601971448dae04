"""One player's zones, hardest minutes and time on the pitch."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QPainter
from PyQt6.QtWidgets import QSizePolicy

from touchline.companion.reports import words
from touchline.companion.views import theme
from touchline.companion.views.bars import Drawing, paint_pill, paint_spans, paint_text, strip, zone_colours
from touchline.companion.views.session.figures import zone_names
from touchline.companion.views.session.scope import Scope
from touchline.companion.views.sessions import times
from touchline.companion.views.widgets import Card, Line, column, label, row, set_role, tip

if TYPE_CHECKING:
    from touchline.core.analysis import PlayerResult

LINE_PX = 19


class PlayerCard(Card):
    def __init__(self) -> None:
        self._shown: tuple[Scope, PlayerResult] | None = None
        self.name, self.stints = Line(role="heading"), Line(role="caption")
        self.signal = label(role="caption", wrap=True)
        self._timeline, self._zones, self._peaks = map(
            Drawing, (self._paint_stints, self._paint_zones, self._paint_peaks)
        )
        self._timeline.setFixedHeight(8)
        self._timeline.setAccessibleName("Time on the pitch")
        lists = row(gap=24)
        for title, drawing in (("Speed zones, km/h", self._zones), ("Hardest spells", self._peaks)):
            lists.addLayout(column(Line(title, "caption"), drawing, gap=2), 1)
            drawing.setAccessibleName(title)
        super().__init__(
            column(column(self.name, self.stints, self._timeline, gap=4), lists, self.signal, gap=9)
        )
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)

    def show_player(self, scope: Scope, result: PlayerResult) -> None:
        self._shown = scope, result
        self.name.setText(result.name)
        told = [", ".join(map(times, result.stints))] if result.stints else []
        told += [f"{result.minutes_by_hand:g} min without a vest"] if result.minutes_by_hand else []
        verb = "Played" if scope.is_match else "Took part"
        self.stints.setText(f"{verb} {' and '.join(told)}" if told else "Did not take part")
        self.stints.setToolTip(tip(self.stints.text()))
        quality = result.quality
        self.signal.setText(f"{quality.grade.capitalize()} signal. {quality.reason}" if quality else " ")
        set_role(self.signal, "warning" if quality and quality.grade != "good" else "caption")
        zones = len(scope.analysis.zones.boundaries) + 1
        for drawing in (self._zones, self._peaks):
            drawing.setFixedHeight(LINE_PX * max(zones, 4))
        self.update()

    def _paint_stints(self, painter: QPainter, area: QRectF) -> None:
        if self._shown:
            (scope, result), colours = self._shown, theme.colours()
            paint_spans(painter, area, scope.spans, scope.span, colours.line)
            paint_spans(painter, area, result.stints, scope.span, colours.highlight)

    def _paint_zones(self, painter: QPainter, area: QRectF) -> None:
        if self._shown:
            result = self._shown[1]
            distances_m = result.load.zone_distance_m or ()
            names = zone_names(result.boundaries_ms)
            _paint_list(
                painter,
                area,
                [(n, f"{words.figure(m)} m") for n, m in zip(names, distances_m, strict=True)],
                16,
            )
            for place, colour in enumerate(zone_colours(len(distances_m))):
                paint_pill(painter, strip(QRectF(0, place * LINE_PX, 10, LINE_PX)), colour)

    def _paint_peaks(self, painter: QPainter, area: QRectF) -> None:
        if self._shown:
            entries = [
                (f"{peak.window_min} min", f"{words.figure(peak.distance_m_per_min)} m/min")
                for peak in self._shown[1].peaks
            ]
            _paint_list(painter, area, entries)


def _paint_list(painter: QPainter, area: QRectF, entries: list[tuple[str, str]], indent_px: int = 0) -> None:
    colours = theme.colours()
    if not entries:
        paint_text(painter, QRectF(0, 0, area.width(), LINE_PX), "Not measured", colours.muted)
    for place, (name, value) in enumerate(entries):
        line = QRectF(indent_px, place * LINE_PX, area.width() - indent_px, LINE_PX)
        paint_text(painter, line, name, colours.text)
        paint_text(painter, line, value, colours.text, right=True)
