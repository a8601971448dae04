"""Professionals as a coach would describe them: in part, in five steps, and with mistakes."""

from collections.abc import Sequence

import numpy as np

from tools.positions.players import Players
from touchline.core.arrays import Bools, Floats
from touchline.core.players.positions.attributes import (
    ATTRIBUTES,
    BODY,
    FROM_VEST,
    HIGHEST_STEP,
    KEEPING,
    LOWEST_STEP,
    RATING,
    SKILLS,
    STEP,
    STEP_RANGE,
    TRAITS,
    places,
    steps_in_squad,
)
from touchline.core.tactics.labels import KEEPER

SQUAD = 16
BESIDE_SKILLS = ("left_foot", "height_cm", *FROM_VEST)
OVERALL = ("overall", "potential")
ALSO_OUTFIELD = 0.2
"""The share of keepers who, as at grassroots, are given an outfielder's skills and positions as well."""
WEAK_OUTFIELDERS = 0.02
"""The share of outfielders who are given a keeper's low steps for outfield skills."""


def among(names: Sequence[str]) -> Bools:
    return np.isin(ATTRIBUTES, names)


def as_rated(players: Players, known: Bools) -> Floats:
    ratings = np.where(known, players.ratings, np.nan)
    return np.stack([ratings, np.full_like(ratings, np.nan)], axis=1)


def fully_rated(players: Players, inputs: Floats) -> Floats:
    """Every skill as a rating. The game's overall is added only where `inputs` has it already."""
    return as_rated(players, ~among(OVERALL) | ~np.isnan(inputs[:, RATING, places(OVERALL[:1])]))


def as_judged(players: Players, known: Bools, rng: np.random.Generator, wrong: Floats | float = 0) -> Floats:
    """Whole steps, of which a share is one step wrong. Pace and stamina are compared within random squads."""
    steps = players.steps.round().clip(LOWEST_STEP, HIGHEST_STEP)
    luck = rng.random(steps.shape, np.float32)
    slip = np.where(luck < wrong / 2, -1, 1) * (luck < wrong)
    beyond = (steps + slip < LOWEST_STEP) | (steps + slip > HIGHEST_STEP)
    steps += np.where(beyond, -slip, slip)
    steps[:, places(FROM_VEST)] = _in_squads(players, FROM_VEST, rng)
    trait = among(TRAITS)
    return np.stack(
        [np.where(known & trait, players.ratings, np.nan), np.where(known & ~trait, steps, np.nan)], axis=1
    )


def _in_squads(players: Players, names: Sequence[str], rng: np.random.Generator) -> Floats:
    measured = players.ratings[:, places(names)]
    steps = np.empty_like(measured)
    for cohort in np.unique(players.cohort):
        rows = rng.permutation(np.flatnonzero(players.cohort == cohort))
        squads = np.resize(rows, (-(-len(rows) // SQUAD), SQUAD)).T
        steps[squads] = steps_in_squad(measured[squads])
    return steps


def described(players: Players, card: Sequence[str], rng: np.random.Generator) -> Floats:
    """Inputs for one epoch: each row whole, or a random part, or the card, or other steps."""
    rows = len(players)

    def chance(share: float | Floats, columns: int = 1) -> Bools:
        return rng.random((rows, columns), np.float32) < share

    kind = rng.choice(4, (rows, 1), p=(0.4, 0.15, 0.3, 0.15) if card else (0, 0, 0, 1))
    whole, on_card, judged = kind == 0, kind == 2, kind >= 2
    known = chance(rng.random((rows, 1)) ** 1.5, len(ATTRIBUTES))
    known = np.where(whole, ~chance(np.where(chance(0.1), 0.1, 0), len(ATTRIBUTES)), known)
    known = np.where(on_card, among([*card, *BESIDE_SKILLS]), known)
    known &= ~(on_card & chance(np.where(chance(0.2), 0.3, 0), len(ATTRIBUTES)))
    for group, share in ((OVERALL, 0.25), (FROM_VEST, 0.1 + 0.1 * on_card), (BODY, 0.1), (TRAITS[1:], 0.15)):
        known &= ~(among(group) & chance(share))
    inputs = np.where(
        judged[:, None], as_judged(players, known, rng, chance(0.5) / 3), as_rated(players, known)
    )
    # Heights, running and a card filled in later can come as steps beside ratings.
    for names in (BODY, FROM_VEST, card):
        cells = np.ix_(np.flatnonzero(~judged & chance(0.05)), np.array(places(names), int))
        inputs[:, STEP][cells] = np.where(known[cells], players.steps[cells].clip(*STEP_RANGE), np.nan)
        inputs[:, RATING][cells] = np.nan
    return inputs


def with_grassroots_keepers(inputs: Floats, plays: Bools, rng: np.random.Generator) -> tuple[Floats, Bools]:
    """In the game, keepers are poor at all else and outfielders hopeless in goal. Children are neither.

    Without this, a child who is marked low for everything would be put in goal for that alone.
    """
    keeper, inputs, plays = plays[:, KEEPER], inputs.copy(), plays.copy()
    keeping, outfield = places(KEEPING), ~among(KEEPING)
    judged = np.isnan(inputs[:, RATING, places(list(SKILLS))]).all(axis=1)
    unrated = np.isnan(inputs[:, STEP, keeping]).all(axis=1)
    changed = rng.random(len(plays)) < ALSO_OUTFIELD
    rows = np.flatnonzero(judged & keeper & (unrated | changed))
    donors = rng.choice(np.flatnonzero(judged & ~keeper), len(rows))
    weak = np.flatnonzero(judged & ~keeper & (rng.random(len(plays)) < WEAK_OUTFIELDERS))
    takers, givers = np.r_[rows, weak], np.r_[donors, rng.choice(np.flatnonzero(judged & keeper), len(weak))]
    inputs[takers] = np.where(outfield, inputs[givers], inputs[takers])
    plays[rows] |= plays[donors]
    handy = np.flatnonzero(~keeper & changed & np.isnan(inputs[:, RATING, ATTRIBUTES.index("overall")]))
    inputs[handy[:, None], RATING, keeping] += rng.uniform(0, 35, (len(handy), 1))
    return inputs, plays
