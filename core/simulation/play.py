"""A match from whistle to whistle, with nothing of the day around it."""

from collections import deque
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from touchline.core.arrays import Bools, Ints
from touchline.core.simulation.formations import FORMATS, roles_of
from touchline.core.simulation.game import Game
from touchline.core.simulation.motion import NOWHERE, Points, steps_in
from touchline.core.simulation.plan import MatchPlan
from touchline.core.simulation.referee import Change, Referee
from touchline.core.simulation.teams import Teams

CALM_STEPS = steps_in(90)
"""No change is called for this close to either end of a period."""


@dataclass(frozen=True, eq=False)
class PeriodPlay:
    """A row every `STEP_S`, the first at the kick-off; metres from the centre spot, attacking +x."""

    squad: Points
    """(steps, players), NaN when off the pitch. The keeper is first."""
    opponents: Points
    ball: Points
    in_play: Bools
    incidents: tuple[tuple[int, str, int | None], ...] = ()
    """The step, the event as it would be tagged, and who did it, if one of the squad."""


@dataclass(frozen=True, eq=False)
class Play:
    """Simulated here, or taken from real tracking."""

    periods: tuple[PeriodPlay, ...]
    roles: tuple[str | None, ...]
    formation: str | None
    bench_side: int
    """The sign of the bench's y in the first period."""
    source: str = "simulated play"


def simulate_play(plan: MatchPlan, rng: Generator) -> Play:
    usual, pitch = FORMATS[plan.team_size].formations, plan.pitch
    formation, against = plan.formation or str(rng.choice(usual)), str(rng.choice(usual))
    teams = Teams(rng, (formation, against), (pitch.length_m, pitch.width_m), plan.top_speed_ms)
    bench_side, kicking = int(rng.choice((-1, 1))), int(rng.integers(2))
    lengths = [steps_in(minutes * 60) for minutes in plan.minutes]
    injuries = rng.uniform(0, sum(lengths), plan.injuries)
    rota = _Rota(plan, rng, lengths)
    periods, played = [], np.zeros((rota.squad_size, plan.team_size))
    for period, steps in enumerate(lengths):
        since = injuries - sum(lengths[:period])
        hurt = [int(step * 0.8) for step in since if 0 <= step < steps]
        gate = 1j * bench_side * plan.direction(period) * (pitch.width_m / 2 + 0.3)
        referee = Referee(teams, rota.start_period(period), hurt, gate)
        game = Game(referee)
        game.play(steps, (kicking + period) % 2)
        who = rota.end_period(referee.changed_at, steps)
        positions = np.array(teams.positions[: steps + 1])
        squad = np.full((steps + 1, rota.squad_size), NOWHERE)
        np.put_along_axis(squad, who, positions[:, : plan.team_size], axis=1)
        np.add.at(played, (who, np.arange(plan.team_size)), 1)
        ball, live = np.array(teams.balls[: steps + 1]), np.array(teams.live[: steps + 1])
        incidents = tuple(
            (step, event, None if place is None else int(who[step, place]))
            for step, event, place in game.incidents
            if step < steps
        )
        periods.append(PeriodPlay(squad, positions[:, plan.team_size :], ball, live, incidents))
    roles = tuple(roles_of(formation)[row.argmax()] if row.any() else None for row in played)
    return Play(tuple(periods), roles, formation, bench_side)


class _Rota:
    """Who fills which place. The longest on makes way for the longest off; the keeper stays."""

    def __init__(self, plan: MatchPlan, rng: Generator, lengths: list[int]) -> None:
        self.squad_size = plan.team_size + plan.substitutes + plan.unused_substitutes
        self.on = np.arange(plan.team_size)
        self.bench = deque(range(plan.team_size, plan.team_size + plan.substitutes))
        self.changes: list[list[Change]] = [[] for _ in lengths]
        """For each period; those due at step 0 are made in the break before it."""
        self.waiting: list[Change] = []
        places = deque(int(place) for place in rng.permutation(self.on[1:]))
        for period, step, count in sorted(_change_times(plan, rng, lengths)):
            self.changes[period].append(Change(step, tuple(places)[:count]))
            places.rotate(-count)

    def start_period(self, period: int) -> list[Change]:
        """Make the changes due at the break or left over, and return those for the period's stoppages."""
        for change in self.waiting + [change for change in self.changes[period] if not change.due]:
            self._make(change)
        self.waiting = [change for change in self.changes[period] if change.due]
        return self.waiting

    def end_period(self, changed_at: list[int], steps: int) -> Ints:
        """(steps + 1, places): the player in each place at each step."""
        who = np.tile(self.on, (steps + 1, 1))
        for step in changed_at:
            if step < steps:
                self._make(self.waiting.pop(0))
                who[step:] = self.on
        return who

    def _make(self, change: Change) -> None:
        for place in change.places:
            self.bench.append(int(self.on[place]))
            self.on[place] = self.bench.popleft()


def _change_times(plan: MatchPlan, rng: Generator, lengths: list[int]) -> list[tuple[int, int, int]]:
    """The period, step and number of players of each change."""
    breaks = range(1, len(lengths)) if plan.changes_at != "stoppages" else range(0)
    stoppages = plan.changes_at != "breaks"
    if not plan.substitutes:
        return []
    if plan.rolling:
        times = [(period, 0, plan.substitutes) for period in breaks]
        for period, steps in enumerate(lengths if stoppages else []):
            spells = max(round(steps / steps_in(7 * 60)), 2)
            for spell in range(1, spells):
                due = int(steps * (spell + rng.uniform(-0.2, 0.1)) / spells)
                times.append((period, due, int(rng.integers(1, min(plan.substitutes, 3) + 1))))
        return times
    times, ends = [], np.cumsum(lengths)
    for moment in rng.uniform(0.4, 0.85, plan.substitutes) * ends[-1]:
        period = int(np.searchsorted(ends, moment))
        if breaks and (not stoppages or rng.random() < 0.25):
            times.append((max(period, 1), 0, 1))
        elif stoppages:
            due = min(int(moment - ends[period]), -CALM_STEPS) + lengths[period]
            times.append((period, max(due, CALM_STEPS), 1))
    return times
