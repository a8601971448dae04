"""How two teams move: each holds a shape around the ball, but for the few who have a job to do.

Our team comes first and attacks +x. Each team's keeper is its first player.
"""

import numpy as np
from numpy.random import Generator

from touchline.core.arrays import Floats
from touchline.core.simulation.formations import stations_of
from touchline.core.simulation.motion import STEP_S, Points, drifts, scatter, steps_in

ACCELERATION_MS2 = 4.5
GAP_M = np.array([0, 0.7, 2, 5, 9, 15, 24, 36])
GAP_SPEED_MS = np.array([0, 0.3, 1.0, 1.5, 2.8, 4.0, 5.4, 7.5])
"""An adult on a full pitch who is this far out of position walks, jogs or runs back to it."""
WANDER_STEPS = 4000


class Teams:
    """Everyone's position and aim, and a record of each step."""

    def __init__(
        self, rng: Generator, formations: tuple[str, str], size_m: tuple[float, float], top_speed_ms: float
    ) -> None:
        self.rng = rng
        self.stations = np.concatenate([stations_of(formation) for formation in formations])
        self.count = len(self.stations)
        self.size = self.count // 2
        self.sign: Floats = np.repeat([1.0, -1.0], self.size)
        self.goal_x, self.touch_y = size_m[0] / 2, size_m[1] / 2
        self.scale = size_m[0] / 105
        self.pace = top_speed_ms / 8.8
        self.top_ms = top_speed_ms * rng.uniform(0.9, 1.08, self.count)
        self.work_rate = rng.uniform(0.92, 1.08, self.count) * self.pace**0.5
        self.gap_m = GAP_M * self.scale**0.6
        self.wander = drifts(rng, WANDER_STEPS, self.count, 9) * 4.6 * self.scale**0.8
        self.wander[:, :: self.size] *= 0.25
        self.wander.real[:, self.stations.real == -1] *= 0.5
        self.jobs: dict[int, tuple[complex, float]] = {}
        """Players who leave the shape: where to, and how fast."""
        self.in_play = True
        self.hurry = 1.0
        self.line_up(0)

    def line_up(self, kicking: int) -> None:
        """Stand ready for a period, with an empty record."""
        self.position = self.kick_off_shape(kicking)
        self.aim = self.position.copy()
        self.velocity = np.zeros_like(self.position)
        self.ball = self.focus = 0j
        self.ours = 0.5
        self.wander_from = int(self.rng.integers(WANDER_STEPS))
        self.positions, self.balls, self.live = [self.position], [self.ball], [True]

    @property
    def clock(self) -> int:
        return len(self.balls) - 1

    def members(self, team: int) -> slice:
        return slice(team * self.size, (team + 1) * self.size)

    def nearest(self, team: int, point: complex, *, keeper: bool = False) -> int:
        first = team * self.size + (not keeper)
        return first + int(abs(self.position[first : (team + 1) * self.size] - point).argmin())

    def inside(self, point: complex, margin_m: float = 0.5) -> complex:
        """The nearest point that far inside the lines."""
        x, y = self.goal_x - margin_m, self.touch_y - margin_m
        return complex(min(max(point.real, -x), x), min(max(point.imag, -y), y))

    def kick_off_shape(self, kicking: int) -> Points:
        """Everyone in their own half, and only the kicker in the centre circle."""
        spots = self.goal_x * (0.17 * self.stations.real - 0.2) + 0.62j * self.touch_y * self.stations.imag
        spots = spots + scatter(self.rng, self.count) * 1.5 * self.scale
        spots.real = np.minimum(spots.real, -0.7)
        spots *= np.maximum(1, 9.8 * self.scale / abs(spots))
        spots[:: self.size] = -0.86 * self.goal_x
        spots[(kicking + 1) * self.size - 1] = -0.4
        return np.asarray(spots * self.sign)

    def corner_shape(self, attacking: int) -> Points:
        """Nearly everyone in the box; the attackers' full backs and the defenders' striker stay out."""
        goal = self.goal_x * (1 - 2 * attacking)
        forward = goal / self.goal_x * self.scale**0.7
        spots = goal - 9 * forward + scatter(self.rng, self.count) * 3.2 * self.scale**0.7
        first, other = attacking * self.size, (1 - attacking) * self.size
        deepest = (
            first
            + 1
            + np.argsort(self.stations.real[first + 1 : first + self.size] - self.rng.random(self.size - 1))
        )
        spots[[*deepest[: self.size // 3], other + self.size - 1]] -= goal * 0.55
        spots[first], spots[other] = -0.5 * goal, goal - forward
        return self._within_lines(spots)

    def take_shape(self, team: int, ball: complex, settle: float = 0.45) -> None:
        """Aim for the shape that suits `team` having the ball there, going `settle` of the way to it."""
        self.focus += (ball - self.focus) * settle
        self.ours += (1 - team - self.ours) * settle * 0.7
        have = 0.5 + self.sign * (self.ours - 0.5)
        seen = self.focus * self.sign
        depth, across = self.stations.real, self.stations.imag
        x = 0.68 * seen.real + self.goal_x * (0.1 * have - 0.12 + depth * (0.235 + 0.05 * have))
        y = (0.4 - 0.08 * have) * seen.imag + self.touch_y * across * (0.5 + 0.27 * have)
        back_x = 0.06 * self.goal_x
        x = np.where((depth == -1) & (x > back_x), back_x + 0.3 * (x - back_x), x)
        spots = x + 1j * y
        keepers = seen[:: self.size]
        spots[:: self.size] = 0.17 * keepers.real - 0.8 * self.goal_x + 0.13j * keepers.imag
        spots = spots * self.sign + self.wander[(self.wander_from + self.clock) % WANDER_STEPS]
        self._mark(spots, team)
        self.aim = self._within_lines(spots)

    def _mark(self, spots: Points, team: int) -> None:
        """Attackers stay onside, and each defender leans towards the nearest of them."""
        forward = 1 - 2 * team
        attack, defence = spots[self.members(team)][1:], spots[self.members(1 - team)][1:]
        offside = max((defence.real * forward).max(), self.focus.real * forward, 0)
        attack.real = np.minimum(attack.real * forward, offside) * forward
        marked = attack[abs(defence[:, None] - attack).argmin(axis=1)]
        defence += 0.3 * (marked + forward * 2 * self.scale - defence)

    def _within_lines(self, spots: Points) -> Points:
        x, y = self.goal_x - 2 * self.scale, self.touch_y - 1.2 * self.scale
        spots.real = np.minimum(np.maximum(spots.real, -x), x)
        spots.imag = np.minimum(np.maximum(spots.imag, -y), y)
        return spots

    def step(self) -> None:
        """Everyone steers for their aim or their job, within what legs can do."""
        gap = self.aim - self.position
        speed = np.interp(abs(gap), self.gap_m, GAP_SPEED_MS) * (self.work_rate * self.hurry)
        if not self.in_play:
            speed = np.minimum(speed, 2.6 * self.hurry)
        for player, (goal, job_ms) in self.jobs.items():
            gap[player] = left = goal - self.position[player]
            speed[player] = min(job_ms, 1.1 * abs(left))
        push = (gap * (np.minimum(speed, self.top_ms) / (abs(gap) + 1e-9)) - self.velocity) * 0.42
        most = ACCELERATION_MS2 * self.pace * STEP_S
        self.velocity = self.velocity + push * (most / np.maximum(abs(push), most))
        self.position = self.position + self.velocity * STEP_S
        self.positions.append(self.position)
        self.balls.append(self.ball)
        self.live.append(self.in_play)

    def wait(self, seconds: float) -> None:
        for _ in range(steps_in(seconds)):
            self.step()
