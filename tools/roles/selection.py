"""Choosing the learner and its weights without the match that they are then scored on."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from tools.roles.examples import make_examples, windows
from tools.roles.learners import LEARNERS, SEED
from tools.roles.tracking import read_sides
from touchline.core.tactics.features import usual_offsets_m
from touchline.core.tactics.labels import GROUP, ROLES
from touchline.core.tactics.naming import CLASSES, Namer, class_probabilities, fit_formations, name_places

CHECKS_PER_SIDE = 3
_SAME_GROUP = np.array([[GROUP[name] == GROUP[role] for role in ROLES] for name in CLASSES])


class Choice(NamedTuple):
    learner: str
    model_weight: float
    spot_weight: float


WEIGHTS = list(product((0.5, 1.0, 2.0), (0.25, 0.5, 1.0)))
CHOICES = [Choice(learner, *weights) for learner in LEARNERS for weights in WEIGHTS]


class Study:
    """One folder of labelled matches, with every model that leaves some of them out."""

    def __init__(self, folder: Path) -> None:
        rng = np.random.default_rng(SEED)
        self.sides = read_sides(folder)
        self.matches = sorted({side.match for side in self.sides})
        self.examples = make_examples(self.sides, self.matches, rng)
        self._checks = [
            [
                check
                for side in self.sides
                if side.match == match
                for check in windows(side.half(0), CHECKS_PER_SIDE, rng, 0.7)
            ]
            for match in self.matches
        ]
        self._fit = cache(lambda learner, held_out: LEARNERS[learner].fit(self.examples, held_out))

    def fit(self, learner: str, held_out: Sequence[int] = ()) -> Any:
        return self._fit(learner, tuple(sorted(held_out)))

    def namer(self, choice: Choice, held_out: Sequence[int]) -> Namer:
        return Namer(
            self.fit(choice.learner, held_out).predict_proba, choice.model_weight, choice.spot_weight
        )

    def losses(self, unseen: Sequence[int] = ()) -> dict[Choice, float]:
        """Log loss of the right group in first halves, each match left out in turn, without the `unseen`."""
        terms: dict[Choice, list[float]] = {choice: [] for choice in CHOICES}
        for match, learner in product(sorted(set(range(len(self.matches))) - set(unseen)), LEARNERS):
            model = self.fit(learner, [*unseen, match]).predict_proba
            for tracks_m, classes in self._checks[match]:
                probabilities, usual_m = class_probabilities(tracks_m, 11, model), usual_offsets_m(tracks_m)
                for weights in WEIGHTS:
                    names = name_places(fit_formations(probabilities, usual_m, 11, Namer(None, *weights)))
                    right = (names.role_probabilities * _SAME_GROUP[classes]).sum(axis=1)
                    terms[Choice(learner, *weights)].append(-np.log(right + 1e-3).mean())
        return {choice: float(np.mean(values)) for choice, values in terms.items()}

    def choose(self, unseen: Sequence[int] = ()) -> Choice:
        losses = self.losses(unseen)
        return min(losses, key=losses.__getitem__)
