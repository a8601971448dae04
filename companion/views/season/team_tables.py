"""The ways to look at a team's season, each a table with a row for every player."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QColor, QPainter, QPen

from touchline.companion import words
from touchline.companion.reports import season_tables
from touchline.companion.reports.tables import Table as Sheet
from touchline.companion.views import theme
from touchline.companion.views.painting import paint_pill
from touchline.companion.views.season.shares import paint_share, paint_standing
from touchline.companion.views.table import Column
from touchline.companion.words import season as season_words

if TYPE_CHECKING:
    from touchline.core.load.weeks import Week
    from touchline.core.players.season.totals import PlayerSeason, TeamSeason
    from touchline.core.session.session import Kind

    Columns = list[Column[PlayerSeason]]

T = TypeVar("T")
STEP_PX = (15, 32)
"""The least and the most from one session or week to the next."""
NAME: Column[PlayerSeason] = Column(
    "Player", lambda one: one.player.name, width_px=170, tip=lambda one: one.player.name
)


@dataclass(frozen=True)
class View:
    title: str
    columns: Callable[[TeamSeason], Columns]
    about: str
    sheet: Callable[[Sequence[PlayerSeason]], Sheet]
    sorted_by: int = 0


def _across(area: QRectF, steps: Sequence[T]) -> list[tuple[QRectF, T]]:
    """The latest that fit, each with its part of the area."""
    latest = steps[-max(int(area.width() / STEP_PX[0]), 1) :]
    width_px = min(area.width() / max(len(latest), 1), STEP_PX[1])
    first = QRectF(area.left(), area.top(), width_px, area.height())
    return [(first.translated(place * width_px, 0), step) for place, step in enumerate(latest)]


def _shares(season: TeamSeason) -> Columns:
    def of_time(one: PlayerSeason) -> str:
        return words.share(one.share.of_available)

    def over_even(one: PlayerSeason) -> str:
        return words.signed(-one.share.owed_minutes) if one.share.matches else words.UNKNOWN

    return [
        NAME,
        Column(
            "So far",
            lambda one: season_words.STANDING[one.share.standing],
            paint=lambda painter, area, one: paint_standing(painter, area, one.share),
            width_px=120,
        ),
        Column(
            "Minutes played against an even share",
            of_time,
            lambda one: one.share.of_even if one.share.matches else float("inf"),
            paint=lambda painter, area, one: paint_share(painter, area, one.share),
            stretch=True,
        ),
        Column.of_figure("Minutes", lambda one: one.share.minutes if one.share.matches else None),
        Column("Of the time", of_time, lambda one: one.share.of_available, right=True),
        Column("Difference, min", over_even, lambda one: -one.share.owed_minutes, right=True),
        Column.of_figure("Matches", lambda one: one.share.matches),
    ]


def _attendance(season: TeamSeason) -> Columns:
    def of_kind(title: str, kind: Kind) -> Column[PlayerSeason]:
        return Column(
            title,
            lambda one: season_words.attended(one.attendance(kind)),
            lambda one: one.attendance(kind).share,
            right=True,
        )

    def missed(one: PlayerSeason) -> str:
        days = [words.day(session.span.start_s) for session in one.missed[-5:]]
        return f"Last missed: {words.listed(days)}" if days else "Missed none"

    def paint(painter: QPainter, area: QRectF, one: PlayerSeason) -> None:
        colours = theme.colours()
        for slot, session in _across(area, season.sessions):
            centre = QPointF(slot.left() + 6, slot.center().y())
            came = one.came_to(session.id)
            colour = QColor({True: colours.highlight, False: colours.warning, None: colours.outline}[came])
            painter.setPen(QPen(colour, 1.4))
            painter.setBrush(Qt.BrushStyle.NoBrush if came is False else colour)
            half_px = 1 if came is None else 5
            mark = QRectF(centre, centre).adjusted(-half_px, -half_px, half_px, half_px)
            corner_px = 1.5 if session.kind == "match" else half_px
            painter.drawRoundedRect(mark, corner_px, corner_px)

    return [
        NAME,
        Column(
            "Session by session, oldest first",
            missed,
            lambda one: len(one.missed),
            missed,
            paint,
            stretch=True,
        ),
        of_kind("Matches", "match"),
        of_kind("Training", "training"),
        Column(
            "In all",
            lambda one: words.share(one.attendance().share),
            lambda one: one.attendance().share,
            right=True,
        ),
    ]


def _weeks(season: TeamSeason) -> Columns:
    mondays = season.mondays
    longest_m = max([1.0, *(week.distance_m or 0 for one in season.players for week in one.weeks)])

    def latest(one: PlayerSeason) -> Week | None:
        return one.week_of(mondays[-1]) if mondays else None

    def of_latest(title: str, figure: Callable[[Week], float | None]) -> Column[PlayerSeason]:
        return Column.of_figure(title, lambda one: figure(week) if (week := latest(one)) else None)

    def against_usual(one: PlayerSeason) -> str:
        return season_words.AGAINST_USUAL[week.against_usual if (week := latest(one)) else None]

    def paint(painter: QPainter, area: QRectF, one: PlayerSeason) -> None:
        colours, distances_m = theme.colours(), {week.monday: week.distance_m for week in one.weeks}
        for slot, monday in _across(area, mondays):
            share = (distances_m.get(monday) or 0) / longest_m
            height_px = max(share * (area.height() - 8), 2)
            bar = QRectF(slot.left(), slot.bottom() - 3 - height_px, slot.width() - 4, height_px)
            paint_pill(painter, bar, colours.highlight if share else colours.outline)

    week_of = f"Week of {season_words.short_day(mondays[-1])}" if mondays else "Latest week"
    return [
        NAME,
        Column("Distance week by week", key=lambda one: one.distance_m, paint=paint, stretch=True),
        Column(week_of, against_usual, width_px=150),
        of_latest("Sessions", lambda week: week.sessions),
        of_latest("Minutes", lambda week: week.minutes),
        of_latest("Distance, m", lambda week: week.distance_m),
        of_latest("Usual, m", lambda week: week.usual_distance_m),
    ]


def _running(season: TeamSeason) -> Columns:
    return [
        NAME,
        Column("Usual role", lambda one: words.role(one.role), stretch=True),
        Column.of_figure("Sessions", lambda one: len(one.outings), stretch=True),
        Column.of_figure(
            "Distance, km", lambda one: one.distance_m and one.distance_m / 1000, 1, stretch=True
        ),
        Column.of_figure("Pace in matches, m/min", lambda one: one.distance_m_per_min, stretch=True),
        Column.of_figure(
            f"Top speed, {words.speed_unit()}",
            lambda one: words.in_speed_unit(one.top_speed_ms),
            1,
            stretch=True,
        ),
    ]


VIEWS = (
    View("Fair share", _shares, season_words.ABOUT_SHARES, season_tables.shares_table, 2),
    View(
        "Attendance",
        _attendance,
        f"Squares are matches and circles training; a hollow one was missed. {season_words.ABOUT_ATTENDANCE}",
        season_tables.attendance_table,
    ),
    View("Weeks", _weeks, season_words.ABOUT_WEEKS, season_tables.weeks_table),
    View(
        "Running",
        _running,
        "Running depends on a player's role and growth, so this is no ranking. Roles are estimates.",
        season_tables.sessions_table,
    ),
)
