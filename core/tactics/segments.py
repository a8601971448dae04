"""Two ways to cut a series into steady stretches."""

from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from touchline.core.arrays import Floats, Ints


def steady_states(scores: Floats, penalty: ArrayLike) -> Ints:
    """The best state of each of several chains at each step, when changing state costs `penalty` (Viterbi).

    `scores` is (steps, chains, states), and `penalty` a number or (steps, chains).
    """
    steps, chains, states = scores.shape
    penalties = np.broadcast_to(penalty, (steps, chains))
    came_from = np.zeros(scores.shape, dtype=np.int64)
    best = scores[0]
    for step in range(1, steps):
        changed = (best.max(axis=1) - penalties[step])[:, None]
        came_from[step] = np.where(best >= changed, np.arange(states), best.argmax(axis=1)[:, None])
        best = np.maximum(best, changed) + scores[step]
    path = np.empty((steps, chains), dtype=np.int64)
    path[-1] = best.argmax(axis=1)
    for step in range(steps - 1, 0, -1):
        path[step - 1] = came_from[step, np.arange(chains), path[step]]
    return path


def shifts_in_mean(values: Floats, weights: Floats, penalty: float, least_weight: float) -> list[int]:
    """The rows at which the weighted mean of `values` changes (optimal partitioning).

    Each cut must save `penalty` in squared error, and leave `least_weight` on both sides.
    """
    sums = np.insert(np.cumsum(values * weights[:, None], axis=0), 0, 0, axis=0)
    totals = np.insert(np.cumsum(weights), 0, 0)
    best, last_cut = np.zeros(len(totals)), np.zeros(len(totals), dtype=np.int64)
    for stop in range(1, len(totals)):
        weight = totals[stop] - totals[:stop]
        explained = ((sums[stop] - sums[:stop]) ** 2).sum(axis=1) / np.maximum(weight, least_weight)
        gains = np.where(weight >= least_weight, best[:stop] + explained - penalty, -np.inf)
        best[stop], last_cut[stop] = gains.max(), gains.argmax()
    cuts = [len(values)]
    while cut := int(last_cut[cuts[0]]):
        cuts.insert(0, cut)
    return cuts[:-1]


def steady_runs(values: Ints) -> list[slice]:
    """The stretches over which a series keeps one value."""
    edges = [0, *(np.flatnonzero(np.diff(values)) + 1).tolist(), len(values)]
    return [slice(*pair) for pair in pairwise(edges)]
