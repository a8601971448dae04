"""PlayeRank's results as `touchline rate --json` gives them."""

from collections.abc import Mapping, Sequence

from touchline.core.players.ratings.careers import Career
from touchline.core.players.ratings.playerank import Performance
from touchline.core.players.ratings.roles import Role

DIGITS = 4


def performance_json(one: Performance, names: Mapping[int, str]) -> dict[str, object]:
    return {
        "match": one.match,
        "team": one.team,
        "player": one.player,
        "rating": round(one.rating, DIGITS),
        "roles": list(dict.fromkeys(role.label for role in one.roles)),
        "role_names": [role.name for role in one.roles],
        "name": names.get(one.player),
        "goals": one.goals,
        "events": one.events,
        "why": one.line,
    }


def career_json(one: Career, names: Mapping[int, str]) -> dict[str, object]:
    return {
        "player": one.player,
        "name": names.get(one.player),
        "matches": one.matches,
        "mean": round(one.mean, DIGITS),
        "deviation": round(one.deviation, DIGITS),
        "form": round(one.forms[-1], DIGITS),
        "form_by_match": [round(form, DIGITS) for form in one.forms],
        "excellent": one.excellent,
        "poor": one.poor,
        "role_shares": {role.name: round(share, DIGITS) for role, share in one.role_shares.items()},
        "versatility": round(one.versatility, DIGITS),
    }


def rankings_json(
    rankings: Mapping[Role, Sequence[tuple[Career, float]]], names: Mapping[int, str], top: int | None
) -> dict[str, object]:
    return {
        role.name: [
            {
                "player": one.player,
                "name": names.get(one.player),
                "matches": one.matches,
                "mean": round(mean, DIGITS),
            }
            for one, mean in players[:top]
        ]
        for role, players in rankings.items()
    }
