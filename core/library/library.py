"""One club's library: the way in for the window, the command line and scripts."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from touchline.core.analysis import Analysis, PlayerResult, Roster, analyse_load, analyse_session
from touchline.core.errors import LibraryError
from touchline.core.frames import Frames
from touchline.core.library.club import Club
from touchline.core.library.database import Database, default_folder
from touchline.core.library.importing import ImportReport, import_files
from touchline.core.library.journal import Journal
from touchline.core.library.layout import is_provided, session_from_json
from touchline.core.library.logs import LogStore
from touchline.core.library.recordings import MissingLogs, Recording, Recordings, Stored, load
from touchline.core.library.results import Results, SessionSummary
from touchline.core.library.statements import Statements
from touchline.core.library.venues import Venues
from touchline.core.load.weeks import Week, weekly_totals
from touchline.core.load.zones import DEFAULT_ZONES, Zones
from touchline.core.session.detect import find_sessions
from touchline.core.session.known import Known, check_pitch, walked_pitches
from touchline.core.session.pitch import Pitch
from touchline.core.session.session import Session
from touchline.core.session.wearers import Player
from touchline.core.span import Span, merged
from touchline.core.tactics.told import worn_by
from touchline.core.tracks.outings import clean_tracks
from touchline.core.tracks.track import Track

if TYPE_CHECKING:
    from touchline.core.library.provided import ProvidedMatches

NEARBY_S = 30 * 60
"""A recording can change a session that is this close to it."""
CONTEXT_S = 6 * 3600
"""No session reaches further than this from a recording that feeds it."""


Progress = Callable[[int, int], None]
"""Is told how many steps are done, and of how many. It may raise to stop the work, which loses nothing."""


def _unwatched(done: int, total: int) -> None:
    pass


@dataclass(frozen=True)
class Refreshed:
    session_ids: tuple[int, ...]
    """Those that are new or may have changed, oldest first."""
    problems: tuple[str, ...]


class Library:
    """Safe to use from any thread. Every method does I/O, so keep them off a GUI thread."""

    def __init__(self, folder: Path | None = None) -> None:
        self.database = Database(folder or default_folder())
        self.logs = LogStore(self.database)
        self.club = Club(self.database)
        self.statements = Statements(self.database)
        self.venues = Venues(self.database)
        self.journal = Journal(self.database)
        self._recordings = Recordings(self.database, self.logs)
        self._results = Results(self.database)
        self._last_built: tuple[str, Session] | None = None

    @cached_property
    def provided(self) -> "ProvidedMatches":
        """Providers' tracking. Call `refresh` after adding some."""
        from touchline.core.library.provided import ProvidedMatches

        return ProvidedMatches(self.database.folder)

    def import_files(
        self, paths: Iterable[Path], day: date | None = None, progress: Progress = _unwatched
    ) -> ImportReport:
        """`day` is for files that give only a time of day. Call `refresh` next."""
        return import_files(paths, day, self.logs, self._recordings, progress)

    def refresh(self, progress: Progress = _unwatched) -> Refreshed:
        """Bring sessions and figures up to date with the logs and with what the coach has said.

        Does nothing where nothing changed.
        """
        recordings = self._recordings.all()
        provided, problems = self.provided.all()
        stored = [*recordings, *provided]
        changes = merged(span.padded(NEARBY_S) for span in self._results.changes(stored))
        session_ids: list[int] = []
        for done, span in enumerate(changes):
            progress(done, len(changes))
            detected = self._detect(span, recordings, provided)
            session_ids += detected.session_ids
            problems += detected.problems
            self._results.mark_analysed([one for one in stored if span.holds(one.span)])
        outdated = self._results.without_figures()
        for done, session_id in enumerate(outdated):
            progress(done, len(outdated))
            try:
                self._results.keep_figures(session_id, self._analyse(self._session(session_id), analyse_load))
            except MissingLogs as error:
                problems.append(str(error))
        return Refreshed(tuple(dict.fromkeys(session_ids + outdated)), tuple(dict.fromkeys(problems)))

    def forget(self) -> None:
        """Drop what is kept in memory, undo included, once data has been erased or restored."""
        self.journal.clear()
        self._last_built = None

    def sessions(self) -> list[SessionSummary]:
        """Newest first, as of the last `refresh`."""
        return self._results.summaries()

    def open(self, session_id: int, zones: Zones | None = None) -> Analysis:
        """A session's results, by default with the zones of the team that most of its players are in."""
        return self._analyse(self._session(session_id), analyse_session, zones)

    def with_opponents(self, session: Session) -> Frames | None:
        """Both teams, if a provider tracked them or the other squad's vests are in the library too."""
        from touchline.core.session.rivals import join_squads, rival_of

        vests = {appearance.track.key for appearance in session.appearances}
        if session.pitch.source == "provider":
            return self.provided.frames(self.provided.source_of(vests))
        others = (
            self._session(one.id)
            for one in self.sessions()
            if one.span.overlap_s(session.span) and not vests <= self._results.layout(one.id)[2]
        )
        rival = rival_of(session, others)
        return join_squads(session, rival) if rival else None

    def set_pitch(self, session: Session, pitch: Pitch | None) -> None:
        """Give a session its pitch and remember the venue, or with None undo that. Call `refresh` next."""
        if session.pitch.source == "provider":
            raise LibraryError("This match's pitch came with its tracking, so it cannot be changed.")
        if pitch:
            check_pitch(pitch, [session])
            self.venues.remember([pitch])
        else:
            self.venues.forget(session.pitch)
        self.statements.set_pitch(session, pitch)

    def set_role(self, result: PlayerResult, span: Span, role: str | None) -> None:
        """Say what she played in that time, or with None go back to the detected role."""
        worn = worn_by(result.player, result.vests, self.statements.wearings(span), span)
        self.statements.set_role(worn, role)

    def weeks(self, player: Player) -> list[Week]:
        return weekly_totals(self._results.history(player))

    def _detect(
        self, changed: Span, recordings: Sequence[Recording], provided: Sequence[Stored]
    ) -> Refreshed:
        context = changed.padded(CONTEXT_S)
        tracks, problems = _tracks(
            (one for one in recordings if one.span.padded(1).overlap_s(context)), context
        )
        found = find_sessions(tracks, Known(self.venues.pitches(), self.statements.given_pitches(context)))
        given, unread = self.provided.sessions(
            one for one in provided if one.span.padded(1).overlap_s(context)
        )
        found, problems = found + given, problems + unread
        # A session that reaches out of the changed time is replaced whole, and so is any that it overlaps.
        span = next(
            span for span in merged([changed, *(one.span for one in found)]) if span.overlap_s(changed)
        )
        sessions = [session for session in found if session.span.overlap_s(span)]
        self.venues.remember([*walked_pitches(tracks), *(session.pitch for session in sessions)])
        session_ids = self._results.replace(span, sessions)
        for session_id, session in zip(session_ids, sessions, strict=True):
            self._results.keep_figures(session_id, self._analyse(session, analyse_load))
        return Refreshed(tuple(session_ids), tuple(problems))

    def _session(self, session_id: int) -> Session:
        layout, span, vests = self._results.layout(session_id)
        if (built := self._last_built) and built[0] == layout:
            return built[1]
        if is_provided(layout):
            return self.provided.session(self.provided.source_of(vests))
        around = span.padded(NEARBY_S)
        tracks, problems = _tracks(
            (one for one in self._recordings.during(around) if one.vest in vests), around
        )
        session = session_from_json(layout, tracks)
        if not session.appearances:
            raise MissingLogs(
                " ".join(problems) or "This session's logs are missing. Sync or import them again."
            )
        self._last_built = layout, session
        return session

    def _analyse(
        self,
        session: Session,
        analyse: Callable[[Session, Zones, Roster], Analysis],
        zones: Zones | None = None,
    ) -> Analysis:
        vests = {appearance.track.key for appearance in session.appearances}
        wearings = tuple(
            wearing for wearing in self.statements.wearings(session.span) if wearing.vest in vests
        )
        by_hand = self.statements.minutes_by_hand(session)
        players = {wearing.player for wearing in wearings} | set(by_hand)
        best_ms = self._results.top_speeds_ms(session.span.start_s)
        top_speeds_ms = {player: best_ms.get(player.id, 0) for player in players}
        roster = Roster(wearings, by_hand, top_speeds_ms, self.statements.roles(session.span))
        return analyse(session, zones or self._zones_of(players), roster)

    def _zones_of(self, players: Iterable[Player]) -> Zones:
        """Until the wearers are known, those of a club's only team are the best guess."""
        members = Counter(player.team_id for player in players)
        teams = self.club.teams()
        if not members and len(teams) != 1:
            return DEFAULT_ZONES
        return max(teams, key=lambda team: (members[team.id], -team.id)).zones


def _tracks(recordings: Iterable[Recording], span: Span) -> tuple[list[Track], list[str]]:
    found, problems = load(recordings)
    during = (fixes.take((fixes.time_s >= span.start_s) & (fixes.time_s <= span.end_s)) for fixes in found)
    return clean_tracks(during), problems
