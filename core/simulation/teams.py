"""How two teams move: each holds a shape around the ball, but for the few who have a job to do.

Our team comes first and attacks +x. Each team's keeper is its first player.
"""

from random import Random

import numpy as np
from numpy.random import Generator

from touchline.core.arrays import Floats
from touchline.core.simulation.formations import stations_of
from touchline.core.simulation.motion import ADULT_TOP_MS, STEP_S, Points, drifts, scatter, steer, steps_in

GAP_M = np.array([0, 0.5, 1.6, 4.8, 8, 13, 19, 28])
LIVE_MS = np.array([0, 0.3, 0.95, 1.4, 3.1, 4.5, 5.9, 8.0])
DEAD_MS = np.array([0, 0.25, 0.8, 1.25, 1.4, 1.55, 1.9, 2.7])
"""How fast an adult this far out of position on a full pitch makes for it, with the ball live or dead."""
WANDER_STEPS = 4000


class Teams:
    """Everyone's position and aim, and a record of each step."""

    def __init__(
        self, rng: Generator, formations: tuple[str, str], size_m: tuple[float, float], top_speed_ms: float
    ) -> None:
        self.rng = rng
        self.dice = Random(int(rng.integers(2**63)))
        """For single draws, at which it is much quicker than `rng`."""
        self.stations = np.concatenate([stations_of(formation) for formation in formations])
        self.count = len(self.stations)
        self.size = self.count // 2
        self.sign: Floats = np.repeat([1.0, -1.0], self.size)
        self.goal_x, self.touch_y = size_m[0] / 2, size_m[1] / 2
        self.scale = size_m[0] / 105
        self.pace = top_speed_ms / ADULT_TOP_MS
        self.top_ms = top_speed_ms * rng.uniform(0.95, 1.14, self.count)
        self.work_rate = rng.uniform(0.92, 1.08, self.count) * self.pace**0.5
        self.gap_m = GAP_M * self.scale**0.8
        self.shuffle = drifts(rng, WANDER_STEPS, self.count, 1.5)
        """Quick steps to find space, or to keep warm while the ball is dead."""
        self.wander = self._roam() + self.shuffle * 2.1 * self.scale**0.4
        self.jobs: dict[int, tuple[complex, float]] = {}
        """Players who leave the shape: where to, and how fast."""
        self.runs: dict[int, tuple[int, complex, float]] = {}
        """Runs off the ball: until which step, where to, and how fast."""
        self.line_up(0)

    def _roam(self) -> Points:
        """Long spells out of position, the more so the further forward a player is."""
        roam = drifts(self.rng, WANDER_STEPS, self.count, 18) * self.scale**0.9
        roam = (4.0 * roam.real + 8j * roam.imag) * (1 + 0.35 * self.stations.real)
        roam[:, :: self.size] *= 0.3
        return np.asarray(roam)

    def line_up(self, kicking: int) -> None:
        """Stand ready for a period, with an empty record."""
        self.position = self.kick_off_shape(kicking)
        self.aim = self.position.copy()
        self.velocity = np.zeros_like(self.position)
        self.ball = self.focus = 0j
        self.ours = 0.5
        """How far the shapes have gone from their having the ball (0) to our having it (1)."""
        self.in_play = True
        self.runs.clear()
        self.wander_from = int(self.rng.integers(WANDER_STEPS))
        self.positions, self.balls, self.live = [self.position], [self.ball], [True]

    @property
    def clock(self) -> int:
        return len(self.balls) - 1

    def members(self, team: int) -> slice:
        return slice(team * self.size, (team + 1) * self.size)

    def side(self, player: int) -> tuple[int, int]:
        """The player's team, and the sign of the x that it attacks."""
        team = player // self.size
        return team, 1 - 2 * team

    def at(self, player: int) -> complex:
        return complex(self.position[player])

    def blur(self, spread_m: float) -> complex:
        """A random offset, with this deviation on a full pitch."""
        return complex(self.dice.gauss(), self.dice.gauss()) * spread_m * self.scale

    def nearest(self, team: int, point: complex, *, keeper: bool = False) -> int:
        first = team * self.size + (not keeper)
        return first + int(abs(self.position[first : (team + 1) * self.size] - point).argmin())

    def inside(self, point: complex, margin_m: float = 0.5) -> complex:
        """The nearest point that far inside the lines."""
        x, y = self.goal_x - margin_m, self.touch_y - margin_m
        return complex(min(max(point.real, -x), x), min(max(point.imag, -y), y))

    def kick_off_shape(self, kicking: int) -> Points:
        """Everyone in their own half, and only the kicker in the centre circle."""
        spots = scatter(self.rng, self.count) * 1.5 * self.scale
        spots += self.goal_x * (0.17 * self.stations.real - 0.2) + 0.62j * self.touch_y * self.stations.imag
        spots.real = np.minimum(spots.real, -1.2)
        spots *= np.maximum(1, 9.8 * self.scale / abs(spots))
        spots[:: self.size] = -0.86 * self.goal_x
        spots[(kicking + 1) * self.size - 1] = -0.4
        return np.asarray(spots * self.sign)

    def box_shape(self, attacking: int) -> Points:
        """Nearly everyone in the box; the attackers' full backs and the defenders' striker stay out."""
        goal = self.goal_x * (1 - 2 * attacking)
        forward = goal / self.goal_x * self.scale**0.7
        spots = goal - 9 * forward + scatter(self.rng, self.count) * 3.8 * self.scale**0.7
        first, other = attacking * self.size, (1 - attacking) * self.size
        deepest = (
            first
            + 1
            + np.argsort(self.stations.real[first + 1 : first + self.size] - self.rng.random(self.size - 1))
        )
        spots[[*deepest[: self.size // 3], other + self.size - 1]] -= goal * self.rng.uniform(
            0.3, 0.75, self.size // 3 + 1
        )
        spots[first], spots[other] = -0.5 * goal, goal - forward
        return self._within_lines(spots)

    def take_shape(self, team: int, ball: complex) -> None:
        """Aim part of the way towards the shape that suits `team` having the ball there."""
        self.focus += (ball - self.focus) * 0.45
        self.ours += (1 - team - self.ours) * 0.32
        have = 0.5 + self.sign * (self.ours - 0.5)
        seen = self.focus * self.sign
        depth, across = self.stations.real, self.stations.imag
        x = 0.69 * seen.real + self.goal_x * (0.1 * have - 0.1 + depth * (0.228 + 0.05 * have))
        y = (0.44 - 0.08 * have) * seen.imag + self.touch_y * across * (0.37 + 0.32 * have)
        back_x = 0.06 * self.goal_x
        x = np.where((depth == -1) & (x > back_x), back_x + 0.3 * (x - back_x), x)
        spots = x + 1j * y
        keepers = seen[:: self.size]
        spots[:: self.size] = 0.22 * keepers.real - 0.78 * self.goal_x + 0.13j * keepers.imag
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
        """The lines press softly on the shape, so that nobody queues along them."""
        x, y = spots.real, spots.imag
        x /= (1 + (x / self.goal_x) ** 10) ** 0.1
        y /= (1 + (y / self.touch_y) ** 10) ** 0.1
        return spots

    def step(self) -> None:
        """Everyone steers for their aim or their job, within what legs can do."""
        gap = self.aim - self.position
        if not self.in_play:
            gap += 0.5 * self.shuffle[self.clock // 2 % WANDER_STEPS]
        speed = np.interp(abs(gap), self.gap_m, LIVE_MS if self.in_play else DEAD_MS) * self.work_rate
        for player, (goal, job_ms) in self.jobs.items():
            gap[player] = left = goal - self.position[player]
            speed[player] = min(job_ms, 1.05 * abs(left))
        wanted = gap * (np.minimum(speed, self.top_ms) / (abs(gap) + 1e-9))
        self.velocity = steer(self.velocity, wanted, self.pace)
        self.position = self.position + self.velocity * STEP_S
        self.positions.append(self.position)
        self.balls.append(self.ball)
        self.live.append(self.in_play)

    def wait(self, seconds: float) -> None:
        for _ in range(steps_in(seconds)):
            self.step()
