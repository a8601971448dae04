"""The story of the ball: carries, passes, tackles and shots, the stoppages that they cause, and restarts."""

import cmath
import math
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from touchline.core.simulation.motion import STEP_S, scatter, steps_in
from touchline.core.simulation.teams import Teams

THROW_IN_S, FREE_KICK_S, GOAL_KICK_S, CORNER_S, GOAL_S = 11, 24, 25, 27, 50
"""Mean stoppages on a full pitch."""


class Change(NamedTuple):
    """Places in our team that change hands at the first stoppage after a step."""

    due: int
    places: tuple[int, ...]


class Game:
    """Plays one period. Each action moves the teams on, and returns the player who has the ball next."""

    def __init__(
        self, teams: Teams, changes: Sequence[Change] = (), injuries: Sequence[int] = (), gate: complex = 0j
    ) -> None:
        self.teams = teams
        self.dice = Random(int(teams.rng.integers(2**63)))
        self.changes, self.injuries = list(changes), sorted(injuries)
        self.gate = gate
        """Where substitutes come on."""
        self.changed_at: list[int] = []
        """The step of each change made."""
        self.runs: dict[int, tuple[int, complex, float]] = {}
        """Runs off the ball: until which step, where to, and how fast."""

    def play(self, steps: int, kicking: int) -> None:
        """From the kick-off until at least `steps` have passed."""
        self.teams.line_up(kicking)
        holder = self._pass((kicking + 1) * self.teams.size - 1, safe=True)
        while self.teams.clock < steps:
            holder = self._possess(holder)

    def _side(self, player: int) -> tuple[int, int]:
        """The player's team, and the sign of the x that it attacks."""
        team = player // self.teams.size
        return team, 1 - 2 * team

    def _at(self, player: int) -> complex:
        return complex(self.teams.position[player])

    def _blur(self, spread_m: float) -> complex:
        return complex(self.dice.gauss(), self.dice.gauss()) * spread_m * self.teams.scale

    def _possess(self, holder: int) -> int:
        teams, chance = self.teams, self.dice.random
        team, forward = self._side(holder)
        self._start_run(team, holder)
        presser = self._carry(holder)
        if self.injuries and teams.clock >= self.injuries[0]:
            return self._injury(holder)
        if holder % teams.size and abs(self._at(presser) - teams.ball) < 3 and chance() < 0.3:
            return self._tackle(holder, presser)
        range_m = abs(forward * teams.goal_x - teams.ball) / teams.scale
        if chance() < 0.75 - range_m / 40:
            return self._shoot(holder)
        return self._pass(holder)

    def _advance(self, team: int, focus: complex, jobs: dict[int, tuple[complex, float]]) -> None:
        """One step of open play. The shape is read afresh about once a second."""
        teams = self.teams
        if teams.clock % 3 == 0:
            teams.take_shape(team, focus)
        teams.jobs = {p: (to, ms) for p, (until, to, ms) in self.runs.items() if until > teams.clock} | jobs
        teams.step()

    def _start_run(self, team: int, holder: int) -> None:
        """Now and then a team-mate bursts forward, and the nearest opponent goes too."""
        teams, dice = self.teams, self.dice
        runner = team * teams.size + dice.randrange(1, teams.size)
        if runner == holder or teams.stations[runner].real == -1 or dice.random() > 0.035 * teams.size:
            return
        length_m = dice.uniform(12, 32) * teams.scale**0.7
        to = teams.inside(self._at(runner) + (1 - 2 * team) * length_m + self._blur(5), 3 * teams.scale)
        effort = dice.triangular(0.55, 1.05, 0.65)
        for player in (runner, teams.nearest(1 - team, (self._at(runner) + to) / 2)):
            speed_ms = effort * teams.top_ms[player]
            self.runs[player] = (teams.clock + steps_in(length_m / speed_ms + 0.5), to, speed_ms)

    def _carry(self, holder: int) -> int:
        """Run with the ball while the nearest opponent closes in. Returns that opponent."""
        teams, dice = self.teams, self.dice
        team, forward = self._side(holder)
        self.runs.pop(holder, None)
        presser = teams.nearest(1 - team, teams.ball)
        room = min(abs(self._at(presser) - teams.ball) / (8 * teams.scale), 1.5)
        goalward = cmath.phase(forward * teams.goal_x * 1.1 - teams.ball.real - 0.6j * teams.ball.imag)
        to = teams.inside(teams.ball + cmath.rect(25 * teams.scale, goalward + dice.gauss(0, 0.9)), 1)
        keeper = holder % teams.size == 0
        carry_ms = 1.0 if keeper else dice.triangular(1.5, 7, 2.5) * teams.pace
        press_ms = 1.5 if keeper else dice.triangular(2, 7, 3.5) * teams.pace
        for _ in range(1 + steps_in(dice.gammavariate(1.5, 0.8 + 0.7 * room))):
            goal_side = teams.inside(teams.ball + forward * 1.5)
            self._advance(team, teams.ball, {holder: (to, carry_ms), presser: (goal_side, press_ms)})
            teams.ball = teams.balls[-1] = self._at(holder) + complex(teams.velocity[holder]) * 0.15
        return presser

    def _tackle(self, holder: int, presser: int) -> int:
        teams, luck = self.teams, self.dice.random()
        if luck < 0.17:
            return self._restart(self._side(holder)[0], teams.inside(teams.ball), FREE_KICK_S)
        loose = teams.ball + self._blur(5) + 1j * math.copysign(3 * teams.scale, teams.ball.imag)
        winner = teams.nearest(self._side(presser if luck < 0.75 else holder)[0], loose)
        return self._kick(self.dice.choice((holder, presser)), loose, winner, 7)

    def _choose_receiver(self, passer: int) -> int:
        """A team-mate at a handy distance, the freer and the further forward the better."""
        teams = self.teams
        team, forward = self._side(passer)
        mates, rivals = teams.position[teams.members(team)], teams.position[teams.members(1 - team)]
        way = (mates - teams.ball) / teams.scale
        free_m = np.minimum(abs(mates[:, None] - rivals).min(axis=1) / teams.scale, 8)
        appeal = -abs(abs(way) - 14) / 7 + free_m / 6 + way.real * forward / 17
        appeal[0] -= 1
        appeal[passer % teams.size] = -np.inf
        return team * teams.size + int((appeal + teams.rng.gumbel(size=teams.size)).argmax())

    def _pass(self, passer: int, *, safe: bool = False) -> int:
        teams, chance = self.teams, self.dice.random
        team, forward = self._side(passer)
        receiver = self._choose_receiver(passer)
        to = self._at(receiver) + complex(teams.velocity[receiver]) * 1.1
        risk = 0.1 + 0.14 * max(to.real * forward / teams.goal_x, 0) if not safe else 0
        if not safe and chance() < (0.4 if passer % teams.size == 0 else 0.09):
            to = teams.inside(teams.ball + forward * 34 * teams.scale + self._blur(11), -2)
            receiver, risk = teams.nearest(team, to), 0.55
        elif chance() < risk * 0.8:
            to += self._blur(8)
        else:
            to = teams.inside(to + self._blur(1))
        if chance() < risk:
            receiver = teams.nearest(1 - team, to, keeper=True)
        speed_ms = (8 + 0.25 * abs(to - teams.ball)) * teams.pace
        return self._kick(passer, to, receiver, speed_ms)

    def _kick(self, kicker: int, to: complex, receiver: int, speed_ms: float) -> int:
        """Send the ball to a point, slowing as it rolls, for `receiver` to run on to unless it goes out."""
        teams = self.teams
        team, _ = self._side(kicker)
        start, landing = teams.ball, teams.inside(to, 0)
        run_m = abs(self._at(receiver) - landing)
        flight_s = abs(to - start) / speed_ms
        run_ms = min(
            1.5 * run_m / (flight_s + STEP_S) + 1.5, self.dice.uniform(0.55, 0.95) * teams.top_ms[receiver]
        )
        if to == landing:
            flight_s = max(flight_s, run_m / run_ms)
        rival = teams.nearest(1 - self._side(receiver)[0], landing)
        jobs = {rival: (landing, self.dice.uniform(2.5, 5.5) * teams.pace), receiver: (landing, run_ms)}
        self._fly(team, to, flight_s, jobs)
        if to != landing:
            return self._out(team, to)
        while abs(self._at(receiver) - to) > 1.6:
            self._advance(team, to, jobs)
        return receiver

    def _fly(self, team: int, to: complex, flight_s: float, jobs: dict[int, tuple[complex, float]]) -> None:
        start, steps = self.teams.ball, max(steps_in(flight_s), 1)
        for step in range(1, steps + 1):
            self.teams.ball = to + (start - to) * (1 - step / steps) ** 1.3
            self._advance(team, to, jobs)

    def _shoot(self, shooter: int) -> int:
        teams, luck = self.teams, self.dice.random()
        team, forward = self._side(shooter)
        keeper, goal = (1 - team) * teams.size, forward * (teams.goal_x + 1)
        across = self.dice.choice((-1j, 1j)) * teams.scale**0.7
        speed_ms = 20 * teams.pace
        if luck < 0.14:
            self._fly(team, goal + 2.5 * across, abs(goal - teams.ball) / speed_ms, {})
            return self._kick_off(shooter)
        if luck < 0.36:
            return self._kick(shooter, teams.inside(self._at(keeper) + across), keeper, speed_ms)
        last_touch = keeper if luck < 0.62 else shooter
        return self._kick(last_touch, goal + self.dice.uniform(5, 10) * across, keeper, speed_ms)

    def _out(self, last_touch: int, ball: complex) -> int:
        """A throw-in, a goal kick or a corner."""
        teams, team = self.teams, 1 - last_touch
        end, side = math.copysign(teams.goal_x, ball.real), math.copysign(teams.touch_y, ball.imag)
        if abs(ball.real) <= teams.goal_x:
            return self._restart(team, complex(ball.real, side + math.copysign(0.3, side)), THROW_IN_S)
        if end * (1 - 2 * team) < 0:
            spot = complex(end * 0.9, side * 0.15)
            return self._restart(team, spot, GOAL_KICK_S, taker=team * teams.size, focus=end * 0.25)
        return self._corner(team, complex(end, side))

    def _restart(
        self, team: int, spot: complex, mean_s: float, taker: int | None = None, focus: complex | None = None
    ) -> int:
        teams = self.teams
        self._whistle()
        taker = teams.nearest(team, spot) if taker is None else taker
        focus = spot + (1 - 2 * team) * 8 * teams.scale if focus is None else focus
        ready = teams.clock + steps_in(self._delay_s(mean_s))
        teams.jobs = {taker: (spot, 2.4)}
        while teams.clock < ready:
            teams.take_shape(team, focus)
            self._fetch(spot, steps=5)
        self._resume(taker, spot)
        return self._pass(taker, safe=mean_s == THROW_IN_S)

    def _corner(self, team: int, flag: complex) -> int:
        teams = self.teams
        self._whistle()
        taker = teams.nearest(team, flag)
        teams.aim, teams.jobs, teams.hurry = teams.corner_shape(team), {taker: (flag, 2.6)}, 0.95
        self._fetch(flag, steps_in(self._delay_s(CORNER_S)))
        self._resume(taker, flag)
        teams.focus = to = teams.inside(flag.real * 0.85 + self._blur(3))
        return self._kick(taker, to, teams.nearest(int(self.dice.random() < 0.7) ^ team, to), 17 * teams.pace)

    def _kick_off(self, scorer: int) -> int:
        """The scorer's team gathers round, and everyone walks back."""
        teams = self.teams
        team, _ = self._side(scorer)
        self._stop_ball()
        party = teams.inside(self._at(scorer) + self._blur(8), 3)
        mates = range(team * teams.size + 1, (team + 1) * teams.size)
        teams.jobs = {p: (party + self._blur(1.5), 3.0) for p in mates if self.dice.random() < 0.6}
        teams.wait(10 * teams.scale)
        teams.aim, teams.jobs = teams.kick_off_shape(1 - team), {}
        self._substitute()
        kicker = (2 - team) * teams.size - 1
        self._fetch(0j, steps_in(0.6 * GOAL_S * teams.scale))
        while abs(teams.aim - teams.position).max() > 0.6:
            self._fetch(0j, 5)
        self._resume(kicker, 0j)
        teams.focus, teams.ours = 0j, 0.5
        return self._pass(kicker, safe=True)

    def _injury(self, hurt: int) -> int:
        """A player stays down; the rest stand about, or stroll over for a drink."""
        teams, spot = self.teams, self.teams.inside(self.teams.ball)
        del self.injuries[0]
        self._stop_ball()
        for _ in range(self.dice.randint(5, 9)):
            teams.aim = teams.position + scatter(teams.rng, teams.count) * 1.5
            teams.aim = np.array([teams.inside(point) for point in teams.aim])
            teams.jobs[hurt] = (spot, 1.0)
            thirsty = self.dice.randrange(teams.count)
            teams.jobs.setdefault(thirsty, (teams.inside(self.gate + self._blur(5), 1.5), 1.3))
            teams.wait(16)
        return self._restart(self._side(hurt)[0], spot, FREE_KICK_S)

    def _delay_s(self, mean_s: float) -> float:
        return self.dice.gammavariate(5, mean_s * self.teams.scale**0.7 / 5)

    def _stop_ball(self) -> None:
        self.teams.in_play, self.teams.hurry, self.teams.jobs, self.runs = False, 0.72, {}, {}

    def _whistle(self) -> None:
        self._stop_ball()
        self._substitute()

    def _substitute(self) -> None:
        """Those coming off jog to the halfway line, where those coming on take over their places."""
        teams = self.teams
        if not self.changes or teams.clock < self.changes[0].due:
            return
        doors = {place: self.gate + 1.2 * n for n, place in enumerate(self.changes.pop(0).places)}
        teams.jobs = {place: (door, 2.8) for place, door in doors.items()}
        while any(abs(self._at(place) - door) > 0.3 for place, door in doors.items()):
            teams.wait(2)
        teams.wait(2)
        self.changed_at.append(teams.clock)
        teams.jobs = {place: (complex(teams.aim[place]), 3.4) for place in doors}
        teams.wait(8 * teams.scale)
        teams.jobs = {}

    def _fetch(self, spot: complex, steps: int) -> None:
        """Wait, while the dead ball is brought to its spot."""
        for _ in range(steps):
            way = spot - self.teams.ball
            self.teams.ball += way * min(1, 3 * STEP_S / (abs(way) + 1e-9))
            self.teams.step()

    def _resume(self, taker: int, spot: complex) -> None:
        self.teams.jobs = {taker: (spot, 2.6)}
        while abs(self._at(taker) - spot) > 0.5 or abs(self.teams.ball - spot) > 0.01:
            self._fetch(spot, 1)
        self.teams.in_play, self.teams.hurry = True, 1.0
