"""The coach's answers to "who wore what", apart from the form that collects them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import TYPE_CHECKING, NamedTuple

from touchline.core.clock import to_datetime
from touchline.core.errors import TouchlineError
from touchline.core.library.club import Listed, Standing, name_key
from touchline.core.library.said.carry_on import SLACK_S
from touchline.core.session.session import Appearance, Session
from touchline.core.session.wearers import Player, Wearing
from touchline.core.span import Span, hull, within

if TYPE_CHECKING:
    from touchline.core.library.library import Library


Who = Player | str | None
"""A known player, the name of a new one, or nobody."""


def name_of(who: Who) -> str:
    return who.name if isinstance(who, Player) else who or ""


class Turn(NamedTuple):
    vest: Appearance
    span: Span
    who: Who

    @property
    def in_play(self) -> Span | None:
        stints = within(self.vest.stints, self.span)
        return hull(stints) if stints else None

    def follows(self, other: Turn) -> bool:
        """Whether one player can have had both, as when a spare takes over from a vest that died."""
        mine, theirs = self.in_play, other.in_play
        return mine is not None and theirs is not None and mine.start_s >= theirs.end_s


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
    newcomers: Standing = "member"

    def store(self, library: Library, session: Session) -> None:
        turns = _one_vest_at_a_time(self.turns)
        self._check(turns, session.span)
        players = self._players(library)
        for appearance in session.appearances:
            library.statements.set_wearer(appearance.track.key, session.span, None)
        for turn in (turn for turn in turns if turn.who):
            library.statements.set_wearer(turn.vest.track.key, turn.span, players[_key(turn.who)])
        minutes: dict[Player, float | None] = dict.fromkeys(library.statements.minutes_by_hand(session))
        minutes |= {players[_key(who)]: played for who, played in self.minutes}
        for player, played in minutes.items():
            library.statements.set_minutes(session, player, played)

    def _check(self, turns: Sequence[Turn], session: Span) -> None:
        for turn in turns:
            if turn.span.duration_s <= 0:
                first, last = (
                    to_datetime(time_s).astimezone() for time_s in (session.start_s, session.end_s)
                )
                raise TouchlineError(
                    f"{turn.vest.track.name} must change hands between {first:%H:%M} and "
                    f"{last:%H:%M}, and each time later than the last."
                )
        for one, other in combinations(turns, 2):
            if _clash(one, other):
                raise TouchlineError(
                    f"{name_of(one.who)} has both {one.vest.track.name} and {other.vest.track.name} at the "
                    "same time. Change one, or say when each changed hands."
                )
        for (who, _), (other_who, _) in combinations(self.minutes, 2):
            if _key(who) == _key(other_who):
                raise TouchlineError(f"{name_of(who)} has minutes twice. Add them up in one row.")

    def _players(self, library: Library) -> dict[Who, Player]:
        everyone = [turn.who for turn in self.turns] + [who for who, _ in self.minutes]
        players: dict[Who, Player] = {who: who for who in everyone if isinstance(who, Player)}
        if names := [who for who in everyone if isinstance(who, str)]:
            club = library.club
            club.enrol(Listed(name, self.team, self.newcomers) for name in names)
            team = next(team for team in club.teams() if _key(team.name) == _key(self.team))
            players |= {_key(player.name): player for player in club.players() if player.team_id == team.id}
        return players


def _clash(one: Turn, other: Turn) -> bool:
    return bool(one.who and _key(one.who) == _key(other.who) and one.span.overlap_s(other.span))


def _one_vest_at_a_time(given: Sequence[Turn]) -> list[Turn]:
    """A player who is named for two vests in play one after the other changed in between."""
    turns = list(given)
    for pair in combinations(range(len(turns)), 2):
        for first, second in (pair, pair[::-1]):
            old, new = turns[first], turns[second]
            if _clash(old, new) and new.follows(old) and old.in_play and new.in_play:
                at_s = (old.in_play.end_s + new.in_play.start_s) / 2
                turns[first] = old._replace(span=Span(old.span.start_s, min(at_s, old.span.end_s)))
                turns[second] = new._replace(span=Span(max(at_s, new.span.start_s), new.span.end_s))
    return turns


def _key(who: Who) -> Who:
    return name_key(who) if isinstance(who, str) else who
