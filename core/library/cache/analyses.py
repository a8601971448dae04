"""Stored sessions, rebuilt from their logs and analysed with what the coach has said."""

from collections import Counter, deque
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from touchline.core.analysis import Analysis, Roster, analyse_session
from touchline.core.library.cache.layout import layout_to_json, pitch_of, session_from_json
from touchline.core.library.cache.lineups import Lineups
from touchline.core.library.cache.results import Results
from touchline.core.library.club import Club
from touchline.core.library.database import Database
from touchline.core.library.raw.recordings import MissingLogs, Recording, Recordings, load
from touchline.core.library.said.statements import Statements
from touchline.core.load.zones import DEFAULT_ZONES, Zones
from touchline.core.session.session import Session
from touchline.core.session.wearers import Player
from touchline.core.span import Span
from touchline.core.tactics.detect import detect_lineup
from touchline.core.tracks.outings import clean_tracks
from touchline.core.tracks.track import Track

if TYPE_CHECKING:
    from touchline.core.library.raw.provided import ProvidedMatches

NEARBY_S = 30 * 60
"""A recording can change a session that is this close to it."""
REMEMBERED = 6
"""Enough for a tournament's matches, all of which a correction to one goes through again."""


class Analyses:
    """The last few stay in memory, and nowhere else."""

    def __init__(self, database: Database, recordings: Recordings) -> None:
        self._database, self._recordings = database, recordings
        self._club, self._statements, self._results = Club(database), Statements(database), Results(database)
        self._lineups = Lineups(database)
        self._sessions: deque[tuple[str, Session]] = deque(maxlen=REMEMBERED)
        self._analyses: deque[tuple[Roster, Analysis]] = deque(maxlen=REMEMBERED)

    @cached_property
    def provided(self) -> "ProvidedMatches":
        from touchline.core.library.raw.provided import ProvidedMatches

        return ProvidedMatches(self._database)

    def forget(self) -> None:
        self._sessions.clear()
        self._analyses.clear()

    def remember(self, session: Session) -> Session:
        """Gives an equal one that is already known, if there is one, since that may have been analysed."""
        layout = layout_to_json(session)
        if not (known := self._known(layout)):
            self._sessions.append((layout, session))
        return known or session

    def session(self, session_id: int) -> Session:
        layout, span, vests = self._results.layout(session_id)
        if known := self._known(layout):
            return known
        if pitch_of(layout).source == "provider":
            session = self.provided.session(self.provided.source_of(vests))
        else:
            around = span.padded(NEARBY_S)
            theirs = [one for one in self._recordings.during(around) if one.vest in vests]
            tracks, problems = read_tracks(theirs, around)
            session = session_from_json(layout, tracks)
            if not session.appearances:
                raise MissingLogs(
                    " ".join(problems) or "This session's logs are missing. Sync or import them again."
                )
        self._sessions.append((layout, session))
        return session

    def of(self, session: Session, zones: Zones | None = None) -> Analysis:
        return self._analysed(session, zones)[1]

    def store(self, session_id: int, session: Session) -> None:
        """Bring its figures up to date."""
        roster, analysis = self._analysed(session, None)
        if analysis.lineup:
            self._lineups.keep(session_id, analysis.frames, roster.roles, analysis.lineup)
        self._results.keep_figures(session_id, analysis)

    def _analysed(self, session: Session, zones: Zones | None) -> tuple[Roster, Analysis]:
        wearings = tuple(one for one in self._statements.wearings(session.span) if one.vest in session.vests)
        by_hand = self._statements.minutes_by_hand(session)
        players = {wearing.player for wearing in wearings} | set(by_hand)
        best_ms = self._results.top_speeds_ms(session.span.start_s)
        top_speeds_ms = {player: best_ms.get(player.id, 0) for player in players}
        roster = Roster(wearings, by_hand, top_speeds_ms, self._statements.roles(session.span))
        zones = zones or self._zones_of(players)
        for its_roster, analysis in self._analyses.copy():
            if analysis.session is session and analysis.zones == zones and its_roster == roster:
                return roster, analysis
        analysis = analyse_session(
            session,
            zones,
            roster,
            lambda frames, told: self._lineups.find(frames, roster.roles) or detect_lineup(frames, told),
        )
        self._analyses.append((roster, analysis))
        return roster, analysis

    def _known(self, layout: str) -> Session | None:
        return next((session for its_layout, session in self._sessions.copy() if its_layout == layout), None)

    def _zones_of(self, players: Iterable[Player]) -> Zones:
        """Until the wearers are known, those of a club's only team are the best guess."""
        members = Counter(player.team_id for player in players)
        teams = self._club.teams()
        if not members and len(teams) != 1:
            return DEFAULT_ZONES
        return max(teams, key=lambda team: (members[team.id], -team.id)).zones


def read_tracks(recordings: Sequence[Recording], span: Span) -> tuple[list[Track], list[str]]:
    """The cleaned tracks in that time, and a message for each recording that cannot be read."""
    found, problems = load(recordings)
    during = (fixes.take((fixes.time_s >= span.start_s) & (fixes.time_s <= span.end_s)) for fixes in found)
    return clean_tracks(during), problems
