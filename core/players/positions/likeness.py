"""The squad on a map, where players with like cards lie close: its first two principal components."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from touchline.core.arrays import Floats, Points, mean_where, ratio
from touchline.core.players.positions.attributes import ATTRIBUTES, TRAITS, Card, as_inputs, places

FEWEST_ON_MAP = 3
NAMING_ATTRIBUTES, NAMING_LOADING = 2, 0.15


@dataclass(frozen=True)
class Axis:
    low: tuple[str, ...]
    high: tuple[str, ...]
    """The attributes that are strongest towards each end."""
    share: float
    """Of the squad's variance."""


@dataclass(frozen=True)
class SquadMap:
    points: Points
    across: Axis
    up: Axis


def squad_map(cards: Sequence[Card]) -> SquadMap | None:
    """None for too few cards, or for cards that are all alike. What is not known counts as average."""
    if len(cards) < FEWEST_ON_MAP:
        return None
    inputs = as_inputs(cards)
    inputs[:, :, places(TRAITS)] = np.nan
    apart = inputs - mean_where(inputs, ~np.isnan(inputs), 0)
    spread = np.sqrt(mean_where(apart**2, ~np.isnan(inputs), 0)).round(9)
    standard = np.nansum(ratio(apart, spread), axis=1)
    if not standard.any():
        return None
    _, sizes, directions = np.linalg.svd(standard, full_matrices=False)
    loadings = directions[:2] * np.where(directions[:2].sum(axis=1, keepdims=True) < 0, -1, 1)
    shares = sizes**2 / (sizes**2).sum()
    across, up = (_axis(loading, share) for loading, share in zip(loadings, shares.tolist(), strict=False))
    return SquadMap(standard @ loadings.T @ np.array([1, 1j]), across, up)


def _axis(loadings: Floats, share: float) -> Axis:
    def strongest(signed: Floats) -> tuple[str, ...]:
        order = np.argsort(-signed)[:NAMING_ATTRIBUTES]
        return tuple(ATTRIBUTES[place] for place in order if signed[place] > NAMING_LOADING and share > 1e-6)

    return Axis(strongest(-loadings), strongest(loadings), share)
