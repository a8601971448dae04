"""Who has the ball, where it is, and how near a goal is, for each second of a match."""

from dataclasses import dataclass

import numpy as np

from touchline.core.arrays import Bools, Floats, Ints, Points
from touchline.core.frames import Frames
from touchline.core.value.ball import STANDARD_M
from touchline.core.value.vest.inputs import Output, describe_play
from touchline.core.value.vest.live import outfield_m
from touchline.models.runner import Model, load

FEWEST_VESTS = 3


@dataclass(frozen=True, eq=False)
class VestValue:
    """Estimates, one for each frame. All are NaN while fewer than three outfield vests are on the pitch."""

    score: Floats
    """The chance that we score within 10 s. This and the next three look no more than 2 s ahead."""
    concede: Floats
    shot: Floats
    shot_against: Floats
    possession: Floats
    """The chance that we have the ball, if it is in play. This and the rest use hindsight."""
    in_play: Floats
    ball_m: Points
    vests: Ints

    @property
    def live(self) -> Bools:
        return self.in_play > 0.5

    @property
    def with_ball(self) -> Bools:
        return self.live & (self.possession > 0.5)

    @property
    def without_ball(self) -> Bools:
        return self.live & (self.possession <= 0.5)


def estimate_value(frames: Frames, model: Model | None = None) -> VestValue:
    """From frames a second apart, of our own players only. For vests, give it `live_frames`."""
    points_m = outfield_m(frames)
    periods = np.split(points_m, np.flatnonzero(np.diff(frames.period)) + 1)
    outputs = np.concatenate([read_play(part, frames.length_m, frames.width_m, model) for part in periods])
    score, concede, shot, shot_against, possession, in_play, x_m, y_m = outputs.T
    x_m, y_m = (
        np.clip(at_m / full_m, -0.5, 0.5) for at_m, full_m in zip((x_m, y_m), STANDARD_M, strict=True)
    )
    ball_m = x_m * frames.length_m + 1j * y_m * frames.width_m
    vests = (~np.isnan(points_m)).sum(axis=1)
    return VestValue(score, concede, shot, shot_against, possession, in_play, ball_m, vests)


def read_play(points_m: Points, length_m: float, width_m: float, model: Model | None = None) -> Floats:
    """(seconds, `Output`) for an unbroken run of (seconds, players) positions."""
    outputs = both_ways(describe_play(points_m, length_m, width_m)[None], model)[0]
    enough = (~np.isnan(points_m)).sum(axis=1) >= FEWEST_VESTS
    # The next second's reading is the better one, and looks 2 s ahead of this one.
    next_row = np.arange(len(enough)) + np.append(enough[1:], False)
    outputs[:, : Output.POSSESSION] = outputs[next_row, : Output.POSSESSION]
    return np.where(enough[:, None], outputs, np.nan)


def both_ways(play: Floats, model: Model | None = None) -> Floats:
    """The model's mean answer for rows of `describe_play` and for their mirror image."""
    model = model or load("vest_value")
    on_pitch_first = np.argsort(-play[..., :1], axis=-2, kind="stable")
    play = np.take_along_axis(
        play, on_pitch_first[..., : max(1, int(play[..., 0].sum(-1).max())), :], axis=-2
    )
    seen = model(play)
    play[..., 2::2] *= -1
    mirrored = model(play)
    mirrored[..., Output.BALL_Y] *= -1
    return (seen + mirrored) / 2
