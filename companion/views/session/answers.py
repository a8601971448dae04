"""The coach's answers to "who wore what", apart from the form that collects them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import TYPE_CHECKING, NamedTuple

from touchline.companion.reports import words
from touchline.core.errors import TouchlineError
from touchline.core.session.session import Session
from touchline.core.session.wearers import Player, Wearing
from touchline.core.span import Span, within

if TYPE_CHECKING:
    from touchline.core.library.library import Library

Who = Player | str | None
"""A known player, the name of a new one, or nobody."""
SLACK_S = 60
"""A session's ends move a little as more logs arrive. That much is no change of wearer."""


class Turn(NamedTuple):
    vest: str
    vest_name: str
    span: Span
    who: Who


def name_of(who: Who) -> str:
    return who.name if isinstance(who, Player) else who or ""


def handovers(vest: str, session: Span, wearings: Iterable[Wearing]) -> list[tuple[float, Player | None]]:
    """When each wearer of a vest, or nobody, took it over. The first is at the start of the session."""
    found: list[tuple[float, Player | None]] = []
    until_s = session.start_s
    for wearing in (wearing for wearing in wearings if wearing.vest == vest):
        for span in within([wearing.span], session):
            if span.start_s - until_s > SLACK_S:
                found.append((until_s, None))
                until_s = span.start_s
            if not found or found[-1][1] != wearing.player:
                found.append((until_s, wearing.player))
            until_s = span.end_s
    return found if found and session.end_s - until_s <= SLACK_S else [*found, (until_s, None)]


@dataclass(frozen=True)
class Answers:
    team: str
    """The one that new players join. It is made if need be."""
    turns: Sequence[Turn]
    minutes: Sequence[tuple[Who, float]]

    def check(self, session: Span) -> None:
        for turn in self.turns:
            if turn.span.duration_s <= 0:
                raise TouchlineError(
                    f"{turn.vest_name} must change hands between {words.clock(session.start_s)} and "
                    f"{words.clock(session.end_s)}, and each time later than the last."
                )
        for one, other in combinations(self.turns, 2):
            if one.who and _key(one.who) == _key(other.who) and one.span.overlap_s(other.span):
                raise TouchlineError(
                    f"{name_of(one.who)} has both {one.vest_name} and {other.vest_name} at the same time. "
                    "Change one, or say when each changed hands."
                )
        for (who, _), (other_who, _) in combinations(self.minutes, 2):
            if _key(who) == _key(other_who):
                raise TouchlineError(f"{name_of(who)} has minutes twice. Add them up in one row.")

    def store(self, library: Library, session: Session) -> None:
        self.check(session.span)
        players = self._players(library)
        for turn in self.turns:
            library.statements.set_wearer(turn.vest, turn.span, players.get(_key(turn.who)))
        minutes = dict.fromkeys(library.statements.minutes_by_hand(session), 0.0)
        minutes |= {players[_key(who)]: played for who, played in self.minutes}
        for player, played in minutes.items():
            library.statements.set_minutes(session, player, played)

    def _players(self, library: Library) -> dict[Who, Player]:
        everyone = [turn.who for turn in self.turns] + [who for who, _ in self.minutes]
        players: dict[Who, Player] = {who: who for who in everyone if isinstance(who, Player)}
        if names := [who for who in everyone if isinstance(who, str)]:
            club = library.club
            same = (team for team in club.teams() if _key(team.name) == _key(self.team))
            team = next(same, None) or club.add_team(self.team)
            # Some may be there already, from an attempt that was refused half way.
            players |= {_key(player.name): player for player in club.players() if player.team_id == team.id}
            for name in names:
                players[_key(name)] = players.get(_key(name)) or club.add_player(team, name)
        return players


def _key(who: Who) -> Who:
    return " ".join(who.casefold().split()) if isinstance(who, str) else who
