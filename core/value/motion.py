"""Smoothed, capped velocities, and who has the ball."""

from typing import NamedTuple

import numpy as np

from touchline.core.arrays import NOWHERE, Floats, Ints, Points
from touchline.core.frames import Frames
from touchline.core.tactics.team import points_of
from touchline.core.tracks.track import LONGEST_STEP_S

FASTEST_PLAYER_MS, FASTEST_BALL_MS = 12.0, 28.0
REACH_S = 0.4
"""A velocity is the mean over this long before a frame and, for players, after it."""
TOUCH_M = 1.5


class Motion(NamedTuple):
    """(frames, objects) each. Places are NaN for whoever is unseen."""

    points_m: Points
    velocity_ms: Points

    def take(self, rows: Ints | slice) -> "Motion":
        return Motion(self.points_m[rows], self.velocity_ms[rows])


def capped(velocity_ms: Points, fastest_ms: float) -> Points:
    velocity_ms = np.nan_to_num(velocity_ms)
    return velocity_ms * (fastest_ms / np.maximum(np.abs(velocity_ms), fastest_ms))


def player_motion(time_s: Floats, xy_m: Floats) -> Motion:
    return _motion(time_s, points_of(xy_m), FASTEST_PLAYER_MS, look_ahead=True)


def ball_motion(time_s: Floats, xy_m: Floats | None) -> Motion:
    """It never looks ahead, where a first-time shot would show before it is struck."""
    points_m = np.full((len(time_s), 1), NOWHERE) if xy_m is None else points_of(xy_m[:, None])
    return _motion(time_s, points_m, FASTEST_BALL_MS, look_ahead=False)


def _motion(time_s: Floats, points_m: Points, fastest_ms: float, *, look_ahead: bool) -> Motion:
    step_s = float(np.median(np.diff(time_s))) if len(time_s) > 1 else REACH_S
    reach, rows = max(1, round(REACH_S / step_s)), np.arange(len(time_s))
    moved_m, taken_s = np.zeros_like(points_m), np.zeros(points_m.shape)
    for direction in (-1, 1) if look_ahead else (-1,):
        other = np.clip(rows + direction * reach, 0, len(rows) - 1)
        leg_m, leg_s = direction * (points_m[other] - points_m), np.abs(time_s[other] - time_s)[:, None]
        sound = ~np.isnan(leg_m) & (leg_s <= LONGEST_STEP_S)
        moved_m += np.where(sound, leg_m, 0)
        taken_s += sound * leg_s
    return Motion(points_m, capped(moved_m / np.maximum(taken_s, 1e-9), fastest_ms))


def carried_on(values: Floats) -> Floats:
    """Each NaN replaced by the last value before it."""
    return values[np.maximum.accumulate(np.where(np.isnan(values), 0, np.arange(len(values))))]


def possession_of(frames: Frames) -> Floats:
    """As `Frames.possession`. Where that is silent, the last team to come nearest a tracked ball has it."""
    given = np.full(len(frames.time_s), np.nan) if frames.possession is None else frames.possession
    if frames.ball_xy_m is None or frames.opponents_xy_m is None:
        return given
    ball_m = points_of(frames.ball_xy_m[:, None])
    ours_m, theirs_m = (
        np.fmin.reduce(np.abs(points_of(xy_m) - ball_m), axis=1, initial=1e3)
        for xy_m in (frames.xy_m, frames.opponents_xy_m)
    )
    touched = np.where(np.minimum(ours_m, theirs_m) < TOUCH_M, np.sign(theirs_m - ours_m), np.nan)
    on_pitch = (np.abs(frames.ball_xy_m) < [frames.length_m / 2 + 1, frames.width_m / 2 + 1]).all(axis=1)
    guessed = np.where(on_pitch, carried_on(np.where(touched == 0, np.nan, touched)), np.nan)
    return np.where(np.isnan(given), guessed, given)
