"""Training, calibration and thresholds. Nothing here sees a test player."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
from scipy.special import expit
from torch.nn.functional import binary_cross_entropy_with_logits

from tools.positions.coach import among, as_rated, described, fully_rated, with_grassroots_keepers
from tools.positions.network import WIDTHS, Network, Shipped
from tools.positions.players import LATEST_OF_MEN, Players
from tools.positions.scoring import best_thresholds
from tools.value.fitting import fit, predict, seeded, tensor
from tools.value.scoring import fit_scaling, log_loss
from touchline.core.arrays import Bools, Floats, Ints
from touchline.core.players.positions.attributes import ATTRIBUTES, ONE_MINUTE_CARD
from touchline.core.players.positions.estimate import PROBABILITY

EPOCH_ROWS, BATCH = 65_536, 512
EPOCHS, PATIENCE, DROPOUT = 110, 50, 0.5
WOMEN_WEIGHT, YEARLY_WEIGHT = 3, 0.8
"""How often a row is drawn. Women are few, and the game's way of rating drifts from edition to edition."""


def drawn(players: Players, rng: np.random.Generator) -> Players:
    weights = np.where(players.woman, WOMEN_WEIGHT, YEARLY_WEIGHT ** (LATEST_OF_MEN - players.edition))
    return players.take(rng.choice(len(players), EPOCH_ROWS, p=weights / weights.sum()))


def examples(players: Players, card: Sequence[str], rng: np.random.Generator) -> tuple[Floats, Bools]:
    return with_grassroots_keepers(described(players, card, rng), players.plays, rng)


def fit_positions(
    network: Any, epoch: Callable[[], tuple[Floats, Bools]], held: tuple[Floats, Bools], **settings: Any
) -> None:
    """Binary cross-entropy on each `epoch`'s inputs and positions, stopping early on those `held` out."""
    now: list[Any] = []

    def draw() -> Ints:
        now[:] = map(tensor, epoch())
        return np.arange(len(now[0]))

    fit(
        network,
        lambda rows: binary_cross_entropy_with_logits(network(now[0][rows]), now[1][rows]),
        draw,
        lambda: -log_loss(held[1], expit(predict(network, held[0]))),
        batch=BATCH,
        **settings,
    )


def learn_network(
    training: Players,
    validation: Players,
    card: Sequence[str] = ONE_MINUTE_CARD,
    widths: Sequence[int] = WIDTHS,
    dropout: float = DROPOUT,
    epochs: int = EPOCHS,
) -> Any:
    rng = seeded()
    network = Network(training, widths, dropout)
    held = examples(validation.recent, card, rng)
    settings = {"epochs": epochs, "decay": 0.05, "patience": PATIENCE}
    fit_positions(network, lambda: examples(drawn(training, rng), card, rng), held, **settings)
    return network


def finished(network: Any, training: Players, validation: Players) -> Any:
    rng, recent = seeded(), validation.recent
    inputs, plays = examples(recent.take(np.tile(np.arange(len(recent)), 8)), ONE_MINUTE_CARD, rng)
    logits = predict(network, inputs)
    model = Shipped(network, [fit_scaling(*pair) for pair in zip(logits.T, plays.T, strict=True)]).eval()
    chances = predict(model, as_rated(recent, among(ATTRIBUTES)))[:, PROBABILITY]
    model.thresholds.copy_(tensor(best_thresholds(recent.plays, chances)))
    _fit_spread(model, training, rng)
    return model


def _fit_spread(model: Any, training: Players, rng: np.random.Generator) -> None:
    players = [drawn(training, rng) for _ in range(3)]
    parts = [described(some, ONE_MINUTE_CARD, rng) for some in players]
    part, whole = np.vstack(parts), np.vstack(list(map(fully_rated, players, parts)))
    features = tensor(predict(model.network.features, part))
    said, settled = (tensor(predict(model, inputs)[:, PROBABILITY]) for inputs in (part, whole))

    def loss(rows: Ints) -> Any:
        variance = model.spread(features[rows], said[rows]) ** 2 + 1e-4
        return torch.mean(variance.log() + (settled[rows] - said[rows]) ** 2 / variance)

    fit(model.spread, loss, lambda: rng.permutation(len(part)), epochs=8, batch=BATCH)
