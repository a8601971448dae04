"""What the vest model reads and gives. Training and the app both feed it from here."""

from enum import IntEnum

import numpy as np

from touchline.core.arrays import NOWHERE, Floats, Points
from touchline.core.value.ball import STANDARD_M, on_standard_pitch

FASTEST_MS = 11.0
"""A longer step than this is a jump of the receiver."""


class Output(IntEnum):
    """The model's columns. Those before `POSSESSION` read no later second than their own."""

    SCORE = 0
    CONCEDE = 1
    SHOT = 2
    SHOT_AGAINST = 3
    POSSESSION = 4
    IN_PLAY = 5
    BALL_X = 6
    BALL_Y = 7


def shifted(points: Points, seconds: int) -> Points:
    """(..., seconds, players) as they are that much later, or earlier if negative."""
    moved = np.roll(points, -seconds, axis=-2)
    moved[..., slice(-seconds, None) if seconds > 0 else slice(-seconds), :] = NOWHERE
    return moved


def steps_ms(points_m: Points) -> Points:
    """Velocity over the second just gone."""
    step_ms = points_m - shifted(points_m, -1)
    return np.where(np.abs(step_ms) <= FASTEST_MS, step_ms, NOWHERE)


def pace_of(length_m: float) -> float:
    """What turns speeds into those of a full pitch. Children on half the length run at about 70%."""
    return float(np.sqrt(STANDARD_M[0] / length_m))


def as_columns(*series: Points) -> Floats:
    """Whether the first series is known, then the x and y of each, or 0."""
    known = np.nan_to_num(np.stack(series, axis=-1).astype(np.complex64)).view(np.float32)
    return np.concatenate([~np.isnan(series[0])[..., None], known], axis=-1)


def describe_play(points_m: Points, length_m: float, width_m: float) -> Floats:
    """(..., seconds, players, 9) from positions a second apart. A row reads one second ahead, no more.

    Place is stretched to a standard pitch. Then come velocity, and its change over one and three seconds.
    """
    before_ms = steps_ms(points_m) * pace_of(length_m)
    after_ms = shifted(before_ms, 1)
    velocity_ms = _either(before_ms, after_ms) / 2 + _either(after_ms, before_ms) / 2
    place_m = on_standard_pitch(points_m, length_m, width_m)
    return as_columns(place_m, velocity_ms, *(velocity_ms - shifted(velocity_ms, -lag) for lag in (1, 3)))


def _either(first: Points, second: Points) -> Points:
    return np.where(np.isnan(first), second, first)
