"""The last step of every reader: rows as the file gives them -> valid fixes in time order."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from touchline.core.arrays import Bools, Floats
from touchline.core.clock import DAY_S
from touchline.core.fixes import Fixes
from touchline.core.readers import dates
from touchline.core.readers.reading import Reading

FALSE_PLACES = ((0.0, 0.0), (22.478693, 113.759375), (22.6062, 113.8401))
"""What receivers report without a fix: zeros, and the A9G's two factory positions."""
FALSE_PLACE_DEG = 0.0003

NO_FIX = "Rows without a valid fix, left out"
NO_TIME = "Positions without a usable time, left out"
DAMAGED = "Damaged records, left out"


@dataclass(frozen=True, eq=False)
class Rows:
    """One device's rows in file order. `fixes.time_s` is the time of day; unusable values are NaN."""

    fixes: Fixes
    day: Floats
    """Days since 1970."""

    @staticmethod
    def stamped(fixes: Fixes) -> "Rows":
        """From fixes whose times count from 1970."""
        with np.errstate(invalid="ignore"):
            day, clock_s = np.divmod(fixes.time_s, DAY_S)
        return Rows(replace(fixes, time_s=clock_s), day)


class Notes:
    """What was dropped or assumed, added up over a file's tracks."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._remarks: dict[str, None] = {}

    def count(self, what: str, number: int | np.integer) -> None:
        self._counts[what] += int(number)

    def say(self, remark: str) -> None:
        self._remarks[remark] = None

    def lines(self) -> tuple[str, ...]:
        return (*(f"{what}: {number:,}." for what, number in self._counts.items() if number), *self._remarks)


def reading(format_name: str, tracks: list[Fixes], notes: Notes) -> Reading:
    return Reading(format_name, tuple(tracks), notes.lines())


def has_fix(fixes: Fixes) -> Bools:
    lat, lon = fixes.lat_deg, fixes.lon_deg
    valid: Bools = (np.abs(lat) < 89.99) & (np.abs(lon) <= 180) & (lat != 0)
    for false_lat, false_lon in FALSE_PLACES:
        valid &= (np.abs(lat - false_lat) > FALSE_PLACE_DEG) | (np.abs(lon - false_lon) > FALSE_PLACE_DEG)
    # A count that is zero throughout is a column that the device does not fill.
    return valid & (fixes.satellites != 0) if (fixes.satellites > 0).any() else valid


def sound_fixes(rows: Rows, notes: Notes, *, too_early: float = -np.inf) -> Fixes:
    """Drop what is no fix, mend dates and sort. Days before `too_early` show a week rollover."""
    placed = has_fix(rows.fixes)
    timed = np.isfinite(rows.fixes.time_s)
    notes.count(NO_FIX, np.sum(~placed))
    notes.count(NO_TIME, np.sum(placed & ~timed))
    fixes, day = rows.fixes.take(placed & timed), rows.day[placed & timed]
    day = np.where(dates.believable(day), day, np.nan)
    dated = not np.isnan(day).all() or not len(day)
    if dated:
        day = _mended(fixes.time_s, day, too_early, notes)
    else:
        day = dates.midnights_passed(fixes.time_s)
        day -= day.min()
        notes.say("The file gives times of day but no date.")
    time_s = np.round(fixes.time_s + day * DAY_S, 3)
    notes.count("Rows out of time order, sorted", np.sum(np.diff(time_s) < 0))
    order = np.argsort(time_s, kind="stable")[: np.isfinite(time_s).sum()]
    speed_ms = np.where((fixes.speed_ms >= 0) & np.isfinite(fixes.speed_ms), fixes.speed_ms, np.nan)
    return replace(fixes, time_s=time_s, speed_ms=speed_ms, dated=dated).take(order)


def _mended(clock_s: Floats, day: Floats, too_early: float, notes: Notes) -> Floats:
    behind = dates.rolled_over(day, too_early)
    notes.count("Dates 1024 weeks early (GPS week rollover), moved forward", behind.sum())
    day = day + behind * dates.ROLLOVER_DAYS
    mended = dates.mend(clock_s, day)
    notes.count("Dates that turned out of step with midnight, mended", np.sum(np.abs(mended - day) > 0))
    notes.count("Fixes dated from their neighbours", np.sum(np.isnan(day) & ~np.isnan(mended)))
    notes.count(NO_TIME, np.isnan(mended).sum())
    return mended
