"""What PlayeRank draws from many matches: form, patterns of performance, versatility and rankings by role."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import ceil, log
from statistics import fmean

import numpy as np

from touchline.core.players.ratings.form import FORM_BETA, form
from touchline.core.players.ratings.playerank import Performance
from touchline.core.players.ratings.roles import EVENT_ROLES, Role

LEAST_SHARE_IN_ROLE = 0.4
MATCHES_TO_BE_RANKED = 10
EXCELLENT_DEVIATIONS = 2


@dataclass(frozen=True)
class Career:
    player: int
    performances: tuple[Performance, ...]
    """Oldest first."""
    mean: float
    deviation: float
    """The standard deviation of her ratings: low is steady."""
    forms: tuple[float, ...]
    """After each match; the last is her form now."""
    excellent: int
    """Matches more than two standard deviations above the mean of all those rated with hers."""
    poor: int
    """The same, below."""
    role_shares: Mapping[Role, float]
    """Of her matches, largest first. A hybrid match counts for each of its roles."""
    versatility: float
    """The entropy of her roles: 0 for always the same, 1 for all of them equally."""

    @property
    def matches(self) -> int:
        return len(self.performances)


def careers_of(performances: Sequence[Performance], beta: float = FORM_BETA) -> list[Career]:
    """From performances in the order of play. Best mean first."""
    by_player = defaultdict(list)
    for one in performances:
        by_player[one.player].append(one)
    if not by_player:
        return []
    everyone = np.array([one.rating for one in performances])
    usual, far = everyone.mean(), EXCELLENT_DEVIATIONS * everyone.std()
    careers = []
    for player, hers in by_player.items():
        ratings = np.array([one.rating for one in hers])
        in_role = Counter(role for one in hers for role in one.roles)
        careers.append(
            Career(
                player,
                tuple(hers),
                float(ratings.mean()),
                float(ratings.std()),
                tuple(form(ratings, beta).tolist()),
                int((ratings > usual + far).sum()),
                int((ratings < usual - far).sum()),
                {role: count / len(hers) for role, count in in_role.most_common()},
                _versatility(Counter(one.roles[0] for one in hers if one.roles)),
            )
        )
    return sorted(careers, key=lambda one: (-one.mean, one.player))


def regulars(careers: Sequence[Career], least_matches: int | None = None) -> list[Career]:
    """By default those with ten matches, or in a short season half of the most that anyone has."""
    if least_matches is None:
        least_matches = min(MATCHES_TO_BE_RANKED, ceil(max((one.matches for one in careers), default=0) / 2))
    return [one for one in careers if one.matches >= least_matches]


def rankings(careers: Iterable[Career]) -> dict[Role, list[tuple[Career, float]]]:
    """For each role, those who played it in at least 40% of their matches, by their mean rating in it."""
    ranked: dict[Role, list[tuple[Career, float]]] = {role: [] for role in EVENT_ROLES}
    for career in careers:
        for role, share in career.role_shares.items():
            if share >= LEAST_SHARE_IN_ROLE:
                ranked[role].append(
                    (career, fmean(one.rating for one in career.performances if role in one.roles))
                )
    return {role: sorted(players, key=lambda pair: -pair[1]) for role, players in ranked.items()}


def _versatility(matches: Counter[Role]) -> float:
    total = matches.total()
    return sum(count / total * log(total / count) for count in matches.values()) / log(len(EVENT_ROLES))
