"""The story of the ball in open play: carries, passes, tackles, crosses and shots."""

import cmath
import math

import numpy as np

from touchline.core.simulation.motion import STEP_S, steps_in
from touchline.core.simulation.referee import Referee

AGAINST_US = {"goal": "goal_against", "off_target": "chance_against"}


class Game:
    """Plays one period. Each action moves the teams on, and returns the player who has the ball next."""

    def __init__(self, referee: Referee) -> None:
        self.referee, self.teams = referee, referee.teams
        self.incidents: list[tuple[int, str, int | None]] = []
        """The step, the event as it would be tagged, and the place in our team of whoever did it."""

    def play(self, steps: int, kicking: int) -> None:
        """From the kick-off until at least `steps` have passed."""
        self.teams.line_up(kicking)
        holder = self._pass((kicking + 1) * self.teams.size - 1, safe=True)
        while self.teams.clock < steps:
            holder = self._possess(holder)

    def _possess(self, holder: int) -> int:
        teams, chance = self.teams, self.teams.dice.random
        team, forward = teams.side(holder)
        self._start_run(team, holder)
        presser = self._carry(holder)
        if self.referee.injury_is_due:
            return self._pass(self.referee.injury(holder))
        if holder % teams.size and abs(teams.at(presser) - teams.ball) < 3 and chance() < 0.3:
            return self._tackle(holder, presser)
        range_m = abs(forward * teams.goal_x - teams.ball) / teams.scale
        if range_m > 15 and teams.ball.real * forward > 0.75 * teams.goal_x and chance() < 0.6:
            return self._centre(holder)
        if chance() < 0.4 - range_m / 75:
            return self._shoot(holder)
        return self._pass(holder)

    def _note(self, event: str, player: int) -> None:
        if player < self.teams.size:
            self.incidents.append((self.teams.clock, event, player))
        elif event in AGAINST_US:
            self.incidents.append((self.teams.clock, AGAINST_US[event], None))

    def _advance(self, team: int, focus: complex, jobs: dict[int, tuple[complex, float]]) -> None:
        """One step of open play. The shape is read afresh about once a second."""
        teams = self.teams
        if teams.clock % 3 == 0:
            teams.take_shape(team, focus)
        teams.jobs = {p: (to, ms) for p, (until, to, ms) in teams.runs.items() if until > teams.clock} | jobs
        teams.step()

    def _start_run(self, team: int, holder: int) -> None:
        """Now and then a team-mate bursts forward, and the nearest opponent goes too."""
        teams, dice = self.teams, self.teams.dice
        runner = team * teams.size + dice.randrange(1, teams.size)
        if runner == holder or teams.stations[runner].real == -1 or dice.random() > 0.045 * teams.size:
            return
        length_m = dice.uniform(16, 44) * teams.scale**0.7
        to = teams.inside(teams.at(runner) + (1 - 2 * team) * length_m + teams.blur(5), 3 * teams.scale)
        effort = dice.triangular(0.5, 1.12, 0.68)
        for player in (runner, teams.nearest(1 - team, (teams.at(runner) + to) / 2)):
            speed_ms = effort * teams.top_ms[player]
            teams.runs[player] = (teams.clock + steps_in(length_m / speed_ms + 0.5), to, speed_ms)

    def _carry(self, holder: int) -> int:
        """Run with the ball while the nearest opponent closes in. Returns that opponent."""
        teams, dice = self.teams, self.teams.dice
        team, forward = teams.side(holder)
        teams.runs.pop(holder, None)
        presser = teams.nearest(1 - team, teams.ball)
        room = min(abs(teams.at(presser) - teams.ball) / (8 * teams.scale), 1.5)
        goalward = cmath.phase(forward * teams.goal_x * 1.1 - teams.ball.real - 0.35j * teams.ball.imag)
        to = teams.inside(teams.ball + cmath.rect(25 * teams.scale, goalward + dice.gauss(0, 0.75)), 1)
        keeper = holder % teams.size == 0
        carry_ms = 1.0 if keeper else dice.triangular(1.5, 7.5, 3) * teams.pace
        press_ms = 1.5 if keeper else dice.triangular(2, 7, 3.5) * teams.pace
        for _ in range(1 + steps_in(dice.gammavariate(1.5, 0.8 + 0.7 * room))):
            goal_side = teams.inside(teams.ball + forward * 1.5)
            self._advance(team, teams.ball, {holder: (to, carry_ms), presser: (goal_side, press_ms)})
            teams.ball = teams.balls[-1] = teams.at(holder) + complex(teams.velocity[holder]) * 0.15
        return presser

    def _tackle(self, holder: int, presser: int) -> int:
        teams, luck = self.teams, self.teams.dice.random()
        if luck < 0.13:
            self._note("foul", presser)
            team, forward = teams.side(holder)
            spot = teams.inside(teams.ball)
            if spot.real * forward > 0.35 * teams.goal_x:
                return self._centre(self.referee.set_piece(team, spot))
            return self._pass(self.referee.free_kick(team, spot))
        if luck < 0.75:
            self._note("won_ball", presser)
        self._note("lost_ball" if luck < 0.75 else "dribble", holder)
        outward = 1j * math.copysign(teams.dice.uniform(0, 16) * teams.scale, teams.ball.imag)
        loose = teams.inside(teams.ball + teams.blur(3) + outward, -3)
        winner = teams.nearest(teams.side(presser if luck < 0.75 else holder)[0], loose)
        return self._kick(teams.dice.choice((holder, presser)), loose, winner, 7)

    def _choose_receiver(self, passer: int) -> int:
        """A team-mate at a handy distance, the freer and the further forward the better."""
        teams = self.teams
        team, forward = teams.side(passer)
        mates, rivals = teams.position[teams.members(team)], teams.position[teams.members(1 - team)]
        way = (mates - teams.ball) / teams.scale
        free_m = np.minimum(abs(mates[:, None] - rivals).min(axis=1) / teams.scale, 8)
        appeal = (
            -abs(abs(way) - 14) / 7
            + free_m / 6
            + way.real * forward / 9
            + 1.2 * abs(mates.imag) / teams.touch_y
        )
        appeal[0] -= 1
        appeal[passer % teams.size] = -np.inf
        return team * teams.size + int((appeal + teams.rng.gumbel(size=teams.size)).argmax())

    def _pass(self, passer: int, *, safe: bool = False) -> int:
        teams, chance = self.teams, self.teams.dice.random
        team, forward = teams.side(passer)
        receiver = self._choose_receiver(passer)
        to = teams.at(receiver) + complex(teams.velocity[receiver]) * 1.1
        risk = 0.05 + 0.12 * max(to.real * forward / teams.goal_x, 0) if not safe else 0
        if not safe and chance() < (0.4 if passer % teams.size == 0 else 0.08):
            ahead = teams.inside(teams.ball + forward * 34 * teams.scale, 12 * teams.scale)
            to = teams.inside(ahead + teams.blur(9), -2)
            receiver, risk = teams.nearest(team, to), 0.55
        elif chance() < risk * 0.8:
            to = teams.inside(to + teams.blur(8), -5 * teams.scale)
        else:
            to = teams.inside(to + teams.blur(1))
        if chance() < risk:
            receiver = teams.nearest(1 - team, to, keeper=True)
        speed_ms = (8 + 0.25 * abs(to - teams.ball)) * teams.pace
        return self._kick(passer, to, receiver, speed_ms)

    def _kick(self, kicker: int, to: complex, receiver: int, speed_ms: float) -> int:
        """Send the ball to a point, slowing as it rolls, for `receiver` to run on to unless it goes out."""
        teams = self.teams
        team, _ = teams.side(kicker)
        start, landing = teams.ball, teams.inside(to, 0)
        run_m = abs(teams.at(receiver) - landing)
        flight_s = abs(to - start) / speed_ms
        run_ms = min(
            1.5 * run_m / (flight_s + STEP_S) + 1.5, teams.dice.uniform(0.6, 1) * teams.top_ms[receiver]
        )
        if to == landing:
            flight_s = max(flight_s, run_m / run_ms)
        rival = teams.nearest(1 - teams.side(receiver)[0], landing)
        jobs = {rival: (landing, teams.dice.uniform(2.5, 5.5) * teams.pace), receiver: (landing, run_ms)}
        self._fly(team, to, flight_s, jobs)
        if to != landing:
            return self._out(team, to)
        while abs(teams.at(receiver) - to) > 1.6:
            self._advance(team, to, jobs)
        return receiver

    def _fly(self, team: int, to: complex, flight_s: float, jobs: dict[int, tuple[complex, float]]) -> None:
        start, steps = self.teams.ball, max(steps_in(flight_s), 1)
        for step in range(1, steps + 1):
            self.teams.ball = to + (start - to) * (1 - step / steps) ** 1.3
            self._advance(team, to, jobs)

    def _centre(self, player: int) -> int:
        """A ball into the box, which the defenders mostly win."""
        teams = self.teams
        team, forward = teams.side(player)
        to = teams.inside(forward * teams.goal_x * 0.85 + teams.blur(3))
        winner = teams.nearest(1 - team if teams.dice.random() < 0.7 else team, to)
        return self._kick(player, to, winner, 17 * teams.pace)

    def _shoot(self, shooter: int) -> int:
        teams, luck = self.teams, self.teams.dice.random()
        team, forward = teams.side(shooter)
        keeper, goal = (1 - team) * teams.size, forward * (teams.goal_x + 1)
        across = teams.dice.choice((-1j, 1j)) * teams.scale**0.7
        speed_ms = 20 * teams.pace
        self._note("goal" if luck < 0.21 else "on_target" if luck < 0.44 else "off_target", shooter)
        if luck < 0.21:
            self._fly(team, goal + 2.5 * across, abs(goal - teams.ball) / speed_ms, {})
            return self._pass(self.referee.goal(shooter), safe=True)
        if luck < 0.44:
            self._note("save", keeper)
            return self._kick(shooter, teams.inside(teams.at(keeper) + across), keeper, speed_ms)
        last_touch = keeper if luck < 0.76 else shooter
        return self._kick(last_touch, goal + teams.dice.uniform(4.5, 9) * across, keeper, speed_ms)

    def _out(self, last_touch: int, ball: complex) -> int:
        """A throw-in, a goal kick or a corner."""
        teams, team = self.teams, 1 - last_touch
        end, side = math.copysign(teams.goal_x, ball.real), math.copysign(teams.touch_y, ball.imag)
        if abs(ball.real) <= teams.goal_x:
            return self._pass(self.referee.throw_in(team, ball), safe=True)
        if end * (1 - 2 * team) < 0:
            return self._pass(self.referee.goal_kick(team, complex(end * 0.9, side * 0.15)))
        return self._centre(self.referee.set_piece(team, complex(end, side)))
