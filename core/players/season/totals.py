"""A season of one player, and of a team."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from typing import TYPE_CHECKING

from touchline.core.load.weeks import Week, weekly_totals
from touchline.core.players.season.dates import Season
from touchline.core.players.season.outings import Outing, distance_m_per_min, minutes_by_role, top_speed_ms
from touchline.core.players.season.shares import Share, least_first, season_share
from touchline.core.session.session import Kind
from touchline.core.session.wearers import Player
from touchline.core.span import Span

if TYPE_CHECKING:
    from touchline.core.session.summary import SessionSummary


@dataclass(frozen=True)
class Attendance:
    attended: int
    held: int

    @property
    def share(self) -> float | None:
        return self.attended / self.held if self.held else None


@dataclass(frozen=True, eq=False)
class PlayerSeason:
    player: Player
    season: Season
    outings: Sequence[Outing]
    """Oldest first."""
    missed: Sequence[SessionSummary]
    share: Share
    weeks: Sequence[Week]
    role_minutes: dict[str, float]

    @property
    def distance_m(self) -> float | None:
        return sum(one.load.distance_m or 0 for one in self.outings) or None

    @cached_property
    def distance_m_per_min(self) -> float | None:
        return distance_m_per_min(self.outings)

    @cached_property
    def top_speed_ms(self) -> float | None:
        return top_speed_ms(self.outings)

    @cached_property
    def simulated(self) -> bool:
        return any(one.simulated for one in self.outings)

    @property
    def role(self) -> str | None:
        """The one played longest."""
        return next(iter(self.role_minutes), None)

    def week_of(self, monday: date) -> Week | None:
        return next((week for week in reversed(self.weeks) if week.monday == monday), None)

    def attendance(self, kind: Kind | None = None) -> Attendance:
        attended = sum(kind in (None, one.kind) for one in self.outings)
        return Attendance(attended, attended + sum(kind in (None, one.kind) for one in self.missed))

    def came_to(self, session_id: int) -> bool | None:
        """None if it is not known, or was before her time."""
        return self._came.get(session_id)

    @cached_property
    def _came(self) -> dict[int, bool]:
        return {one.id: False for one in self.missed} | {one.session_id: True for one in self.outings}


@dataclass(frozen=True, eq=False)
class TeamSeason:
    season: Season
    sessions: Sequence[SessionSummary]
    """Oldest first."""
    players: Sequence[PlayerSeason]
    """The squad, and any from another team who joined in, with only their time in this team's sessions."""

    @property
    def shares(self) -> list[Share]:
        return least_first(one.share for one in self.players)

    @property
    def simulated(self) -> bool:
        return any(one.simulated for one in self.sessions)

    @property
    def mondays(self) -> list[date]:
        """Of every week from the first in which anyone took part to the last."""
        ends = [one.weeks[end].monday for one in self.players if one.weeks for end in (0, -1)]
        days = range(0, (max(ends) - min(ends)).days + 1, 7) if ends else ()
        return [min(ends) + timedelta(day) for day in days]

    def count(self, kind: Kind) -> int:
        return sum(one.kind == kind for one in self.sessions)

    @property
    def attendance(self) -> Attendance:
        attended = sum(len(one.outings) for one in self.players)
        return Attendance(attended, attended + sum(len(one.missed) for one in self.players))


def player_season(
    player: Player,
    season: Season,
    outings: Sequence[Outing],
    sessions: Sequence[SessionSummary],
    expected: Span | None,
) -> PlayerSeason:
    """`sessions` are her team's in that season, and `outings` may begin earlier, for her usual week.

    She missed a session only if she was `expected` then, and every vest in it is confirmed as another's.
    """
    span = season.span
    hers = [one for one in outings if span.start_s <= one.start_s < span.end_s]
    there = {one.session_id for one in hers}
    missed = [
        one
        for one in sessions
        if expected and expected.overlap_s(one.span) and not one.unconfirmed and one.id not in there
    ]
    weeks = weekly_totals((one.day, one.load) for one in outings if one.start_s < span.end_s)
    weeks = [week for week in weeks if hers and (hers[0].day - week.monday).days < 7]
    return PlayerSeason(
        player, season, hers, missed, season_share(player, hers), weeks, minutes_by_role(hers)
    )
