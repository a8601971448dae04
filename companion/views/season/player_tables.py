"""A player's sessions and weeks as tables."""

from __future__ import annotations

from collections.abc import Sequence

from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QPainter

from touchline.companion import words
from touchline.companion.views import theme
from touchline.companion.views.painting import paint_against
from touchline.companion.views.session.figures import running_columns
from touchline.companion.views.table import Column
from touchline.companion.words import season as season_words
from touchline.core.load.weeks import Week
from touchline.core.players.season.outings import Outing


def session_columns() -> list[Column[Outing]]:
    def kind(one: Outing) -> str:
        return one.kind.capitalize() + ("" if one.load.distance_m is not None else ", without a vest")

    return [
        Column("Day", lambda one: words.day(one.start_s), lambda one: one.start_s, width_px=140),
        Column("Session", kind, stretch=True, width_px=170),
        Column("Role", lambda one: words.role(one.role), stretch=True, width_px=150),
        Column.of_figure("Time\nmin", lambda one: one.load.minutes),
        *running_columns(),
    ]


def week_columns(weeks: Sequence[Week]) -> list[Column[Week]]:
    longest_m = max(
        [1.0, *(amount_m or 0 for week in weeks for amount_m in (week.distance_m, week.usual_distance_m))]
    )

    def usual(week: Week) -> str:
        return f"Usually {words.figure(week.usual_distance_m)} m" if week.usual_distance_m else ""

    def paint(painter: QPainter, area: QRectF, week: Week) -> None:
        if week.distance_m:
            mark = week.usual_distance_m and week.usual_distance_m / longest_m
            paint_against(painter, area, week.distance_m / longest_m, mark, theme.colours().highlight)

    return [
        Column(
            "Week of", lambda week: season_words.long_day(week.monday), lambda week: week.monday.toordinal()
        ),
        Column("Against a usual week", lambda week: season_words.AGAINST_USUAL[week.against_usual]),
        Column(
            "Distance, with a mark at the usual",
            usual,
            lambda week: week.distance_m,
            usual,
            paint,
            stretch=True,
        ),
        Column.of_figure("Distance\nm", lambda week: week.distance_m),
        Column.of_figure("Fast\nm", lambda week: week.fast_distance_m),
        Column.of_figure("Time\nmin", lambda week: week.minutes),
        Column.of_figure("Sessions", lambda week: week.sessions),
    ]
