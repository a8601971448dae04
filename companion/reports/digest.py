"""All that the overview, a report or an export says of one session, gathered once."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import inf
from statistics import median
from typing import TYPE_CHECKING, NamedTuple

from touchline.companion import words
from touchline.core.clock import to_local
from touchline.core.players.season.outings import Outing, top_speed_ms
from touchline.core.players.season.shares import Share, match_shares, team_id_of
from touchline.core.players.season.trends import NEW_BEST_AFTER_SESSIONS
from touchline.core.players.tags import Outcome, PlacedTag, outcomes, place_tags
from touchline.core.saving import file_name
from touchline.core.span import Span

if TYPE_CHECKING:
    from touchline.core.analysis import Analysis, PlayerResult
    from touchline.core.library.library import Library
    from touchline.core.players.ratings.session import PlayerRatings
    from touchline.core.session.wearers import Player
    from touchline.core.value.vest.story import Story

USUAL_AFTER, USUAL_OVER = 3, 6
"""The fewest and the most earlier sessions that make her usual."""


class PeriodTotals(NamedTuple):
    """The squad's running in one period or drill."""

    name: str
    span: Span
    players: int
    distance_m: float
    fast_distance_m: float
    sprints: int
    distance_m_per_min: float | None
    """For each minute that a player spent in it."""


@dataclass(frozen=True, eq=False)
class Digest:
    """Files that are in no library have no team, season, tags or history."""

    analysis: Analysis
    team: str = ""
    squad: Sequence[Player] = ()
    season: Sequence[Share] = ()
    """Up to and including this session."""
    earlier: Mapping[Player, Sequence[Outing]] = field(default_factory=dict)
    tags: Sequence[PlacedTag] = ()
    story: Story | None = None
    ratings: Sequence[PlayerRatings] = ()
    """In the order of the analysis's players, if they were asked for."""

    @property
    def is_match(self) -> bool:
        return self.analysis.session.kind == "match"

    @property
    def title(self) -> str:
        session = self.analysis.session
        return session.kind.capitalize() + f", {words.day(session.span.start_s)}" * session.dated

    @property
    def file_stem(self) -> str:
        """Sorts by date."""
        session = self.analysis.session
        day = f"{to_local(session.span.start_s):%Y-%m-%d}" * session.dated
        hour = words.clock(session.span.start_s, dated=session.dated).replace(":", "")
        return file_name(f"{day} {hour} {'simulated' * session.simulated} {session.kind} {self.team}")

    def times(self, span: Span) -> str:
        return words.times(span, dated=self.analysis.session.dated)

    @cached_property
    def shares(self) -> list[Share]:
        """Of a match's minutes, least first."""
        return match_shares(self.analysis, self.squad) if self.is_match else []

    @property
    def unrecorded(self) -> list[str]:
        """Those of the squad with no vest and no minutes entered."""
        return [share.name for share in self.shares if not share.matches]

    @property
    def wearers(self) -> list[PlayerResult]:
        """Those who took part in a vest that the coach has confirmed as theirs, or have minutes by hand."""
        return [one for one in self.analysis.players if one.player and (one.stints or one.minutes_by_hand)]

    def share(self, result: PlayerResult) -> Share | None:
        return next((one for one in self.shares if _is_hers(one, result)), None)

    def season_share(self, result: PlayerResult) -> Share | None:
        return next((one for one in self.season if one.matches and _is_hers(one, result)), None)

    def ratings_of(self, result: PlayerResult) -> PlayerRatings | None:
        return self.ratings[self.analysis.players.index(result)] if self.ratings else None

    @cached_property
    def outcomes(self) -> list[tuple[Outcome, PlacedTag]]:
        """Tagged goals and chances, in time order."""
        placed = {one.tag: one for one in self.tags}
        return [(outcome, placed[tag]) for outcome, tag in outcomes(placed)]

    def tally(self, kind: str) -> tuple[int, int]:
        """For and against, of "goal" or "chance"."""
        found = [str(outcome) for outcome, _ in self.outcomes]
        return found.count(f"{kind}_for"), found.count(f"{kind}_against")

    @cached_property
    def periods(self) -> list[PeriodTotals]:
        session, totals = self.analysis.session, []
        for index, (name, span) in enumerate(zip(words.period_names(session), session.periods, strict=True)):
            loads = [result.by_period[index].load for result in self.analysis.players if result.by_period]
            rates = [(load.distance_m_per_min, load.minutes) for load in loads if load.distance_m_per_min]
            minutes = sum(minutes for _, minutes in rates)
            totals.append(
                PeriodTotals(
                    name,
                    span,
                    len(rates),
                    sum(load.distance_m or 0 for load in loads),
                    sum(load.fast_distance_m or 0 for load in loads),
                    sum(load.sprints or 0 for load in loads),
                    sum(rate * minutes for rate, minutes in rates) / minutes if minutes else None,
                )
            )
        return totals

    def is_fastest_yet(self, result: PlayerResult) -> bool:
        timed = [one for one in self._before(result) if one.load.top_speed_ms]
        best_ms = top_speed_ms(timed) if len(timed) >= NEW_BEST_AFTER_SESSIONS else None
        return best_ms is not None and (result.load.top_speed_ms or 0) > best_ms

    def distance_against_usual(self) -> float | None:
        """For the middle player: her distance over that of her latest sessions of this kind."""
        ratios = []
        for result in self.wearers:
            alike = (one for one in self._before(result) if one.kind == self.analysis.session.kind)
            usual_m = [one.load.distance_m for one in alike if one.load.distance_m][-USUAL_OVER:]
            if len(usual_m) >= USUAL_AFTER and result.load.distance_m:
                ratios.append(result.load.distance_m / median(usual_m))
        return median(ratios) if ratios else None

    def _before(self, result: PlayerResult) -> Sequence[Outing]:
        return self.earlier.get(result.player, ()) if result.player else ()


def gather(analysis: Analysis, library: Library | None = None) -> Digest:
    """Quick: it runs no model."""
    if library is None:
        return Digest(analysis)
    history, standings, span = library.history, library.club.standings(), analysis.session.span
    players = [result.player for result in analysis.players if result.player]
    team_id = team_id_of(analysis)
    return Digest(
        analysis,
        team=next((team.name for team in library.club.teams() if team.id == team_id), ""),
        squad=[player for player in library.club.players() if standings.get(player.id) == "member"],
        season=history.season_shares(analysis),
        earlier=history.of_players(players, Span(-inf, span.start_s)),
        tags=place_tags(analysis, library.tags.during(span)),
    )


def gather_all(analysis: Analysis, library: Library | None = None, story: Story | None = None) -> Digest:
    """With estimates and ratings. Pass the story if there is one already."""
    from touchline.core.library.cache.ratings import ratings_of
    from touchline.core.players.ratings.session import rate_session
    from touchline.core.value.vest.story import tell_story

    story = story or tell_story(analysis)
    ratings = ratings_of(library, analysis, story) if library else rate_session(analysis, story=story)
    return replace(gather(analysis, library), story=story, ratings=ratings)


def _is_hers(share: Share, result: PlayerResult) -> bool:
    return (share.player, share.name) == (result.player, result.name)
