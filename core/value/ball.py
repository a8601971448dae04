"""What the ball's place and movement are worth to the team that has it, with no player in sight."""

import numpy as np

from touchline.core.arrays import NOWHERE, Floats, Points
from touchline.core.tracks.track import LONGEST_STEP_S
from touchline.models.runner import load

HORIZON_S = 10.0
"""Every value is the chance of something within this time."""
OUTCOMES = ("goal", "shot", "concede")
LAGS_S = (2.0, 6.0)
STANDARD_M = (105.0, 68.0)
GOAL_M = STANDARD_M[0] / 2
POST_M = 3.66


def on_standard_pitch(points_m: Points, length_m: float, width_m: float) -> Points:
    """The same places, with the pitch stretched to 105 by 68 m."""
    x_m, y_m = points_m.real * (STANDARD_M[0] / length_m), points_m.imag * (STANDARD_M[1] / width_m)
    return np.asarray(x_m + 1j * y_m, np.complex128)


def goal_mouth_rad(points_m: Points) -> Floats:
    """The angle between the posts of the goal at +x."""
    to_goal_m = GOAL_M - points_m
    return np.abs(np.angle((to_goal_m + 1j * POST_M) * np.conj(to_goal_m - 1j * POST_M)))


def earlier_m(time_s: Floats, ball_m: Points, at_s: Floats, longest_gap_s: float = LONGEST_STEP_S) -> Points:
    """(moments, lags): where a ball track was, `LAGS_S` before each moment. NaN in the track's gaps."""
    seen = ~np.isnan(ball_m)
    time_s, ball_m, then_s = time_s[seen], ball_m[seen], at_s[:, None] - LAGS_S
    if not len(time_s):
        return np.full(then_s.shape, NOWHERE)
    gap_s = np.diff(time_s, prepend=-np.inf, append=np.inf)[np.searchsorted(time_s, then_s, side="right")]
    return np.where(gap_s <= longest_gap_s, np.interp(then_s, time_s, ball_m), NOWHERE)


def describe_ball(ball_m: Points, before_m: Points) -> Floats:
    """(moments, features), the same for a move and its mirror image."""
    side = np.where(ball_m.imag < 0, -1, 1)
    range_m = np.abs(GOAL_M - ball_m)
    columns = [ball_m.real / 30, side * ball_m.imag / 20, np.log1p(range_m) - 3.5, goal_mouth_rad(ball_m)]
    for then_m in before_m.T:
        moved_m = np.nan_to_num(ball_m - then_m)
        nearer_m = np.nan_to_num(np.abs(GOAL_M - then_m) - range_m)
        columns += [moved_m.real / 20, side * moved_m.imag / 20, np.abs(moved_m) / 20, nearer_m / 20]
        columns.append(np.isnan(then_m))
    return np.column_stack(columns)


def ball_value(ball_m: Points, before_m: Points | None = None) -> Floats:
    """(moments, `OUTCOMES`): the chances for the team in possession, attacking +x on the standard pitch.

    `before_m` is as `earlier_m` gives it. The model also knows what a place alone is worth.
    """
    if before_m is None:
        before_m = np.full((len(ball_m), len(LAGS_S)), NOWHERE)
    chances = load("ball_value")(np.nan_to_num(describe_ball(ball_m, before_m)))
    return np.where(np.isnan(ball_m)[:, None], np.nan, chances)
