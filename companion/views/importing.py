"""Bringing files into the library, and saying what became of each."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PyQt6.QtCore import QDate, Qt
from PyQt6.QtGui import QTextCharFormat
from PyQt6.QtWidgets import QDateEdit, QFileDialog, QPlainTextEdit, QWidget

from touchline.companion.views.choosers import choose_files
from touchline.companion.views.desk import Desk, Notice
from touchline.companion.views.dialog import Dialog
from touchline.companion.views.sessions import offer
from touchline.companion.views.widgets import Line, column, label, named
from touchline.companion.views.work import Job, Stopped, ignore
from touchline.companion.words import count

if TYPE_CHECKING:
    from touchline.core.library.library import Library, Refreshed
    from touchline.core.library.raw.importing import ImportReport

MOST_NAMED = 6


def analyse_new(desk: Desk, done: Callable[[Refreshed], object]) -> None:
    """Find the sessions in what has just come in. If the coach stops that, offer to go on."""

    def ended(nothing: None, refreshed: Refreshed) -> None:
        if job.cancel.is_set() and not refreshed.session_ids:
            text = "The analysis was stopped. The logs are safe in the library."
            desk.notify(Notice(text, action=("Go on", partial(analyse_new, desk, done))))
        else:
            done(refreshed)

    job = desk.change(ignore, ended, doing="Analysing…")


class Importer:
    def __init__(self, window: QWidget, desk: Desk) -> None:
        self._window = window
        self._desk = desk

    def choose(self, mode: QFileDialog.FileMode = QFileDialog.FileMode.ExistingFiles) -> None:
        choose_files(self._window, "Import GPS files", self.start, mode)

    def start(self, paths: list[Path], day: date | None = None) -> None:
        desk = self._desk

        def read(library: Library, job: Job) -> ImportReport | None:
            def count_off(done: int, total: int) -> None:
                job.check()
                job.doing = f"Importing file {done:,}…"
                job.report(None)

            with suppress(Stopped):
                return library.import_files(paths, day, count_off)
            return None

        def analyse(report: ImportReport | None) -> None:
            if report:
                analyse_new(desk, partial(self._tell, report))
            else:
                again = "Go on", partial(self.start, paths, day)
                desk.notify(Notice("The import was stopped.", action=again, topic="import"))

        desk.run(
            read,
            analyse,
            lane="changes",
            progress=lambda _: desk.workers.activity_changed.emit(),
            doing="Importing…",
        )

    def _tell(self, report: ImportReport, refreshed: Refreshed) -> None:
        def ask_for_day() -> None:
            if report.undated:
                DayDialog(self._window, report.undated, self.start).open()

        if report.added and len(refreshed.session_ids) == 1:
            self._desk.session_wanted.emit(refreshed.session_ids[0])
            self._desk.notify(Notice(_summary(report), "good", topic="import"))
        elif report.added:
            offer(self._desk, _summary(report), refreshed.session_ids, topic="import")
        elif report.known:
            self._desk.notify(Notice(_summary(report), topic="import"))
        if report.failures or report.notes:
            details = ReportDialog(self._window, report)
            details.finished.connect(ask_for_day)
            details.open()
        else:
            ask_for_day()


def _summary(report: ImportReport) -> str:
    added = f"Imported {count(len(report.added), 'file')}." if report.added else "Nothing new was imported."
    return f"{added} The library already had {count(len(report.known), 'file')}." if report.known else added


class ReportDialog(Dialog):
    def __init__(self, parent: QWidget, report: ImportReport) -> None:
        skipped = f"{count(len(report.failures), 'file')} could not be imported"
        super().__init__(
            parent, skipped if report.failures else "About these files", _summary(report), "Close"
        )
        self.cancel.hide()
        self.setMinimumWidth(640)
        for title, messages in (("Skipped", report.failures), ("Dropped or assumed", report.notes)):
            if messages:
                text = named(QPlainTextEdit(), title)
                text.setPlainText("\n\n".join(messages))
                text.setReadOnly(True)
                text.setTabChangesFocus(True)
                text.setFixedHeight(min(40 + 50 * len(messages), 200))
                self.body.addLayout(column(label(title, "heading"), text))
        self.action.setFocus()


class DayDialog(Dialog):
    def __init__(
        self, parent: QWidget, paths: list[Path], answer: Callable[[list[Path], date], None]
    ) -> None:
        intro = "These files give times of day but no date. Import files from different days separately."
        super().__init__(parent, "On which day was this?", intro, "Import")
        names = [path.name for path in paths[:MOST_NAMED]]
        names += [f"and {len(paths) - MOST_NAMED} more"] if len(paths) > MOST_NAMED else []
        self.day = named(QDateEdit(QDate.currentDate()), "Day")
        self.day.setDisplayFormat("d MMMM yyyy")
        self.day.setDateRange(QDate(2000, 1, 1), QDate.currentDate())
        self.day.setCalendarPopup(True)
        if calendar := self.day.calendarWidget():
            for weekend in (Qt.DayOfWeek.Saturday, Qt.DayOfWeek.Sunday):
                calendar.setWeekdayTextFormat(weekend, QTextCharFormat())  # not Qt's red
        self.body.addLayout(column(*map(Line, names), gap=2))
        self.body.addWidget(self.day)
        self.accepted.connect(lambda: answer(paths, self.day.date().toPyDate()))
        self.day.setFocus()
