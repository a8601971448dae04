"""The two earlier ratings that PlayeRank was set against, for each row of `appearances`."""

import numpy as np
from scipy import sparse
from sklearn.svm import LinearSVC

from tools.ratings.data import SEED
from touchline.core.arrays import Bools, Floats, Ints, ratio
from touchline.core.events import DUELS, FOULS, NOBODY, PASSES, SAVES, SHOTS, Action, Events, Mark

ZONES = 18
POSSESSIONS_TO_LEARN_FROM = 100_000


def on_the_ball(events: Events) -> Bools:
    """A duel, a touch or a foul by an opponent does not end a possession."""
    contested = events.are(*DUELS, *FOULS, *SAVES, Action.TOUCH, Action.OFFSIDE)
    return np.asarray(~contested & (events.player != NOBODY))


def flow_centrality(events: Events, row: Ints, side_of_row: Ints) -> Floats:
    """Duch et al. (2010): the share of a team's paths to a shot that pass through her.

    The ball walks the match's passing network from where it was won, until it is shot or lost.
    """
    kept = (np.r_[np.diff(side_of_row[row]), 1] == 0) & events.marked(Mark.ACCURATE) & ~events.are(*SHOTS)
    size, steps = len(side_of_row), np.flatnonzero(kept)
    touches = np.maximum(np.bincount(row, minlength=size), 1)
    onward = sparse.csr_array((1 / touches[row[steps]], (row[steps], row[steps + 1])), (size, size))
    shoots = np.bincount(row, events.are(*SHOTS), size) / touches
    wins = np.bincount(row, ~np.r_[False, kept[:-1]], size)
    centrality = np.zeros(size)
    for team in np.split(np.arange(size), np.flatnonzero(np.diff(side_of_row)) + 1):
        rows = slice(team[0], team[-1] + 1)
        visits = np.linalg.inv(np.eye(len(team)) - onward[rows, rows].toarray())
        ends_in_shot = visits @ shoots[rows]
        reaches = wins[rows] @ visits / np.diag(visits)
        centrality[rows] = reaches * ends_in_shot / max(wins[rows] @ ends_in_shot, 1e-9)
    return centrality


def pass_shot_value(events: Events, row: Ints, side_of_row: Ints, fold_of_row: Ints) -> Floats:
    """Brooks et al. (2016): the mean worth of her completed passes, by the zones that they join.

    A linear SVM tells from a possession's passes whether it ends in a shot. No match values its own passes.
    """
    possession = np.cumsum(np.r_[0, np.diff(side_of_row[row]) != 0])
    shot = np.bincount(possession, events.are(*SHOTS)) > 0
    passes = np.flatnonzero(events.are(*PASSES) & events.marked(Mark.ACCURATE))
    start, end = (
        (np.minimum(place.real * 6 // 100, 5) * 3 + np.minimum(place.imag * 3 // 100, 2)).astype(np.int32)
        for place in (events.start[passes], events.end[passes])
    )
    columns = np.column_stack([start, ZONES + end, (2 + start) * ZONES + end])
    _, first, member, length = np.unique(
        possession[passes], return_index=True, return_inverse=True, return_counts=True
    )
    where = np.repeat(member, 3).astype(np.int32), columns.ravel()
    described = sparse.csr_array((np.repeat(1 / length[member], 3), where), (len(first), (2 + ZONES) * ZONES))
    fold, worth = fold_of_row[row[passes]], np.zeros(len(passes))
    for one in np.unique(fold):
        taught = np.random.default_rng(SEED).permutation(np.flatnonzero(fold[first] != one))[
            :POSSESSIONS_TO_LEARN_FROM
        ]
        svm = LinearSVC(C=0.1, dual=False, tol=1e-3, class_weight="balanced")
        svm.fit(described[taught], shot[possession[passes[first[taught]]]])
        worth[fold == one] = svm.coef_[0][columns[fold == one]].sum(axis=1)
    size = len(side_of_row)
    return ratio(
        np.bincount(row[passes], worth, size).astype(float), np.bincount(row[passes], minlength=size)
    )
