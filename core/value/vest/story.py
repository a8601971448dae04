"""A match as the value model reads it: momentum, big moments, possession, and who added what."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from touchline.core.analysis import Analysis
from touchline.core.arrays import Floats, rolling_mean
from touchline.core.span import ALWAYS, Span, covered
from touchline.core.value.vest.contribution import Contribution, contributions, off_ball_changes
from touchline.core.value.vest.estimate import VestValue, estimate_value
from touchline.core.value.vest.live import live_frames
from touchline.core.value.vest.phases import LEAST_PHASE_S, Phase, read_phase

MOMENTS = 10
MOMENTS_APART_S = 30
MOMENTUM_S = 61
BUILD_UP_S, AFTERMATH_S = 8, 12


@dataclass(frozen=True)
class BigMoment:
    frame: int
    """When the chance was at its height."""
    chance: float
    """Of a goal within 10 s."""
    ours: bool
    clip: range
    """The frames worth watching."""


@dataclass(frozen=True, eq=False)
class Story:
    """Every figure is an estimate. A method's `span` limits it to part of the match."""

    analysis: Analysis
    value: VestValue

    @cached_property
    def momentum(self) -> Floats:
        """(frames,) our chance of scoring less theirs, over the two minutes around, within the period."""
        lead, period = self.value.score - self.value.concede, self.analysis.frames.period
        parts = np.split(lead, np.flatnonzero(np.diff(period)) + 1)
        smooth = np.concatenate([rolling_mean(rolling_mean(part, MOMENTUM_S), MOMENTUM_S) for part in parts])
        return np.where(np.isnan(lead), np.nan, smooth)

    def moments(self, span: Span = ALWAYS, *, ours: bool) -> list[BigMoment]:
        """The ten biggest, biggest first. One attack is one moment."""
        frames, found = self.analysis.frames, list[BigMoment]()
        chance = np.nan_to_num(self.value.score if ours else self.value.concede) * covered(
            [span], frames.time_s
        )
        while len(found) < MOMENTS and chance.any():
            peak = int(chance.argmax())
            first, end = np.searchsorted(frames.period, frames.period[peak] + np.arange(2)).tolist()
            clip = range(max(peak - BUILD_UP_S, first), min(peak + AFTERMATH_S + 1, end))
            found.append(BigMoment(peak, float(chance[peak]), ours, clip))
            chance[np.abs(frames.time_s - frames.time_s[peak]) < MOMENTS_APART_S] = 0
        return found

    def possession(self, span: Span = ALWAYS) -> float | None:
        """Our share of the time in which the ball was in play."""
        rows = self.value.live & covered([span], self.analysis.frames.time_s)
        return float(self.value.possession[rows].mean()) if rows.sum() >= LEAST_PHASE_S else None

    def phases(self, span: Span = ALWAYS) -> tuple[Phase, Phase]:
        """With the ball, then without."""
        analysis, value = self.analysis, self.value
        return read_phase(analysis, span, value.with_ball), read_phase(analysis, span, value.without_ball)

    def contributions(self, span: Span = ALWAYS) -> tuple[Contribution | None, ...]:
        """For each column of the frames. The first call runs the model again for every player."""
        return contributions(self._changes, covered([span], self.analysis.frames.time_s), self.value.live)

    @cached_property
    def _changes(self) -> Floats:
        assert self.analysis.lineup
        return off_ball_changes(self.analysis.frames, self.analysis.lineup, self.value)


def tell_story(analysis: Analysis) -> Story | None:
    """None for training, which has no goals to attack."""
    if not analysis.lineup:
        return None
    return Story(analysis, estimate_value(live_frames(analysis.session, analysis.frames)))
