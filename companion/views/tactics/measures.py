"""The measures of shape in a coach's words, and their chart."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pyqtgraph as pg
from PyQt6.QtCore import QEvent, Qt
from PyQt6.QtWidgets import QSizePolicy

from touchline.companion.reports import words
from touchline.companion.views import theme
from touchline.companion.views.session.scope import Scope
from touchline.companion.views.table import Column
from touchline.companion.views.tactics.board import tinted
from touchline.companion.views.widgets import Card, Line, column, label
from touchline.core.arrays import rolling_mean

if TYPE_CHECKING:
    from touchline.core.tactics.shape import Summary

TREND_FRAMES = 180
LEGEND_SHARE = 0.2


class Measure(NamedTuple):
    key: str
    name: str
    about: str

    @property
    def digits(self) -> int:
        return 0 if self.key.endswith("m2") else 1

    @property
    def title(self) -> str:
        return f"{self.name}, {'m²' if self.key.endswith('m2') else 'm'}"


MEASURES = (
    Measure("back_line_m", "Height of the back line", "How far the defenders stood from our own goal line."),
    Measure("centroid_x_m", "Centre, up the pitch", "The middle of the team. Above 0 is in the other half."),
    Measure("centroid_y_m", "Centre, to the left", "The middle of the team. Below 0 is to the right."),
    Measure("length_m", "Length", "From the deepest outfield player to the highest."),
    Measure("width_m", "Width", "From the widest player on one side to the widest on the other."),
    Measure("area_m2", "Area", "The ground inside a rope drawn round the outfield players."),
    Measure("stretch_m", "Stretch", "How far a player is from the middle of the team, on average."),
    Measure("defence_to_midfield_m", "Defence to midfield", "How far the midfield is ahead of the defence."),
    Measure("midfield_to_attack_m", "Midfield to attack", "How far the attack is ahead of the midfield."),
    Measure("defence_to_attack_m", "Defence to attack", "How far the attack is ahead of the defence."),
    Measure("within_defence_m", "Gaps in defence", "The usual distance from one defender to the next."),
    Measure("within_midfield_m", "Gaps in midfield", "The usual distance from one midfielder to the next."),
    Measure("within_attack_m", "Gaps in attack", "The usual distance from one forward to the next."),
)
MEASURE_COLUMN = Column[Measure](
    "Average in play", lambda one: one.title, MEASURES.index, stretch=True, width_px=180
)


def summary_of(scope: Scope) -> Summary:
    shape = scope.analysis.shape
    assert shape
    return shape.whole if scope.period is None else shape.by_period[scope.period]


def mean_column(title: str, summary: Summary) -> Column[Measure]:
    def mean(measure: Measure) -> float | None:
        return summary.means[measure.key]

    return Column(title, lambda measure: words.figure(mean(measure), measure.digits), mean, right=True)


class Chart(Card):
    """One measure over the minutes of play: of one match second by second, or the trends of two."""

    _shown: tuple[Measure, Sequence[Scope], Sequence[str]] | None = None

    def __init__(self) -> None:
        self.title, self.about = Line(role="heading"), Line(role="caption")
        self.plot = pg.PlotWidget(background=None, enableMenu=False)
        whole = column(self.title, self.about, gap=2)
        whole.addSpacing(6)
        whole.addWidget(self.plot, 1)
        self.note = label(role="caption", wrap=True)
        whole.addWidget(self.note)
        super().__init__(whole)
        self.plot.setAccessibleName("Chart")
        self.plot.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.plot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.plot.setMouseEnabled(False, False)
        self.plot.hideButtons()
        self.plot.setAcceptDrops(False)
        self.plot.viewport().setAcceptDrops(False)
        self.plot.showGrid(y=True, alpha=0.15)
        self._legend = self.plot.addLegend(offset=(-4, 1), colCount=2)

    def show_measure(self, measure: Measure, scopes: Sequence[Scope], names: Sequence[str] = ()) -> None:
        self._shown, colours = (measure, scopes, names), theme.colours()
        self.title.setText(measure.title)
        self.about.setText(measure.about)
        self.note.setText(
            "Minutes of play. "
            + ("Three-minute trends." if names else "Each second, and its three-minute trend.")
        )
        self.plot.clear()
        self.plot.setBackground(colours.surface)
        self._legend.setLabelTextColor(colours.text)
        for side in ("left", "bottom"):
            self.plot.getAxis(side).setPen(colours.outline)
            self.plot.getAxis(side).setTextPen(colours.muted)
        pens = pg.mkPen(colours.highlight, width=2), pg.mkPen(colours.warning, width=2, dash=(3, 1.5))
        for scope, pen, name in zip(scopes, pens, names or [""], strict=False):
            self._draw(measure, scope, pen, name)
        self.plot.autoRange(padding=0.03)
        low, high = self.plot.viewRange()[1]
        self.plot.setYRange(low, high + (high - low) * LEGEND_SHARE * bool(names), padding=0)

    def changeEvent(self, event: QEvent | None) -> None:
        if event and event.type() == QEvent.Type.PaletteChange and self._shown:
            self.show_measure(*self._shown)

    def _draw(self, measure: Measure, scope: Scope, pen: object, name: str) -> None:
        frames, shape, colours = scope.analysis.frames, scope.analysis.shape, theme.colours()
        assert shape
        periods = np.unique(frames.period).tolist() if scope.period is None else [scope.period]
        for period in periods:
            rows = np.flatnonzero(frames.period == period)
            values, is_first = shape.series[measure.key][rows], period == periods[0]
            if not name:
                self.plot.plot(
                    rows / 60, values, pen=pg.mkPen(tinted(colours.highlight, 0.25)), connect="finite"
                )
                if not is_first:
                    self.plot.addLine(x=rows[0] / 60, pen=pg.mkPen(colours.outline))
            trend = rolling_mean(values, TREND_FRAMES)[::10]
            self.plot.plot(
                rows[::10] / 60,
                trend,
                pen=pen,
                connect="finite",
                antialias=True,
                name=name if name and is_first else None,
            )
