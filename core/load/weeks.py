"""A player's weekly totals, beside her own usual week."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from statistics import median
from typing import Literal

from touchline.core.load.running import Load

USUAL_OVER_WEEKS = 6
FEWEST_FOR_USUAL = 2
ABOUT_THE_SAME = 0.25
Comparison = Literal["less", "usual", "more"]


@dataclass(frozen=True)
class Week:
    monday: date
    sessions: int
    minutes: float
    distance_m: float | None
    fast_distance_m: float | None
    usual_minutes: float | None
    usual_distance_m: float | None

    @property
    def against_usual(self) -> Comparison | None:
        """By distance, or by minutes for a week without a vest. It says nothing about injury."""
        if self.distance_m is None:
            return compared(self.minutes, self.usual_minutes)
        return compared(self.distance_m, self.usual_distance_m)


def compared(amount: float, usual: float | None, about_the_same: float = ABOUT_THE_SAME) -> Comparison | None:
    if not usual:
        return None
    return "usual" if abs(amount / usual - 1) <= about_the_same else "more" if amount > usual else "less"


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def weekly_totals(sessions: Iterable[tuple[date, Load]]) -> list[Week]:
    """Each week in which she took part. The usual week is the median of such weeks among the six before."""
    by_monday: dict[date, list[Load]] = defaultdict(list)
    for day, load in sessions:
        if load.minutes:
            by_monday[monday_of(day)].append(load)
    weeks: list[Week] = []
    for monday, loads in sorted(by_monday.items()):
        recent = [
            week for week in weeks[-USUAL_OVER_WEEKS:] if (monday - week.monday).days <= 7 * USUAL_OVER_WEEKS
        ]
        weeks.append(
            Week(
                monday,
                len(loads),
                sum(load.minutes for load in loads),
                _total(load.distance_m for load in loads),
                _total(load.fast_distance_m for load in loads),
                usual_of(week.minutes for week in recent),
                usual_of(week.distance_m for week in recent),
            )
        )
    return weeks


def _total(amounts: Iterable[float | None]) -> float | None:
    known = [amount for amount in amounts if amount is not None]
    return sum(known) if known else None


def usual_of(amounts: Iterable[float | None]) -> float | None:
    known = [amount for amount in amounts if amount is not None]
    return median(known) if len(known) >= FEWEST_FOR_USUAL else None
