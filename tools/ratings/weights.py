"""PlayeRank's weights: a linear SVM that tells wins from draws and defeats by a team's own counts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.metrics import roc_auc_score
from sklearn.svm import LinearSVC

from touchline.core.arrays import Bools, Floats, Ints

COSTS = (0.0003, 0.001, 0.003, 0.01, 0.03)
AS_GOOD = 0.002
"""Of costs this close to the best AUC the lowest is taken, since smaller weights make steadier ratings."""
LEAST_SPREAD = 0.3
"""Added to each count's standard deviation, so that a very rare event cannot get a huge weight."""


@dataclass(frozen=True, eq=False)
class Linear:
    weights: Floats
    intercept: float

    def __call__(self, counts: Floats) -> Floats:
        return np.asarray(counts @ self.weights + self.intercept)


Learner = Callable[[Floats, Bools, float], Linear]


def fit_svm(counts: Floats, won: Bools, cost: float) -> Linear:
    mean, spread = counts.mean(axis=0), counts.std(axis=0) + LEAST_SPREAD
    svm = LinearSVC(C=cost, dual=False, tol=1e-3).fit((counts - mean) / spread, won)
    weights = svm.coef_[0] / spread
    return Linear(weights, svm.intercept_[0] - mean @ weights)


def fit_tuned(counts: Floats, won: Bools, fold: Ints, learner: Learner = fit_svm) -> Linear:
    """The cost is chosen by leaving out each of these folds in turn."""

    def auc(cost: float, test: Bools) -> float:
        return float(roc_auc_score(won[test], learner(counts[~test], won[~test], cost)(counts[test])))

    scores = {cost: np.mean([auc(cost, fold == one) for one in np.unique(fold)]) for cost in COSTS}
    return learner(counts, won, min(cost for cost in COSTS if scores[cost] >= max(scores.values()) - AS_GOOD))


def fit_without_each_fold(counts: Floats, won: Bools, fold: Ints, learner: Learner = fit_svm) -> list[Linear]:
    tests = (fold == one for one in np.unique(fold))
    return [fit_tuned(counts[~test], won[~test], fold[~test], learner) for test in tests]


def held_out(models: Sequence[Linear], counts: Floats, fold: Ints) -> Floats:
    """Each row's score from the model that did not see its fold."""
    return np.choose(fold, [model(counts) for model in models])


def to_unit_range(fitted: Linear, vectors: Floats) -> Linear:
    """Scaled so that these players' performances run from 0 to 1."""
    sums = vectors @ fitted.weights
    return Linear(fitted.weights / np.ptp(sums), -sums.min() / np.ptp(sums))
