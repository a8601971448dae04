"""The usual formations of each team size, and where each role stands in them."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from touchline.core.arrays import Points

FULL_PITCH_M = (105, 68)
USUAL_LENGTH_M = {3: 24, 4: 30, 5: 37, 6: 46, 7: 55, 8: 62, 9: 73, 10: 85, 11: 100}
"""Of the pitch, by team size, the keeper included."""
RARE_SIZES = (3, 4, 6, 10)

# Lines from the back, each from the left, with how common the formation is. Wing backs count as backs.
_FORMATIONS = {
    "CB / ST": 1,
    "CB CB / ST": 1,
    "CB / ST ST": 0.5,
    "CB / LM RM / ST": 1,
    "CB CB / ST ST": 1,
    "CB CB / CM / ST": 0.5,
    "CB CB / LM RM / ST": 1,
    "CB CB / CM / ST ST": 1,
    "CB / LM CM RM / ST": 0.5,
    "CB CB / LM CM RM / ST": 1,
    "LB CB RB / CM CM / ST": 1,
    "LB CB RB / CM / ST ST": 0.5,
    "CB CB / CM / LW ST RW": 0.25,
    "CB CB / CM CM / ST ST": 0.25,
    "LB CB RB / LM CM RM / ST": 1,
    "CB CB / LM CM CM RM / ST": 0.5,
    "LB CB RB / CM CM / ST ST": 0.5,
    "CB CB / LM CM RM / ST ST": 0.5,
    "LB CB RB / LM CM RM / ST ST": 1,
    "LB CB RB / CM CM / LW ST RW": 1,
    "LB CB RB / LM CM CM RM / ST": 1,
    "LB CB CB RB / LM CM RM / ST": 0.5,
    "CB CB / LM CM CM RM / ST ST": 0.5,
    "LB CB CB RB / LM CM CM RM / ST": 1,
    "LB CB CB RB / LM CM RM / ST ST": 1,
    "CB CB CB / LB CM CM RB / ST ST": 0.5,
    "LB CB CB RB / LM CM CM RM / ST ST": 1,
    "LB CB CB RB / CDM CDM / LW CAM RW / ST": 1,
    "LB CB CB RB / CM CDM CM / LW ST RW": 1,
    "LB CB CB RB / CDM / LM CM CM RM / ST": 0.25,
    "LB CB CB RB / CDM / LM CAM RM / ST ST": 0.25,
    "LB CB CB RB / CM CDM CM / CAM / ST ST": 0.25,
    "LB CB CB RB / CM CDM CM / CAM CAM / ST": 0.1,
    "CB CB CB / LB CM CDM CM RB / ST ST": 0.5,
    "CB CB CB / LB CM CM RB / LW ST RW": 0.5,
    "CB CB CB / LB CM CM RB / CAM / ST ST": 0.25,
    "LB CB CB CB RB / CM CDM CM / ST ST": 0.25,
    "LB CB CB CB RB / LM CM CM RM / ST": 0.25,
}
_DEPTH_M = {"CB": -16, "LB": -10, "CDM": -6, "CM": -2, "LM": 3, "CAM": 6, "LW": 7, "ST": 12}
_FLANK_M = {"LB": 20, "LM": 18, "LW": 17}
_APART_M = {"CB": 14, "ST": 10}
_WING_BACK_M = -3 + 22j
_MIDFIELDERS_APART_M = 11


@dataclass(frozen=True, eq=False)
class Formation:
    name: str
    """Without the keeper, as "4-4-2"."""
    roles: tuple[str, ...]
    lines: tuple[int, ...]
    """Each role's index in `LINES`."""
    spots_m: Points
    """Each role's nominal mean position on a full pitch."""
    weight: float
    """How common it is, against 1 for the most usual of its team size."""

    def spots_on(self, length_m: float, width_m: float) -> Points:
        along, across = np.divide((length_m, width_m), FULL_PITCH_M)
        return np.asarray(self.spots_m.real * along + 1j * self.spots_m.imag * across)


@cache
def formations_of(team_size: int) -> tuple[Formation, ...]:
    parsed = (_parse(text, weight) for text, weight in _FORMATIONS.items())
    return tuple(formation for formation in parsed if len(formation.roles) == team_size - 1)


def team_size_of(outfield_vests: int, length_m: float) -> int:
    """The likeliest number a side. Each vest that would have to be missing counts against a size."""

    def cost(size: int) -> float:
        misfit = np.log(length_m / USUAL_LENGTH_M[size]) / 0.15
        missing = size - 1 - outfield_vests
        return float(misfit**2 / 2 + 2 * np.sqrt(missing) + 3 * (size in RARE_SIZES))

    return min((size for size in USUAL_LENGTH_M if size > outfield_vests), key=cost, default=11)


def _parse(text: str, weight: float) -> Formation:
    rows = [row.split() for row in text.split("/")]
    lines = [0, *[1] * (len(rows) - 2), 2]
    return Formation(
        "-".join(str(len(row)) for row in rows),
        tuple(role for row in rows for role in row),
        tuple(line for line, row in zip(lines, rows, strict=True) for _ in row),
        np.array([spot for line, row in zip(lines, rows, strict=True) for spot in _spots_m(row, line)]),
        weight,
    )


def _spots_m(row: list[str], line: int) -> list[complex]:
    spots = []
    for index, role in enumerate(row):
        left_role = role.replace("R", "L")
        if left_role not in _FLANK_M:
            across_m = ((len(row) - 1) / 2 - index) * _APART_M.get(role, _MIDFIELDERS_APART_M)
            spots.append(complex(_DEPTH_M[role], across_m))
            continue
        spot = _WING_BACK_M if left_role == "LB" and line else _DEPTH_M[left_role] + 1j * _FLANK_M[left_role]
        spots.append(spot if role == left_role else spot.conjugate())
    return spots
