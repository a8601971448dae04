"""Who plays where: the best line-up of those available, and cover for those who are not."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from touchline.core.players.positions.squad import Member
from touchline.core.tactics.formations import Formation, formations_of

TEAM_SIZES = range(5, 12)
KEEPER_SPOT_M = -27 + 0j
COVERS = 3


@dataclass(frozen=True)
class Place:
    position: str
    spot_m: complex
    """As `Formation.spots_m`."""
    member: Member | None
    """None if too few are available."""

    @property
    def probability(self) -> float | None:
        return probability(self.member, self.position) if self.member else None

    @property
    def suits(self) -> bool:
        found = self.member.suitability if self.member else None
        return found is not None and self.position in found.positions


@dataclass(frozen=True)
class Selection:
    formation: Formation
    places: tuple[Place, ...]
    """The keeper first."""
    substitutes: tuple[Member, ...]

    @property
    def fit(self) -> float:
        """The mean probability of the places, where one that is empty or has no card counts 0."""
        return sum(place.probability or 0 for place in self.places) / len(self.places)


def probability(member: Member, position: str) -> float | None:
    return member.suitability.probabilities[position] if member.suitability else None


def select(available: Sequence[Member], formation: Formation) -> Selection:
    """The assignment with the largest sum of probabilities. Players without a card fill what is left."""
    from scipy.optimize import linear_sum_assignment

    positions, spots_m = ("GK", *formation.roles), (KEEPER_SPOT_M, *formation.spots_m.tolist())
    worth = np.array([[_worth(member, position) for member in available] for position in positions])
    rows, columns = linear_sum_assignment(worth, maximize=True)
    picked = dict(zip(rows.tolist(), columns.tolist(), strict=True))
    places = (
        Place(position, spot_m, available[picked[index]] if index in picked else None)
        for index, (position, spot_m) in enumerate(zip(positions, spots_m, strict=True))
    )
    rest = (member for index, member in enumerate(available) if index not in picked.values())
    return Selection(formation, tuple(places), tuple(rest))


def selections(available: Sequence[Member], team_size: int) -> list[Selection]:
    """One for each usual formation of that size, the most usual first."""
    return [select(available, formation) for formation in formations_of(team_size)]


def cover(absent: Member, available: Sequence[Member]) -> list[tuple[Member, float]]:
    """Those best suited to her usual position, with their probabilities."""
    position = absent.usual_position
    others = [
        (member, member.suitability.probabilities[position])
        for member in available
        if position and member.suitability and member.player != absent.player
    ]
    return sorted(others, key=lambda pair: -pair[1])[:COVERS]


def usual_team_size(squad: Sequence[Member]) -> int:
    """The largest common format that leaves a substitute."""
    return max((size for size in (7, 9, 11) if size < len(squad)), default=5)


def _worth(member: Member, position: str) -> float:
    """Without a card she is placed last, and in her usual position if that is free."""
    known = probability(member, position)
    return -1 + 0.01 * (member.usual_position == position) if known is None else known
