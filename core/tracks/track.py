"""One device's cleaned path."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from touchline.core.arrays import NOWHERE, Bools, Floats, Ints, Points, as_slice
from touchline.core.fixes import Fixes, concatenated
from touchline.core.geo import Place
from touchline.core.span import Span

LONGEST_STEP_S = 1.5
"""Points are never further apart than this, except across a gap that stays open."""

_SERIES = (
    "time_s",
    "lat_deg",
    "lon_deg",
    "speed_ms",
    "sure_speed_ms",
    "measured",
    "trusted",
    "satellites",
    "hdop",
)


@dataclass(frozen=True, eq=False)
class Track:
    """A point for each sound fix, and about one a second between fixes that are further apart."""

    name: str
    key: str
    """The `key` of the fixes that it was made from."""
    rate_hz: float
    time_s: Floats
    lat_deg: Floats
    lon_deg: Floats
    speed_ms: Floats
    sure_speed_ms: Floats
    """Only what poor reception cannot have made up."""
    measured: Bools
    """False inside a dropout, where the path is only a bridge that keeps the distance covered."""
    trusted: Bools
    """Reception was good enough for this point to set a record."""
    satellites: Floats
    hdop: Floats
    marks_s: Floats
    dated: bool
    reported: Fixes | None = None
    """The fixes in time order, uncleaned, for results that may not look ahead as cleaning does."""

    def __len__(self) -> int:
        return len(self.time_s)

    @property
    def start(self) -> Place:
        return Place(float(self.lat_deg[0]), float(self.lon_deg[0]))

    @property
    def span(self) -> Span:
        return Span(float(self.time_s[0]), float(self.time_s[-1]))

    @property
    def stretches(self) -> list[Span]:
        """The times that it covers without a gap."""
        parts = np.split(self.time_s, np.flatnonzero(np.diff(self.time_s) > LONGEST_STEP_S) + 1)
        return [Span(float(part[0]), float(part[-1])) for part in parts if len(part)]

    @property
    def step_s(self) -> Floats:
        """The time that each point stands for."""
        steps = np.diff(self.time_s, prepend=self.time_s[:1], append=self.time_s[-1:])
        steps[steps > LONGEST_STEP_S] = 0
        return (steps[:-1] + steps[1:]) / 2

    def take(self, which: Bools | Ints | slice) -> Self:
        """A reported fix stays or goes with the point at or before it. An unbroken part shares our memory."""
        which, reported = as_slice(which), self.reported
        if reported and isinstance(which, slice) and which.step is None and (rows := range(len(self))[which]):
            edges_s = (
                self.time_s[rows.start] if rows.start else -np.inf,
                self.time_s[rows.stop] if rows.stop < len(self) else np.inf,
            )
            reported = reported.take(slice(*np.searchsorted(reported.time_s, edges_s)))
        elif reported:
            kept = np.zeros(len(self), dtype=bool)
            kept[which] = True
            reported = reported.take(kept[np.searchsorted(self.time_s[1:], reported.time_s, side="right")])
        return replace(self, reported=reported, **{key: getattr(self, key)[which] for key in _SERIES})

    def between(self, start_s: float, end_s: float) -> Self:
        return self.take(slice(np.searchsorted(self.time_s, start_s), np.searchsorted(self.time_s, end_s)))

    def places_at(self, time_s: Floats, origin: Place) -> Points:
        """East + i north of `origin` at each time, or NaN where the track has no point nearby."""
        if not len(self):
            return np.full(len(time_s), NOWHERE)
        places = np.interp(time_s, self.time_s, origin.to_metres(self.lat_deg, self.lon_deg))
        return np.where(self._covers(time_s), places, NOWHERE)

    def sure_speeds_at(self, time_s: Floats) -> Floats:
        if not len(self):
            return np.full(len(time_s), np.nan)
        return np.where(self._covers(time_s), np.interp(time_s, self.time_s, self.sure_speed_ms), np.nan)

    def _covers(self, time_s: Floats) -> Bools:
        reach_s = LONGEST_STEP_S / 2
        before = np.searchsorted(self.time_s, time_s - reach_s)
        return np.searchsorted(self.time_s, time_s + reach_s, side="right") > before


def spliced(parts: Sequence[Track]) -> Track:
    """One track from parts that do not overlap in time, at the rate of the slowest."""
    if len(parts) == 1:
        return parts[0]
    series: dict[str, Any] = {key: np.concatenate([getattr(part, key) for part in parts]) for key in _SERIES}
    whole = replace(parts[0], rate_hz=min(part.rate_hz for part in parts), reported=None, **series)
    whole = whole.take(np.argsort(whole.time_s, kind="stable"))
    if not (known := [part.reported for part in parts if part.reported]):
        return whole
    reported = concatenated(known)
    return replace(whole, reported=reported.take(np.unique(reported.time_s, return_index=True)[1]))
