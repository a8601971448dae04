"""A role from one point on the pitch, for a heat map or for too few vests to read a shape."""

import numpy as np
from scipy.special import softmax

from touchline.core.arrays import Floats, Points
from touchline.core.tactics.formations import FULL_PITCH_M, formations_of
from touchline.core.tactics.labels import ROLES

KEEPER_SPOT_M = -46
SCATTER_M = (7, 5)
"""Of players round their role's nominal position, along and across a full pitch."""


def role_probabilities_at(points_m: Points, length_m: float, width_m: float, team_size: int = 11) -> Floats:
    """(points, twelve roles), by nearness to that role's spots in the usual formations."""
    formations = formations_of(team_size)
    spots_m = np.concatenate([[KEEPER_SPOT_M, *formation.spots_m] for formation in formations])
    roles = [role for formation in formations for role in ("GK", *formation.roles)]
    weights = np.repeat([formation.weight for formation in formations], team_size)
    along = (points_m.real[:, None] * FULL_PITCH_M[0] / length_m - spots_m.real) / SCATTER_M[0]
    across = (points_m.imag[:, None] * FULL_PITCH_M[1] / width_m - spots_m.imag) / SCATTER_M[1]
    chances = softmax(np.log(weights) - (along**2 + across**2) / 2, axis=1)
    return np.asarray(chances @ np.equal.outer(roles, ROLES))
