"""A sheet of skills -> the cards of a team's players."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from touchline.core.library.club import LONGEST_NAME, Refused, Team, name_key
from touchline.core.players.positions.attributes import Card, as_card
from touchline.core.players.positions.sheet import Sheet, read_sheet

if TYPE_CHECKING:
    from touchline.core.library.library import Library
    from touchline.core.session.wearers import Player

LARGEST_SQUAD = 100
FIRST_TEAM = "My team"


@dataclass(frozen=True)
class Offer:
    """What a sheet would bring, for the coach to confirm."""

    sheet: Sheet
    cards: dict[str, Card]
    """By name."""
    strangers: list[str]
    """The names that are not in the team."""


def offer(library: Library, team: Team | None, path: Path) -> Offer:
    sheet = read_sheet(path)
    if len(sheet.names) > LARGEST_SQUAD:
        raise Refused(
            f"{path}: it has {len(sheet.names):,} players. Keep one team's, {LARGEST_SQUAD} at most."
        )
    rows = [
        (name, card)
        for name, row in zip(sheet.names, sheet.inputs, strict=True)
        if (card := as_card(row)).known
    ]
    times = Counter(name_key(name) for name, _ in rows)
    for name, _ in rows:
        if times[name_key(name)] > 1:
            raise Refused(f"{path}: {name} is in it twice. Add an initial or a number to tell them apart.")
        if len(name) > LONGEST_NAME:
            raise Refused(f"{path}: the name {name[:30]}… is over {LONGEST_NAME} characters. Shorten it.")
    players = _by_name(library, team)
    return Offer(sheet, dict(rows), [name for name, _ in rows if name_key(name) not in players])


def accept(library: Library, team: Team | None, offered: Offer, *, add_strangers: bool) -> int:
    """Gives how many cards were saved. What a card has and the sheet lacks is kept."""
    team = team or library.club.add_team(FIRST_TEAM)
    skills, players = library.skills, _by_name(library, team)
    before, cards = skills.cards(team.id), {}
    for name, card in offered.cards.items():
        player = players.get(name_key(name))
        if player or add_strangers:
            player = player or library.club.add_player(team, name)
            cards[player.id] = card.over(before.get(player.id, Card()))
    skills.save(cards)
    return len(cards)


def _by_name(library: Library, team: Team | None) -> dict[str, Player]:
    return {name_key(one.name): one for one in library.club.players() if team and one.team_id == team.id}
