"""What a graph says of its nodes, its edges and the whole frame.

A feature is a function from `Scenes` to a list of arrays of about unit size, in which NaN counts as 0.
To add one, write it, name it in its tuple at the foot of this file, and train the model again.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from touchline.core.arrays import Floats, Points
from touchline.core.value.ball import GOAL_M, ball_value, goal_mouth_rad
from touchline.core.value.pressing import Pressing, nearest
from touchline.core.value.scenes import Scenes

Columns = Sequence[NDArray[Any]]
Feature = Callable[[Scenes], Columns]
"""Each array broadcasts to (frames, nodes), (frames, nodes, nodes) or (frames,), by the feature's kind."""

PRIOR_UNIT = 3.0
USUAL_LOGITS = np.array([-5.0, -3.0])


def team(scenes: Scenes) -> Columns:
    return [scenes.side == side for side in (0, 1, -1)]


def place(scenes: Scenes) -> Columns:
    points_m = scenes.points_m
    return [points_m.real / 30, points_m.imag / 20, _near(GOAL_M - points_m, 20), goal_mouth_rad(points_m)]


def movement(scenes: Scenes) -> Columns:
    velocity_ms = scenes.velocity_ms / np.where(scenes.side == 0, 12, 3)
    goalward_ms = _along(velocity_ms, GOAL_M - scenes.points_m)
    return [velocity_ms.real, velocity_ms.imag, np.abs(velocity_ms), goalward_ms]


def from_the_ball(scenes: Scenes) -> Columns:
    offset_m = scenes.offsets_m[:, 0]
    return [np.tanh(offset_m.real / 15), _near(offset_m, 4), _near(offset_m, 15), _in_the_way(scenes)]


def room(scenes: Scenes) -> Columns:
    """How near the nearest opponent is, and how far beyond the last outfield defender the node is."""
    gaps_m = np.where(scenes.side[:, None] * scenes.side < 0, scenes.gaps_m, np.nan)
    beyond_m = scenes.points_m.real - _last_line_m(scenes)[:, None]
    return [_near(np.fmin.reduce(gaps_m, axis=2), 5), np.tanh(beyond_m / 8)]


def promise(scenes: Scenes) -> Columns:
    """What the ball would be worth where the node is heading."""
    ahead_m = scenes.points_m + scenes.velocity_ms * np.where(scenes.side == 0, 0.5, 1.0)
    ahead_m = np.minimum(ahead_m.real, GOAL_M - 3) + 1j * ahead_m.imag
    return [np.sqrt(ball_value(ahead_m.ravel())[:, 1]).reshape(ahead_m.shape)]


def separation(scenes: Scenes) -> Columns:
    direction = scenes.offsets_m / (scenes.gaps_m + 1)
    return [np.exp(scenes.gaps_m / -5), np.exp(scenes.gaps_m / -20), direction.real, direction.imag]


def closing(scenes: Scenes) -> Columns:
    velocity_ms = scenes.velocity_ms.astype(np.complex64)
    closing_m2s = ((velocity_ms[:, :, None] - velocity_ms[:, None]) * scenes.offsets_m.conj()).real
    return [np.tanh(closing_m2s / (5 * scenes.gaps_m + 5))]


def rivalry(scenes: Scenes) -> Columns:
    return [scenes.side[:, None] * scenes.side]


def ball_alone(scenes: Scenes) -> Columns:
    """The ball-value model's logits of a goal and a shot. The network adds to them, so they come first."""
    chances = np.clip(ball_value(scenes.ball_m, scenes.before_m)[:, :2], 1e-5, 0.99)
    return list(((np.log(chances / (1 - chances)) - USUAL_LOGITS) / PRIOR_UNIT).T)


def spell(scenes: Scenes) -> Columns:
    gained_m = (scenes.ball_m[:, None] - scenes.before_m).real
    return [np.exp(-scenes.held_s / 5), *np.tanh(gained_m / 20).T]


def defence(scenes: Scenes) -> Columns:
    """The press on the ball, and the defenders between it and the goal."""
    defenders, ball_m = scenes.motion(-1), scenes.ball_m[:, None]
    goal_side = np.abs(GOAL_M - defenders.points_m) < np.abs(GOAL_M - ball_m)
    return [
        2 * Pressing().on_each(defenders, scenes.motion(0))[:, 0] - 1,
        2 * _near(np.fmin.reduce(scenes.gaps_m[:, 0, scenes.side < 0], axis=1), 4),
        goal_side.sum(axis=1) / 3 - 2,
        np.nansum(_in_the_way(scenes)[:, scenes.side < 0], axis=1) - 1,
        np.tanh((_last_line_m(scenes) - scenes.ball_m.real) / 20),
    ]


def momentum(scenes: Scenes) -> Columns:
    """For each team: its surge towards the goal, and its numbers near it."""
    columns = []
    for players in (scenes.motion(1), scenes.motion(-1)):
        seen = np.maximum((~np.isnan(players.points_m)).sum(axis=1), 1)
        columns.append(np.nansum(players.velocity_ms.real, axis=1) / seen / 1.5)
        columns.append(4 * np.nansum(_near(GOAL_M - players.points_m, 15), axis=1) / seen)
    return columns


def on_the_ball(scenes: Scenes) -> Columns:
    """The ball, the attacker nearest to it, and her best-placed team-mate in space."""
    rows, carrier = np.arange(len(scenes)), 1 + nearest(scenes.motion(1), scenes.motion(0))
    (worth,), (marked, _), (*_, speed, goalward) = promise(scenes), room(scenes), movement(scenes)
    option = (worth * (1 - marked) * _near(scenes.gaps_m[:, 0], 40))[:, scenes.side > 0]
    columns = [2 * series[rows, node] for series in (worth, speed, goalward) for node in (0, carrier)]
    return [*columns, 2 * marked[rows, carrier], 4 * np.fmax.reduce(option, axis=1)]


def _near(offset_m: Points | Floats, scale_m: float) -> Floats:
    return np.exp(-np.abs(offset_m) / scale_m)


def _along(vectors: Points, direction: Points) -> Floats:
    return (vectors * direction.conj()).real / (np.abs(direction) + 1e-6)


def _in_the_way(scenes: Scenes) -> Floats:
    """From 1 on the line between the ball and the goal, to 0 a few metres from it."""
    line_m, offset_m = GOAL_M - scenes.ball_m[:, None], scenes.offsets_m[:, 0]
    share = np.clip(_along(offset_m, line_m) / (np.abs(line_m) + 1e-6), 0, 1)
    return _near(offset_m - share * line_m, 3)


def _last_line_m(scenes: Scenes) -> Floats:
    """The x of the second-last defender."""
    x_m = -np.sort(-scenes.motion(-1).points_m.real, axis=1)
    return x_m[:, min(1, x_m.shape[1] - 1)]


NODE_FEATURES: tuple[Feature, ...] = (team, place, movement, from_the_ball, room, promise)
EDGE_FEATURES: tuple[Feature, ...] = (separation, closing, rivalry)
GLOBAL_FEATURES: tuple[Feature, ...] = (ball_alone, spell, defence, momentum, on_the_ball)
