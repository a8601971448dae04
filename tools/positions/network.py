"""The article's network, made to take any subset of its inputs, as ratings or as steps."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import torch
from scipy.optimize import nnls
from torch.nn import ELU, Dropout, Linear, Module, Sequential

from tools.positions.coach import among
from tools.positions.players import Players
from tools.value.fitting import tensor
from tools.value.scoring import Scaling
from touchline.core.arrays import Floats
from touchline.core.players.positions.attributes import (
    ATTRIBUTES,
    KEEPING,
    MIDDLE_STEP,
    RATING,
    SKILLS,
    STEP,
    STEP_SD,
)
from touchline.core.tactics.labels import KEEPER, ROLES

WIDTHS, DROPOUT = (256, 512, 256, 128, 64), (0.15, 0.15, 0.15, 0.1, 0.1)
DERIVED = (
    "height_cm weight_kg",
    "overall potential",
    "finishing heading_accuracy shot_power",
    "crossing dribbling curve ball_control",
    "aggression interceptions positioning vision",
    "acceleration sprint_speed agility reactions balance",
    "crossing finishing heading_accuracy short_passing volleys",
    "short_passing long_passing ball_control vision crossing curve dribbling fk_accuracy long_shots",
    "marking_awareness standing_tackle sliding_tackle",
    " ".join(KEEPING),
)
"""The article's ten features, each the mean of a group."""
GROUPS = np.array([among(group.split()) for group in DERIVED], np.float64).T
OVERALL_AT = ATTRIBUTES.index("overall")


def layers(inputs: int, outputs: int, widths: Sequence[int] = WIDTHS, dropout: float = 1) -> Any:
    """`dropout` scales the article's rates."""
    hidden = [
        layer
        for sizes, rate in zip(pairwise((inputs, *widths)), DROPOUT, strict=False)
        for layer in (Linear(*sizes), ELU(), Dropout(rate * dropout))
    ]
    return Sequential(*hidden, Linear(widths[-1], outputs))


def overall_weights(players: Players) -> Floats:
    """Attribute x main position: the game's overall is close to a weighted mean of skills for each."""
    used = among([name for name in SKILLS if name != "composure"])
    weights = np.zeros((len(ATTRIBUTES), players.first_listed.max() + 1))
    for position in range(weights.shape[1]):
        rows = players.ratings[players.first_listed == position]
        skills, overall = rows[:, used], rows[:, OVERALL_AT]
        close = np.ones(len(rows), bool)
        for _ in range(4):
            weights[used, position] = nnls(skills[close], overall[close])[0]
            misfit = np.abs(skills @ weights[used, position] - overall)
            close = misfit <= np.quantile(misfit, 0.8)
    return weights


class Features(Module):
    """Min-max scaled values, the derived means of those known, and which are known and on what scale."""

    def __init__(self, like: Players) -> None:
        super().__init__()
        low, high = np.nanmin(like.ratings, axis=0), np.nanmax(like.ratings, axis=0)
        scaled = (like.ratings[~like.plays[:, KEEPER]] - low) / (high - low)
        spread = np.where(among(KEEPING), 0.25, np.nanstd(scaled, axis=0))
        for name, values in {
            "low": low,
            "span": high - low,
            "usual": np.nanmean(scaled, axis=0),
            "per_step": STEP_SD * spread,
            "groups": GROUPS,
            "outfield": among([name for name in SKILLS if name not in KEEPING])[:, None],
            "weights": overall_weights(like.recent),
        }.items():
            self.register_buffer(name, tensor(values))

    def forward(self, inputs: Any) -> Any:
        missing = inputs.isnan()
        rated, stepped = (~missing).float().unbind(1)
        given = inputs.masked_fill(missing, 0)
        ratings, known = given[:, RATING], rated + stepped
        scaled = ((ratings - self.low) / self.span).clamp(0, 1)
        values = 5 * (
            rated * (scaled - self.usual) + stepped * (given[:, STEP] - MIDDLE_STEP) * self.per_step
        )
        derived = values @ self.groups / (known @ self.groups).clamp(min=1)
        level = values @ self.outfield / (known @ self.outfield).clamp(min=1)
        shape = values - level * known * self.outfield.T
        return torch.cat([shape, level, derived, rated, stepped, *self._by_position(ratings, rated)], 1)

    def _by_position(self, ratings: Any, rated: Any) -> list[Any]:
        """Her weighted mean for each position, against the best of them and against her overall."""
        whole = ((1 - rated) @ self.weights < 0.02).float()
        means = ratings @ self.weights * whole
        behind = (means.amax(1, keepdim=True) - means) * whole
        gap = ratings[:, OVERALL_AT, None] - means
        both = whole * rated[:, OVERALL_AT, None]
        return [2 * whole * (-behind / 4).exp(), both * (gap / 3).tanh(), 2 * both * (-gap * gap / 2).exp()]


class Network(Module):
    """Gives a logit for each position."""

    def __init__(self, like: Players, widths: Sequence[int] = WIDTHS, dropout: float = 1) -> None:
        super().__init__()
        self.features = Features(like)
        inputs = self.features(torch.zeros(1, 2, len(ATTRIBUTES))).shape[1]
        self.layers = layers(inputs, len(ROLES), widths, dropout)

    def forward(self, inputs: Any) -> Any:
        features = self.features(inputs)
        with torch.autocast("cpu", enabled=self.training):
            return self.layers(features).float()


class Spread(Module):
    """How far each probability would move, as a root mean square, were all her skills rated."""

    def __init__(self, network: Any) -> None:
        super().__init__()
        self.layers = layers(network.layers[0].in_features + len(ROLES), len(ROLES), (128, 64), dropout=0)

    def forward(self, features: Any, probabilities: Any) -> Any:
        widest = (probabilities * (1 - probabilities) + 1e-6).sqrt()
        return widest * self.layers(torch.cat([features, 4 * widest], 1)).sigmoid()


class Shipped(Module):
    """Gives each position's calibrated probability, its spread, and the threshold from which it suits her."""

    def __init__(self, network: Any, scalings: Sequence[Scaling]) -> None:
        super().__init__()
        self.network, self.spread = network, Spread(network)
        self.register_buffer("scalings", tensor(scalings).T)
        self.register_buffer("thresholds", torch.full((len(ROLES),), 0.5))

    def forward(self, inputs: Any) -> Any:
        features = self.network.features(inputs)
        chances = (self.network.layers(features) / self.scalings[0] + self.scalings[1]).sigmoid()
        return torch.stack([chances, self.spread(features, chances), self.thresholds.expand_as(chances)], 1)
