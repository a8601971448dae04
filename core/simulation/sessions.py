"""What a squad does at the ground: a match with all that surrounds the play, or a training session."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from touchline.core.arrays import runs
from touchline.core.simulation.drills import Squad
from touchline.core.simulation.motion import scatter, steps_in
from touchline.core.simulation.plan import DrillName, MatchPlan, TrainingPlan
from touchline.core.simulation.play import PeriodPlay, Play
from touchline.core.simulation.route import Route, gather

TEAM_TALK_MIN = 5
"""From the end of the warm-up to the kick-off."""
WARM_UP: tuple[tuple[DrillName, float], ...] = (("jog", 0.4), ("rondo", 0.8), ("sprints", 1))
"""Each part, and the share of the warm-up gone when it ends."""


def clubhouse_of(plan: MatchPlan | TrainingPlan) -> complex:
    return complex(-plan.pitch.length_m / 2 - 35, -plan.pitch.width_m / 4)


def train(plan: TrainingPlan, rng: Generator, routes: list[Route], start: int) -> list[tuple[int, int]]:
    """Run the drills, with a drink at the side in longer rests. Returns each drill's first and last step."""
    pitch, spans = plan.pitch, []
    for drill in plan.drills:
        centre = complex(rng.uniform(-0.08, 0.08) * pitch.length_m, -0.1 * pitch.width_m)
        squad = Squad(rng, routes, plan.top_speed_ms, centre, (0.8 * pitch.length_m, 0.8 * pitch.width_m))
        spans.append(squad.run(drill.name, steps_in(drill.minutes * 60), start))
        start = spans[-1][1] + steps_in(drill.rest_min * 60)
        at_side = drill.rest_min >= 3 or len(spans) == len(plan.drills)
        meeting = centre.real - 1j * (pitch.width_m / 2 + 4) if at_side else centre
        for route in routes if at_side or drill.rest_min >= 1.5 else []:
            route.wait(rng.uniform(2, 10))
            route.go(route.near(meeting, 2))
    return spans


@dataclass(frozen=True)
class MatchDay:
    """Leads each player's route through a match. The routes are in the order of the play's squad."""

    plan: MatchPlan
    play: Play
    rng: Generator
    routes: list[Route]

    def run(self, kick_off: int) -> list[int]:
        """From the warm-up to the cool-down. Returns the step of each period's kick-off."""
        self._warm_up(kick_off - steps_in(TEAM_TALK_MIN * 60))
        self._meet(self._outside(-6, 4), kick_off)
        kick_offs = []
        for number, period in enumerate(self.play.periods):
            if number:
                kick_off = self._take_break(number, kick_off)
            kick_offs.append(kick_off)
            self._play(period, self.plan.direction(number), kick_off)
            kick_off += len(period.squad) - 1
        self._cool_down(kick_off)
        return kick_offs

    def _outside(self, x_m: float, off_m: float) -> complex:
        """A point beyond the bench's touchline."""
        return complex(x_m, self.play.bench_side * (self.plan.pitch.width_m / 2 + off_m))

    def _seat(self, player: int) -> complex:
        return self._outside(-4 - 0.5 * player, 3.5 + 0.5 * (player % 3))

    def _squad(self, beside: bool) -> Squad:
        pitch = self.plan.pitch
        centre = -pitch.length_m / 2 - 16 if beside else -pitch.length_m / 4
        size_m = (24 if beside else pitch.length_m / 2, pitch.width_m)
        return Squad(self.rng, self.routes, self.plan.top_speed_ms, centre, size_m)

    def _warm_up(self, end: int) -> None:
        squad, steps = self._squad(self.plan.warm_up_beside), steps_in(self.plan.warm_up_min * 60)
        for name, gone in WARM_UP:
            start = max(end - steps, *(route.clock for route in self.routes))
            left = end - round(steps * (1 - gone)) - start - steps_in(30)
            if left > steps_in(20):
                squad.run(name, left, start)

    def _meet(self, place: complex, kick_off: int, *, indoors: bool = False) -> None:
        """Gather round the coach, but for those too far off to get there and back for the kick-off."""
        for route in self.routes:
            spot = route.near(place, 1.3)
            trip_s = (abs(spot - route.here) + abs(spot) + self.plan.pitch.length_m / 4) / 2
            if route.clock + steps_in(trip_s + 25) < kick_off:
                route.wait(self.rng.uniform(0, 6))
                route.go(spot)
                if indoors:
                    arrived = route.clock
                    route.wait_until(kick_off - steps_in(abs(spot) + 70))
                    route.indoors.append((arrived, route.clock))

    def _take_break(self, period: int, whistle: int) -> int:
        """Returns the step of the next kick-off."""
        plan = self.plan
        minutes = plan.half_time_min if period == plan.second_half else plan.short_break_min
        kick_off = whistle + steps_in(minutes * 60)
        if plan.break_at == "changing room" and minutes >= 6:
            self._meet(clubhouse_of(plan), kick_off, indoors=True)
        elif plan.break_at == "huddle":
            self._meet(self._outside(-plan.pitch.length_m / 5, -plan.pitch.width_m / 4), kick_off)
        else:
            self._meet(self._outside(-7, 3), kick_off)
        return kick_off

    def _play(self, period: PeriodPlay, direction: int, kick_off: int) -> None:
        whistle = kick_off + len(period.squad) - 1
        ready_s = self.rng.uniform(8, 35)
        for player, route in enumerate(self.routes):
            path = period.squad[:, player] * direction
            if np.isnan(path[0]):
                route.be_at(self._seat(player), kick_off)
            for on, off in runs(np.isfinite(path)).tolist():
                if on:
                    self._limber_up(route, kick_off + on - steps_in(60 + self.plan.pitch.length_m / 2))
                early = steps_in(self.rng.uniform(5, 25) if on else ready_s + self.rng.uniform(0, 12))
                route.be_at(path[on], kick_off + on - min(early, (kick_off + on - route.clock) // 5))
                route.wait_until(kick_off + on, spread_m=0.2 if on else 0.5, restless=0.8)
                route.follow(path[on + 1 : off])
                route.pull_up()
                if np.isnan(path[off : off + steps_in(60)]).all() and off < len(path):
                    route.go(self._seat(player))
            if np.isnan(path).all() and len(path) > steps_in(600) and self.rng.random() < 0.5:
                self._limber_up(route, whistle - steps_in(self.rng.uniform(150, 300)))
                route.go(self._seat(player))
            route.wait_until(whistle, spread_m=0.3)

    def _limber_up(self, route: Route, end: int) -> None:
        """Sit on the bench, then run up and down outside the line for a few minutes until about `end`."""
        plan = self.plan
        route.wait_until(end - steps_in(self.rng.uniform(90, 240)), spread_m=0.3)
        while route.clock < end:
            for along in (-0.4, -0.08):
                x_m = along * plan.pitch.length_m + self.rng.uniform(-2, 2)
                speed_ms = plan.top_speed_ms * self.rng.triangular(0.25, 0.3, 0.6)
                route.go(self._outside(x_m, plan.substitute_warm_up_m), speed_ms, bow=0)
                route.wait(self.rng.uniform(1, 8), spread_m=0.1)

    def _cool_down(self, whistle: int) -> None:
        """Shake hands near the halfway line, jog gently, and collect the bags."""
        count = len(self.routes)
        for route in self.routes:
            route.go(route.near(self._outside(0, -self.plan.pitch.width_m / 4), 3))
        if self.plan.cool_down_min:
            steps = steps_in(self.plan.cool_down_min * 60)
            self._squad(beside=False).run("cool down", steps, whistle + steps_in(100))
        gather(self.routes, self._outside(-7, 4) + 1.5 * scatter(self.rng, count))
