"""The positions that suit a player, and why. See models/positions.md."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from touchline.core.arrays import Floats
from touchline.core.players.positions.attributes import ATTRIBUTES, Card, as_inputs
from touchline.core.tactics.labels import ROLES
from touchline.models.runner import load

PROBABILITY, SPREAD, THRESHOLD = range(3)
"""The rows of the model's output for one player."""
CLEAR, LIKELY = 0.8, 0.5
BATCH = 2048
ORDERS = 32

Sureness = Literal["clear", "likely", "open"]


@dataclass(frozen=True)
class Suitability:
    probabilities: dict[str, float]
    """That a player like her plays each position. She may play several, so they do not add up to 1."""
    spreads: dict[str, float]
    """How far each would typically move, were everything about her known."""
    positions: tuple[str, ...]
    """Those that suit her, likeliest first. The likeliest is always among them."""

    @property
    def sureness(self) -> Sureness:
        best = self.probabilities[self.positions[0]]
        return "clear" if best >= CLEAR else "likely" if best >= LIKELY else "open"

    def range(self, position: str) -> tuple[float, float]:
        middle, spread = self.probabilities[position], self.spreads[position]
        return max(middle - spread, 0), min(middle + spread, 1)


def run(inputs: Floats) -> Floats:
    """Player x (probability, spread, threshold) x position."""
    model = load("positions")
    return np.concatenate([model(inputs[start : start + BATCH]) for start in range(0, len(inputs), BATCH)])


def suited(probabilities: Floats, thresholds: Floats) -> Floats:
    """The probabilities of the positions that suit each player, and 0 for the others."""
    likeliest = probabilities == probabilities.max(axis=-1, keepdims=True)
    return np.where(likeliest | (probabilities >= thresholds), probabilities, 0)


def estimate(inputs: Floats) -> list[Suitability]:
    if not len(inputs):
        return []
    output = run(inputs)
    kept = suited(output[:, PROBABILITY], output[:, THRESHOLD])
    return [
        Suitability(
            dict(zip(ROLES, probabilities, strict=True)),
            dict(zip(ROLES, spreads, strict=True)),
            tuple(ROLES[index] for index in order[:count]),
        )
        for probabilities, spreads, order, count in zip(
            output[:, PROBABILITY].tolist(),
            output[:, SPREAD].tolist(),
            np.argsort(-kept).tolist(),
            np.count_nonzero(kept, axis=1).tolist(),
            strict=True,
        )
    ]


def drivers(card: Card) -> dict[str, dict[str, float]]:
    """By position, what each known attribute adds to its probability, largest effect first.

    These are Shapley values, sampled: the change as the attribute is revealed, averaged over orders of
    revealing. They add up to her probability less that of a player of whom nothing is known.
    """
    inputs = as_inputs([card])[0]
    known = np.flatnonzero(~np.isnan(inputs).all(axis=0))
    turns = np.random.default_rng(0).permuted(np.tile(np.arange(len(known)), (ORDERS // 2, 1)), axis=1)
    turns = np.vstack([turns, len(known) - 1 - turns])
    shown = np.zeros((ORDERS, len(known) + 1, 1, len(ATTRIBUTES)), bool)
    shown[:, :, 0, known] = turns[:, None] < np.arange(len(known) + 1)[:, None]
    said = run(np.where(shown, inputs, np.nan).reshape(-1, *inputs.shape))[:, PROBABILITY]
    changes = np.diff(said.reshape(ORDERS, -1, len(ROLES)), axis=1)
    effects = np.take_along_axis(changes, turns[..., None], axis=1).mean(axis=0)
    names = [ATTRIBUTES[place] for place in known]
    return {role: _largest_first(names, column) for role, column in zip(ROLES, effects.T, strict=True)}


def _largest_first(names: Sequence[str], effects: Floats) -> dict[str, float]:
    return {names[index]: float(effects[index]) for index in np.argsort(-np.abs(effects))}
