"""PlayeRank's performance vectors: what each outfield player did in a match, and where, without goals."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from touchline.core.arrays import Bools, Floats, Ints, Points, ratio
from touchline.core.events import DUELS, FOULS, NOBODY, PASSES, SAVES, Action, Events, Mark
from touchline.core.value.ball import STANDARD_M

GOAL_WIDTH_M = 7.32
WIDEST_VIEW_RAD = 1.2
KICK_OFF_PERCENT = 6
"""How far from the centre spot a kick-off may have been recorded."""
KEEPER_ACTIONS = (*SAVES, Action.LEAVING_LINE, Action.HAND_PASS, Action.GOAL_KICK)


def shares_between(values: Floats, knots: Sequence[float]) -> Floats:
    """(knots, values): each value is shared between the two knots around it, so that no zone has an edge."""
    return np.array([np.interp(values, knots, one) for one in np.eye(len(knots))])


@dataclass(frozen=True)
class Spread:
    """How an event is shared among columns, from where it started and ended."""

    columns: tuple[str, ...]
    shares: Callable[[Points, Points], Floats]


def _zones(knots: Sequence[int], start: Points, end: Points, *, by_end: bool) -> Floats:
    """Left and right are alike."""
    place = end if by_end else start
    along, across = shares_between(place.real, knots), shares_between(np.abs(place.imag - 50), (10, 40))
    return np.asarray((along[:, None] * across).reshape(2 * len(knots), -1))


def _zoned(word: str, knots: Sequence[int], *, by_end: bool) -> Spread:
    columns = tuple(f"{word} {x}% {side}" for x in knots for side in ("central", "wide"))
    return Spread(columns, partial(_zones, knots, by_end=by_end))


def _view_of_goal(start: Points, end: Points) -> Floats:
    away_m = (100 - start.real) * STANDARD_M[0] / 100
    across_m = (start.imag - 50) * STANDARD_M[1] / 100
    near, far = (np.arctan2(across_m + side * GOAL_WIDTH_M / 2, away_m) for side in (-1, 1))
    return np.array([np.minimum(far - near, WIDEST_VIEW_RAD)])


def _travel(start: Points, end: Points) -> Floats:
    step = (end - start) / 20
    return np.array([np.maximum(step.real, 0), np.maximum(-step.real, 0), np.abs(step.imag)])


COUNTED = Spread(("",), lambda start, end: np.ones((1, len(start))))
BY_START = _zoned("at", (10, 50, 90), by_end=False)
BY_END = _zoned("to", (0, 25, 50, 75, 100), by_end=True)
BY_VIEW = Spread(("view of goal",), _view_of_goal)
BY_TRAVEL = Spread(("forwards", "backwards", "across"), _travel)


@dataclass(frozen=True)
class Count:
    theme: str
    """What a rating's line calls it."""
    name: str
    actions: tuple[Action, ...]
    mark: Mark | None = None
    spread: Spread = COUNTED


_THEMES = {
    "duels": DUELS,
    "set pieces": (Action.CORNER, Action.FREE_KICK, Action.FREE_KICK_CROSS, Action.THROW_IN),
    "shots": (Action.SHOT, Action.FREE_KICK_SHOT, Action.PENALTY),
    "touches": (Action.ACCELERATION,),
    "clearances": (Action.CLEARANCE,),
    "crosses": (Action.CROSS,),
    "passing": (Action.HEAD_PASS, Action.HIGH_PASS, Action.LAUNCH, Action.SIMPLE_PASS, Action.SMART_PASS),
}
_ANY, _TOUCH, _OPEN_PASSES = tuple(Action), (Action.TOUCH,), _THEMES["passing"]
_OUTCOMES = (Mark.ACCURATE, Mark.INACCURATE)


def _count(
    theme: str, name: str, actions: tuple[Action, ...], *marks: Mark, by: Spread = COUNTED
) -> list[Count]:
    return [Count(theme, name, actions, mark, by) for mark in marks] or [
        Count(theme, name, actions, None, by)
    ]


def _each(theme: str, actions: Sequence[Action], *marks: Mark, by: Spread = COUNTED) -> list[Count]:
    return [count for one in actions for count in _count(theme, one.name, (one,), *marks, by=by)]


PAPER_COUNTS = (
    *(count for theme, actions in _THEMES.items() for count in _each(theme, actions, *_OUTCOMES)),
    *_count("fouls", "foul", FOULS),
    *_count("cards", "foul", FOULS, Mark.YELLOW_CARD, Mark.SECOND_YELLOW, Mark.RED_CARD),
    *_each("touches", _TOUCH),
    *_each("touches", _TOUCH, Mark.MISSED_BALL, Mark.OPPORTUNITY, Mark.FEINT),
    *_count("key passes", "any", _ANY, Mark.KEY_PASS),
    *_count("assists", "any", _ANY, Mark.ASSIST),
    *_count("interceptions", "any", _ANY, Mark.INTERCEPTION),
    *_count("counter-attacks", "any", _ANY, Mark.COUNTER_ATTACK),
    *_count("balls lost in danger", "any", _ANY, Mark.DANGEROUS_LOSS),
    *_each("offsides", (Action.OFFSIDE,)),
    *_each("duels", DUELS, Mark.WON),
    *_count("duels", "duel", DUELS, Mark.TAKE_ON, Mark.SLIDING_TACKLE),
    *_count("passing", "pass", _OPEN_PASSES, Mark.THROUGH),
    *_each("shots", (Action.SHOT,), Mark.BLOCKED),
)
"""By type, subtype and tag. Key passes and assists are not split by the kind of pass: they are too few."""
PLACED_COUNTS = (
    *_count("passing", "pass", _OPEN_PASSES, *_OUTCOMES, by=BY_START),
    *_count("passing", "pass", _OPEN_PASSES, *_OUTCOMES, by=BY_END),
    *_count("passing", "pass", _OPEN_PASSES, *_OUTCOMES, by=BY_TRAVEL),
    *_each("shots", (Action.SHOT,), *_OUTCOMES, by=BY_VIEW),
    *_each("duels", (Action.ATTACKING_DUEL, Action.DEFENDING_DUEL), by=BY_START),
    *_count("duels", "open duel", (Action.AIR_DUEL, Action.LOOSE_BALL_DUEL), by=BY_START),
    *_each("touches", _TOUCH, by=BY_START),
    *_count("interceptions", "any", _ANY, Mark.INTERCEPTION, by=BY_START),
    *_count("fouls", "foul", FOULS, by=BY_START),
    *_each("clearances", (Action.CLEARANCE,), by=BY_START),
    *_each("set pieces", (Action.THROW_IN, Action.FREE_KICK), by=BY_START),
    *_each("crosses", (Action.CROSS,), by=BY_START),
)
COUNTS = PAPER_COUNTS + PLACED_COUNTS
COLUMNS = tuple((count, column) for count in COUNTS for column in count.spread.columns)
FEATURES = tuple(
    " ".join(filter(None, (count.name, count.mark.name if count.mark else "", column)))
    .replace("_", " ")
    .lower()
    for count, column in COLUMNS
)


@dataclass(frozen=True, eq=False)
class Performances:
    """A row for each outfield player in each match, by match, team and player."""

    match: Ints
    team: Ints
    player: Ints
    vectors: NDArray[np.float32]
    """(rows, `FEATURES`)"""
    goals: Ints
    events: Ints
    centre: Points
    """The mean place of her events, in percent of the pitch."""


def performances_of(events: Events) -> Performances:
    keys, row = appearances(events)
    counted = ~(keepers(events, row) | (keys[:, 2] == NOBODY))[row] & ~kick_offs(events)
    kept, row = np.unique(row[counted], return_inverse=True)
    events = events.take(counted)

    def total(rows: Bools | Ints, weights: Floats | None = None) -> Floats:
        return np.bincount(row[rows], weights, len(kept)).astype(np.float64)

    placed = ~np.isnan(events.start)
    vectors, column = np.empty((len(kept), len(FEATURES)), np.float32), 0
    for count in COUNTS:
        chosen = events.are(*count.actions) & (events.marked(count.mark) if count.mark else True)
        rows = np.flatnonzero(chosen & (placed | (count.spread is COUNTED)))
        for shares in count.spread.shares(
            events.start[rows].astype(complex), events.end[rows].astype(complex)
        ):
            vectors[:, column], column = total(rows, shares), column + 1
    places = events.start[placed].astype(complex)
    x, y = (ratio(total(placed, axis), total(placed)) for axis in (places.real, places.imag))
    match, team, player = keys[kept].T
    goals = total(events.goals).astype(np.int64)
    return Performances(
        match, team, player, vectors, goals, np.bincount(row, minlength=len(kept)), x + 1j * y
    )


def appearances(events: Events) -> tuple[Ints, Ints]:
    """Each match, team and player that occurs, as sorted rows of three; and each event's row."""
    columns, key = (events.match, events.team, events.player), np.zeros(len(events), np.int64)
    for column in columns:
        values = np.unique(column)
        key = key * len(values) + np.searchsorted(values, column)
    _, first, row = np.unique(key, return_index=True, return_inverse=True)
    return np.column_stack([column[first] for column in columns]), row


def keepers(events: Events, row: Ints) -> Bools:
    """For each appearance. A defender may take goal kicks, but does most of her work further up."""
    keeping = np.bincount(row, events.are(*KEEPER_ACTIONS))
    deep = np.bincount(row, events.start.real < 17)
    count = np.bincount(row)
    return np.asarray((keeping > 0) & (keeping + deep >= 0.6 * count) | (keeping >= 0.2 * count))


def kick_offs(events: Events) -> Bools:
    """Those after a goal: counting passes from the centre spot would count the goals conceded."""
    goals = np.flatnonzero(events.marked(Mark.GOAL | Mark.OWN_GOAL))
    soon = np.zeros(len(events), bool)
    for later in (np.minimum(goals + step, len(events) - 1) for step in (1, 2)):
        soon[later[events.match[later] == events.match[goals]]] = True
    return np.asarray(soon & events.are(*PASSES) & (np.abs(events.start - (50 + 50j)) < KICK_OFF_PERCENT))
