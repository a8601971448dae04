"""Names for the places in a shape: the model's view of each, made to agree with a real formation."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.special import softmax

from touchline.core.arrays import Floats, Ints, Points
from touchline.core.tactics.features import describe
from touchline.core.tactics.formations import Formation, formations_of
from touchline.core.tactics.labels import GROUP, ROLES
from touchline.core.tactics.places import standardised
from touchline.models.runner import Model, load

CLASSES = ("CB", "LB", "RB", "CDM", "CM", "CAM", "LW", "RW", "ST")
"""The model's outputs. Whether a wide player is a winger or a midfielder is left to the formation."""
CLASS_OF = {role: CLASSES.index(role if role in CLASSES else GROUP[role]) for role in ROLES[1:]}
MIRRORED = np.array([CLASSES.index(name.translate(str.maketrans("LR", "RL"))) for name in CLASSES])
_CONTRADICTION = np.array([[2.0 * (a != b) + 10 * (GROUP[a] != GROUP[b]) for a in ROLES] for b in ROLES])
"""What it costs a formation to give a player another role than the coach did."""


@dataclass(frozen=True)
class Namer:
    """The model, and how far to trust it and the formations' nominal positions."""

    model: Model | None = None
    """The one shipped, if None."""
    model_weight: float = 0.5
    spot_weight: float = 0.5


@dataclass(frozen=True, eq=False)
class Fit:
    """How well some places fit each formation of one team size."""

    formations: tuple[Formation, ...]
    log_likelihood: Floats
    """(formations,)"""
    chances: Floats
    """(formations, places, roles of the formation) that the place is that role, given the formation."""


@dataclass(frozen=True, eq=False)
class Names:
    formation: Formation
    probability: float
    spots: Ints
    """Each place's index in the formation's roles."""
    role_probabilities: Floats
    """(places, twelve roles)"""

    @property
    def roles(self) -> Ints:
        """Each place's index in `ROLES`."""
        return np.array([ROLES.index(self.formation.roles[spot]) for spot in self.spots])


def class_probabilities(tracks_m: Points, team_size: int, model: Model | None) -> Floats:
    """(places, classes) from (frames, places) positions without gaps. Left and right are treated alike."""
    model = model or load("roles")
    seen, mirrored = (model(describe(side, team_size)) for side in (tracks_m, tracks_m.conj()))
    return (seen + mirrored[:, MIRRORED]) / 2


def fit_formations(
    probabilities: Floats, usual_m: Points, team_size: int, namer: Namer, told: Floats | None = None
) -> Fit:
    """From each place's class probabilities and usual position. A team may have spots that no place fills.

    `told` is (places, twelve roles): the share of the time for which the coach gave each role.
    """
    formations, log_class = formations_of(team_size), np.log(probabilities + 1e-3)
    classes = np.array([[CLASS_OF[role] for role in formation.roles] for formation in formations])
    spots = standardised(np.array([formation.spots_m for formation in formations]))
    misplaced = np.abs(standardised(usual_m)[:, None] - spots[:, None, :]) ** 2
    scores = namer.model_weight * log_class[:, classes].swapaxes(0, 1) - namer.spot_weight * misplaced
    if told is not None:
        scores -= np.einsum("pt,tr,fsr->fps", told, _CONTRADICTION, _is_role(formations))
    total, chances = _over_all_matchings(np.exp(scores))
    return Fit(formations, np.log(total), chances)


def log_prior(formations: tuple[Formation, ...]) -> Floats:
    return np.log([formation.weight for formation in formations])


def name_places(fit: Fit, other_evidence: Floats | float = 0) -> Names:
    """Of the formations, the one that expects to put most players in the right group of roles."""
    posterior = softmax(fit.log_likelihood + log_prior(fit.formations) + other_evidence)
    roles = np.einsum("f,fps,fsr->pr", posterior, fit.chances, _is_role(fit.formations))
    groups = [sorted(GROUP[role] for role in formation.roles) for formation in fit.formations]
    alike = np.array([[one == other for other in groups] for one in groups])
    best = int(np.lexsort([posterior, (alike @ posterior).round(9)])[-1])
    _, spots = linear_sum_assignment(np.log(fit.chances[best] + 1e-12), maximize=True)
    return Names(fit.formations[best], float(posterior[best]), spots, roles)


@cache
def _is_role(formations: tuple[Formation, ...]) -> Floats:
    """(formations, spots, twelve roles)"""
    return np.array([np.equal.outer(formation.roles, ROLES) for formation in formations], dtype=float)


def _over_all_matchings(weights: Floats) -> tuple[Floats, Floats]:
    """The sum over every one-to-one matching of the product of its weights, and each pair's share of it.

    `weights` is (formations, places, spots). Exact, by a pass each way over the sets of spots taken.
    """
    formations, places, spots = weights.shape
    sets, toggled, member = _spot_sets(spots)
    before, after = np.zeros((2, formations, 2**spots))
    before[:, 0], after[:, sets[places]] = 1, 1
    for place in range(places):
        taken = sets[place + 1]
        before[:, taken] = (before[:, toggled[taken]] * member[taken] * weights[:, None, place]).sum(axis=2)
    shares = np.empty(weights.shape)
    for place in reversed(range(places)):
        taken = sets[place]
        onward = after[:, toggled[taken]] * ~member[taken] * weights[:, None, place]
        after[:, taken] = onward.sum(axis=2)
        shares[:, place] = (before[:, taken, None] * onward).sum(axis=1)
    total = after[:, 0] + 1e-300
    return total, shares / total[:, None, None]


@cache
def _spot_sets(spots: int) -> tuple[list[Ints], Ints, Ints]:
    """Sets as bit masks: those of each size, each set with each spot toggled, and which spots are in it."""
    masks, bits = np.arange(2**spots)[:, None], 1 << np.arange(spots)
    member = masks & bits > 0
    return [np.flatnonzero(member.sum(axis=1) == size) for size in range(spots + 1)], masks ^ bits, member
