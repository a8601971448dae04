"""Purging and backing up in the background, for as long as the window is open."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PyQt6.QtCore import QObject, QTimer

from touchline.companion.views.desk import Desk, Notice
from touchline.companion.views.work import Job

if TYPE_CHECKING:
    from touchline.core.library.library import Library

QUIET_MS = 3000
"""After the last change."""
AGAIN_MS = 3600 * 1000
AT_A_TIME = 20
"""So that a change by the coach does not wait behind a season's backlog."""


class Caretaker(QObject):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self._deleted = False
        self.timer = QTimer(self)
        self.timer.timeout.connect(self.go_round)
        desk.changed.connect(self._soon)

    def go_round(self) -> None:
        self.timer.start(AGAIN_MS)
        self._desk.run(_delete, self._went, failed=self._failed, lane="changes")

    def _soon(self) -> None:
        self.timer.start(QUIET_MS)

    def _went(self, recordings: int) -> None:
        deleted, self._deleted = self._deleted, bool(recordings)
        if recordings:
            self.go_round()
        elif deleted:
            self._desk.change(lambda library: None, doing="")
        else:
            self._desk.read(_back_up, lambda nothing: self._desk.settled.emit("upkeep"), failed=self._failed)

    def _failed(self, message: str) -> None:
        self._desk.notify(Notice(message, "bad", topic="upkeep"))


def look_after(desk: Desk) -> None:
    if not desk.demo:
        Caretaker(desk)


def _delete(library: Library, job: Job) -> int:
    from touchline.core.library.privacy.upkeep import delete_what_is_due

    return delete_what_is_due(library, job.check, AT_A_TIME)


def _back_up(library: Library) -> None:
    from touchline.core.library.privacy.upkeep import back_up_automatically

    back_up_automatically(library.database)
