"""A season in words."""

from __future__ import annotations

from datetime import date
from typing import TYPE_CHECKING

from touchline.companion import words
from touchline.core.load.weeks import USUAL_OVER_WEEKS
from touchline.core.players.season.dates import CLOSING_BREAK_WEEKS

if TYPE_CHECKING:
    from touchline.core.players.season.totals import Attendance, TeamSeason
    from touchline.core.players.season.trends import Measure, Point

STANDING = {"less": "Less than fair", "fair": "Fair share", "more": "More than fair", None: "Not recorded"}
AGAINST_USUAL = {
    "less": "Less than usual",
    "usual": "About usual",
    "more": "More than usual",
    None: words.UNKNOWN,
}
ABOUT_SEASONS = (
    f"A season ends at a break of {CLOSING_BREAK_WEEKS} weeks, "
    "or at the team's longest break once a year is up."
)
ABOUT_SHARES = (
    "The mark is an even share of the matches that the player came to, and within a quarter of it is fair. "
    "Minutes entered by hand count."
)
ABOUT_ATTENDANCE = (
    "Counted from each player's first session. For a player without a vest, enter minutes in the session."
)
ABOUT_WEEKS = (
    f"A usual week is a middling one among the player's previous {USUAL_OVER_WEEKS}. "
    "It counts only what was recorded here, not school sport."
)


def short_day(day: date) -> str:
    return f"{day.day} {day:%b}"


def long_day(day: date) -> str:
    return f"{short_day(day)} {day.year}"


def matches(number: int) -> str:
    return f"{number:,} match{'' if number == 1 else 'es'}"


def sessions_held(season: TeamSeason) -> str:
    return f"{matches(season.count('match'))} and {words.count(season.count('training'), 'training session')}"


def attended(attendance: Attendance) -> str:
    return f"{attendance.attended} of {attendance.held}" if attendance.held else words.UNKNOWN


def amount(measure: Measure, value: float) -> str:
    if measure.unit == "m/s":
        return words.speed(value)
    return words.distance(value) if measure.unit == "m" else f"{words.figure(value)} {measure.unit}"


def trend_sentence(measure: Measure, point: Point) -> str:
    start = f"{short_day(point.outing.day)}: {amount(measure, point.value)}"
    if point.usual is None or point.against_usual is None:
        return f"{start}. It is too early to say what is usual."
    how = {"less": "below", "usual": "close to", "more": "above"}[point.against_usual]
    return f"{start}, {how} the usual {amount(measure, point.usual)}."
