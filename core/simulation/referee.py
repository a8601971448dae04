"""What happens while the ball is dead, substitutions included."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from touchline.core.simulation.motion import STEP_S, steps_in
from touchline.core.simulation.teams import Teams

THROW_IN_S, FREE_KICK_S, GOAL_KICK_S, SET_PIECE_S, CELEBRATION_S, WALK_BACK_S = 9, 22, 22, 28, 22, 33
"""Mean stoppages on a full pitch."""


class Change(NamedTuple):
    """Places in our team that change hands at the first stoppage after a step."""

    due: int
    places: tuple[int, ...]


class Referee:
    """Runs one period's stoppages. Each returns the player who stands over the ball to restart."""

    def __init__(
        self, teams: Teams, changes: Sequence[Change] = (), injuries: Sequence[int] = (), gate: complex = 0j
    ) -> None:
        self.teams = teams
        self.changes, self.injuries = list(changes), sorted(injuries)
        self.gate = gate
        """Where substitutes come on."""
        self.changed_at: list[int] = []
        """The step of each change made."""

    @property
    def injury_is_due(self) -> bool:
        return bool(self.injuries) and self.teams.clock >= self.injuries[0]

    def throw_in(self, team: int, ball: complex) -> int:
        spot = complex(ball.real, math.copysign(self.teams.touch_y + 0.3, ball.imag))
        return self.free_kick(team, spot, THROW_IN_S)

    def goal_kick(self, team: int, spot: complex) -> int:
        return self._restart(team * self.teams.size, spot, spot.real * 0.28, GOAL_KICK_S)

    def free_kick(self, team: int, spot: complex, mean_s: float = FREE_KICK_S) -> int:
        ahead = spot + (1 - 2 * team) * 8 * self.teams.scale
        return self._restart(self.teams.nearest(team, spot), spot, ahead, mean_s)

    def set_piece(self, team: int, spot: complex) -> int:
        """A corner, or a free kick near goal: a crowd gathers in the box."""
        teams = self.teams
        self._stop_ball()
        self._substitute()
        taker = teams.nearest(team, spot)
        teams.aim, teams.jobs = teams.box_shape(team), {taker: (spot, 2.6)}
        self._place_ball(spot, self._delay(SET_PIECE_S))
        teams.focus = (1 - 2 * team) * teams.goal_x * 0.85
        return self._resume(taker, spot)

    def goal(self, scorer: int) -> int:
        """The scorer's team gathers round, and everyone walks back for the kick-off."""
        teams = self.teams
        team, _ = teams.side(scorer)
        self._stop_ball()
        party = teams.inside(teams.at(scorer) + teams.blur(8), 3)
        mates = range(team * teams.size + 1, (team + 1) * teams.size)
        teams.jobs = {p: (party + teams.blur(1.5), 3.0) for p in mates if teams.dice.random() < 0.6}
        teams.wait(CELEBRATION_S * teams.scale)
        teams.aim, teams.jobs = teams.kick_off_shape(1 - team), {}
        self._substitute()
        self._place_ball(0j, self._delay(WALK_BACK_S))
        while abs(teams.aim - teams.position).max() > 2:
            self._place_ball(0j, 5)
        teams.focus, teams.ours = 0j, 0.5
        return self._resume((2 - team) * teams.size - 1, 0j)

    def injury(self, hurt: int) -> int:
        """A player stays down; the rest stand about, or stroll over for a drink."""
        teams, spot = self.teams, self.teams.inside(self.teams.ball)
        del self.injuries[0]
        self._stop_ball()
        for _ in range(teams.dice.randint(5, 9)):
            teams.aim = np.array([teams.inside(point + teams.blur(1.5)) for point in teams.position])
            teams.jobs[hurt] = (spot, 1.0)
            thirsty = teams.dice.randrange(teams.count)
            teams.jobs.setdefault(thirsty, (teams.inside(self.gate + teams.blur(5), 1.5), 1.3))
            teams.wait(16)
        return self.free_kick(teams.side(hurt)[0], spot)

    def _restart(self, taker: int, spot: complex, focus: complex, mean_s: float) -> int:
        """The taker fetches the ball if it is out, while the teams take shape round `focus`."""
        teams = self.teams
        team, _ = teams.side(taker)
        self._stop_ball()
        self._substitute()
        ready = teams.clock + self._delay(mean_s)
        while teams.ball != teams.inside(teams.ball, 0) and abs(teams.at(taker) - teams.ball) > 1:
            teams.take_shape(team, focus)
            teams.jobs = {taker: (teams.ball, 2.8)}
            teams.wait(1.2)
        teams.jobs = {taker: (spot, 2.0)}
        while teams.clock < ready:
            teams.take_shape(team, focus)
            self._place_ball(spot, steps=5)
        return self._resume(taker, spot)

    def _delay(self, mean_s: float) -> int:
        """In steps. Restarts come sooner on a small pitch."""
        return steps_in(self.teams.dice.gammavariate(6, mean_s * self.teams.scale**0.9 / 6))

    def _stop_ball(self) -> None:
        self.teams.in_play, self.teams.jobs, self.teams.runs = False, {}, {}

    def _substitute(self) -> None:
        """Those coming off jog to the halfway line, where those coming on take over their places."""
        teams = self.teams
        if not self.changes or teams.clock < self.changes[0].due:
            return
        doors = {place: self.gate + 1.2 * n for n, place in enumerate(self.changes.pop(0).places)}
        teams.jobs = {place: (door, 2.8) for place, door in doors.items()}
        while any(abs(teams.at(place) - door) > 0.3 for place, door in doors.items()):
            teams.wait(2)
        teams.wait(2)
        self.changed_at.append(teams.clock)
        teams.jobs = {place: (complex(teams.aim[place]), 3.4) for place in doors}
        teams.wait(8 * teams.scale)
        teams.jobs = {}

    def _place_ball(self, spot: complex, steps: int) -> None:
        """Wait, while the ball is brought to its spot at a jog."""
        for _ in range(steps):
            way = spot - self.teams.ball
            self.teams.ball += way * min(1, 3 * STEP_S / (abs(way) + 1e-9))
            self.teams.step()

    def _resume(self, taker: int, spot: complex) -> int:
        teams = self.teams
        teams.jobs = {taker: (spot, 2.6)}
        while abs(teams.at(taker) - spot) > 0.5 or abs(teams.ball - spot) > 0.01:
            self._place_ball(spot, 1)
        teams.in_play = True
        return taker
