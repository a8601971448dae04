"""Wyscout's events as the tags that a parent would make, and weights learnt from those alone."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import polars as pl
from scipy.linalg import block_diag
from scipy.optimize import minimize

from tools.ratings.data import SEED, Season
from tools.ratings.weights import LEAST_SPREAD, Linear
from touchline.core.arrays import Bools, Floats, Ints
from touchline.core.events import FOULS, PASSES, SAVES, SHOTS, Action, Events, Mark
from touchline.core.players.ratings.tagged import (
    GOAL,
    KINDS,
    ON_TARGET,
    PLACES,
    SLOTS,
    Tally,
    describe_tags,
    lengths_to_goal,
)
from touchline.core.value.ball import STANDARD_M

PLACE_ERROR_M = 5
"""Along each axis: GPS error, and the ground that she covers before the tap."""
FORWARD_PERCENT = 15
GOAL_IN_SHOTS = 2
"""Set, since goals decide the outcome; and the same anywhere, since a scorer has run off by the tap."""
FAULTS = ("lost_ball", "foul")
LEAST_WORTH = {"on_target": 0.0, "off_target": 0.0, "save": 0.3}
USUAL_LEAST_WORTH = 0.1
"""In shots on target. Left free, the weights punish a save, and give nothing for a tackle."""
NEAR_THEIR_GOAL, NEAR_OURS = ((1, 1, 1), (1, 1, 0), (1, 0, 0)), ((1, 1, 1), (0, 1, 1), (0, 0, 1))
STEPS = dict.fromkeys(("clearance", "save", *FAULTS), NEAR_OURS) | {
    "won_ball": ((1, 1, 1), (1, 0, 0), (0, 0, 1))
}
"""Towards which goal a tag may matter more. Left free, rare places get wild weights."""
LINE_EFFECT = 0.5
"""How much of the professionals' difference between lines is expected of amateurs."""
PLACE_OF_ROLE = {"DF": "defence", "MD": "midfield", "FW": "attack", "GK": "goal"}


def kinds_of(events: Events) -> Ints:
    """The tag for each event, or -1. The first that fits is taken."""
    accurate, passes, shots = events.marked(Mark.ACCURATE), events.are(*PASSES), events.are(*SHOTS)
    attacking = events.are(Action.ATTACKING_DUEL)
    forward = ((events.end - events.start).real >= FORWARD_PERCENT) & (events.end.real > 50)
    fits = {
        "goal": events.goals,
        "on_target": shots & accurate,
        "off_target": shots,
        "set_up": events.marked(Mark.KEY_PASS | Mark.ASSIST),
        "save": events.are(*SAVES) & accurate,
        "foul": events.are(*FOULS),
        "clearance": events.are(Action.CLEARANCE),
        "won_ball": events.marked(Mark.INTERCEPTION)
        | events.are(Action.DEFENDING_DUEL) & events.marked(Mark.WON),
        "good_pass": passes & accurate & (forward | events.are(Action.SMART_PASS, Action.CROSS)),
        "dribble": attacking & events.marked(Mark.WON) & events.marked(Mark.TAKE_ON),
        "lost_ball": attacking & events.marked(Mark.LOST)
        | events.are(Action.SIMPLE_PASS) & ~accurate
        | events.marked(Mark.MISSED_BALL | Mark.DANGEROUS_LOSS),
    }
    return np.select(list(fits.values()), [KINDS.index(key) for key in fits], -1)


@dataclass(frozen=True, eq=False)
class Tagged:
    """Every tag of a season, by side."""

    season: Season
    kind: Ints
    to_goal: Floats
    row: Ints
    """In the season's line-ups."""

    @staticmethod
    def of(season: Season) -> "Tagged":
        events = season.events
        across_m = (events.start.imag - 50) * STANDARD_M[1] / 100
        place_m = (events.start.real - 50) * STANDARD_M[0] / 100 + 1j * across_m
        place_m += np.random.default_rng(SEED).normal(0, PLACE_ERROR_M, (len(events), 2)) @ [1, 1j]
        to_goal = np.where(events.are(*SAVES), 1, lengths_to_goal(place_m, STANDARD_M[0]))
        tags = (
            pl.DataFrame(
                {
                    "match_id": events.match,
                    "player_id": events.player,
                    "kind": kinds_of(events),
                    "to_goal": to_goal,
                }
            )
            .filter(pl.col("kind") >= 0)
            .join(
                season.lineups.select(pl.col("match_id", "player_id").cast(pl.Int64)).with_row_index("row"),
                on=["match_id", "player_id"],
            )
            .sort("row", "kind", "to_goal")
        )
        return Tagged(
            season,
            tags["kind"].to_numpy(),
            tags["to_goal"].to_numpy(),
            tags["row"].to_numpy().astype(np.int64),
        )

    def keeping(self, kept: Bools) -> "Tagged":
        return Tagged(self.season, self.kind[kept], self.to_goal[kept], self.row[kept])

    def unplaced(self) -> "Tagged":
        return replace(self, to_goal=np.full(len(self.kind), np.nan))

    @property
    def side(self) -> Ints:
        return np.asarray(self.season.lineups["side"].to_numpy()[self.row])

    @property
    def minutes(self) -> Floats:
        """(line-ups, `PLACES`)"""
        lineups = self.season.lineups
        place = lineups["role"].replace_strict(PLACE_OF_ROLE).to_numpy()
        return np.asarray(
            (place[:, None] == np.array(PLACES)) * lineups["minutes"].to_numpy()[:, None], float
        )

    def counts(self) -> Floats:
        """(sides, kinds x `SLOTS`). A goal counts as the shot on target that it was."""
        kind = np.where(self.kind == GOAL, ON_TARGET, self.kind)
        return self.season.by_side(self.side, describe_tags(kind, self.to_goal))

    def tallies(self) -> Iterator[Tally]:
        """For each side."""
        minutes, sides = self.minutes, np.arange(len(self.season.won) + 1)
        rows = np.searchsorted(self.season.lineups["side"].to_numpy(), sides)
        tags = np.searchsorted(self.row, rows)
        for first, stop, tagged in zip(rows, rows[1:], map(slice, tags, tags[1:]), strict=False):
            yield Tally(
                self.kind[tagged], self.row[tagged] - first, self.to_goal[tagged], minutes[first:stop]
            )

    def usual_rates(self, sides: Bools) -> Floats:
        """(kinds, `PLACES`): tags a minute on those sides, with outfield lines drawn towards their mean."""
        minutes = self.minutes * sides[self.season.lineups["side"].to_numpy()][:, None]
        counts = np.zeros((len(KINDS), len(PLACES)))
        np.add.at(counts, self.kind, minutes[self.row] > 0)
        rates = counts / minutes.sum(axis=0)
        rates[:, :-1] += (1 - LINE_EFFECT) * (rates[:, :-1].mean(axis=1, keepdims=True) - rates[:, :-1])
        return np.asarray(rates)


def fit_bounded(counts: Floats, won: Bools, cost: float) -> Linear:
    """The SVM's loss, with weights held to the signs, floors and slopes along the pitch that are set above.

    An unknown place is worth the mean of the known ones.
    """
    placed = counts.reshape(len(counts), len(KINDS), SLOTS)[..., :-1]
    mix = placed.sum(axis=0) / np.maximum(placed.sum(axis=(0, 2))[:, None], 1)
    spread = np.repeat(placed.sum(axis=2).std(axis=0) + LEAST_SPREAD, SLOTS - 1)
    placed = placed.reshape(len(counts), -1)
    # weights = sign x (excess + floor x a mean shot on target), where an excess is a sum of steps >= 0.
    sign = np.repeat([-1 if key in FAULTS else 1 for key in KINDS], SLOTS - 1)
    floor = np.repeat([LEAST_WORTH.get(key, USUAL_LEAST_WORTH) for key in KINDS], SLOTS - 1)
    shot = mix * (np.arange(len(KINDS)) == ON_TARGET)[:, None]
    steps = block_diag(*(np.transpose(STEPS.get(key, NEAR_THEIR_GOAL)) for key in KINDS))
    to_weights = sign[:, None] * (np.eye(len(floor)) + np.outer(floor, shot)) @ steps / spread
    mean, target = placed.mean(axis=0), np.where(won, 1, -1)
    inputs = (placed - mean) @ to_weights

    def loss(free: Floats) -> tuple[float, Floats]:
        short = np.maximum(1 - target * (inputs @ free[1:] + free[0]), 0)
        slope = -2 * cost * short * target
        return free[1:] @ free[1:] / 2 + cost * short @ short, np.r_[slope.sum(), free[1:] + slope @ inputs]

    bounds = [(None, None), *[(0, None)] * len(floor)]
    free = minimize(loss, np.zeros(len(bounds)), jac=True, method="L-BFGS-B", bounds=bounds).x
    weights = (to_weights @ free[1:]).reshape(mix.shape)
    with_unknown = np.column_stack([weights, (weights * mix).sum(axis=1)])
    return Linear(with_unknown.ravel(), free[0] - mean @ weights.ravel())


def worth_table(fitted: Linear, usual_rates: Floats) -> Floats:
    """The model's matrix: (kinds x `SLOTS`, a tag's worth in shots on target and then its usual rates)."""
    worth = fitted.weights.reshape(len(KINDS), SLOTS).copy()
    worth[GOAL] = GOAL_IN_SHOTS * worth[ON_TARGET, -1]
    return np.column_stack([worth.ravel() / worth[ON_TARGET, -1], np.repeat(usual_rates, SLOTS, axis=0)])
