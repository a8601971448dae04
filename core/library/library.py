"""One club's library: the way in for the window, the command line and scripts."""

from collections.abc import Iterable
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from touchline.core.analysis import Analysis, PlayerResult
from touchline.core.frames import Frames
from touchline.core.library.cache.analyses import Analyses
from touchline.core.library.cache.detection import Detection
from touchline.core.library.cache.detection import Refreshed as Refreshed
from touchline.core.library.cache.history import History
from touchline.core.library.cache.results import Results
from touchline.core.library.club import Club
from touchline.core.library.database import Database, default_folder
from touchline.core.library.privacy.erasure import settle
from touchline.core.library.raw.importing import ImportReport, import_files
from touchline.core.library.raw.logs import LogStore
from touchline.core.library.raw.recordings import Recordings
from touchline.core.library.said.corrections import Corrections
from touchline.core.library.said.hand_outs import HandOuts
from touchline.core.library.said.journal import Journal
from touchline.core.library.said.skills import Skills
from touchline.core.library.said.statements import Statements
from touchline.core.library.said.tags import Tags
from touchline.core.library.said.venues import Venues
from touchline.core.load.zones import Zones
from touchline.core.progress import Progress, unwatched
from touchline.core.session.session import Session
from touchline.core.session.summary import SessionSummary
from touchline.core.span import Span
from touchline.core.tactics.told import worn_by

if TYPE_CHECKING:
    from touchline.core.library.raw.provided import ProvidedMatches


class Library:
    """Safe to use from any thread. Every method does I/O, so keep them off a GUI thread."""

    def __init__(self, folder: Path | None = None) -> None:
        self.database = database = Database(folder or default_folder())
        self.logs = LogStore(database)
        self.recordings = Recordings(database, self.logs)
        self.club = Club(database)
        self.hand_outs = HandOuts(database)
        self.statements = Statements(database)
        self.venues = Venues(database)
        self.tags = Tags(database)
        self.skills = Skills(database)
        self.history = History(database)
        self.journal = Journal(database)
        self._results = Results(database)
        self._analyses = Analyses(database, self.recordings)
        self._detection = Detection(database, self.recordings, self._analyses)
        self.corrections = Corrections(database, self._detection)
        settle(database)

    @property
    def provided(self) -> "ProvidedMatches":
        """Providers' tracking. Call `refresh` after adding some."""
        return self._analyses.provided

    def import_files(
        self, paths: Iterable[Path], day: date | None = None, progress: Progress = unwatched
    ) -> ImportReport:
        """`day` is for files that give only a time of day. Call `refresh` next."""
        return import_files(paths, day, self.logs, self.recordings, progress)

    def refresh(self, progress: Progress = unwatched) -> Refreshed:
        """Bring sessions and figures up to date with the logs and with what the coach has said.

        Does nothing where nothing changed.
        """
        return self._detection.refresh(progress)

    def forget(self) -> None:
        """Drop what is kept in memory, undo included, once data has been erased or restored."""
        self.journal.clear()
        self._detection.forget()
        self._analyses.forget()

    def sessions(self) -> list[SessionSummary]:
        """Newest first, as of the last `refresh`."""
        return self._results.summaries()

    def session(self, session_id: int) -> Session:
        """Its tracks, periods and stints, without the cost of any figures."""
        return self._analyses.session(session_id)

    def open(self, session_id: int, zones: Zones | None = None) -> Analysis:
        """A session's results, by default with the zones of the team that most of its players are in."""
        return self._analyses.of(self.session(session_id), zones)

    def with_opponents(self, session: Session) -> Frames | None:
        """Both teams, if a provider tracked them or the other squad's vests are in the library too."""
        from touchline.core.session.rivals import join_squads, rival_of

        if session.pitch.source == "provider":
            return self.provided.frames(self.provided.source_of(session.vests))
        others = (
            self.session(one.id)
            for one in self.sessions()
            if one.span.overlap_s(session.span) and not session.vests <= self._results.layout(one.id)[2]
        )
        rival = rival_of(session, others)
        return join_squads(session, rival) if rival else None

    def set_role(self, result: PlayerResult, span: Span, role: str | None) -> None:
        """Say what she played in that time, or with None go back to the detected role."""
        worn = worn_by(result.player, result.vests, self.statements.wearings(span), span)
        self.statements.set_role(worn, role)
