"""What needs both teams: the value of each moment, and who is pressed."""

from dataclasses import dataclass

import numpy as np

from touchline.core.arrays import Floats, Ints
from touchline.core.frames import Frames
from touchline.core.value.graphs import build_graphs
from touchline.core.value.motion import Motion, ball_motion, player_motion, possession_of
from touchline.core.value.pressing import Pressing, nearest
from touchline.core.value.scenes import Scenes, scenes_of
from touchline.models.runner import load

CHUNK = 64
FEWEST_IN_SIGHT = 3
"""Of each team. A broadcast's close-up has no value."""


@dataclass(frozen=True, eq=False)
class Contest:
    """A row for each second. NaN is unknown, or not in play."""

    frames: Frames
    """With opponents, and at their own rate."""
    rows: Ints
    """Each second's first frame."""
    possession: Floats
    """As `Frames.possession`."""
    goal: Floats
    """The estimated chance that the team in possession scores within 10 s: its EPV."""
    shot: Floats
    pressure: Floats
    """(seconds, players): the pressing intensity on each of ours."""
    opponents_pressure: Floats
    carrier_pressure: Floats
    """On whoever of the team in possession is nearest the ball."""

    @property
    def time_s(self) -> Floats:
        return np.floor(self.frames.time_s[self.rows])


def each_second(frames: Frames) -> Ints:
    return np.flatnonzero(np.diff(np.floor(frames.time_s), prepend=-np.inf))


def valued(frames: Frames, holder: Floats, rows: Ints) -> Ints:
    """Those of the rows in which a team has a tracked ball, with enough players in sight."""
    if frames.ball_xy_m is None or frames.opponents_xy_m is None:
        return rows[:0]
    ours, theirs = (
        (~np.isnan(xy_m[rows, :, 0])).sum(axis=1) for xy_m in (frames.xy_m, frames.opponents_xy_m)
    )
    in_sight = (np.minimum(ours, theirs) >= FEWEST_IN_SIGHT) & ~np.isnan(frames.ball_xy_m[rows, 0])
    return np.extract(in_sight & (np.abs(holder[rows]) == 1), rows)


def possession_value(scenes: Scenes) -> Floats:
    """(scenes, 2): the chances of a goal and of a shot within 10 s."""
    return np.vstack([load("epv")(*build_graphs(chunk)) for chunk in scenes.chunks(CHUNK)])


def contest_of(frames: Frames) -> Contest:
    """Of frames that have opponents."""
    assert frames.opponents_xy_m is not None
    rows, holder = each_second(frames), possession_of(frames)
    chances, live = np.full((len(rows), 2), np.nan), valued(frames, holder, rows)
    ours, theirs = (player_motion(frames.time_s, xy_m) for xy_m in (frames.xy_m, frames.opponents_xy_m))
    if len(live):
        scenes = scenes_of(frames, holder, live, (ours.take(live), theirs.take(live)))
        chances[np.searchsorted(rows, live)] = possession_value(scenes)
    ours, theirs, holder = ours.take(rows), theirs.take(rows), holder[rows]
    ball = ball_motion(frames.time_s, frames.ball_xy_m).take(rows)
    (on_us, on_ours), (on_them, on_theirs) = (
        _pressure(pressers, targets, Motion(np.where(held[:, None], ball.points_m, np.nan), ball.velocity_ms))
        for pressers, targets, held in ((theirs, ours, holder == 1), (ours, theirs, holder == -1))
    )
    return Contest(
        frames, rows, holder, chances[:, 0], chances[:, 1], on_us, on_them, np.fmax(on_ours, on_theirs)
    )


def _pressure(pressers: Motion, targets: Motion, ball: Motion) -> tuple[Floats, Floats]:
    """On each target, and on the one who has the ball."""
    if not targets.points_m.size:
        return np.empty(targets.points_m.shape), np.full(len(ball.points_m), np.nan)
    each = Pressing().on_each(pressers, targets, ball)
    on_carrier = each[np.arange(len(each)), nearest(targets, ball)]
    return each, np.where(np.isnan(ball.points_m[:, 0]), np.nan, on_carrier)
