"""What each player's movement off the ball adds, against keeping to her role's usual spot."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from touchline.core.arrays import NOWHERE, Bools, Floats, Ints, Points, centre_where, joined_runs, widened
from touchline.core.frames import Frames
from touchline.core.span import covered
from touchline.core.tactics.labels import KEEPER
from touchline.core.tactics.lineup import Lineup
from touchline.core.tactics.team import points_of
from touchline.core.value.ball import HORIZON_S
from touchline.core.value.vest.estimate import VestValue, read_play
from touchline.core.value.vest.inputs import Output

LEAST_PLAY_S = 180
RUN_UP_S = 10
"""As far back as the model's value reads."""
THREADS = min(os.cpu_count() or 1, 4)
"""The model runs without Python's lock."""


@dataclass(frozen=True)
class Contribution:
    """In goals for each hour of play. Above 0 is better than the usual spot, in defence too."""

    attack: float
    defence: float

    @property
    def total(self) -> float:
        return self.attack + self.defence


def off_ball_changes(frames: Frames, lineup: Lineup, value: VestValue) -> Floats:
    """(frames, players, 2): the chances of scoring and conceding, less those with her at her usual spot.

    NaN in stoppages, and while we have the ball and she is nearest to it.
    """
    points_m = np.where(lineup.role == KEEPER, NOWHERE, points_of(frames.xy_m))
    spots_m, changes = usual_spots_m(frames, lineup, points_m), np.full((*points_m.shape, 2), np.nan)
    nearest = np.nan_to_num(np.abs(points_m - value.ball_m[:, None]), nan=np.inf).argmin(axis=1)
    on_ball = value.with_ball[:, None] & (nearest[:, None] == np.arange(len(frames.names)))
    counted = value.live[:, None] & ~on_ball & ~np.isnan(spots_m)

    def chances(rows: Ints, moved: int | None = None) -> Floats:
        run_m = points_m[rows]
        if moved is not None:
            run_m[:, moved] = spots_m[rows, moved]
        return read_play(run_m, frames.length_m, frames.width_m)[:, [Output.SCORE, Output.CONCEDE]]

    periods = [np.flatnonzero(frames.period == period) for period in np.unique(frames.period)]
    with ThreadPoolExecutor(THREADS, "off-ball") as pool:
        actual = np.concatenate(list(pool.map(chances, periods)))
        instead = [
            (rows[start:stop], player, pool.submit(chances, rows[start:stop], player))
            for rows in periods
            for player, hers in enumerate(counted[rows].T)
            for start, stop in joined_runs(widened(hers, RUN_UP_S), RUN_UP_S)
        ]
    for rows, player, future in instead:
        changes[rows, player] = actual[rows] - future.result()
    changes[~counted] = np.nan
    return changes


def usual_spots_m(frames: Frames, lineup: Lineup, points_m: Points) -> Points:
    """Her role's mean offset from the rest of the team, carried along with them."""
    seen = ~np.isnan(points_m)
    others = seen.sum(axis=1, keepdims=True) - 1
    centre_m = (np.nansum(points_m, axis=1, keepdims=True) - points_m) / np.maximum(others, 1)
    place = np.where(lineup.held >= 0, lineup.held, -1 - np.arange(len(frames.names)))
    offsets_m = np.full(points_m.shape, NOWHERE)
    for stretch in lineup.stretches:
        during = covered([stretch.span], frames.time_s)[:, None] & seen
        for one in np.unique(place[during]):
            hers = during & (place == one)
            live = np.broadcast_to(lineup.live[:, None], hers.shape)[hers]
            offsets_m[hers] = centre_where(points_m[hers] - centre_m[hers], live, axis=0)
    return np.asarray(centre_m + offsets_m)


def contributions(changes: Floats, rows: Bools, live: Bools) -> tuple[Contribution | None, ...]:
    """For each player over those frames, or None if she had under three minutes of live play."""
    counted_s = (~np.isnan(changes[rows, :, 0])).sum(axis=0)
    # Each chance covers the next ten seconds, so ten frames in a row count the same goal.
    per_hour = 3600 * live[rows].mean() / HORIZON_S / np.maximum(counted_s, 1)
    goals = np.nansum(changes[rows], axis=0) * per_hour[:, None]
    return tuple(
        Contribution(scored, -conceded) if enough else None
        for (scored, conceded), enough in zip(goals.tolist(), counted_s >= LEAST_PLAY_S, strict=True)
    )
