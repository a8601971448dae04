"""Players and teams over time, read from the cache of figures without opening a log."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import inf

from touchline.core.analysis import Analysis
from touchline.core.clock import DAY_S
from touchline.core.library.cache.results import KEPT_LOAD, Results
from touchline.core.library.club import Club
from touchline.core.library.database import Database
from touchline.core.load.running import Load
from touchline.core.load.weeks import USUAL_OVER_WEEKS, Week, weekly_totals
from touchline.core.players.season.dates import Season, find_seasons
from touchline.core.players.season.outings import Outing
from touchline.core.players.season.shares import Share, team_id_of
from touchline.core.players.season.totals import PlayerSeason, TeamSeason, player_season
from touchline.core.session.summary import SessionSummary
from touchline.core.session.wearers import Player
from touchline.core.span import ALWAYS, Span

NO_SEASON = Season(ALWAYS, "No sessions yet")


class History:
    """As of the last `Library.refresh`."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._results = Results(database)
        self._club = Club(database)

    def outings(self, player: Player, span: Span = ALWAYS) -> list[Outing]:
        """Oldest first, in the sessions that start within `span`."""
        return self.of_players([player], span)[player]

    def of_players(self, players: Iterable[Player], span: Span = ALWAYS) -> dict[Player, list[Outing]]:
        players = list(players)
        with self._database.reading() as connection:
            rows = connection.execute(
                f"""SELECT session_id, player_id, kind, start_s, simulated, minutes_by_hand,
                        available_minutes, even_minutes, peaks_m_per_min, role_minutes, role,
                        {", ".join(f"figures.{name}" for name in KEPT_LOAD)}
                    FROM figures JOIN sessions ON sessions.id = session_id
                    WHERE player_id IN (SELECT value FROM json_each(?)) AND start_s >= ? AND start_s < ?
                    ORDER BY start_s""",
                (json.dumps([player.id for player in players]), span.start_s, span.end_s),
            ).fetchall()
        by_id = defaultdict(list)
        for row in rows:
            by_id[row["player_id"]].append(_outing(row))
        return {player: by_id[player.id] for player in players}

    def weeks(self, player: Player) -> list[Week]:
        """Of all her seasons."""
        return weekly_totals((one.day, one.load) for one in self.outings(player))

    def seasons(self, team_id: int) -> list[Season]:
        """Newest first. There is always one."""
        with self._database.reading() as connection:
            rows = connection.execute(
                "SELECT start_s, kind FROM sessions WHERE team_id = ? ORDER BY start_s", (team_id,)
            ).fetchall()
        matches_s = [start_s for start_s, kind in rows if kind == "match"]
        return find_seasons([row["start_s"] for row in rows], matches_s) or [NO_SEASON]

    def player_season(self, player: Player, season: Season | None = None) -> PlayerSeason:
        """By default her team's newest. What she played for other teams in that time counts."""
        season = season or self.seasons(player.team_id)[0]
        sessions = _during(self._results.summaries(player.team_id), season.span)
        expected = self._expected(player.team_id).get(player.id)
        return player_season(player, season, self.outings(player, _with_lead(season)), sessions, expected)

    def team_season(self, team_id: int, season: Season | None = None) -> TeamSeason:
        """By default its newest. In that one, players of whom there is no record are listed too."""
        season = season or self.seasons(team_id)[0]
        return self._team_season(team_id, season, whole_squad=season.span.end_s == inf)

    def season_shares(self, analysis: Analysis) -> list[Share]:
        """Those of this session's team and season, up to and including it."""
        team_id, span = team_id_of(analysis), analysis.session.span
        if team_id is None:
            return []
        season = next(one for one in self.seasons(team_id) if one.span.start_s <= span.start_s)
        so_far = Season(Span(season.span.start_s, span.end_s), season.name)
        return self._team_season(team_id, so_far, whole_squad=season.span.end_s == inf).shares

    def _team_season(self, team_id: int, season: Season, *, whole_squad: bool) -> TeamSeason:
        summaries, expected = self._results.summaries(team_id), self._expected(team_id)
        ours, sessions = {one.id for one in summaries}, _during(summaries, season.span)
        everyone, standings = self._club.players(), self._club.standings()
        squad = {one for one in everyone if one.team_id == team_id and standings[one.id] != "left"}
        known = (one for one in everyone if one in squad or one.id in expected)
        players = []
        for player, outings in self.of_players(known, _with_lead(season)).items():
            here = [one for one in outings if one.session_id in ours]
            hers = player_season(player, season, here, sessions, expected.get(player.id))
            if hers.outings or (whole_squad and player in squad):
                players.append(hers)
        return TeamSeason(season, sessions, players)

    def _expected(self, team_id: int) -> dict[int, Span]:
        """By player id: from her first session with the team until now, or her last if she is not in it."""
        with self._database.reading() as connection:
            rows = connection.execute(
                """SELECT players.id, min(start_s), max(start_s),
                       players.team_id = :team AND standing != 'left'
                   FROM sessions JOIN figures ON sessions.id = session_id
                       JOIN players ON players.id = player_id
                   WHERE sessions.team_id = :team GROUP BY players.id""",
                {"team": team_id},
            )
            return {
                number: Span(first_s, inf if stays else last_s) for number, first_s, last_s, stays in rows
            }


def _during(newest_first: Sequence[SessionSummary], span: Span) -> list[SessionSummary]:
    return [one for one in reversed(newest_first) if span.start_s <= one.span.start_s < span.end_s]


def _with_lead(season: Season) -> Span:
    """With the weeks before it that make a usual week."""
    return Span(season.span.start_s - 7 * (USUAL_OVER_WEEKS + 1) * DAY_S, season.span.end_s)


def _outing(row: sqlite3.Row) -> Outing:
    session_id, player_id, kind, start_s, simulated, by_hand, available, even, peaks, roles, role, *load = row
    return Outing(
        session_id,
        player_id,
        kind,
        start_s,
        bool(simulated),
        Load(**dict(zip(KEPT_LOAD, load, strict=True))),
        by_hand,
        available,
        even,
        {int(window_min): rate for window_min, rate in json.loads(peaks).items()},
        json.loads(roles),
        role,
    )
