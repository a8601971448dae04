"""Scenes with what followed them: a goal, a shot, and the value that the ball went on to reach."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.ndimage import maximum_filter1d

from touchline.core.arrays import Bools, Floats, Ints
from touchline.core.frames import Frames
from touchline.core.value.ball import GOAL_M, HORIZON_S, ball_value, earlier_m, on_standard_pitch
from touchline.core.value.contest import each_second, valued
from touchline.core.value.motion import Motion, ball_motion, possession_of
from touchline.core.value.scenes import Scenes, joined, scenes_of

STEP_S = 0.5


class Shots(NamedTuple):
    time_s: Floats
    team: Floats
    """1 for us and -1 for them."""
    scored: Bools


class Examples(NamedTuple):
    scenes: Scenes
    targets: Floats
    """(scenes, 3): a goal within 10 s, a shot within 10 s, and the ball's highest shot value in that time."""
    match: Ints


def examples_of(
    frames: Frames, shots: Shots, rows: Ints | None = None, teams: tuple[Motion, Motion] | None = None
) -> Examples:
    """By default, a frame a second while a team has a tracked ball. `teams` is as for `scenes_of`."""
    holder, time_s = possession_of(frames), frames.time_s
    if rows is None:
        rows = valued(frames, holder, each_second(frames))
    wait_s = shots.time_s - time_s[rows, None]
    follows = (wait_s >= 0) & (wait_s <= HORIZON_S) & (shots.team == holder[rows, None])
    reached = np.where(holder[rows] > 0, *(_reached(frames, holder, team, rows) for team in (1, -1)))
    targets = np.column_stack([(follows & shots.scored).any(axis=1), follows.any(axis=1), reached])
    return Examples(scenes_of(frames, holder, rows, teams), targets, np.zeros(len(rows), dtype=np.int64))


def _reached(frames: Frames, holder: Floats, team: int, rows: Ints) -> Floats:
    ball_m = ball_motion(frames.time_s, frames.ball_xy_m).points_m[:, 0]
    ball_m = on_standard_pitch(team * ball_m, frames.length_m, frames.width_m)
    held = np.flatnonzero((holder == team) & (np.abs(ball_m.real) < GOAL_M - 1))
    value = ball_value(ball_m[held], earlier_m(frames.time_s, ball_m, frames.time_s[held]))[:, 1]
    tick = ((frames.time_s - frames.time_s[0]) / STEP_S).astype(int)
    best, window = np.zeros(tick[-1] + 1), round(HORIZON_S / STEP_S)
    np.maximum.at(best, tick[held], value)
    return np.asarray(maximum_filter1d(best, window, origin=-(window // 2))[tick[rows]])


def pooled(matches: Sequence[Examples]) -> Examples:
    """Numbered in the order given."""
    match = np.repeat(np.arange(len(matches)), [len(one.match) for one in matches])
    return Examples(
        joined([one.scenes for one in matches]), np.vstack([one.targets for one in matches]), match
    )
