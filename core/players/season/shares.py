"""Who has had a fair share of the minutes."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from touchline.core.span import total_s

if TYPE_CHECKING:
    from touchline.core.analysis import Analysis
    from touchline.core.players.season.outings import Outing
    from touchline.core.session.session import Session
    from touchline.core.session.wearers import Player

FAIR_WITHIN = 0.25
"""Of an even share."""


@dataclass(frozen=True)
class Share:
    """Her minutes in the matches that she came to, so a missed match is never held against the coach."""

    name: str
    player: Player | None
    """None for a vest whose wearer is not confirmed."""
    minutes: float = 0
    even_minutes: float = 0
    available_minutes: float = 0
    minutes_by_hand: float = 0
    """Included in `minutes`."""
    matches: int = 0
    """Zero for one of the squad with no vest and no minutes entered."""

    @property
    def of_available(self) -> float | None:
        return min(self.minutes / self.available_minutes, 1) if self.available_minutes else None

    @property
    def of_even(self) -> float | None:
        return self.minutes / self.even_minutes if self.even_minutes else None

    @property
    def owed_minutes(self) -> float:
        return self.even_minutes - self.minutes

    @property
    def standing(self) -> Literal["less", "fair", "more"] | None:
        if self.of_even is None:
            return None
        return "fair" if abs(self.of_even - 1) <= FAIR_WITHIN else "more" if self.of_even > 1 else "less"


def available_minutes(session: Session) -> float:
    return (total_s(session.periods) if session.kind == "match" else session.span.duration_s) / 60


def even_minutes(analysis: Analysis) -> float:
    return sum(result.load.minutes for result in analysis.players) / max(len(analysis.players), 1)


def match_shares(analysis: Analysis, squad: Iterable[Player] = ()) -> list[Share]:
    """Least played first, and then the team-mates in `squad` of whom there is no record."""
    even, available = even_minutes(analysis), available_minutes(analysis.session)
    shares = [
        Share(one.name, one.player, one.load.minutes, even, available, one.minutes_by_hand, 1)
        for one in analysis.players
    ]
    there, team_id = {one.player for one in analysis.players}, team_id_of(analysis)
    shares += [Share(one.name, one) for one in squad if one.team_id == team_id and one not in there]
    return least_first(shares)


def season_share(player: Player, outings: Iterable[Outing]) -> Share:
    matches = [one for one in outings if one.kind == "match"]
    return Share(
        player.name,
        player,
        sum(one.load.minutes for one in matches),
        sum(one.even_minutes for one in matches),
        sum(one.available_minutes for one in matches),
        sum(one.minutes_by_hand for one in matches),
        len(matches),
    )


def least_first(shares: Iterable[Share]) -> list[Share]:
    return sorted(shares, key=lambda one: (not one.matches, one.of_even or 0, one.name.casefold()))


def team_id_of(analysis: Analysis) -> int | None:
    """That of most of its confirmed players."""
    teams = sorted(one.player.team_id for one in analysis.players if one.player)
    return max(teams, key=teams.count, default=None)
