"""A player's weeks, beside her own usual week."""

from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QColor, QPainter
from PyQt6.QtWidgets import QStackedWidget

from touchline.companion.reports import words
from touchline.companion.views import theme
from touchline.companion.views.bars import paint_pill, part_of, strip
from touchline.companion.views.table import Column, Table
from touchline.companion.views.widgets import EmptyState, column, label, panel
from touchline.core.load.weeks import USUAL_OVER_WEEKS, Week

AGAINST_USUAL = {
    "less": "Less than usual",
    "usual": "About usual",
    "more": "More than usual",
    None: words.UNKNOWN,
}
FOOTNOTE = (
    f"The mark is this player's usual distance: the middle week of the {USUAL_OVER_WEEKS} before. "
    "It counts only what was recorded here, not school sport."
)


class Weeks(QStackedWidget):
    def __init__(self) -> None:
        super().__init__()
        self._longest_m = 1.0
        self.table = Table[Week](
            [
                Column(
                    "Week of",
                    lambda week: f"{week.monday.day} {week.monday:%b %Y}",
                    lambda week: week.monday.toordinal(),
                ),
                Column.of_figure("Sessions", lambda week: week.sessions),
                Column.of_figure("Time\nmin", lambda week: week.minutes),
                Column.of_figure("Fast\nm", lambda week: week.fast_distance_m),
                Column.of_figure("Distance\nm", lambda week: week.distance_m),
                Column("", _usual, lambda week: week.distance_m, _usual, self._paint_bar, stretch=True),
                Column("Against a usual week", lambda week: AGAINST_USUAL[week.against_usual]),
            ],
            descending=True,
        )
        self.table.setAccessibleName("Weeks")
        advice = "Open a session and say who wore what. This player's weeks then add up here."
        self.addWidget(EmptyState("sessions", "No sessions yet", advice))
        self.addWidget(panel(column(self.table, label(FOOTNOTE, "caption", wrap=True))))

    def show_weeks(self, weeks: list[Week]) -> None:
        self._longest_m = max([1.0, *(week.distance_m or 0 for week in weeks)])
        self.table.fill(weeks)
        self.setCurrentIndex(bool(weeks))

    def _paint_bar(self, painter: QPainter, area: QRectF, week: Week) -> None:
        colours = theme.colours()
        if week.distance_m:
            paint_pill(painter, part_of(strip(area), 0, week.distance_m / self._longest_m), colours.highlight)
        if week.usual_distance_m:
            share = week.usual_distance_m / self._longest_m
            painter.fillRect(
                part_of(strip(area, 20), share, share).adjusted(-1, 0, 1, 0), QColor(colours.text)
            )


def _usual(week: Week) -> str:
    return f"Usually {words.figure(week.usual_distance_m)} m" if week.usual_distance_m else ""
