"""A day in the life of a bag of vests: from the car park, through its sessions, and home."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.random import Generator

from touchline.core.fixes import Fixes
from touchline.core.frames import Frames
from touchline.core.simulation.motion import STEP_S, steps_in, to_xy
from touchline.core.simulation.plan import Kit, MatchPlan, TrainingPlan, require
from touchline.core.simulation.play import Play, simulate_play
from touchline.core.simulation.receiver import Sky
from touchline.core.simulation.route import Route
from touchline.core.simulation.sessions import TEAM_TALK_MIN, MatchDay, clubhouse_of, train
from touchline.core.simulation.truth import DrillTruth, Incident, PeriodTruth, SessionTruth

Plan = MatchPlan | TrainingPlan

KEEPER = "keeper"
"""The name in the frames of a keeper who wears no vest."""
USUAL_KIT = Kit()


@dataclass(frozen=True, eq=False)
class Day:
    vests: tuple[Fixes, ...]
    sessions: tuple[SessionTruth, ...]
    """All that took place, recorded or not. Score against `truth`."""
    label: str = "Simulated play, day and GPS error"
    """To be shown wherever this day's data is."""

    @cached_property
    def truth(self) -> tuple[SessionTruth, ...]:
        """The sessions in time order, as far as the vests recorded them."""
        last_fix_s = {vest.name: float(vest.time_s[-1]) for vest in self.vests}
        recorded = (session.recorded(last_fix_s) for session in self.sessions)
        return tuple(session for session in recorded if session.periods or session.drills)

    def until(self, time_s: float, *names: str) -> "Day":
        """With the named vests' logs, or all of them, ending then: a flat battery, or an early sync."""
        cut = []
        for vest in self.vests:
            end_s = time_s if vest.name in names or not names else np.inf
            cut.append(replace(vest.take(vest.time_s <= end_s), marks_s=vest.marks_s[vest.marks_s <= end_s]))
        return replace(self, vests=tuple(vest for vest in cut if len(vest)))

    def only(self, *names: str) -> "Day":
        return replace(self, vests=tuple(vest for vest in self.vests if vest.name in names))


def combine(*days: Day) -> Day:
    """Several bags of vests as one, such as two teams on neighbouring pitches."""
    vests = tuple(vest for day in days for vest in day.vests)
    require(len({vest.name for vest in vests}) == len(vests), "give each bag its own first_vest")
    sessions = sorted((session for day in days for session in day.sessions), key=lambda s: s.frames.time_s[0])
    return Day(vests, tuple(sessions), "; ".join(dict.fromkeys(day.label for day in days)))


def simulate(*plans: Plan, seed: int = 0, kit: Kit = USUAL_KIT, play: Play | None = None) -> Day:
    """One bag of vests, recording without a break through sessions given in time order.

    A match is built round `play` if that is given. The kit has no effect on the football.
    """
    require(bool(plans), "give a plan")
    rng, kit_rng = np.random.default_rng(seed).spawn(2)
    plays = [play or simulate_play(plan, rng) if isinstance(plan, MatchPlan) else None for plan in plans]
    players = max(_vests_worn(plan, play) for plan, play in zip(plans, plays, strict=True))
    names = [f"vest-{kit.first_vest + n:02}" for n in range(players + kit.on_charger + kit.corner_walk)]
    first, last = plans[0], plans[-1]
    routes = {name: _arrive(rng, first) for name in [*names[:players], KEEPER]}
    sessions = []
    for before, plan, its_play in zip([first, *plans], plans, plays, strict=False):
        for route in routes.values():
            route.change_ground(before.ground, plan.ground)
        sessions.append(_hold(rng, plan, its_play, routes, first.start_s))
    del routes[KEEPER]
    end = max(route.clock for route in routes.values())
    for place, name in enumerate(rng.permutation(names[:players])):
        _leave(routes[name], last, end, by_car=place < kit.driven_home)
    for name in names[players : players + kit.on_charger]:
        routes[name] = _charge(kit_rng, last, -steps_in(_lead_s(first) + 1800), end + steps_in(1800))
    marks: dict[str, list[int]] = {}
    if kit.corner_walk:
        routes[names[-1]], marks[names[-1]] = _walk_corners(kit_rng, first)
        routes[names[-1]].change_ground(first.ground, last.ground)
    sky = Sky(kit_rng, kit, last.ground, first.start_s, list(routes.values()))
    day = Day(tuple(sky.record(name, routes[name], marks.get(name, [])) for name in names), tuple(sessions))
    return replace(day, label=f"Simulated day and GPS error around {play.source}") if play else day


def _vests_worn(plan: Plan, play: Play | None) -> int:
    if isinstance(plan, TrainingPlan):
        return plan.players
    assert play
    return len(play.roles) - (not plan.keeper_has_vest)


def _lead_s(plan: Plan) -> float:
    """How long before its start a session needs the players."""
    return 60 * (plan.warm_up_min + TEAM_TALK_MIN if isinstance(plan, MatchPlan) else 1)


def _hold(
    rng: Generator, plan: Plan, play: Play | None, routes: dict[str, Route], origin_s: float
) -> SessionTruth:
    """Hand out the vests in any order, and lead their routes through the session."""
    start = steps_in(plan.start_s - origin_s)
    late_s = (max(route.clock for route in routes.values()) - start) * STEP_S + _lead_s(plan)
    require(late_s <= 0, f"start the later session {late_s / 60:.0f} minutes later, or shorten its warm-up")
    names = rng.permutation([name for name in routes if name != KEEPER])[: _vests_worn(plan, play)].tolist()
    if isinstance(plan, TrainingPlan):
        squad = [routes[name] for name in names]
        return _training_truth(plan, names, squad, train(plan, rng, squad, start), origin_s)
    assert play
    names = names if plan.keeper_has_vest else [KEEPER, *names]
    kick_offs = MatchDay(plan, play, rng, [routes[name] for name in names]).run(start)
    return _match_truth(plan, play, names, [origin_s + step * STEP_S for step in kick_offs])


def _match_truth(plan: MatchPlan, play: Play, names: list[str], kick_offs_s: list[float]) -> SessionTruth:
    pitch, parts = plan.pitch, play.periods
    times = [
        start_s + STEP_S * np.arange(len(part.squad))
        for start_s, part in zip(kick_offs_s, parts, strict=True)
    ]
    frames = Frames(
        np.concatenate(times),
        np.repeat(np.arange(len(parts)), [len(time_s) for time_s in times]),
        tuple(names),
        to_xy(np.concatenate([part.squad for part in parts])),
        pitch.length_m,
        pitch.width_m,
        to_xy(np.concatenate([part.opponents for part in parts])),
        to_xy(np.concatenate([part.ball for part in parts])),
    )
    periods = tuple(
        PeriodTruth(
            float(time_s[0]), float(time_s[-1]), (pitch.bearing_deg + 90 - 90 * plan.direction(n)) % 360
        )
        for n, time_s in enumerate(times)
    )
    in_play = np.concatenate([part.in_play for part in parts])
    incidents = tuple(
        Incident(float(time_s[step]), event, None if player is None else names[player])
        for time_s, part in zip(times, parts, strict=True)
        for step, event, player in part.incidents
    )
    return SessionTruth(
        "match", pitch, frames, play.roles, play.formation, periods, in_play=in_play, incidents=incidents
    )


def _training_truth(
    plan: TrainingPlan,
    names: list[str],
    squad: list[Route],
    spans: Sequence[tuple[int, int]],
    origin_s: float,
) -> SessionTruth:
    pitch, steps = plan.pitch, np.arange(spans[0][0], spans[-1][1] + 1)
    xy_m = to_xy(np.column_stack([route.path[steps - route.first] for route in squad]))
    frames = Frames(
        origin_s + steps * STEP_S, np.zeros_like(steps), tuple(names), xy_m, pitch.length_m, pitch.width_m
    )
    drills = tuple(
        DrillTruth(drill.name, origin_s + start * STEP_S, origin_s + end * STEP_S)
        for drill, (start, end) in zip(plan.drills, spans, strict=True)
    )
    return SessionTruth("training", pitch, frames, (None,) * len(names), drills=drills)


def _car_park(plan: Plan) -> complex:
    return clubhouse_of(plan) - 30 - 20j


def _arrive(rng: Generator, plan: Plan) -> Route:
    """Get a first fix in the car park, and walk to the corner of the pitch."""
    corner = complex(plan.pitch.corners[0])
    first = -steps_in(_lead_s(plan) + abs(corner - _car_park(plan)) + rng.uniform(90, 400))
    route = Route(rng, first, _car_park(plan) + complex(*rng.uniform(-10, 10, 2)))
    route.wait(rng.uniform(5, 40))
    route.go(route.near(corner - 4, 2))
    return route


def _leave(route: Route, plan: Plan, end: int, *, by_car: bool) -> None:
    """Switch off within minutes; or walk to a car, drive 3 km and lie indoors at home."""
    route.wait_until(end + steps_in(route.rng.uniform(30, 240)))
    if not by_car:
        return
    route.go(route.near(_car_park(plan), 5))
    route.wait(45)
    for road in (-400, -900j, -1100, 600j):
        route.go(route.near(route.here + road, 60), route.rng.uniform(9, 16))
        route.wait(route.rng.uniform(3, 25), spread_m=0)
    home = route.clock
    route.wait(480, spread_m=0)
    route.indoors.append((home, route.clock))


def _charge(rng: Generator, plan: Plan, first: int, last: int) -> Route:
    route = Route(rng, first + steps_in(rng.uniform(0, 120)), clubhouse_of(plan))
    route.wait_until(last, spread_m=0)
    route.indoors.append((first, last))
    return route


def _walk_corners(rng: Generator, plan: Plan) -> tuple[Route, list[int]]:
    """The route, and the steps at which the button is pressed."""
    pitch, marks = plan.pitch, []
    corners = np.roll(pitch.corners, rng.integers(4))[:: rng.choice((-1, 1))]
    route = Route(
        rng, -steps_in(_lead_s(plan) + 2 * (pitch.length_m + pitch.width_m) + 240), corners[0] * 1.2
    )
    route.wait(60)
    for corner in corners:
        route.go(route.near(corner, 0.2), bow=0.01)
        route.wait(rng.uniform(2, 5), spread_m=0)
        marks.append(route.clock)
        route.wait(rng.uniform(1, 4), spread_m=0)
    route.go(route.near(corners[-1] * 1.2, 1))
    route.wait(30)
    return route, marks
