"""A team's skills cards, with what its stored sessions add to them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from touchline.core.players.positions.estimate import Suitability
from touchline.core.players.positions.squad import Member, members_of

if TYPE_CHECKING:
    from touchline.core.library.library import Library


def squad_of(library: Library, team_id: int) -> list[Member]:
    """Those who have not left, by name, with the team's newest season."""
    standings, cards = library.club.standings(), library.skills.cards(team_id)
    players = [
        one for one in library.club.players() if one.team_id == team_id and standings[one.id] != "left"
    ]
    season = library.history.seasons(team_id)[0]
    return members_of(library.history.of_players(players, season.span), cards)


def suited_positions(library: Library, team_id: int) -> dict[int, Suitability]:
    """By player id, for those who have a card."""
    return {one.player.id: one.suitability for one in squad_of(library, team_id) if one.suitability}
