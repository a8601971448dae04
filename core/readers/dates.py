"""Mend the dates that receivers get wrong, where the right one is certain."""

import time
from datetime import UTC, datetime

import numpy as np

from touchline.core.arrays import Bools, Floats, runs
from touchline.core.clock import DAY_S

ROLLOVER_DAYS = 1024 * 7
"""GPS counts weeks in ten bits, so an old receiver can be this far behind."""
UNBROKEN_S = 120
SAME_RECORDING_S = 3600
RESTART_S = 30
RESTART_ROWS = 15


def day_number(year: int, month: int = 1, day: int = 1) -> float:
    """Days since 1970, or NaN for a date that no calendar has."""
    try:
        return datetime(year, month, day, tzinfo=UTC).timestamp() / DAY_S
    except ValueError:
        return np.nan


GPS_ONLY_TOO_EARLY = day_number(2007, 7)
MULTI_SYSTEM_TOO_EARLY = day_number(2012)
"""Sports receivers that also use GLONASS, Galileo or BeiDou are no older than this."""


def believable(day: Floats) -> Bools:
    """False for the dates of a clock that was never set: 1900, 1970, 1980, 2080."""
    return (day >= day_number(1990)) & (day < day_number(2070))


def rolled_over(day: Floats, too_early: float) -> Bools:
    """Dates 1024 weeks behind: older than the receiver can be, or that far from others in the file."""
    later = day + ROLLOVER_DAYS
    days = np.unique(day)
    in_file = np.isin(later, days) | np.isin(later + 1, days)
    return in_file | ((day < too_early) & (later <= time.time() / DAY_S + 1))


def midnights_passed(clock_s: Floats) -> Floats:
    """How often a time of day has wrapped since the first row, read in either direction."""
    return np.cumsum(-np.round(np.diff(clock_s, prepend=clock_s[:1]) / DAY_S))


def days_without_dates(clock_s: Floats) -> Floats:
    """Days since the first. A clock that goes back over time it has covered is on a later day."""
    day = midnights_passed(clock_s)
    run_s = clock_s + day * DAY_S
    back = np.flatnonzero(np.diff(run_s) < -RESTART_S) + 1
    if len(back) * RESTART_ROWS < len(clock_s):  # Otherwise the rows are merely out of order.
        blocks = np.split(run_s, back)
        for at, before, after in zip(back, blocks, blocks[1:], strict=False):
            again = (after >= before[0]) & (after <= before[max(0, len(before) - RESTART_ROWS)])
            day[at:] += again.sum() >= RESTART_ROWS and len(np.unique(before.round())) > RESTART_S
    days: Floats = day - day.min()
    return days


def mend(clock_s: Floats, day: Floats, reach_s: float) -> Floats:
    """The day of each row, given its time of day and its stated day or NaN. NaN where unknowable."""
    passed = midnights_passed(clock_s)
    step_s = np.abs(np.diff(clock_s + passed * DAY_S))
    first_day = day - passed
    if passed.any():
        for start, stop in runs(step_s <= UNBROKEN_S):
            _settle_midnight(first_day[start : stop + 1], passed[start : stop + 1])
    if np.isnan(first_day).any():
        for start, stop in runs(step_s <= reach_s):
            _fill(first_day[start : stop + 1], step_s[start:stop])
    return first_day + passed


def _settle_midnight(first_day: Floats, passed: Floats) -> None:
    """Where the clock runs through midnight, the date turns with it: not sooner, later or twice."""
    before = first_day[(passed == passed.min()) & ~np.isnan(first_day)]
    if passed.min() < passed.max() and len(before):
        usual = np.percentile(before, 50, method="lower")
        first_day[np.abs(first_day - usual) == 1] = usual


def _fill(first_day: Floats, step_s: Floats) -> None:
    """Give rows without a date that of the dated row nearest by the clock."""
    known = np.flatnonzero(~np.isnan(first_day))
    if len(known):
        run_s = np.concatenate([[0], np.cumsum(step_s)])
        unknown = np.isnan(first_day)
        nearest = np.interp(run_s[unknown], run_s[known], np.arange(len(known))).round().astype(int)
        first_day[unknown] = first_day[known[nearest]]
