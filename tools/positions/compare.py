"""Repeat the article's comparisons with players split apart, and show what splitting rows does instead."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click
import numpy as np
from scipy.special import expit
from scipy.stats import binom
from sklearn.decomposition import PCA
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, MinMaxScaler

from tools.positions.coach import among, as_rated
from tools.positions.learning import EPOCH_ROWS, fit_positions
from tools.positions.network import GROUPS, layers
from tools.positions.players import FOLDER, Players, read_players
from tools.positions.scoring import HEADINGS, best_thresholds, f1_scores, scores
from tools.value.fitting import predict, seeded
from touchline.companion.cli.output import print_table
from touchline.core.arrays import Bools, Floats
from touchline.core.players.positions.attributes import ATTRIBUTES
from touchline.core.players.positions.estimate import PROBABILITY, run
from touchline.core.tactics.labels import ROLES

Rows = tuple[Floats, Bools]
Predictor = Callable[[Floats], Floats]
EPOCHS, KEPT_VARIANCE = 30, 0.975
BORUTA_ROUNDS, BORUTA_ROWS = 20, 8000
OFTEN_SEEN = 7


def forest() -> Any:
    """Regression on the twelve labels gives their shares in each leaf."""
    return RandomForestRegressor(60, max_features="sqrt", random_state=0)


def fitted(learner: Any, training: Rows, validation: Rows | None = None) -> Predictor:
    predictor: Predictor = learner.fit(training[0], training[1].astype(float)).predict
    return predictor


def network(
    training: Rows, validation: Rows, change: Predictor = np.asarray, weights: Floats | None = None
) -> Predictor:
    rng, inputs = seeded(), change(training[0])
    centre, spread = inputs.mean(axis=0), inputs.std(axis=0).mean()
    model = layers(inputs.shape[1], len(ROLES))

    def epoch() -> Rows:
        rows = rng.choice(len(inputs), EPOCH_ROWS, p=weights)
        return (inputs[rows] - centre) / spread, training[1][rows]

    fit_positions(
        model, epoch, ((change(validation[0]) - centre) / spread, validation[1]), epochs=EPOCHS, patience=10
    )
    return lambda features: expit(predict(model, (change(features) - centre) / spread))


def oversampled(training: Rows, validation: Rows) -> Predictor:
    """Each row is drawn in inverse proportion to how common its rarest position is."""
    weights = (training[1] / training[1].sum(axis=0)).max(axis=1)
    return network(training, validation, weights=weights / weights.sum())


def reduced(training: Rows, validation: Rows) -> Predictor:
    components = PCA(KEPT_VARIANCE).fit(training[0])
    click.echo(f"PCA keeps {components.n_components_} of {training[0].shape[1]} dimensions.")
    return network(training, validation, components.transform)


def selected(training: Rows, validation: Rows) -> Predictor:
    """Boruta: keep the features that beat the best shuffled copy more often than a coin would."""
    rng, (inputs, plays) = seeded(), training
    hits = np.zeros(inputs.shape[1], int)
    for seed in range(BORUTA_ROUNDS):
        rows = rng.choice(len(inputs), BORUTA_ROWS, replace=False)
        both = np.hstack([inputs[rows], rng.permuted(inputs[rows], axis=0)])
        trees = RandomForestClassifier(30, max_depth=7, random_state=seed).fit(both, plays[rows])
        real, shadow = np.split(trees.feature_importances_, 2)
        hits += real > shadow.max()
    kept = binom.sf(hits - 1, BORUTA_ROUNDS, 0.5) < 0.05
    click.echo(f"Boruta keeps {kept.sum()} of {len(kept)} features.")
    return network(training, validation, lambda features: features[:, kept])


def article_features(training: Players) -> Any:
    def with_derived(ratings: Floats) -> Floats:
        return np.hstack([ratings, ratings @ GROUPS / GROUPS.sum(axis=0)])

    return make_pipeline(SimpleImputer(), FunctionTransformer(with_derived), MinMaxScaler()).fit(
        training.ratings
    )


def compare(training: Players, validation: Players, test: Players) -> None:
    features = article_features(training).transform
    known, held = ((features(part.ratings), part.plays) for part in (training, validation))
    methods: dict[str, Callable[[Rows, Rows], Predictor]] = {
        "Linear": partial(fitted, LinearRegression()),
        "Forest": partial(fitted, forest()),
        "Network": network,
        "Oversampled": oversampled,
        "PCA": reduced,
        "Boruta": selected,
    }
    said = {}
    for name, method in methods.items():
        predictor = method(known, held)
        said[name] = [predictor(features(part.ratings)) for part in (validation, test)]
    said["Shipped"] = [run(as_rated(part, among(ATTRIBUTES)))[:, PROBABILITY] for part in (validation, test)]
    columns = []
    for on_validation, chances in said.values():
        thresholds = best_thresholds(validation.plays, on_validation)
        each = f1_scores(test.plays, chances, thresholds)[1]
        columns.append([*scores(test.plays, chances, thresholds), *(f"{f1:.2f}" for f1 in each)])
    print_table(("", *said), zip((*HEADINGS, *ROLES), *columns, strict=True))


def show_leak(training: Players) -> None:
    """As in the article, all of a player's rows share one set of positions."""
    _, first, which, times = np.unique(
        training.id, return_index=True, return_inverse=True, return_counts=True
    )
    kept, rng = times[which] >= OFTEN_SEEN, seeded()
    inputs, plays = (
        article_features(training).transform(training.ratings[kept]),
        training.plays[first[which]][kept],
    )
    rows = []
    for split, lot in (("Rows", rng.random(kept.sum())), ("Players", rng.random(len(first))[which][kept])):
        for name, learner in (("Forest", forest()), ("Nearest row", KNeighborsRegressor(1))):
            chances = fitted(learner, (inputs[lot < 0.8], plays[lot < 0.8]))(inputs[lot >= 0.8])
            rows.append((split, name, *scores(plays[lot >= 0.8], chances, np.full(len(ROLES), 0.4))))
    print_table(("Split by", "Method", *HEADINGS), rows, text_columns=2)


@click.command(help=__doc__)
@click.argument("folder", type=FOLDER)
def main(folder: Path) -> None:
    training, validation, test = read_players(folder)
    compare(training, validation.recent, test.men)
    show_leak(training)


if __name__ == "__main__":
    main()
