"""A team's frames made ready for reading: the keeper set apart, stoppages marked, time cut into blocks."""

from dataclasses import dataclass, fields, replace
from typing import Self

import numpy as np

from touchline.core.arrays import (
    NOWHERE,
    Bools,
    Floats,
    Ints,
    Points,
    centre_where,
    mean_where,
    ratio,
    rolling_mean,
    runs,
)
from touchline.core.frames import Frames
from touchline.core.tactics.labels import KEEPER, NO_ROLE
from touchline.core.tactics.segments import steady_states

BLOCK_S = 60
LONGEST_DROPOUT_S = 45
LONGEST_STEP_S = 1.5
"""Frames further apart than this give no speed."""
STOPPAGE_SHARE = 0.35
"""The ball is dead for about this much of a match."""
KEEPER_CHANGE_MIN = 1.5


@dataclass(frozen=True, eq=False)
class Team:
    outfield_m: Points
    """(frames, players); nowhere for the keeper."""
    live: Bools
    """(frames,) False in stoppages, when players stand anywhere."""
    edges: Ints
    """(blocks + 1,) A block is a minute at most, within one period and with the same players on."""
    playing: Bools
    """(blocks, players) outfield, through short losses of signal."""
    in_goal: Floats
    """(blocks, players) the share of her spell in goal that she stood as a keeper does; else 0."""
    told: Ints
    """(blocks, players) the role that the coach gave, or `NO_ROLE`."""
    minutes: Floats
    """(blocks,) of evidence: the match's minutes, shared out by live frames."""
    restarts: Bools
    """(blocks,) whether it opens a period."""

    def part(self, blocks: slice) -> Self:
        edges = self.edges[blocks.start : blocks.stop + 1]
        rows = self.rows(blocks)
        per_block = {field.name: getattr(self, field.name)[blocks] for field in fields(self)[3:]}
        return replace(
            self, outfield_m=self.outfield_m[rows], live=self.live[rows], edges=edges - edges[0], **per_block
        )

    def rows(self, blocks: slice) -> slice:
        return slice(int(self.edges[blocks.start]), int(self.edges[blocks.stop]))

    @property
    def block_of(self) -> Ints:
        """Each frame's block."""
        return np.repeat(np.arange(len(self.minutes)), np.diff(self.edges))


def points_of(xy_m: Floats) -> Points:
    return xy_m[..., 0] + 1j * xy_m[..., 1]


def velocity_ms(frames: Frames) -> Points:
    """(frames, players) over the step that ends at each frame; unknown after a gap."""
    step_s = np.diff(frames.time_s, prepend=-np.inf)
    joined = (step_s <= LONGEST_STEP_S) & (np.diff(frames.period, prepend=-1) == 0)
    steps_m = np.diff(points_of(frames.xy_m), axis=0, prepend=NOWHERE)
    return steps_m * np.where(joined, 1 / step_s, np.nan)[:, None]


def block_means(values: Floats | Bools, known: Bools, edges: Ints) -> Floats:
    """The mean over each block of the known values, or 0."""
    sums = np.add.reduceat(np.where(known, values, 0.0), edges[:-1], axis=0)
    return np.nan_to_num(ratio(sums, np.add.reduceat(known.astype(np.int64), edges[:-1], axis=0)))


def frame_minutes(frames: Frames) -> Floats:
    """The time that each frame stands for."""
    same_period = np.diff(frames.period, append=-1) == 0
    return np.where(same_period, np.diff(frames.time_s, append=0), 1) / 60


def team_of(frames: Frames, told: Ints) -> Team:
    """`told` is the coach's role for each frame and player."""
    points_m = points_of(frames.xy_m)
    on = _bridged(~np.isnan(points_m), frames.time_s)
    opens = np.diff(frames.period, prepend=-1) != 0
    minute = (frames.time_s - frames.time_s[opens][np.cumsum(opens) - 1]) // BLOCK_S
    cuts = opens | np.diff(np.column_stack([minute, on, told]), axis=0, prepend=0).any(axis=1)
    edges = np.append(np.flatnonzero(cuts), len(cuts))
    starts, live = edges[:-1], _live(frames)
    minutes = np.add.reduceat(live.astype(float), starts) * frame_minutes(frames).sum() / live.sum()
    in_goal = _in_goal(points_m / frames.length_m, edges, minutes, opens[starts])
    in_goal = np.where(told[starts] == NO_ROLE, in_goal, told[starts] == KEEPER) * on[starts]
    playing = on[starts] & (in_goal == 0)
    outfield_m = np.where(np.repeat(playing, np.diff(edges), axis=0), points_m, NOWHERE)
    return Team(outfield_m, live, edges, playing, in_goal, told[starts], minutes, opens[starts])


def _bridged(seen: Bools, time_s: Floats) -> Bools:
    on = seen.copy()
    for column in on.T:
        for start, stop in runs(~column):
            if start > 0 and stop < len(column) and time_s[stop] - time_s[start] <= LONGEST_DROPOUT_S:
                column[start:stop] = True
    return on


def _live(frames: Frames) -> Bools:
    """All but the frames in which the team moves least. Sparse frames give no speed, and all count."""
    speed_ms = np.abs(velocity_ms(frames))
    team_ms = mean_where(speed_ms, np.isfinite(speed_ms), axis=1)
    if np.isfinite(team_ms).mean() < 0.5:
        return np.ones(len(team_ms), dtype=bool)
    team_ms = np.nan_to_num(rolling_mean(team_ms, 5))
    return np.asarray(team_ms >= np.quantile(team_ms, STOPPAGE_SHARE))


def guarding_goal(points: Points) -> Bools:
    """A keeper is the deepest player, and stays near her goal however far up the team goes.

    `points` are in pitch lengths.
    """
    depth = np.where(np.isnan(points), np.inf, points.real)
    deepest = depth == depth.min(axis=1, keepdims=True)
    others = np.nan_to_num(centre_where(points, ~deepest, axis=1).real)
    return np.asarray(deepest & (depth < (0.4 * others - 0.31)[:, None]) & (np.abs(points.imag) < 0.15))


def _in_goal(points: Points, edges: Ints, minutes: Floats, restarts: Bools) -> Floats:
    seen = ~np.isnan(points)
    share = block_means(guarding_goal(points), seen, edges)
    for_goal = (share - 0.5) * minutes[:, None] * (np.add.reduceat(seen, edges[:-1], axis=0) > 0)
    penalty = np.where(restarts, KEEPER_CHANGE_MIN / 3, KEEPER_CHANGE_MIN)[:, None]
    keeps = steady_states(np.stack([np.zeros_like(for_goal), for_goal], axis=-1), penalty) == 1
    weights = keeps * minutes[:, None] * (for_goal != 0)
    return np.where(keeps, np.nan_to_num(ratio((share * weights).sum(axis=0), weights.sum(axis=0))), 0)
