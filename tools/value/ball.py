"""Train the ball-value model on a folder of Wyscout events, or score it with whole matches held out."""

from pathlib import Path
from typing import Any, NamedTuple

import click
import numpy as np
import polars as pl
import torch
from sklearn.metrics import average_precision_score

from tools.value.fitting import ROOT, fit, perceptron, predict, seeded, ship, tensor
from tools.value.scoring import folds, log_loss, plot_calibration, with_interval
from touchline.companion.cli.output import print_table
from touchline.core.arrays import NOWHERE, Bools, Floats, Ints, Points
from touchline.core.tactics.team import points_of
from touchline.core.value.ball import HORIZON_S, LAGS_S, OUTCOMES, STANDARD_M, describe_ball, earlier_m

DUEL, SET_PIECE, TOUCH, PASS, SHOT = 1, 3, 7, 8, 10
ATTACKING_DUEL, FREE_KICK_SHOT, GOAL_KICK, PENALTY, CLEARANCE = 11, 33, 34, 35, 71
GOAL_TAG, OWN_GOAL_TAG = 101, 102
LONGEST_GAP_S = 10
HIDDEN_SHARE = 0.15
"""Of moments whose past is withheld in training, so that a place alone has a value too."""


class Moments(NamedTuple):
    """Events on the ball, with the acting team attacking +x."""

    match: Ints
    ball_m: Points
    before_m: Points
    happened: Bools
    """(moments, `OUTCOMES`)"""

    def features(self, hidden: Bools | bool) -> Floats:
        return describe_ball(self.ball_m, np.where(np.reshape(hidden, (-1, 1)), NOWHERE, self.before_m))


def read_moments(folder: Path) -> Moments:
    kind, sub_kind, tags = pl.col("event_id"), pl.col("sub_event_id").fill_null(0), pl.col("tags").list
    shot = (kind == SHOT) | sub_kind.is_in([FREE_KICK_SHOT, PENALTY])
    on_ball = kind.is_in([SET_PIECE, TOUCH, PASS, SHOT]) | (sub_kind == ATTACKING_DUEL)
    events = (
        pl.scan_parquet(folder / "events_*.parquet")
        .filter(pl.col("period") != "P", on_ball | tags.contains(OWN_GOAL_TAG))
        .select(
            "match_id",
            # One clock for everything, with hours between periods.
            time_s=pl.struct("match_id", "period").rank("dense") * 1e4 + pl.col("time_ms") / 1000,
            turn=pl.when(pl.col("team_id") == pl.col("team_id").min().over("match_id")).then(1).otherwise(-1),
            x=pl.when(sub_kind == GOAL_KICK).then(5).otherwise("x") / 100 - 0.5,
            y=0.5 - pl.when(sub_kind == GOAL_KICK).then(50).otherwise("y") / 100,
            shot=shot,
            scored=tags.contains(GOAL_TAG).cast(int) - tags.contains(OWN_GOAL_TAG).cast(int),
            held=(sub_kind != CLEARANCE) & ~tags.contains(OWN_GOAL_TAG),
        )
        .sort("time_s", maintain_order=True)
        .collect()
    )
    match, time_s, turn, x, y, shots, scored, held = (column.to_numpy() for column in events)
    ball_m = x * STANDARD_M[0] + 1j * y * STANDARD_M[1]
    before_m = earlier_m(time_s, ball_m * turn, time_s, LONGEST_GAP_S) * turn[:, None]

    def soon(by: Ints) -> Bools:
        """`by` is the turn of the team that each event counts for, or 0."""
        waits_s = []
        for team in (1, -1):
            times_s = np.r_[time_s[by == team], np.inf]
            waits_s.append(times_s[np.searchsorted(times_s, time_s)] - time_s)
        return np.asarray(np.where(turn == 1, *waits_s) <= HORIZON_S)

    happened = np.column_stack([soon(scored * turn), soon(shots * turn), soon(-scored * turn)])
    return Moments(match[held], ball_m[held], before_m[held], happened[held])


def train(moments: Moments, rows: Bools) -> Any:
    rng = seeded()
    features = tensor(moments.features(rng.random(len(rows)) < HIDDEN_SHARE))
    happened, network = tensor(moments.happened), perceptron(features.shape[1], 48, 32, len(OUTCOMES))
    network[-1].bias.data = happened[rows].mean(0).logit()
    loss = torch.nn.BCEWithLogitsLoss()
    fit(
        network,
        lambda batch: loss(network(features[batch]), happened[batch]),
        lambda: rng.permutation(np.flatnonzero(rows))[:1_000_000],
        epochs=8,
        batch=2048,
        rate=8e-3,
    )
    return torch.nn.Sequential(network, torch.nn.Sigmoid())


def zone_rates(moments: Moments, rows: Bools) -> Floats:
    """The baseline: how often each outcome followed in the same cell of a 16 by 12 grid."""
    across = np.digitize(moments.ball_m.imag, np.linspace(-34, 34, 13)[1:-1])
    cell = np.digitize(moments.ball_m.real, np.linspace(-52.5, 52.5, 17)[1:-1]) * 12 + across
    counts = [np.bincount(cell[rows], outcome, 192) for outcome in moments.happened[rows].T]
    rates = (np.array(counts) + 0.1) / (np.bincount(cell[rows], minlength=192) + 10)
    return np.asarray(rates.T[cell])


def evaluate(moments: Moments) -> None:
    match, happened = moments.match, moments.happened
    names = ("16 by 12 grid", "place alone", "place and movement")
    grid, still, moving = chances = np.zeros((len(names), *happened.shape))
    for test in folds(match):
        network = train(moments, ~test)
        grid[test] = zone_rates(moments, ~test)[test]
        for chance, hidden in ((still, True), (moving, False)):
            chance[test] = predict(network, moments.features(hidden)[test], batch=8192)

    def row(name: str, chance: Floats) -> tuple[str, ...]:
        matches = np.unique(match)
        losses = np.array([log_loss(happened[match == one, 0], chance[match == one, 0]) for one in matches])
        sizes = np.bincount(np.searchsorted(matches, match))
        loss = with_interval(lambda rows: float(np.average(losses[rows], weights=sizes[rows])), matches, 4)
        return name, loss, *(f"{average_precision_score(happened[:, n], chance[:, n]):.3f}" for n in (0, 1))

    click.echo(f"{len(match)} moments of {len(np.unique(match))} matches; base rates {happened.mean(axis=0)}")
    print_table(("Model", "Goal log loss", "Goal PR-AUC", "Shot PR-AUC"), map(row, names, chances))
    titles = ("Goal within 10 s", "Shot within 10 s")
    panels = {title: (happened[:, n], moving[:, n]) for n, title in enumerate(titles)}
    plot_calibration(ROOT / "docs/images/ball-value-calibration.png", panels, match)


@click.command(help=__doc__)
@click.argument("action", type=click.Choice(["train", "evaluate"]))
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(action: str, folder: Path) -> None:
    moments = read_moments(folder)
    if action == "evaluate":
        return evaluate(moments)
    network = train(moments, np.ones(len(moments.match), dtype=bool))
    made_up_m = points_of(seeded().uniform(-1, 1, (40, 1 + len(LAGS_S), 2)) * [52, 34])
    ship("ball_value", network, [describe_ball(made_up_m[:, 0], made_up_m[:, 1:])])
    return click.echo("Wrote models/ball_value.onnx.")


if __name__ == "__main__":
    main()
