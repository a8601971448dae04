"""One instant of the replay."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from touchline.core.arrays import Floats
from touchline.core.frames import Frames

if TYPE_CHECKING:
    from touchline.core.analysis import Analysis
    from touchline.core.players.tags import PlacedTag


@dataclass(frozen=True, eq=False)
class Moment:
    analysis: Analysis
    frame: float
    """An index into the frames, with a fraction between two."""
    chosen: int | None
    tags: Sequence[PlacedTag] = ()

    @cached_property
    def xy_m(self) -> Floats:
        """(players, 2), which every layer asks for."""
        return between(self.analysis.frames, self.frame)

    @property
    def time_s(self) -> float:
        return float(self.analysis.frames.time_s[int(self.frame)] + self.frame % 1)


def between(frames: Frames, frame: float, back: Floats | float = 0) -> Floats:
    """Everyone's position `back` frames before `frame`, on a Catmull-Rom curve through the frames.

    The curve never joins two periods, nor bridges a time when a player was off the pitch or unseen.
    """
    period = frames.period[int(frame)]
    first, last = np.searchsorted(frames.period, [period, period + 1]) - [0, 1]
    at = np.clip(frame - np.asarray(back), first, last)
    index = at.astype(int)
    before, start, end, after = (frames.xy_m[np.clip(index + step, first, last)] for step in (-1, 0, 1, 2))
    ends_here = np.isnan(end)
    end = np.where(ends_here, start, end)
    before = np.where(ends_here | np.isnan(before), start, before)
    after = np.where(ends_here | np.isnan(after), end, after)
    share = (at - index)[..., None, None]
    square, cube = 2 * before - 5 * start + 4 * end - after, 3 * (start - end) + after - before
    xy_m: Floats = start + share / 2 * (end - before + share * (square + share * cube))
    return xy_m
