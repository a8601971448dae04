"""Work away from the GUI thread, with its progress and outcome brought back to it."""

import sys
import traceback
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from threading import Event
from typing import Any, Literal, TypeVar, get_args

from PyQt6.QtCore import QObject, pyqtSignal

from touchline.core.errors import TouchlineError

T = TypeVar("T")
Lane = Literal["changes", "writes", "any"]
"""Jobs in each of the first two run one after another."""
AT_ONCE = 32
"""Jobs mostly wait for a vest, and one for each cable must not hold up the rest."""


class Stopped(Exception):
    """Ends a job that was cancelled."""


def ignore(*values: object) -> None:
    """For a result that nobody needs."""


def explain(error: BaseException) -> str:
    if isinstance(error, TouchlineError):
        return str(error)
    if sys.flags.dev_mode:
        traceback.print_exception(error)
    return (
        f"Touchline ran into a fault of its own ({type(error).__name__}: {error}). "
        "Try again, and report it if it comes back."
    )


@dataclass(eq=False)
class Job:
    doing: str
    """What to tell the coach meanwhile, if anything."""
    key: Hashable
    report: Callable[[Any], None] = ignore
    """Hands progress to the GUI thread."""
    cancel: Event = field(default_factory=Event)
    wanted: bool = True

    def check(self, *progress: object) -> None:
        if self.cancel.is_set():
            raise Stopped

    def abandon(self) -> None:
        """Cancel it, and hear no more from it."""
        self.wanted = False
        self.cancel.set()


class Workers(QObject):
    activity_changed = pyqtSignal()
    _arrived = pyqtSignal(object)

    def __init__(self) -> None:
        super().__init__()
        self.jobs: list[Job] = []
        self._closed = False
        self._lanes = {
            lane: ThreadPoolExecutor(AT_ONCE if lane == "any" else 1, lane) for lane in get_args(Lane)
        }
        self._arrived.connect(self._deliver)

    def start(
        self,
        work: Callable[[Job], T],
        done: Callable[[T], object],
        failed: Callable[[str], object],
        *,
        progress: Callable[[Any], object] = ignore,
        doing: str = "",
        key: Hashable = None,
        lane: Lane = "any",
    ) -> Job:
        """A job abandons any earlier one with the same `key`, so a late answer never hides a newer one."""
        for earlier in self.jobs:
            if key is not None and earlier.key == key:
                earlier.abandon()
        job = Job(doing, key)
        job.report = lambda value: self._arrived.emit((job, progress, value, False))

        def run() -> None:
            outcome: tuple[Callable[[Any], object], object]
            try:
                outcome = done, work(job)
            except Stopped:
                outcome = ignore, None
            except Exception as error:
                outcome = failed, explain(error)
            self._arrived.emit((job, *outcome, True))

        if not self._closed:
            self.jobs.append(job)
            self._lanes[lane].submit(run)
            self.activity_changed.emit()
        return job

    def close(self) -> None:
        """Ask every job to stop. Returns at once."""
        self._closed = True
        for job in self.jobs:
            job.abandon()

    def check(self, *progress: object) -> None:
        """Lets a long change stop when the window closes."""
        if self._closed:
            raise Stopped

    def join(self) -> None:
        """Wait for the jobs to end, once the window has gone."""
        for lane in self._lanes.values():
            lane.shutdown()

    def _deliver(self, message: tuple[Job, Callable[[object], object], object, bool]) -> None:
        job, receiver, value, is_last = message
        if is_last:
            self.jobs.remove(job)
            self.activity_changed.emit()
        if job.wanted:
            receiver(value)
