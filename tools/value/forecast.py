"""Train the movement forecast, or score it on the second half of a continuous match, which it never sees.

Sparse matches add to the training, with their frames joined by curves.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
import numpy as np
import torch
from numpy.random import Generator
from torch import nn
from torch.nn.functional import silu

from tools.value.fitting import fit, perceptron, seeded, ship, tensor
from tools.value.scoring import with_interval
from tools.value.vest import FOLDER, made_up_walks_m
from tools.value.vest_data import Half, read_halves, with_gps_error
from tools.value.vest_evaluation import BLOCK_S
from tools.value.vest_network import TeamLayer, team_mean
from tools.value.vest_training import OUTFIELD, in_vests
from touchline.companion.cli.output import print_table
from touchline.core.arrays import NOWHERE, Bools, Floats, Ints, Points
from touchline.core.simulation.receiver import DOPPLER_NOISE_MS
from touchline.core.value.ball import STANDARD_M
from touchline.core.value.forecast import AHEAD_S, HISTORY_S, describe_runs, forecast_m

UNITS = (1, 30, 20, *[2.5] * 2 * (HISTORY_S - 1), 1, 0.7, 0.7, 1)
NEIGHBOUR_M = 8
FRAME_S = 0.4
SPARSE_ROWS = 8000
"""Drawn afresh for each epoch."""


class ForecastNetwork(nn.Module):
    """Corrects a slowing straight line from each player's own run, her neighbours' and the team's."""

    def __init__(self, width: int = 96) -> None:
        super().__init__()
        self.player = nn.Linear(3 * (len(UNITS) - 1) + 2, width)
        self.joined = nn.Parameter(torch.zeros(width))
        """Marks training rows that are curves between sparse frames, and so smoother than real runs."""
        self.layers = nn.ModuleList(TeamLayer(width) for _ in range(2))
        self.moves = nn.Sequential(nn.Dropout(0.1), perceptron(width, width, 2 * len(AHEAD_S)))
        self.register_buffer("units", torch.tensor(UNITS))
        self.register_buffer("ahead_s", tensor(AHEAD_S)[:, None])

    def forward(self, runs: Any, joined: Any = None) -> Any:
        present, own = runs[..., :1], (runs / self.units)[..., 1:]
        turns = (own[..., 2:12] - own[..., 4:14]) * 2.5
        now_ms = runs[..., 3:5] + runs[..., 16:18]
        own = torch.cat([own[..., :2], now_ms / 2.5, turns, own[..., 14:]], -1)
        apart_m = (runs[:, :, None, 1:3] - runs[:, None, :, 1:3]).norm(dim=-1)
        near = (-apart_m / NEIGHBOUR_M - 50 * (1 - present.transpose(1, 2)) - 30 * (apart_m == 0)).softmax(-1)
        speeds = own[..., 2:4].norm(dim=-1, keepdim=True)
        told = [
            own,
            own - team_mean(own, present),
            near @ own - own,
            speeds,
            speeds - team_mean(speeds, present),
        ]
        players = silu(self.player(torch.cat(told, -1)) + (0 if joined is None else joined * self.joined))
        for layer in self.layers:
            players = layer(players, present)
        change_ms = torch.stack(self.moves(players).split(2, dim=-1), -2)
        return (0.7 * now_ms[..., None, :] + change_ms) * self.ahead_s


def runs_of(half: Half, time_s: Floats) -> Points:
    """(rows, past, future and then velocity, players). The velocity uses no frame after the present."""
    seconds = np.r_[np.arange(1 - HISTORY_S, 1), AHEAD_S, -FRAME_S, -2 * FRAME_S]
    points_m = half.players_at(time_s[:, None] + seconds)
    now_m = points_m[:, HISTORY_S - 1]
    points_m[:, -2] = (3 * now_m - 4 * points_m[:, -2] + points_m[:, -1]) / (2 * FRAME_S)
    on_pitch_first = np.argsort(np.isnan(now_m), kind="stable")[:, None, :OUTFIELD]
    return np.take_along_axis(points_m[:, :-1], on_pitch_first, axis=2).astype(np.complex64)


def as_seen(runs_m: Points, exact: Bools, doppler: Bools, rng: Generator) -> tuple[Floats, Points]:
    """The model's input, and the (rows, players, `AHEAD_S`) moves that followed."""
    past_m, future_m, now_ms = runs_m[:, :HISTORY_S], runs_m[:, HISTORY_S:-1], runs_m[:, -1]
    seen_m = np.where(exact[:, None, None], past_m, with_gps_error(past_m, rng))
    seen_ms = now_ms + rng.normal(0, DOPPLER_NOISE_MS, (*now_ms.shape, 2)) @ [1, 1j]
    described = describe_runs(seen_m, np.where(doppler[:, None], seen_ms, NOWHERE), exact, STANDARD_M)
    return described, (future_m - past_m[:, -1:]).swapaxes(1, 2)


def train(continuous: Sequence[Half], sparse: Sequence[Half], epochs: int = 30) -> Any:
    rng, network = seeded(), ForecastNetwork()
    real_m, joined_m = (
        np.concatenate([runs_of(one, one.time_s) for one in kind]) for kind in (continuous, sparse)
    )
    runs_m = np.concatenate([real_m, joined_m[np.isfinite(joined_m[..., 0]).all(axis=1)]])

    def loss(rows: Ints) -> Any:
        mirrored, exact, doppler = rng.random((3, len(rows))) < [[0.5], [0.4], [0.5]]
        batch_m = in_vests(np.where(mirrored[:, None, None], runs_m[rows].conj(), runs_m[rows]), rng)
        seen, moves_m = as_seen(batch_m, exact, doppler, rng)
        said = network(tensor(seen), tensor(rows >= len(real_m))[:, None, None])
        missed = said - torch.view_as_real(torch.from_numpy(np.nan_to_num(moves_m)))
        return (missed / network.ahead_s).norm(dim=-1)[np.isfinite(moves_m)].mean()

    def draw() -> Ints:
        return rng.permutation(np.r_[: len(real_m), rng.integers(len(real_m), len(runs_m), SPARSE_ROWS)])

    fit(network, loss, draw, epochs=epochs, batch=64, rate=4e-3, decay=0.2)
    return network


def evaluate(halves: Sequence[Half], model: Any = None) -> None:
    times_s = [half.seconds(HISTORY_S)[: -AHEAD_S[-1]] for half in halves]
    runs_m = np.concatenate([runs_of(*pair) for pair in zip(halves, times_s, strict=True)])
    block, rng, table = (np.concatenate(times_s) // BLOCK_S).astype(int), np.random.default_rng(0), []

    def row(inputs: str, method: str, error_m: Floats) -> tuple[str, ...]:
        at_three = with_interval(lambda rows: float(np.nanmean(error_m[rows, :, 2])), block, 2)
        means = [f"{mean:.2f}" for mean in np.nanmean(error_m, axis=(0, 1))]
        return inputs, method, *means[:2], at_three, *means[3:]

    for inputs, exact, doppler in (
        ("Exact positions", True, False),
        ("GPS error, Doppler", False, True),
        ("GPS error, no Doppler", False, False),
    ):
        seen, moves_m = as_seen(runs_m, np.full(len(block), exact), np.full(len(block), doppler), rng)
        step_ms, change_ms = (seen[..., at, None] + 1j * seen[..., at + 1, None] for at in (3, 16))
        said = {"Last step": step_ms * AHEAD_S, "Doppler velocity": (step_ms + change_ms) * AHEAD_S}
        said = dict(list(said.items())[: 1 + doppler]) | {"Model": forecast_m(seen, model)}
        table += [row(inputs, method, np.abs(guess_m - moves_m)) for method, guess_m in said.items()]
    print_table(("Inputs", "Method", *(f"{ahead} s" for ahead in AHEAD_S)), table, text_columns=2)


@click.command(help=__doc__)
@click.argument("action", type=click.Choice(["train", "evaluate"]))
@click.argument("sparse_folder", type=FOLDER)
@click.argument("continuous_folder", type=FOLDER)
def main(action: str, sparse_folder: Path, continuous_folder: Path) -> None:
    halves = read_halves(continuous_folder)
    if action == "evaluate":
        return evaluate([half for half in halves if half.period == 1])
    network = train([half for half in halves if half.period == 0], read_halves(sparse_folder))
    walks_m = made_up_walks_m(6, HISTORY_S + 1, 7)
    made_up = describe_runs(walks_m[:, :-1], walks_m[:, -1] - walks_m[:, -2], False, STANDARD_M)
    ship("forecast", network, [made_up], ({1: "players"},))
    return click.echo("Wrote models/forecast.onnx.")


if __name__ == "__main__":
    main()
