"""The unit of a speed column: what its name says, checked against how far the positions move."""

import re
from dataclasses import replace

import numpy as np

from touchline.core.fixes import Fixes
from touchline.core.readers.rows import Notes, distance_m
from touchline.core.readers.sheets import words

WINDOW_S = 2.0
MOVING_MS = 0.8
MIN_WINDOWS = 5

_UNITS = {
    # name: (spellings, m/s, how far the positions may disagree). Knots and mph are only 15% apart.
    "km/h": (r"km ?(per )?h(r|our)?|k ?p ?h|kmph", 1 / 3.6, 0.25),
    "mph": (r"mph|mi(les)? (per )?h(our)?", 0.44704, 0.07),
    "knots": (r"knots?|kn|kts?", 1852 / 3600, 0.07),
    "m/min": (r"m (per )?min", 1 / 60, 0.15),
    "cm/s": (r"cm ?s", 0.01, 0.15),
    "mm/s": (r"mm ?s", 0.001, 0.25),
    "m/s": (r"m ?(per )?s(ec)?|mps|met(er|re)s per second", 1.0, 0.25),
}


def in_metres_per_second(fixes: Fixes, title: str, notes: Notes) -> Fixes:
    """Convert the speeds, which are as the column of this title gives them."""
    return replace(fixes, speed_ms=fixes.speed_ms * _unit_ms(fixes, title, notes))


def _unit_ms(fixes: Fixes, title: str, notes: Notes) -> float:
    """What one unit of `fixes.speed_ms` is in m/s, or NaN if the column is of no use."""
    if not (fixes.speed_ms > 0).any():
        return np.nan
    text = " ".join(words(title))
    stated = next(
        (unit for unit, (names, _, _) in _UNITS.items() if re.search(rf"\b({names})\b", text)), None
    )
    seen_ms = _seen_unit_ms(fixes)
    seen = next((unit for unit, (_, ms, slack) in _UNITS.items() if abs(np.log(seen_ms / ms)) < slack), None)
    if stated and (not seen or abs(np.log(seen_ms / _UNITS[stated][1])) < np.log(1.7)):
        return _UNITS[stated][1]
    if seen:
        notes.say(f"{title!r} is read as {seen}, which is what the positions show.")
        return _UNITS[seen][1]
    notes.say(f"Where the positions do not show the unit of {title!r}, speed comes from them alone.")
    return np.nan


def _seen_unit_ms(fixes: Fixes) -> float:
    """Ground covered over reported speed, in the fastest stretches: they are straight, and noise is small."""
    fixes = fixes.take(np.isfinite(fixes.speed_ms))
    steps = np.diff(fixes.time_s) * (fixes.speed_ms[1:] + fixes.speed_ms[:-1]) / 2
    reported = np.concatenate([[0], np.cumsum(steps)])
    start = np.unique(fixes.time_s.round(), return_index=True)[1]
    stop = np.searchsorted(fixes.time_s, fixes.time_s[start] + WINDOW_S)
    start, stop = start[stop < len(fixes)], stop[stop < len(fixes)]
    span_s = fixes.time_s[stop] - fixes.time_s[start]
    ground_ms = distance_m(fixes.take(start), fixes.take(stop)) / span_s
    speed = (reported[stop] - reported[start]) / span_s
    moving = (ground_ms > MOVING_MS) & (speed > 0) & (span_s <= 6 * WINDOW_S)
    if moving.sum() < MIN_WINDOWS:
        return np.nan
    fast = moving & (speed >= np.percentile(speed[moving], 75))
    return float(np.median(ground_ms[fast] / speed[fast]))
