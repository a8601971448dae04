"""The cards of a player's page: her trend, her bests and her roles."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from PyQt6.QtCore import QRectF, Qt
from PyQt6.QtGui import QPainter
from PyQt6.QtWidgets import QGridLayout, QSizePolicy

from touchline.companion import words
from touchline.companion.views.cards import Section
from touchline.companion.views.painting import Drawing, paint_gauge
from touchline.companion.views.season.chart import TrendChart
from touchline.companion.views.widgets import Choice, Line, Segments, label, set_role
from touchline.companion.words import season as season_words
from touchline.core.players.season.outings import Outing
from touchline.core.players.season.trends import (
    BEST_MEASURES,
    MEASURES,
    USUAL_OVER_SESSIONS,
    Best,
    Point,
    trend,
)
from touchline.core.session.session import Kind
from touchline.core.span import ALWAYS, Span

KINDS: tuple[Kind, ...] = ("match", "training")
MOST_ROLES, ROLE_ROW_PX = 4, 42
HEADING_PX = 32
"""As high as a heading with buttons beside it, so that neighbours line up."""


class TrendCard(Section):
    def __init__(self) -> None:
        self.measure, self.kind = Choice("Figure", 16), Segments("Sessions", ("Matches", "Training"))
        self.sentence, self.chart, self._key = Line(), TrendChart(), Line(role="caption")
        super().__init__("Trend", self.sentence, self.chart, self._key, actions=(self.measure, self.kind))
        self.chart.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._outings: Sequence[Outing] = ()
        self._span, self._wanted = ALWAYS, (0, 0)
        self.measure.addItems(one.name for one in MEASURES)
        self.measure.activated.connect(self._choose)
        self.kind.chosen.connect(self._choose)
        self.chart.chosen.connect(self._describe)

    def show_outings(self, outings: Sequence[Outing], span: Span) -> None:
        """It turns to what there is to see, such as the minutes of a keeper who wears no vest."""
        self._outings, self._span = outings, span
        shown = self._wanted
        others = ((measure, kind) for measure in range(len(MEASURES)) for kind in range(len(KINDS)))
        measure, kind = next((pair for pair in (shown, *others) if self._points(*pair)), shown)
        self.measure.setCurrentIndex(measure)
        self.kind.choose(kind)
        self._draw()

    def _choose(self) -> None:
        self._wanted = self.measure.currentIndex(), self.kind.index
        self._draw()

    def _points(self, measure: int, kind: int) -> list[Point]:
        return trend(self._outings, MEASURES[measure], KINDS[kind], self._span)

    def _draw(self) -> None:
        measure, points = (
            MEASURES[self.measure.currentIndex()],
            self._points(self.measure.currentIndex(), self.kind.index),
        )
        unit = words.speed_unit() if measure.unit == "m/s" else measure.unit
        key = f"In {unit}. The dashed line is the usual, from the {USUAL_OVER_SESSIONS} sessions before."
        self._key.setText(key if points else "")
        self.sentence.setText(
            "Nothing to show for this season yet. It needs a session of this kind in a vest."
        )
        self.chart.show_points(measure, points)

    def _describe(self, point: Point) -> None:
        self.sentence.setText(season_words.trend_sentence(MEASURES[self.measure.currentIndex()], point))
        self.chart.setAccessibleDescription(self.sentence.text())


class BestsCard(Section):
    def __init__(self) -> None:
        grid = QGridLayout()
        grid.setColumnStretch(0, 1)
        grid.setHorizontalSpacing(10)
        self._rows = {}
        for number, measure in enumerate(BEST_MEASURES):
            value, when = self._rows[measure] = label(role="heading"), label(role="caption")
            grid.addWidget(Line(measure.name), number, 0)
            for place, part in enumerate((value, when), 1):
                grid.addWidget(
                    part, number, place, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
                )
            grid.setRowStretch(number, 1)
        super().__init__("Personal bests", grid)
        self.title.setFixedHeight(HEADING_PX)

    def show_bests(self, bests: Sequence[Best]) -> None:
        found = {best.measure: best for best in bests}
        for measure, (value, when) in self._rows.items():
            best = found.get(measure)
            value.setText(season_words.amount(measure, best.value) if best else words.UNKNOWN)
            when.setText(
                "" if not best else "New best" if best.new else season_words.long_day(best.outing.day)
            )
            set_role(when, "good" if best and best.new else "caption")


class RolesCard(Section):
    def __init__(self) -> None:
        self._bars, self._note = Drawing(self._paint), label(role="caption", wrap=True)
        self._rows: list[tuple[str, float]] = []
        super().__init__("Roles played", self._bars, self._note, None)
        self.title.setFixedHeight(HEADING_PX)

    def show_roles(self, role_minutes: Mapping[str, float]) -> None:
        rows = [(words.role(role), minutes) for role, minutes in role_minutes.items() if minutes >= 0.5]
        if len(rows) > MOST_ROLES:
            others = rows[MOST_ROLES - 1 :]
            rows[MOST_ROLES - 1 :] = [(f"{len(others)} other roles", sum(minutes for _, minutes in others))]
        self._rows = rows
        self._bars.setAccessibleName(", ".join(f"{name} {minutes:.0f} minutes" for name, minutes in rows))
        self._bars.setFixedHeight(len(rows) * ROLE_ROW_PX)
        self._bars.update()
        self._note.setText(
            "Estimated from the tracks, except where you gave the role."
            if rows
            else "Roles come from matches played in a vest."
        )

    def _paint(self, painter: QPainter, area: QRectF) -> None:
        total = sum(minutes for _, minutes in self._rows)
        for place, (name, minutes) in enumerate(self._rows):
            line = QRectF(0, place * ROLE_ROW_PX, area.width(), 18)
            paint_gauge(painter, line, name, f"{words.figure(minutes)} min", minutes / total)
