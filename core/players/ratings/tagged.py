"""The match rating: what was tagged for a player, against her share of what was tagged for the team.

One parent tags a tenth of what happens and another most of it, so only shares of a team's tags compare.
"""

from dataclasses import dataclass

import numpy as np

from touchline.core.arrays import Floats, Ints, Points, ratio
from touchline.core.players.ratings.rating import Rating, Reason, rating_from
from touchline.core.players.ratings.vectors import shares_between
from touchline.core.players.tags import PLAYER_EVENTS
from touchline.core.tactics.labels import LINES
from touchline.models.runner import Model, load

KINDS = tuple(event.key for event in PLAYER_EVENTS)
GOAL, ON_TARGET, OFF_TARGET, SAVE = map(KINDS.index, ("goal", "on_target", "off_target", "save"))
PLACES = (*LINES, "goal")
IN_GOAL = PLACES.index("goal")
KNOTS = tuple(
    (0.06, 0.16, 0.3) if kind in (GOAL, ON_TARGET, OFF_TARGET) else (0.2, 0.5, 0.85)
    for kind in range(len(KINDS))
)
"""Distances from the goal that we attack, in lengths of the pitch."""
SLOTS = 4
"""For each kind: one for each knot, then one for an unknown place."""
DOUBT = 0.5
"""Added to the variance, in squared shots on target, so that a few tags move a rating only a little."""
WORDS = {
    # One; several; and fewer than her share.
    "goal": ("a goal", "{} goals", "fewer shots on target"),
    "on_target": ("a shot on target", "{} shots on target", "fewer shots on target"),
    "off_target": ("a missed shot", "{} missed shots", "fewer shots"),
    "set_up": ("setting up a shot", "setting up {} shots", "fewer shots set up"),
    "good_pass": ("a good pass", "{} good passes", "fewer good passes"),
    "dribble": ("beating a player", "beating {} players", "fewer players beaten"),
    "won_ball": ("winning the ball once", "winning the ball {} times", "fewer balls won"),
    "clearance": ("a clearance", "{} clearances", "fewer clearances"),
    "lost_ball": ("losing the ball once", "losing the ball {} times", "fewer balls lost"),
    "foul": ("a foul", "{} fouls", "fewer fouls"),
    "save": ("a save", "{} saves", "fewer saves"),
}


@dataclass(frozen=True, eq=False)
class Tally:
    """One team's tags in one match."""

    kind: Ints
    """An index in `KINDS`, for each tag."""
    player: Ints
    """A row of `minutes`, for each tag."""
    to_goal: Floats
    """In lengths of the pitch, for each tag; NaN if its place is unknown."""
    minutes: Floats
    """(players, `PLACES`)"""


def lengths_to_goal(place_m: Points, length_m: float) -> Floats:
    return np.abs(place_m - length_m / 2) / length_m


def describe_tags(kind: Ints, to_goal: Floats) -> Floats:
    """(tags, kinds x `SLOTS`)"""
    slots, unknown = np.zeros((len(kind), len(KINDS), SLOTS)), np.isnan(to_goal)
    for one in np.unique(kind):
        rows = (kind == one) & ~unknown
        slots[rows, one, :-1] = shares_between(to_goal[rows], KNOTS[one]).T
    slots[unknown, kind[unknown], -1] = 1
    return slots.reshape(len(kind), len(KINDS) * SLOTS)


def standings(tally: Tally, model: Model | None = None) -> Floats:
    """(players, `KINDS`): how far each kind of tag puts her above her share, in standard deviations.

    Her share goes by her minutes, and by how often players in her line do that thing.
    """
    # A last row for each kind, whose value is not used, fetches its usual rates.
    kinds, unplaced = np.arange(len(KINDS)), np.full(len(KINDS), np.nan)
    answers = (model or load("tag_rating"))(
        describe_tags(np.r_[tally.kind, kinds], np.r_[tally.to_goal, unplaced])
    )
    values, usual_rates = answers[: len(tally.kind), 0], answers[len(tally.kind) :, 1:]
    earned = np.zeros((len(tally.minutes), len(KINDS)))
    np.add.at(earned, (tally.player, tally.kind), values)
    exposure = tally.minutes @ usual_rates.T
    due = np.nan_to_num(ratio(exposure, exposure.sum(axis=0))) * earned.sum(axis=0)
    due[:, SAVE] = 0  # All saves are the keeper's share, which would leave her no credit for them.
    minutes = tally.minutes.sum(axis=1)
    variance = (values**2).sum() * minutes / minutes.sum()
    return np.asarray((earned - due) / np.sqrt(variance + DOUBT)[:, None])


def count_tags(tally: Tally) -> Ints:
    """(players, `KINDS`)"""
    counts = np.zeros((len(tally.minutes), len(KINDS)), np.int64)
    np.add.at(counts, (tally.player, tally.kind), 1)
    return counts


def rate_tally(tally: Tally) -> list[Rating]:
    worth = load("tag_rating")(describe_tags(np.arange(len(KINDS)), np.full(len(KINDS), np.nan)))[:, 0]
    return [
        rating_from(_reasons(sizes, counts, worth))
        for sizes, counts in zip(standings(tally).tolist(), count_tags(tally).tolist(), strict=True)
    ]


def _reasons(sizes: list[float], counts: list[int], worth: Floats) -> list[Reason]:
    def done(kind: int) -> str:
        return WORDS[KINDS[kind]][counts[kind] > 1].format(counts[kind])

    reasons = []
    # A goal is a shot on target too, so the two make one reason.
    for group in [
        (GOAL, ON_TARGET),
        *((kind,) for kind in range(len(KINDS)) if kind not in (GOAL, ON_TARGET)),
    ]:
        size, hers = sum(sizes[kind] for kind in group), [done(kind) for kind in group if counts[kind]]
        if hers and size * worth[group[0]] > 0:
            reasons.append(Reason(size, " and ".join(hers)))
        else:
            reasons.append(Reason(size, WORDS[KINDS[group[0]]][2], "expected"))
    return reasons
