"""Several tracks on one clock, a row for each second."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from touchline.core.arrays import Bools, Floats, Ints, Points, ratio, rolling_mean, row_quantile
from touchline.core.geo import Place
from touchline.core.span import Span
from touchline.core.tracks.track import Track

RUNNING_MS = 1.9
"""Faster than people walk."""
BUSY_MS = 0.8
"""Averaged over half a minute, this is more than fidgeting on a bench."""


@dataclass(frozen=True, eq=False)
class Squad:
    tracks: tuple[Track, ...]
    origin: Place
    time_s: Floats
    places_m: Points
    """(seconds, vests) east + i north of `origin`, NaN without a position."""
    speed_ms: Floats

    @classmethod
    def of(cls, tracks: Sequence[Track], origin: Place, span: Span) -> Self:
        time_s = np.arange(np.floor(span.start_s), np.ceil(span.end_s) + 1)
        places_m = np.column_stack([track.places_at(time_s, origin) for track in tracks])
        speed_ms = np.column_stack([track.sure_speeds_at(time_s) for track in tracks])
        return cls(tuple(tracks), origin, time_s, places_m, speed_ms)

    def __len__(self) -> int:
        return len(self.time_s)

    def only(self, vests: Ints) -> "Squad":
        tracks = tuple(self.tracks[vest] for vest in vests)
        return Squad(tracks, self.origin, self.time_s, self.places_m[:, vests], self.speed_ms[:, vests])

    def during(self, start: int, stop: int) -> "Squad":
        rows = slice(start, stop)
        return Squad(self.tracks, self.origin, self.time_s[rows], self.places_m[rows], self.speed_ms[rows])

    def span(self, start: int, stop: int) -> Span:
        return Span(float(self.time_s[0] + start), float(self.time_s[0] + stop))

    def rows(self, spans: Sequence[Span]) -> Ints:
        """The start and stop row of each span."""
        return np.searchsorted(self.time_s, [(span.start_s, span.end_s) for span in spans]).reshape(-1, 2)

    @cached_property
    def running(self) -> Bools:
        return rolling_mean(self.speed_ms, 3) > RUNNING_MS

    @cached_property
    def busy(self) -> Bools:
        return (rolling_mean(self.speed_ms, 31) > BUSY_MS) & ~np.isnan(self.speed_ms)

    @cached_property
    def velocity_ms(self) -> Points:
        """Over four seconds, the scale on which a team moves as one; zero where unknown."""
        velocity_ms = np.zeros_like(self.places_m)
        velocity_ms[2:-2] = np.nan_to_num((self.places_m[4:] - self.places_m[:-4]) / 4)
        return velocity_ms

    def in_step(self, window_s: int) -> Floats:
        """The rolling correlation of each one's velocity with that of the others who are moving about."""
        moving_ms = np.where(self.busy, self.velocity_ms, 0)
        own_ms, others_ms = self.velocity_ms, moving_ms.sum(axis=1, keepdims=True) - moving_ms
        own, others = (
            rolling_mean(np.abs(velocity_ms) ** 2, window_s) for velocity_ms in (own_ms, others_ms)
        )
        return ratio(rolling_mean((own_ms * others_ms.conj()).real, window_s), np.sqrt(np.abs(own * others)))


def middle(places_m: Points) -> Points:
    """The median place of each row."""
    return row_quantile(places_m.real, 0.5) + 1j * row_quantile(places_m.imag, 0.5)


def spread_m(places_m: Points, share: float = 0.6) -> Floats:
    """The radius about each row's middle that holds this share of its places."""
    return row_quantile(np.abs(places_m - middle(places_m)[:, None]), share)
