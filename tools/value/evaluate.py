"""Score the full-tracking value model in four folds by match, beside the ball alone.

Each source is as for training, and gets a table. The plot is of the first.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import get_args

import click
import numpy as np
from scipy.special import expit, logit
from sklearn.metrics import average_precision_score

from tools.value.examples import Examples
from tools.value.fitting import predict
from tools.value.learning import learn, learn_linear, outputs, scalings
from tools.value.scoring import FOLDS, folds, log_loss, plot_calibration, with_interval
from tools.value.sources import read_sources, sources_argument
from tools.value.train import MEMBERS
from touchline.companion.cli.output import print_table
from touchline.core.arrays import Floats, Ints
from touchline.core.value.ball import ball_value
from touchline.core.value.graphs import USUAL_RECIPE, Adjacency, Recipe, describe_whole

BASELINE, RESCALED, MODEL = "ball's place and movement", "ball, rescaled", "graph network"
Score = Callable[[Floats, Floats], float]
COLUMNS: dict[str, tuple[int, Score]] = {
    "Shot PR-AUC": (1, average_precision_score),
    "Shot log loss": (1, log_loss),
    "Goal log loss": (0, log_loss),
}


def held_out_chances(examples: Examples, recipe: Recipe) -> dict[str, Floats]:
    """By model, (scenes, 2): the chances of a goal and a shot, from the other folds' matches."""
    scenes, targets = examples.scenes, examples.targets
    moving = ball_value(scenes.ball_m, scenes.before_m)[:, :2]
    rate, scaled, linear, graph = np.zeros((4, *moving.shape))
    for test in folds(examples.match):
        rate[test] = targets[~test, :2].mean(axis=0)
        for head, scaling in enumerate(scalings(logit(moving[~test]), examples, ~test)):
            scaled[test, head] = scaling.chance(logit(moving[test, head]))
        model = learn(examples, ~test, recipe, MEMBERS)
        graph[test] = outputs(model, scenes.take(test), recipe)
        plain = learn_linear(examples, np.flatnonzero(~test), recipe)
        linear[test] = expit(predict(plain.without_graph, describe_whole(scenes.take(test), recipe)))[:, :2]
    return {
        "base rate": rate,
        "ball's place": ball_value(scenes.ball_m)[:, :2],
        BASELINE: moving,
        RESCALED: scaled,
        "linear, on the global features": linear,
        MODEL: graph,
    }


def _cell(happened: Floats, match: Ints, score: Score, chance: Floats, less: Floats | None = None) -> str:
    def scored(rows: Ints) -> float:
        return score(happened[rows], chance[rows]) - (
            0 if less is None else score(happened[rows], less[rows])
        )

    return with_interval(scored, match, 4 if score is log_loss else 3)


def table_rows(targets: Floats, match: Ints, chances: dict[str, Floats]) -> Iterator[tuple[str, ...]]:
    compared = {name: (chance,) for name, chance in chances.items()} | {
        f"{MODEL} less {name}": (chances[MODEL], chances[name]) for name in (BASELINE, RESCALED)
    }
    for name, pair in compared.items():
        cells = (
            _cell(targets[:, head], match, score, *(one[:, head] for one in pair))
            for head, score in COLUMNS.values()
        )
        yield name, *cells


@click.command(help=__doc__)
@sources_argument
@click.option("--adjacency", type=click.Choice(get_args(Adjacency)), default=USUAL_RECIPE.adjacency)
@click.option(
    "--plot", type=click.Path(dir_okay=False, path_type=Path), help="A PNG for the calibration plot."
)
def main(sources: tuple[Path, ...], adjacency: Adjacency, plot: Path | None) -> None:
    examples, source = read_sources(sources, fewest=FOLDS)
    chances = held_out_chances(examples, replace(USUAL_RECIPE, adjacency=adjacency))
    for number, path in enumerate(sources):
        rows = source == number
        targets, match = examples.targets[rows], examples.match[rows]
        goals, shots, _ = targets.sum(axis=0)
        click.echo(f"\n{path.name}: {len(match):,} frames; a shot follows {shots:.0f}, a goal {goals:.0f}")
        own = {name: chance[rows] for name, chance in chances.items()}
        print_table(("Model", *COLUMNS), table_rows(targets, match, own))
        for name in (BASELINE, MODEL):
            tests = (test[rows] for test in folds(examples.match) if test[rows].any())
            by_fold = (
                f"{average_precision_score(targets[test, 1], own[name][test, 1]):.3f}" for test in tests
            )
            click.echo(f"Shot PR-AUC in each fold, {name}: {', '.join(by_fold)}")
        if plot and number == 0:
            titles = ("Goal within 10 s", "Shot within 10 s")
            plot_calibration(
                plot, {title: (targets[:, n], own[MODEL][:, n]) for n, title in enumerate(titles)}, match
            )


if __name__ == "__main__":
    main()
