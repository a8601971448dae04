"""The team's shape in the seconds before tagged goals and chances, against its usual."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.polynomial import Polynomial

from touchline.core.arrays import NOWHERE, Bools, Floats, Ints, Points, centre_where, rolling_mean
from touchline.core.players.tags import Outcome, PlacedTag, outcomes
from touchline.core.span import ALWAYS, Span, covered
from touchline.core.tactics.team import points_of

if TYPE_CHECKING:
    from touchline.core.analysis import Analysis

BEFORE_S = 20
FEWEST_FOR_A_PATTERN = 3
LEAST_USUAL_S = 60
LEAST_SPREAD = 0.5
STANDS_OUT = 2.5
"""Standard errors. More than the usual two, since several measures are looked at."""


@dataclass(frozen=True)
class Chance:
    outcome: Outcome
    placed: PlacedTag
    frames: range
    """The build-up, which never reaches into the period before."""

    @property
    def ours(self) -> bool:
        return self.outcome.endswith("_for")


@dataclass(frozen=True)
class Contrast:
    before: float
    usual: float
    usual_there: float
    """With the team as far up the pitch as it was, since any team is tighter near its own goal."""
    errors: float
    """From `usual_there` to `before`, in standard errors of a mean of as many stretches of usual play."""


@dataclass(frozen=True, eq=False)
class BuildUp:
    measures: dict[str, Contrast]
    """By the names of `Shape.series`, where they are known."""
    standing_out: tuple[str, ...]
    """The measures that differ from `usual_there` by more than luck would explain, clearest first."""
    before_m: Points
    """(players,) mean places. NaN for all but a team's worth of those who were on for most of the chances."""
    usual_m: Points


def find_chances(analysis: Analysis, placed: Sequence[PlacedTag], span: Span = ALWAYS) -> list[Chance]:
    frames, by_tag = analysis.frames, {one.tag: one for one in placed}
    inside, chances = covered([span], frames.time_s), []
    for outcome, tag in outcomes(by_tag):
        frame = by_tag[tag].frame
        first = max(frame - BEFORE_S, int(np.searchsorted(frames.period, frames.period[frame])))
        if inside[frame]:
            chances.append(Chance(outcome, by_tag[tag], range(first, frame + 1)))
    return chances


def build_up(analysis: Analysis, chances: Sequence[Chance], span: Span = ALWAYS) -> BuildUp:
    """The usual is all live play in the span. Needs a match, and at least one chance."""
    assert analysis.shape and analysis.lineup
    usual = analysis.lineup.live & covered([span], analysis.frames.time_s)
    rows = np.concatenate([chance.frames for chance in chances])
    height_m = analysis.shape.series["centroid_x_m"]
    measures = {
        name: contrast
        for name, values in analysis.shape.series.items()
        if (contrast := _contrast(values, height_m, rows, usual, len(chances)))
    }
    clear = [name for name, one in measures.items() if abs(one.errors) >= STANDS_OUT]
    clear.sort(key=lambda name: -abs(measures[name].errors))
    points_m = points_of(analysis.frames.xy_m)
    on = ~np.isnan(points_m[rows])
    regulars = np.argsort(-on.sum(axis=0), kind="stable")[: round(np.median(on.sum(axis=1)))]
    shown = np.isin(np.arange(on.shape[1]), regulars)
    return BuildUp(
        measures,
        tuple(clear) if len(chances) >= FEWEST_FOR_A_PATTERN else (),
        np.where(shown, centre_where(points_m[rows], on, axis=0), NOWHERE),
        np.where(shown, centre_where(points_m, usual[:, None], axis=0), NOWHERE),
    )


def _contrast(values: Floats, height_m: Floats, rows: Ints, usual: Bools, chances: int) -> Contrast | None:
    rows, usual = rows[~np.isnan(values[rows])], usual & ~np.isnan(values)
    if not len(rows) or usual.sum() < LEAST_USUAL_S:
        return None
    curve = Polynomial.fit(height_m[usual], values[usual], 2)
    expected = curve(np.clip(height_m, *curve.domain))
    spread = max(float(rolling_mean(values - expected, BEFORE_S)[usual].std()), LEAST_SPREAD)
    before, there = float(values[rows].mean()), float(expected[rows].mean())
    return Contrast(before, float(values[usual].mean()), there, (before - there) * chances**0.5 / spread)
