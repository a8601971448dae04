"""The team's shape by period, and over time."""

from touchline.companion import words
from touchline.companion.views.cards import Card
from touchline.companion.views.desk import Desk
from touchline.companion.views.session.scope import Scope
from touchline.companion.views.session.tab import Tab
from touchline.companion.views.table import Table
from touchline.companion.views.tactics.chart import Chart
from touchline.companion.views.tactics.measures import (
    MEASURE_COLUMN,
    MEASURES,
    Measure,
    mean_column,
    summary_of,
)
from touchline.companion.views.widgets import GAP, Line, column, row
from touchline.core.tactics.labels import LINES


class ShapeTab(Tab):
    title, for_matches = "Shape", True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._scope: Scope | None = None
        self.table, self.chart = Table([MEASURE_COLUMN]), Chart()
        self.table.setAccessibleName("Measures of shape")
        self.leaders = {line: Line(role="heading") for line in LINES}
        cards, right = row(gap=GAP), column(gap=GAP)
        for line, name in self.leaders.items():
            cards.addWidget(
                Card(column(Line(f"Moves first in {line}", "caption"), name, gap=1), padding=10), 1
            )
        right.addWidget(self.chart, 1)
        right.addLayout(cards)
        self._halves = row(Card(column(self.table), padding=6), right, gap=GAP)
        self.setLayout(self._halves)
        self.setFocusProxy(self.table)
        self.table.chosen.connect(self._plot)

    def show_scope(self, scope: Scope, chosen: str | None) -> None:
        self._scope, analysis, before = scope, scope.analysis, self.table.current
        assert analysis.shape
        names = [name.replace(" ", "\n", 1) for name in words.period_names(analysis.session)]
        by_period = map(mean_column, names, (one.means for one in analysis.shape.by_period))
        self.table.columns = [
            MEASURE_COLUMN,
            mean_column("Whole\nmatch", analysis.shape.whole.means),
            *by_period,
        ]
        self.table.fill(MEASURES, lambda measure: measure == before)
        self._halves.setStretch(0, self.table.sizeHint().width() + 40)
        self._halves.setStretch(1, 650)
        for line, player in summary_of(scope).leaders.items():
            self.leaders[line].setText("No clear leader" if player is None else analysis.frames.names[player])

    def _plot(self, measure: Measure) -> None:
        if self._scope:
            self.chart.show_measure(measure, [self._scope])
