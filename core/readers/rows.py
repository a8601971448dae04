"""The last step of every reader: rows as the file gives them -> valid fixes in time order."""

from collections import Counter
from collections.abc import Sequence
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
MAX_TRACKS = 500
DEGREE_M = 111_195
SEMICIRCLE_DEG = 180 / 2**31

NO_FIX = "without a fix"
NO_TIME = "without a usable time"
DAMAGED = "damaged"
NO_ZONE = "The file gives no time zone, so its clock is taken as UTC."


@dataclass(frozen=True, eq=False)
class Rows:
    """One device's rows in file order. `fixes.time_s` is the time of day; unusable values are NaN."""

    fixes: Fixes
    day: Floats
    """Days since 1970."""

    @staticmethod
    def on(day: Floats | float, fixes: Fixes) -> "Rows":
        """From fixes whose times count from the start of `day`, and may run beyond it either way."""
        carried, clock_s = np.divmod(fixes.time_s, DAY_S)
        return Rows(replace(fixes, time_s=clock_s), day + carried)


class Notes:
    """What was dropped or assumed, added up over a file's tracks."""

    def __init__(self) -> None:
        self._dropped: Counter[str] = Counter()
        self._mended: Counter[str] = Counter()
        self._remarks: dict[str, None] = {}

    def drop(self, why: str, which: int | Bools) -> None:
        """Count records that are left out: a number, or the rows of a mask."""
        self._dropped[why] += int(np.sum(which))

    def mend(self, how: str, which: int | Bools) -> None:
        self._mended[how] += int(np.sum(which))

    def say(self, remark: str) -> None:
        self._remarks[remark] = None

    def lines(self) -> tuple[str, ...]:
        counted = (
            f"{title}: {', '.join(f'{number:,} {what}' for what, number in (+counts).items())}."
            for title, counts in (("Records left out", self._dropped), ("Records mended", self._mended))
            if counts.total()
        )
        return (*counted, *self._remarks)

    def reading(self, format_name: str, tracks: Sequence[Fixes]) -> Reading:
        return Reading(format_name, tuple(tracks), self.lines())


def fix_lost(fixed: Bools) -> Bools:
    """Rows without a fix, less those of the wait for the first one, which every switch-on has."""
    return ~fixed & np.logical_or.accumulate(fixed) if fixed.any() else ~fixed


def unique(names: Sequence[str]) -> list[str]:
    seen: Counter[str] = Counter()
    numbered = []
    for name in names:
        seen[name] += 1
        numbered.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return numbered


def distance_m(one: Fixes, other: Fixes) -> Floats:
    """Between each pair of fixes, on a flat earth: for telling steps from leaps, not for measuring play."""
    east_deg = ((other.lon_deg - one.lon_deg + 180) % 360 - 180) * np.cos(np.radians(one.lat_deg))
    return np.hypot(other.lat_deg - one.lat_deg, east_deg) * DEGREE_M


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
    notes.drop(NO_FIX, fix_lost(placed))
    notes.drop(NO_TIME, placed & ~timed)
    fixes, day = rows.fixes.take(placed & timed), rows.day[placed & timed]
    dated = bool(dates.believable(day).any()) or not len(day)
    if dated:
        day = _mended(fixes.time_s, day, too_early, notes)
    else:
        day = dates.days_without_dates(fixes.time_s)
        notes.say("The file gives times of day but no date.")
        if day.any():
            notes.say("Where its clock passes midnight or starts again, a new day is taken to begin.")
    time_s = np.round(fixes.time_s + day * DAY_S, 3)
    notes.mend("put in time order", np.diff(time_s) < 0)
    order = np.argsort(time_s, kind="stable")[: np.isfinite(time_s).sum()]
    speed_ms = np.where((fixes.speed_ms >= 0) & np.isfinite(fixes.speed_ms), fixes.speed_ms, np.nan)
    return replace(fixes, time_s=time_s, speed_ms=speed_ms, dated=dated).take(order)


def _mended(clock_s: Floats, day: Floats, too_early: float, notes: Notes) -> Floats:
    # A clock that shows a false date may be wrong altogether, so it must run on into the true one.
    reach_s = (
        dates.UNBROKEN_S if (np.isfinite(day) & ~dates.believable(day)).any() else dates.SAME_RECORDING_S
    )
    day = np.where(dates.believable(day), day, np.nan)
    behind = dates.rolled_over(day, too_early)
    notes.mend("dated 1024 weeks early (GPS week rollover)", behind)
    day = day + behind * dates.ROLLOVER_DAYS
    mended = dates.mend(clock_s, day, reach_s)
    notes.mend("a day out at midnight", np.abs(mended - day) > 0)
    notes.mend("dated from their neighbours", np.isnan(day) & ~np.isnan(mended))
    notes.drop(NO_TIME, np.isnan(mended))
    return mended
