"""Restoring a backup. None of this needs a library that opens."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from PyQt6.QtCore import pyqtSignal
from PyQt6.QtWidgets import QCheckBox, QFileDialog, QWidget

from touchline.companion.views.cards import EmptyState
from touchline.companion.views.choosers import choose_files
from touchline.companion.views.desk import Desk, Notice
from touchline.companion.views.dialog import Dialog
from touchline.companion.views.widgets import Choice, button, column, progress_bar, row
from touchline.companion.views.work import Job
from touchline.companion.words.privacy import moment, restored_line
from touchline.core.library.backups.snapshots import Snapshot, snapshots

if TYPE_CHECKING:
    from touchline.core.library.backups.restore import AnotherLibrary, Restored

INTRO = (
    "The squad, wearers, tags and corrections go back to how they were in the backup. "
    "Logs that have come since are kept, and whoever was erased stays erased."
)


class RestoreDialog(Dialog):
    def __init__(self, parent: QWidget, desk: Desk, *, damaged: bool = False) -> None:
        super().__init__(parent, "Restore a backup", INTRO, "Restore")
        self._desk, self._damaged = desk, damaged
        self.source = Choice("Backup", 36)
        self.source.setPlaceholderText("No automatic backup yet")
        self.replace = QCheckBox("Replace this library's squad with the other's")
        self._bar = progress_bar()
        choosing = row(self.source, button("Choose a file…", self._choose))
        choosing.setStretch(0, 1)
        self.body.addLayout(column(choosing, self.replace, self._bar))
        self.replace.hide()
        self._bar.hide()
        self.action.setEnabled(False)
        self._job = desk.workers.start(lambda job: snapshots(desk.folder), self._offer, self.complain)

    def add_file(self, path: Path) -> None:
        self.source.insertItem(0, path.name, path)
        self.source.setCurrentIndex(0)
        self.action.setEnabled(True)

    def submit(self) -> None:
        desk, source, replace = self._desk, self.source.currentData(), self.replace.isChecked()

        def work(job: Job) -> Restored | AnotherLibrary:
            from touchline.core.library.backups.restore import AnotherLibrary, restore

            try:
                return restore(desk.folder, source, replace_another=replace, progress=job.check)
            except AnotherLibrary as refusal:
                return refusal

        self._set_saving(True)
        self.cancel.setEnabled(True)
        self._bar.show()
        self._job = desk.workers.start(work, self._ended, self._refused, lane="changes")
        desk.workers.activity_changed.connect(self._close_if_stopped)

    def reject(self) -> None:
        """A restore stops only while nothing has changed yet, so the dialog waits to hear which it was."""
        if self._saving:
            self._job.cancel.set()
        else:
            self._job.abandon()
            super().reject()

    def _close_if_stopped(self) -> None:
        if self._job.cancel.is_set() and self._job not in self._desk.workers.jobs:
            self._set_saving(False)
            super().reject()

    def _offer(self, found: list[Snapshot]) -> None:
        for snapshot in found:
            self.source.addItem(f"Automatic: {moment(snapshot.taken_s)} {snapshot.occasion}", snapshot.path)
        if self._damaged:
            if found:
                self.source.setItemData(0, None)  # the newest that is sound
            else:
                self.source.addItem("No backup: rebuild from the logs, without the squad", None)
        self.source.setCurrentIndex(0)
        self.action.setEnabled(self.source.count() > 0)

    def _choose(self) -> None:
        one = QFileDialog.FileMode.ExistingFile
        choose_files(self, "Restore a backup", lambda paths: self.add_file(paths[0]), one)

    def _ended(self, outcome: Restored | AnotherLibrary) -> None:
        if isinstance(outcome, Exception):
            self.replace.show()
            self._refused(str(outcome))
        else:
            self._set_saving(False)
            self.accept()
            self._desk.open()
            self._desk.notify(Notice(restored_line(outcome), "good", topic="problems"))

    def _refused(self, message: str) -> None:
        self._set_saving(False)
        self._bar.hide()
        self.complain(message)


class Rescue(EmptyState):
    """Stands in for every page while the library cannot be opened."""

    restored = pyqtSignal()

    def __init__(self, desk: Desk, message: str) -> None:
        restore = button(
            "Restore a backup…", lambda: RestoreDialog(self, desk, damaged=True).open(), "primary"
        )
        super().__init__(
            "sessions", "The library cannot be opened", message, button("Try again", desk.open), restore
        )
        desk.opened.connect(self.restored)
        desk.unusable.connect(self.text.setText)
