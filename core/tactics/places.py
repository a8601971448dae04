"""The places in a team's shape, and who fills each, before any has a name.

After Bialkowski and others (2014), "Large-Scale Analysis of Soccer Matches Using Spatiotemporal Tracking
Data": a place is a Gaussian in positions relative to the team, each frame's players are matched one to one
with the places, and the two steps alternate. Swaps follow the idea of Kim and others (2022), "SoccerCPD":
a swap is a lasting change in that matching.
"""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import linear_sum_assignment

from touchline.core.arrays import NOWHERE, Bools, Floats, Ints, Points, centre_where, mean_where
from touchline.core.tactics.segments import steady_runs, steady_states
from touchline.core.tactics.team import Team, block_means

NO_PLACE = -1
FITTING_FRAMES = 400
ROUNDS = 3
STARTS = 4
SEED_MIN = 8
"""The places start from players' mean positions over this long, in which a swap is unlikely."""
SWAP_MIN, SWAP_AT_BREAK_MIN = 2.5, 1
"""What a swap must explain, in minutes spent in the new place rather than the old."""
SHORTEST_SPELL_MIN = 0.6
LEAST_VARIANCE = 0.05
ABSENT_COST = 1e4


@dataclass(frozen=True, eq=False)
class Places:
    count: int
    filled: Ints
    """(frames, players) the place that she fills in each frame."""
    held: Ints
    """(blocks, players) the place that is hers, whatever she does for the moment."""


def find_places(team: Team, count: int) -> Places:
    relative = standardised(team.outfield_m)
    sample = relative[team.live][:: max(1, int(team.live.sum()) // FITTING_FRAMES)]
    fits = [_fitted(sample, seeds) for seeds in _seeds(team, relative, count)]
    # The alternation only finds the nearest optimum, so of several starts keep the one with least entropy.
    means, covariances = min(fits, key=lambda fit: np.log(np.linalg.det(fit[1])).sum())
    filled = _match(relative, means, covariances)
    return Places(count, filled, _holders(team, filled, count))


def standardised(points: Points) -> Points:
    """Each row about its own centre, in standard deviations along and across the pitch."""
    seen = ~np.isnan(points)
    offsets = points - centre_where(points, seen, axis=-1)[..., None]
    along, across = (
        part / np.sqrt(mean_where(part**2, seen, axis=-1) + 1)[..., None]
        for part in (offsets.real, offsets.imag)
    )
    return np.asarray(along + 1j * across)


def by_place(points: Points, places: Ints, count: int) -> Points:
    """(frames, players) rearranged as (frames, places)."""
    arranged = np.full((len(points), count + 1), NOWHERE)
    np.put_along_axis(arranged, places % (count + 1), points, axis=1)
    return arranged[:, :count]


def _seeds(team: Team, relative: Points, count: int) -> list[Points]:
    """Mean positions over each of the few windows in which they stand furthest apart."""
    window_of = (np.cumsum(team.minutes) // SEED_MIN).astype(np.int64)
    found = []
    for blocks in steady_runs(window_of):
        rows = team.rows(blocks)
        seen = ~np.isnan(relative[rows]) & team.live[rows, None]
        regulars = np.argsort(-seen.sum(axis=0), kind="stable")[:count]
        means = centre_where(relative[rows], seen, axis=0)[regulars]
        spread = (np.abs(means) ** 2 * seen.mean(axis=0)[regulars]).sum() * team.minutes[blocks].sum()
        if spread > 0:
            found.append((spread, means))
    widest = sorted(found, key=lambda pair: -pair[0])[:STARTS]
    return [means for _, means in widest] or [np.exp(2j * np.pi * np.arange(count) / count)]


def _fitted(sample: Points, means: Points) -> tuple[Points, Floats]:
    covariances: Floats = np.tile(0.3 * np.eye(2), (len(means), 1, 1))
    for _ in range(ROUNDS if len(sample) >= 10 else 0):
        means, covariances = _gaussians(by_place(sample, _match(sample, means, covariances), len(means)))
    return means, covariances


def _gaussians(points: Points) -> tuple[Points, Floats]:
    seen = ~np.isnan(points)
    means = np.nan_to_num(centre_where(points, seen, axis=0))
    offsets = np.where(seen, points - means, 0)
    pairs = np.stack([offsets.real, offsets.imag], axis=-1)
    scatter = np.einsum("fpi,fpj->pij", pairs, pairs) / np.maximum(seen.sum(axis=0), 1)[:, None, None]
    return means, scatter + LEAST_VARIANCE * np.eye(2)


def _match(relative: Points, means: Points, covariances: Floats) -> Ints:
    """The likeliest one-to-one matching in each frame."""
    (xx, xy), (_, yy) = np.linalg.inv(covariances).transpose(1, 2, 0)
    pull_x, pull_y = xx * means.real + xy * means.imag, xy * means.real + yy * means.imag
    constant = pull_x * means.real + pull_y * means.imag + np.log(np.linalg.det(covariances))
    # Each place's negative log likelihood, multiplied out so that one matrix product gives them all.
    x, y, absent = relative.real, relative.imag, np.isnan(relative)
    terms = np.stack([x * x, 2 * x * y, y * y, -2 * x, -2 * y], axis=-1)
    costs = terms @ np.array([xx, xy, yy, pull_x, pull_y]) + constant
    costs[absent] = ABSENT_COST
    return _cheapest(costs, absent)


def _cheapest(costs: Floats, absent: Bools) -> Ints:
    """Each player's place, from (steps, players, places) costs."""
    pairs = np.array([linear_sum_assignment(cost) for cost in costs])
    places = np.full(absent.shape, NO_PLACE)
    np.put_along_axis(places, pairs[:, 0], pairs[:, 1], axis=1)
    return np.where(absent, NO_PLACE, places)


def _holders(team: Team, filled: Ints, count: int) -> Ints:
    """Cut each player's time where her usual place changes, then share the places out one to one."""
    counted = ((filled != NO_PLACE) & team.live[:, None])[..., None]
    minutes = block_means(filled[..., None] == np.arange(count), counted, team.edges)
    minutes *= team.minutes[:, None, None]
    came_or_went = np.diff(team.playing, axis=0, prepend=False)
    usual = steady_states(
        minutes, np.where(came_or_went | team.restarts[:, None], SWAP_AT_BREAK_MIN, SWAP_MIN)
    )
    claims = np.zeros(minutes.shape)
    for player, states in enumerate(usual.T):
        for blocks in steady_runs(states):
            total = minutes[blocks, player].sum(axis=0)
            claims[blocks, player] = total / (total.sum() + 1)
    held = _cheapest(np.where(team.playing[..., None], -claims, ABSENT_COST), ~team.playing)
    held = np.where(held == NO_PLACE, usual, held)  # one too many shares her usual place
    # Round a substitution the places are shared out afresh, for seconds at a time. That is no spell.
    kept = (held[..., None] == np.arange(count)) * (team.playing * (team.minutes[:, None] + 1e-6))[..., None]
    held = steady_states(kept, np.where(came_or_went, 0, SHORTEST_SPELL_MIN))
    return np.where(team.playing, held, NO_PLACE)
