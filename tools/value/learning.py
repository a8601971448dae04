"""Training and calibration of the graph network."""

from typing import Any

import numpy as np
from sklearn.metrics import average_precision_score
from torch.nn.functional import binary_cross_entropy_with_logits

from tools.value.examples import Examples
from tools.value.fitting import SEED, fit, predict, seeded, tensor
from tools.value.network import Calibrated, GraphNetwork
from tools.value.scoring import Scaling, fit_scaling, folds
from touchline.core.arrays import Bools, Floats, Ints
from touchline.core.value.ball import ball_value
from touchline.core.value.graphs import Recipe, build_graphs, describe_whole
from touchline.core.value.scenes import Scenes

KEPT_NEGATIVES = 0.25
"""Of the scenes that no shot follows, drawn afresh in each epoch and weighted up to match."""
TARGET_WEIGHTS = (1.0, 1.0, 2.0)
EPOCHS, PATIENCE = 14, 4
RATE, RIDGE = 3e-3, 1e-3
TRUSTED_GOAL_SCENES = 400
"""With this many scenes before a goal, about a hundred goals, the observed rate counts for half."""
CHUNK = 256


def outputs(network: Any, scenes: Scenes, recipe: Recipe) -> Floats:
    return np.vstack([predict(network, *build_graphs(chunk, recipe)) for chunk in scenes.chunks(CHUNK)])


def learn(examples: Examples, rows: Bools, recipe: Recipe, members: int) -> Any:
    """Each member holds out a share of the matches, to stop on. The scaling is fitted on those too."""
    chosen = np.flatnonzero(rows)
    networks, logits = [], np.zeros((len(chosen), 2))
    for seed, held in enumerate(folds(examples.match[chosen], members)):
        networks.append(_member(examples, chosen[~held], chosen[held], recipe, seed))
        logits[held] = outputs(networks[-1], examples.scenes.take(chosen[held]), recipe)[:, :2]
    return Calibrated(networks, scalings(logits, examples, rows)).eval()


def scalings(logits: Floats, examples: Examples, rows: Bools) -> tuple[Scaling, Scaling]:
    """Of a goal and of a shot, from the logits of those rows.

    Goals are few, so they take the shots' temperature, and their base rate leans on the ball-value model's.
    """
    scenes, (goal, shot, _) = examples.scenes.take(rows), examples.targets[rows].T
    of_shots, trust = fit_scaling(logits[:, 1], shot), goal.sum() / (goal.sum() + TRUSTED_GOAL_SCENES)
    expected = trust * goal + (1 - trust) * ball_value(scenes.ball_m, scenes.before_m)[:, 0]
    return fit_scaling(logits[:, 0], expected, of_shots.temperature), of_shots


def _member(examples: Examples, train: Ints, held: Ints, recipe: Recipe, seed: int) -> Any:
    rng, shot = seeded(seed), examples.targets[:, 1] > 0
    network = learn_linear(examples, train, recipe, seed)
    weights = np.where(shot, 1, 1 / KEPT_NEGATIVES) * _evened(examples.match)

    def thinned(rows: Ints) -> Ints:
        return rng.permutation(rows[shot[rows] | (rng.random(len(rows)) < KEPT_NEGATIVES)])

    def loss(rows: Ints) -> Any:
        scenes = examples.scenes.take(rows).mirrored(rng.random(len(rows)) < 0.5)
        logits = network(*map(tensor, build_graphs(scenes, recipe)))
        return _loss(network, logits, examples.targets[rows], weights[rows])

    def pr_auc() -> float:
        logits = outputs(network, examples.scenes.take(checks), recipe)[:, 1]
        return float(average_precision_score(shot[checks], logits, sample_weight=weights[checks]))

    checks = thinned(held)
    fit(
        network,
        loss,
        lambda: thinned(train),
        pr_auc,
        epochs=EPOCHS,
        batch=64,
        rate=RATE,
        decay=0.05,
        patience=PATIENCE,
    )
    return network


def learn_linear(examples: Examples, train: Ints, recipe: Recipe, seed: int = SEED) -> Any:
    """A network with only its linear path fitted, so that the graph is left what that cannot learn."""
    rng = seeded(seed)
    network = GraphNetwork(build_graphs(examples.scenes.take(rng.choice(train, 4 * CHUNK)), recipe))
    whole = tensor(
        np.vstack([describe_whole(chunk, recipe) for chunk in examples.scenes.take(train).chunks(CHUNK)])
    )
    weights = _evened(examples.match[train])
    fit(
        network.direct,
        lambda rows: _loss(
            network, network.without_graph(whole[rows]), examples.targets[train[rows]], weights[rows]
        ),
        lambda: rng.permutation(len(train)),
        epochs=25,
        batch=512,
        rate=0.03,
    )
    return network


def _evened(match: Ints) -> Floats:
    """Weights under which each match counts the same, however closely its frames follow one another."""
    sizes = np.bincount(match)
    return np.asarray(np.median(sizes[sizes > 0]) / sizes[match])


def _loss(network: Any, logits: Any, targets: Floats, weights: Floats) -> Any:
    weights = np.outer(weights, TARGET_WEIGHTS)
    misfit = binary_cross_entropy_with_logits(logits, tensor(targets), tensor(weights))
    return misfit + RIDGE / 3 * network.direct.weight.square().sum()
