"""PlayeRank's role detector: clusters of the mean place of a player's events in a match."""

from dataclasses import dataclass

import numpy as np

from touchline.core.arrays import Bools, Ints, Points
from touchline.models.runner import Model, load

HYBRID_WITHIN = 0.1


@dataclass(frozen=True)
class Role:
    name: str
    label: str
    """The nearest of the twelve labels."""


EVENT_ROLES = (
    Role("left centre back", "CB"),
    Role("right centre back", "CB"),
    Role("left back", "LB"),
    Role("central midfield", "CM"),
    Role("right back", "RB"),
    Role("left forward", "LW"),
    Role("centre forward", "ST"),
    Role("right forward", "RW"),
)
"""In the order of the model's clusters."""


def detect_roles(centres: Points, model: Model | None = None) -> tuple[Ints, Bools]:
    """Her cluster, and (players, clusters) those that she counts in. Without a place they are -1 and none.

    She also counts in cluster j if (d_j - d_own) / max(d_j, d_own) is at most 0.1, where d is her mean
    distance to a cluster's members.
    """
    placed, places = ~np.isnan(centres), np.nan_to_num(np.column_stack([centres.real, centres.imag]))
    run = model or load("playerank_roles")
    distances = np.concatenate([run(part) for part in np.array_split(places, len(places) // 4096 + 1)])
    to_centre, to_members = np.moveaxis(distances, 1, 0)
    own = to_centre.argmin(axis=1)
    to_own = np.take_along_axis(to_members, own[:, None], axis=1)
    counts_in = (to_members - to_own) / np.maximum(to_members, to_own) <= HYBRID_WITHIN
    return np.where(placed, own, -1), counts_in & placed[:, None]
