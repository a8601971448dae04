"""The kinds of model that compete to name the places."""

import warnings
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from sklearn.ensemble import ExtraTreesClassifier, VotingClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from tools.roles.examples import Examples

SEED = 0


class Learner(NamedTuple):
    make: Callable[[], Any]
    halves: int
    """Labels give the role in which a player started, so second halves add errors as well as examples."""
    restaged_elevens: bool
    """Whether it also learns eleven-a-side from restaged play. Smaller teams have nothing else."""

    def fit(self, examples: Examples, held_out: tuple[int, ...] = ()) -> Any:
        rows = ~np.isin(examples.match, held_out) & (examples.period < self.halves)
        if not self.restaged_elevens:
            rows &= ~examples.restaged | (examples.team_size < 11)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)  # stopping early is what keeps them smooth
            return self.make().fit(examples.features[rows].astype(np.float32), examples.classes[rows])


def _linear() -> Any:
    return make_pipeline(StandardScaler(), LogisticRegression(C=0.01, max_iter=60))


def _network() -> Any:
    network = MLPClassifier((64,), alpha=0.3, learning_rate_init=3e-3, max_iter=15, random_state=SEED)
    return make_pipeline(StandardScaler(), network)


def _trees() -> Any:
    return ExtraTreesClassifier(
        50, max_leaf_nodes=150, min_samples_leaf=20, max_features=12, random_state=SEED
    )


def _all_three() -> Any:
    members = [(make.__name__, make()) for make in (_linear, _network, _trees)]
    return VotingClassifier(members, voting="soft", flatten_transform=False)


LEARNERS = {
    f"{name}, {diet}": Learner(make, halves, restaged)
    for name, make in (
        ("linear", _linear),
        ("network", _network),
        ("trees", _trees),
        ("all three", _all_three),
    )
    for diet, halves, restaged in (
        ("first halves", 1, False),
        ("first halves, restaged", 1, True),
        ("both halves, restaged", 2, True),
    )
}
