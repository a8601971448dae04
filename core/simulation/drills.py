"""Exercises, for warm-ups and for training."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from touchline.core.simulation.formations import FORMATS
from touchline.core.simulation.game import Game
from touchline.core.simulation.motion import ADULT_TOP_MS, STEP_S, Points, drifts, steer, steps_in
from touchline.core.simulation.plan import DrillName
from touchline.core.simulation.referee import Referee
from touchline.core.simulation.route import Route, gather
from touchline.core.simulation.teams import Teams


@dataclass(frozen=True)
class Squad:
    """Those who exercise, and the patch of grass that they have."""

    rng: Generator
    routes: list[Route]
    top_speed_ms: float
    centre: complex
    size_m: tuple[float, float]

    def run(self, name: DrillName, steps: int, not_before: int | None = None) -> tuple[int, int]:
        """Walk to the drill and do it for about `steps`. Returns the steps of its start and end."""
        paths = self.centre + DRILLS[name](self, steps)
        gather(self.routes, paths[0], not_before)
        start = self.routes[0].clock
        for route, path in zip(self.routes, paths.T, strict=True):
            route.follow(path[1:])
            route.pull_up()
        return start, start + len(paths) - 1


def _lengths(squad: Squad, steps: int, length_m: float, out: float, back: float, pause_s: float) -> Points:
    """Side by side across the patch and back, at these shares of top speed, pausing after each return."""
    count, length_m = len(squad.routes), min(length_m, 0.85 * squad.size_m[1])
    lanes = (np.arange(count) - (count - 1) / 2) * min(1.8, 0.8 * squad.size_m[0] / count)
    runners = [Route(squad.rng, 0, complex(lane, -length_m / 2)) for lane in lanes]
    call = 0
    while call < max(steps - steps_in(10), 1):
        for runner, lane in zip(runners, lanes, strict=True):
            runner.wait_until(call + int(squad.rng.integers(3)))
            speed_ms = squad.top_speed_ms * squad.rng.uniform(0.92, 1.05)
            runner.go(runner.near(complex(lane, length_m / 2), 0.4), out * speed_ms)
            runner.go(runner.near(complex(lane, -length_m / 2), 0.4), back * speed_ms)
        end = max(runner.clock for runner in runners)
        call = end + steps_in(pause_s)
    for runner in runners:
        runner.wait_until(end)
    return np.column_stack([runner.path for runner in runners])


def _chase(squad: Squad, aims: Points) -> Points:
    """The paths of players who start at rest and run after their moving aims."""
    paths, velocity = aims.copy(), np.zeros_like(aims[0])
    for step in range(1, len(aims)):
        wanted = aims[step] - paths[step - 1]
        wanted /= np.hypot(1, abs(wanted) / (0.8 * squad.top_speed_ms))
        velocity = steer(velocity, wanted, squad.top_speed_ms / ADULT_TOP_MS)
        paths[step] = paths[step - 1] + velocity * STEP_S
    return paths


def _rondo(squad: Squad, steps: int) -> Points:
    """A ring keeps the ball from two in the middle, who change every 40 seconds."""
    count = len(squad.routes)
    ring = (3 + 0.25 * count) * np.exp(2j * np.pi * np.arange(count) / count)
    turn = np.arange(steps + 1)[:, None] / steps_in(40)
    phase = (turn - np.arange(count) // 2) % max(count // 2, 2)
    middle = phase < 1
    shuffle = drifts(squad.rng, steps + 1, count, 1.5)
    return _chase(squad, ring * (1 - middle) + shuffle * (0.9 + 2 * middle))


def _possession(squad: Squad, steps: int) -> Points:
    """Keep-ball in a box: everyone looks for space, drawn along by the ball."""
    count = len(squad.routes)
    half_m = min(5 + 0.8 * count, *(0.45 * side for side in squad.size_m))
    roam = 0.7 * drifts(squad.rng, steps + 1, count, 5) + 0.35 * drifts(squad.rng, steps + 1, 1, 4)
    paths = np.tanh(roam.real) + 0.8j * np.tanh(roam.imag)
    return _chase(squad, paths * half_m * (squad.top_speed_ms / ADULT_TOP_MS) ** 0.5)


def _game(squad: Squad, steps: int) -> Points:
    """Two even teams, with keepers who wear no vest. An odd player out watches from the side."""
    side = len(squad.routes) // 2
    usual = FORMATS[side + 1]
    shrink = min(0.8, squad.size_m[0] / usual.size_m[0], squad.size_m[1] / usual.size_m[1])
    size_m = (usual.size_m[0] * shrink, usual.size_m[1] * shrink)
    teams = Teams(squad.rng, (usual.formations[0],) * 2, size_m, squad.top_speed_ms)
    Game(Referee(teams)).play(steps, kicking=0)
    outfield = np.delete(np.array(teams.positions[: steps + 1]), [0, side + 1], axis=1)
    watching = np.full((steps + 1, len(squad.routes) % 2), 1j * (size_m[1] / 2 + 2))
    return squad.rng.permutation(np.hstack([outfield, watching]), axis=1)


DRILLS: dict[DrillName, Callable[[Squad, int], Points]] = {
    "jog": lambda squad, steps: _lengths(squad, steps, 30, out=0.33, back=0.29, pause_s=1),
    "sprints": lambda squad, steps: _lengths(squad, steps, 25, out=0.85, back=0.18, pause_s=8),
    "shuttles": lambda squad, steps: _lengths(squad, steps, 20, out=0.62, back=0.58, pause_s=8),
    "cool down": lambda squad, steps: _lengths(squad, steps, 30, out=0.25, back=0.16, pause_s=12),
    "rondo": _rondo,
    "possession": _possession,
    "game": _game,
}
