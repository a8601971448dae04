"""One measure of the team's shape over the minutes of play."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PyQt6.QtCore import QEvent, Qt
from PyQt6.QtWidgets import QSizePolicy

from touchline.companion.views import theme
from touchline.companion.views.cards import Card
from touchline.companion.views.painting import hairline, tinted
from touchline.companion.views.session.scope import Scope
from touchline.companion.views.tactics.measures import Measure
from touchline.companion.views.widgets import Line, column, label
from touchline.core.arrays import rolling_mean

TREND_FRAMES = 180


LEGEND_SHARE = 0.2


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
        self.about.ensurePolished()
        self.plot.setBackground(colours.surface)
        self._legend.setLabelTextColor(colours.text)
        for side in ("left", "bottom"):
            self.plot.getAxis(side).setStyle(tickFont=self.about.font(), tickLength=0, tickTextOffset=6)
            self.plot.getAxis(side).setPen(colours.outline)
            self.plot.getAxis(side).setTextPen(colours.muted)
        pens = [hairline(colour, 2) for colour in colours.series[:2]]
        pens[1].setDashPattern([3, 1.5])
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
                    rows / 60, values, pen=pg.mkPen(tinted(colours.highlight, 0.18)), connect="finite"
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
