"""Scoring any way of naming roles against the provider's labels."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from tools.roles.tracking import Side
from touchline.core.arrays import Points
from touchline.core.tactics.detect import detect_lineup
from touchline.core.tactics.formations import formations_of
from touchline.core.tactics.labels import GROUP, ROLES
from touchline.core.tactics.lineup import main_role
from touchline.core.tactics.methods import (
    CLUSTERINGS,
    centroids_m,
    closest_scheme,
    cluster_centres_m,
    densest_zones_m,
)
from touchline.core.tactics.naming import Namer
from touchline.core.tactics.nearest import role_probabilities_at
from touchline.core.tactics.places import standardised
from touchline.core.tactics.team import points_of


class Answer(NamedTuple):
    roles: dict[int, str]
    """By column."""
    centre_backs: int | None
    probabilities: dict[int, float] | None = None


class Score(NamedTuple):
    right: int
    players: int
    back_line: bool


def scored_players(side: Side) -> list[int]:
    """Outfield starters who wear a vest."""
    seen = ~np.isnan(side.frames.xy_m[..., 0]).all(axis=0)
    return [int(player) for player in np.flatnonzero(side.starters & seen) if side.roles[player] != "GK"]


def is_right(side: Side, answer: Answer, player: int) -> bool:
    return GROUP.get(answer.roles.get(player, "")) == GROUP[side.roles[player] or ""]


def score(side: Side, answer: Answer) -> Score:
    players = scored_players(side)
    centre_backs = sum(role == "CB" for role, starts in zip(side.roles, side.starters, strict=True) if starts)
    right = sum(is_right(side, answer, player) for player in players)
    return Score(right, len(players), answer.centre_backs == centre_backs)


def summary(scores: Sequence[Score]) -> tuple[str, str]:
    right, players, back_lines = np.sum(scores, axis=0)
    return f"{right / players:.1%} ({right} of {players})", f"{back_lines} of {len(scores)}"


def detected(side: Side, namer: Namer) -> Answer:
    """As the product gives it. An unclear formation has no back line."""
    lineup = detect_lineup(side.frames, namer=namer)
    main = {player: spell for player, spells in enumerate(lineup.spells) if (spell := main_role(spells))}
    formation = next((one for one in formations_of(lineup.team_size) if one.name == lineup.formation), None)
    return Answer(
        {player: spell.role for player, spell in main.items()},
        formation.roles.count("CB") if formation else None,
        {player: spell.probability for player, spell in main.items()},
    )


def each_alone(side: Side) -> Answer:
    """The baseline, and what a heat map gets: the role nearest to one player's own mean position."""
    players, frames = scored_players(side), side.frames
    means_m = centroids_m(points_of(frames.xy_m)[:, players])
    best = role_probabilities_at(means_m, frames.length_m, frames.width_m).argmax(axis=1)
    roles = {player: ROLES[role] for player, role in zip(players, best, strict=True)}
    return Answer(roles, list(roles.values()).count("CB"))


def by_paper(side: Side, method: str, rescale: Callable[[Points], Points]) -> Answer:
    players = scored_players(side)
    points_m = points_of(side.frames.xy_m)[:, players]
    if method in CLUSTERINGS:
        placed_m = cluster_centres_m(points_m, method)
    elif method == "centroid":
        placed_m = centroids_m(points_m)
    else:
        placed_m = densest_zones_m(points_m, side.speed_ms[:, players])
    scheme = closest_scheme(placed_m, 11, rescale)
    roles = {player: role for player, role in zip(players, scheme.roles, strict=True) if role}
    return Answer(roles, scheme.formation.roles.count("CB"))


RESCALINGS: dict[str, Callable[[Points], Points]] = {
    "on the pitch": np.asarray,
    "within the team": standardised,
}
