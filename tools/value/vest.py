"""Train the vest model, or score it, on a folder of sparse matches and a folder with one continuous match.

The continuous match's second half is never trained on.
"""

from collections.abc import Sequence
from copy import deepcopy
from itertools import compress
from pathlib import Path
from typing import Any

import click
import numpy as np
from sklearn.metrics import roc_auc_score

from tools.value.fitting import ROOT, seeded, ship, to_onnx
from tools.value.scoring import folds, plot_calibration
from tools.value.vest_data import Half, read_halves
from tools.value.vest_evaluation import (
    Trial,
    baselines,
    compared,
    continuous_trial,
    fewer,
    joined,
    measures,
    sparse_trial,
    vests_on,
)
from tools.value.vest_training import train
from touchline.companion.cli.output import print_table
from touchline.core.arrays import Floats
from touchline.core.value.ball import STANDARD_M
from touchline.core.value.vest.inputs import Output, describe_play
from touchline.models.runner import Model, from_bytes

FREE_AXES = ({1: "seconds", 2: "players"},)
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


def made_up_walks_m(*shape: int) -> Any:
    """(..., seconds, players) random walks, so that no real tracking is saved with a test."""
    rng = seeded()
    return (rng.normal(0, 1.5, (*shape, 2)).cumsum(axis=-3) + rng.normal(0, 12, (shape[-1], 2))) @ [1, 1j]


def made_up_play() -> list[Floats]:
    return [describe_play(made_up_walks_m(2, 20, 7), *STANDARD_M)]


def _as_models(network: Any) -> tuple[Model, Model]:
    """Told that the ball is live, and as shipped."""
    live = deepcopy(network)
    live.dead_ball.data.fill_(30)
    first, second = (from_bytes(to_onnx(one, made_up_play(), FREE_AXES)) for one in (live, network))
    return first, second


def evaluate_sparse(sparse: Sequence[Half], first_half: Sequence[Half]) -> None:
    rng, trials = np.random.default_rng(0), []
    for test in folds(np.array([half.match for half in sparse])):
        models = _as_models(train([*compress(sparse, ~test), *first_half]))
        trials.append(joined([sparse_trial(half, *models, rng) for half in compress(sparse, test)]))
    simple = [baselines(joined([other for other in trials if other is not one]), one) for one in trials]
    trial = joined(trials)
    click.echo(f"Sparse matches, four folds: {len(trial.ours)} rows")
    print_table(("Measure", "Baseline", "Model"), compared(trial, np.concatenate(simple)))
    click.echo(f"AUC of the team's mean x: {roc_auc_score(trial.happened[:, 2], trial.summary[:, 0]):.3f}")
    panels = {
        "We have the ball": (trial.ours, trial.said[:, Output.POSSESSION]),
        "Our shot within 10 s": (trial.happened[:, 2], trial.said[:, Output.SHOT]),
        "Our goal within 10 s": (trial.happened[:, 0], trial.said[:, Output.SCORE]),
    }
    plot_calibration(ROOT / "docs/images/vest-value-calibration.png", panels, trial.group)


def evaluate_continuous(folder: Path, halves: Sequence[Half]) -> None:
    """The shipped model, fed as the app feeds it."""
    seen = [(half, *vests_on(folder, half)) for half in halves]
    first, second = ([one for one in seen if one[0].period == period] for period in (0, 1))
    teams = [continuous_trial(*one) for one in second]
    trial, rng = joined(teams), np.random.default_rng(0)
    click.echo(f"Continuous second half: {len(trial.ours)} rows")
    simple = baselines(joined([continuous_trial(*one) for one in first]), trial)
    print_table(("Measure", "Baseline", "Model"), compared(trial, simple))
    for team in teams:
        share = team.said[team.said[:, Output.IN_PLAY] > 0.5, Output.POSSESSION].mean()
        click.echo(f"Possession share {share:.1%}, truly {np.nanmean(team.ours):.1%}")
    for missing in (1, 2, 4):
        again = [continuous_trial(*one[:2], fewer(one[2], missing, rng)) for one in second * 3]
        click.echo(f"{missing} missing: {_scores(joined(again))}")
    live = ~np.isnan(trial.ours)
    panels = {
        "We have the ball": (trial.ours[live], trial.said[live, Output.POSSESSION]),
        "Our shot within 10 s": (trial.happened[live, 2], trial.said[live, Output.SHOT]),
    }
    plot_calibration(ROOT / "docs/images/vest-value-continuous.png", panels, trial.group[live])


def _scores(trial: Trial) -> str:
    rows = np.arange(len(trial.ours))
    return "; ".join(
        f"{name} {score(rows):.{digits}f}" for name, score, digits in measures(trial, trial.said)
    )


@click.command(help=__doc__)
@click.argument("action", type=click.Choice(["train", "evaluate", "evaluate-shipped"]))
@click.argument("sparse_folder", type=FOLDER)
@click.argument("continuous_folder", type=FOLDER)
def main(action: str, sparse_folder: Path, continuous_folder: Path) -> None:
    sparse, continuous = read_halves(sparse_folder), read_halves(continuous_folder)
    first_half = [half for half in continuous if half.period == 0]
    if action == "train":
        ship("vest_value", train([*sparse, *first_half]), made_up_play(), FREE_AXES)
        click.echo("Wrote models/vest_value.onnx.")
    elif action == "evaluate":
        evaluate_sparse(sparse, first_half)
    else:
        evaluate_continuous(continuous_folder, continuous)


if __name__ == "__main__":
    main()
