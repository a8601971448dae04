"""One person's movements through the day, built leg by leg."""

import math

import numpy as np
from numpy.random import Generator

from touchline.core.simulation.ground import Ground
from touchline.core.simulation.motion import STEP_S, Points, scatter, steps_in
from touchline.core.simulation.plan import require

WALK_MS = 1.35
ACCELERATION_MS2 = 2.8
BOW = 0.03
"""The most that a leg strays from the straight line, as a share of its length."""


class Route:
    """A position at every step since `first`. Each leg starts where the last one ended."""

    def __init__(self, rng: Generator, first: int, start: complex) -> None:
        self.rng = rng
        self.first = self.clock = first
        self.legs = [np.array([start], dtype=np.complex128)]
        self.indoors: list[tuple[int, int]] = []
        """Spans of steps under a roof."""
        self.walk_ms = WALK_MS * rng.uniform(0.88, 1.12)

    @property
    def here(self) -> complex:
        return complex(self.legs[-1][-1])

    @property
    def path(self) -> Points:
        return np.concatenate(self.legs)

    def change_ground(self, old: Ground, new: Ground) -> None:
        self.legs = [old.seen_from(new, self.path)]

    def near(self, point: complex, spread_m: float) -> complex:
        return point + spread_m * complex(scatter(self.rng))

    def follow(self, path: Points) -> None:
        if len(path):
            self.legs.append(path)
            self.clock += len(path)

    def pull_up(self) -> None:
        """Slow to a stop from whatever the last leg was doing."""
        last = self.legs[-1][-2:]
        self.follow(self.here + (last[-1] - last[0]) * np.cumsum(np.linspace(1, 0, 6)[1:]))

    def go(self, to: complex, speed_ms: float | None = None, bow: float = BOW) -> None:
        """From rest to rest, walking unless told a speed."""
        self._travel(to, *self._timing(to, speed_ms or self.walk_ms), bow)

    def be_at(self, to: complex, step: int) -> None:
        """Wait, then walk so as to arrive at `step`; run if that is too late."""
        cruise, ramp = self._timing(to, self.walk_ms)
        self.wait_until(step - cruise - ramp)
        left = step - self.clock
        require(
            abs(to - self.here) < 6 * left * STEP_S, "leave the players more time to get from place to place"
        )
        if left < cruise + ramp:
            ramp = min(left // 2, steps_in(2))
        self._travel(to, left - ramp, ramp, BOW)

    def wait(self, seconds: float, spread_m: float = 0.5) -> None:
        self.wait_until(self.clock + steps_in(seconds), spread_m)

    def wait_until(self, step: int, spread_m: float = 0.5, restless: float = 0.25) -> None:
        """Stand about, shifting a pace for the `restless` share of the time, and end on the same spot."""
        steps, shift = step - self.clock, steps_in(3.2)
        if steps <= 0:
            return
        slots = steps // shift
        spots = scatter(self.rng, slots + 2) * spread_m
        spots[0] = spots[-2:] = 0
        moves = self.rng.random(slots + 2) < restless
        moves[-2:] = True
        held = spots[np.maximum.accumulate(np.arange(slots + 2) * moves)]
        slot, part = np.divmod(np.arange(1, steps + 1), shift)
        self.follow(self.here + held[slot] + np.diff(held)[slot] * np.sin(np.pi / 2 * part / shift) ** 2)

    def _timing(self, to: complex, speed_ms: float) -> tuple[int, int]:
        """Steps at full speed, and steps to reach it."""
        cruise = math.ceil(abs(to - self.here) / speed_ms / STEP_S)
        return max(cruise, 1), math.ceil(speed_ms / ACCELERATION_MS2 / STEP_S)

    def _travel(self, to: complex, cruise: int, ramp: int, bow: float) -> None:
        done = np.cumsum(np.convolve(np.ones(cruise), np.ones(ramp + 1))) / (cruise * (ramp + 1))
        aside = 1j * self.rng.uniform(-bow, bow) * np.sin(np.pi * done)
        self.follow(self.here + (to - self.here) * (done + aside))


def gather(routes: list[Route], spots: Points, not_before: int | None = None) -> None:
    """Everyone walks to a spot, in time for `not_before` if they can, and waits for the last."""
    arrivals = [
        r.clock + steps_in(abs(spot - r.here) / r.walk_ms + 2) for r, spot in zip(routes, spots, strict=True)
    ]
    ready = max(arrivals if not_before is None else [*arrivals, not_before])
    for route, spot, arrival in zip(routes, spots, arrivals, strict=True):
        route.be_at(spot, max(arrival, ready - steps_in(route.rng.uniform(3, 20))))
        route.wait_until(ready)
