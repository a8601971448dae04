"""Which fixes are at a venue, and so survive a purge."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from touchline.core.arrays import Bools, mask_of
from touchline.core.fixes import Fixes
from touchline.core.geo import Place
from touchline.core.session.pitch import Pitch
from touchline.core.session.session import Session
from touchline.core.session.visits import MARGIN_M
from touchline.core.span import Span

SCATTER_M = 15
"""A raw fix may be this far from the cleaned track."""
SHORTEST_ABSENCE_S = 30
"""Anything shorter is a stray fix or a fetched ball."""
LONGEST_GAP_S = 60
"""A tombstone never spans a longer gap, in which a log that has yet to arrive may lie."""


@dataclass(frozen=True)
class Ground:
    """A box of metres east + i north of a place."""

    origin: Place
    low_m: complex
    high_m: complex

    @classmethod
    def of(cls, session: Session) -> Self:
        """Wherever its vests were, bench and warm-up included."""
        origin = session.pitch.centre
        tracks = [appearance.track for appearance in session.appearances]
        places_m = np.concatenate([origin.to_metres(track.lat_deg, track.lon_deg) for track in tracks])
        low_m, high_m = (complex(edge(places_m.real), edge(places_m.imag)) for edge in (np.min, np.max))
        return cls(origin, low_m - SCATTER_M * (1 + 1j), high_m + SCATTER_M * (1 + 1j))

    def holds(self, fixes: Fixes) -> Bools:
        places_m = self.origin.to_metres(fixes.lat_deg, fixes.lon_deg)
        above, below = places_m - self.low_m, self.high_m - places_m
        return (above.real >= 0) & (above.imag >= 0) & (below.real >= 0) & (below.imag >= 0)


def away(fixes: Fixes, grounds: Sequence[Ground], pitches: Sequence[Pitch]) -> list[Span]:
    """The times at none of the grounds, and by none of the pitches."""
    fixes = fixes.take(np.argsort(fixes.time_s, kind="stable"))
    time_s, here = fixes.time_s, np.zeros(len(fixes), dtype=bool)
    for ground in grounds:
        here |= ground.holds(fixes)
    for pitch in pitches:
        on_pitch_m = pitch.locate(pitch.centre.to_metres(fixes.lat_deg, fixes.lon_deg), pitch.centre)
        here |= pitch.depth_m(on_pitch_m) > -MARGIN_M
    kept = np.flatnonzero(here)
    brief = np.diff(time_s[kept]) < SHORTEST_ABSENCE_S
    here |= mask_of(np.column_stack([kept[:-1], kept[1:]])[brief], len(here))
    gone = np.flatnonzero(~here)
    ends = np.flatnonzero((np.diff(gone) > 1) | (np.diff(time_s[gone]) > LONGEST_GAP_S)) + 1
    return [
        Span(float(time_s[run[0]]), float(time_s[run[-1]]) + 0.001)
        for run in np.split(gone, ends)
        if len(run)
    ]
