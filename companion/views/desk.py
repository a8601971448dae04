"""What every page shares: the library, reached only from other threads, and ways to tell the coach."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from PyQt6.QtCore import QObject, pyqtSignal
from PyQt6.QtWidgets import QFileDialog

from touchline.companion.views.work import Job, Lane, Stopped, Workers, ignore

if TYPE_CHECKING:
    from touchline.companion.demo import Demo
    from touchline.companion.vests.transport import Transport
    from touchline.core.library.club import Standing, Team
    from touchline.core.library.library import Library, Refreshed
    from touchline.core.library.raw.logs import KnownVest
    from touchline.core.session.summary import SessionSummary
    from touchline.core.session.wearers import Player

T = TypeVar("T")


@dataclass(frozen=True)
class Finders:
    """How to look for vests. Both block."""

    usb: Callable[[], Sequence[Transport]]
    bluetooth: Callable[[], Sequence[Transport]] | None = None


@dataclass(frozen=True)
class Contents:
    sessions: Sequence[SessionSummary] = ()
    teams: Sequence[Team] = ()
    players: Sequence[Player] = ()
    vests: Sequence[KnownVest] = ()
    standings: Mapping[int, Standing] = field(default_factory=dict)
    undo_name: str | None = None
    redo_name: str | None = None

    @classmethod
    def of(cls, library: Library) -> Contents:
        return cls(
            library.sessions(),
            library.club.teams(),
            library.club.players(),
            library.logs.vests(),
            library.club.standings(),
            *library.journal.names(),
        )


@dataclass(frozen=True)
class Notice:
    text: str
    tone: Literal["info", "good", "warning", "bad"] = "info"
    action: tuple[str, Callable[[], object]] | None = None
    topic: str | None = None
    """It takes the place of an earlier notice on the same topic."""


class Desk(QObject):
    changed = pyqtSignal()
    """`contents` is new, and any result may be."""
    opened = pyqtSignal()
    unusable = pyqtSignal(str)
    noticed = pyqtSignal(Notice)
    settled = pyqtSignal(str)
    """Notices on this topic no longer hold."""
    session_wanted = pyqtSignal(int)
    confirmation_wanted = pyqtSignal(int)
    """The same, and then the form for who wore what."""
    player_wanted = pyqtSignal(int)
    skills_wanted = pyqtSignal(int)
    page_wanted = pyqtSignal(type)
    import_wanted = pyqtSignal(QFileDialog.FileMode)

    def __init__(self, folder: Path, finders: Finders, demo: Demo | None = None) -> None:
        super().__init__()
        self.finders = finders
        self.demo = demo
        self.contents = Contents()
        self.workers = Workers()
        self.ports_wanted = False
        """While a page sets this, no sync starts by itself."""
        self.syncing = False
        self.chosen_team_id: int | None = None
        self.folder = folder
        self._opening = Lock()
        self._shared: Library | None = None

    @property
    def team(self) -> Team | None:
        """The one that the coach chose, or else that of the newest session."""
        latest = next((one.team for one in self.contents.sessions if one.team), None)
        teams = self.contents.teams
        return max(
            teams, key=lambda team: (team.id == self.chosen_team_id, team.name == latest), default=None
        )

    def choose_team(self, team_id: int) -> None:
        self.chosen_team_id = team_id
        self.changed.emit()

    def open(self) -> None:
        """Show what is stored at once, then finish whatever an earlier run left undone."""

        def opened(contents: Contents) -> None:
            self._adopt(contents)
            self.change(ignore)
            self.opened.emit()

        self._shared = None  # it may have been restored since an attempt that failed
        self.workers.start(
            lambda job: Contents.of(self._library()), opened, self.unusable.emit, lane="changes"
        )

    def run(
        self,
        work: Callable[[Library, Job], T],
        done: Callable[[T], object] = ignore,
        *,
        failed: Callable[[str], object] | None = None,
        progress: Callable[[Any], object] = ignore,
        doing: str = "",
        key: Hashable = None,
        lane: Lane = "any",
    ) -> Job:
        return self.workers.start(
            lambda job: work(self._library(), job),
            done,
            failed or self.complain,
            progress=progress,
            doing=doing,
            key=key,
            lane=lane,
        )

    def read(
        self,
        work: Callable[[Library], T],
        done: Callable[[T], object],
        *,
        failed: Callable[[str], object] | None = None,
        key: Hashable = None,
    ) -> Job:
        return self.run(lambda library, job: work(library), done, failed=failed, key=key)

    def change(
        self,
        work: Callable[[Library], T],
        done: Callable[[T, Refreshed], object] = ignore,
        *,
        failed: Callable[[str], object] | None = None,
        doing: str = "Updating sessions…",
        undo: str = "",
    ) -> Job:
        """Changes are made in order, even if the window closes first. Only the refresh after them stops.

        With `undo`, which says what the change does ("flip the direction"), it can be taken back.
        """

        def make(job: Job) -> tuple[T, Refreshed, Contents]:
            from touchline.core.library.library import Refreshed

            library = self._library()
            with library.journal.step(undo) if undo else nullcontext():
                value = work(library)
            try:
                refreshed = library.refresh(job.check)
            except Stopped:
                refreshed = Refreshed((), ())
            return value, refreshed, Contents.of(library)

        def made(outcome: tuple[T, Refreshed, Contents]) -> None:
            value, refreshed, contents = outcome
            self._adopt(contents)
            if refreshed.problems:
                self.notify(Notice("\n".join(refreshed.problems), "warning", topic="problems"))
            done(value, refreshed)

        return self.workers.start(make, made, failed or self.complain, doing=doing, lane="changes")

    def write(
        self,
        work: Callable[[Library], T],
        done: Callable[[T], object] = ignore,
        *,
        failed: Callable[[str], object] | None = None,
    ) -> Job:
        """Like `change`, for what alters no session. It does not wait for a refresh, and starts none."""
        return self.run(lambda library, job: work(library), done, failed=failed, lane="writes")

    def undo(self) -> None:
        self.change(lambda library: library.journal.undo(), partial(self._retraced, "Undone"))

    def redo(self) -> None:
        self.change(lambda library: library.journal.redo(), partial(self._retraced, "Done again"))

    def _retraced(self, how: str, name: str | None, refreshed: Refreshed) -> None:
        if name:
            self.notify(Notice(f"{how}: {name}.", topic="undo"))

    def notify(self, notice: Notice) -> None:
        self.noticed.emit(notice)

    def complain(self, message: str) -> None:
        self.notify(Notice(message, "bad"))

    def _adopt(self, contents: Contents) -> None:
        self.contents = contents
        self.changed.emit()

    def _library(self) -> Library:
        with self._opening:
            if self._shared is None:
                # SciPy comes with it, and would double the time until the window shows.
                from touchline.core.library.library import Library

                self._shared = Library(self.folder)
            return self._shared
