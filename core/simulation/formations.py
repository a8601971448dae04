"""The usual pitch, length of half and formations of each team size."""

from typing import NamedTuple

import numpy as np

from touchline.core.simulation.motion import Points


class Format(NamedTuple):
    size_m: tuple[float, float]
    half_min: float
    formations: tuple[str, ...]


FORMATS = {
    3: Format((24, 18), 10, ("1-1",)),
    4: Format((30, 22), 10, ("2-1",)),
    5: Format((37, 27), 20, ("1-2-1", "2-2")),
    6: Format((46, 32), 20, ("2-2-1", "2-1-2")),
    7: Format((55, 37), 25, ("2-3-1", "3-2-1", "3-1-2")),
    8: Format((62, 42), 25, ("3-3-1", "2-4-1", "3-2-2")),
    9: Format((73, 46), 30, ("3-3-2", "3-2-3", "3-4-1", "4-3-1")),
    10: Format((91, 55), 35, ("4-3-2", "4-4-1", "3-4-2")),
    11: Format((105, 68), 45, ("4-4-2", "4-3-3", "4-2-3-1", "3-5-2", "3-4-3", "5-3-2")),
}

ROLES = {
    "1-1": "CB ST",
    "2-1": "CB CB ST",
    "1-2-1": "CB LM RM ST",
    "2-2": "CB CB ST ST",
    "2-2-1": "CB CB LM RM ST",
    "2-1-2": "CB CB CM ST ST",
    "2-3-1": "CB CB LM CM RM ST",
    "3-2-1": "LB CB RB CM CM ST",
    "3-1-2": "LB CB RB CM ST ST",
    "3-3-1": "LB CB RB LM CM RM ST",
    "2-4-1": "CB CB LM CM CM RM ST",
    "3-2-2": "LB CB RB CM CM ST ST",
    "3-3-2": "LB CB RB LM CM RM ST ST",
    "3-2-3": "LB CB RB CM CM LW ST RW",
    "3-4-1": "LB CB RB LM CM CM RM ST",
    "4-3-1": "LB CB CB RB LM CM RM ST",
    "4-3-2": "LB CB CB RB LM CM RM ST ST",
    "4-4-1": "LB CB CB RB LM CM CM RM ST",
    "3-4-2": "CB CB CB LM CM CM RM ST ST",
    "4-4-2": "LB CB CB RB LM CM CM RM ST ST",
    "4-3-3": "LB CB CB RB CM CDM CM LW ST RW",
    "4-2-3-1": "LB CB CB RB CDM CDM LW CAM RW ST",
    "3-5-2": "CB CB CB LM CM CDM CM RM ST ST",
    "3-4-3": "CB CB CB LM CM CM RM LW ST RW",
    "5-3-2": "LB CB CB CB RB CM CDM CM ST ST",
}
"""Outfield roles, line by line from the back, each line from the left."""

DEPTH = {"GK": -1, "CB": -1, "LB": -0.72, "RB": -0.72, "CDM": -0.3, "CM": 0, "LM": 0.18, "RM": 0.18}
DEPTH |= {"CAM": 0.5, "LW": 0.62, "RW": 0.62, "ST": 1}
FLANK = {"L": 1, "R": -1}


def roles_of(formation: str) -> list[str]:
    """The keeper first."""
    return ["GK", *ROLES[formation].split()]


def stations_of(formation: str) -> Points:
    """Each role's place in the team's block: x from -1 (back) to 1, y from -1 (right) to 1."""
    roles = roles_of(formation)
    gap = 0.6 if len(roles) > 8 else 0.8
    lines = [1, *map(int, formation.split("-"))]
    across = [gap * ((count - 1) / 2 - place) for count in lines for place in range(count)]
    return np.array([complex(DEPTH[r], FLANK.get(r[0], y)) for r, y in zip(roles, across, strict=True)])
