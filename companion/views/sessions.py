"""The list of matches and training sessions."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PyQt6.QtWidgets import QFileDialog, QStackedWidget

from touchline.companion.reports import words
from touchline.companion.views.desk import Desk, Notice
from touchline.companion.views.page import Page
from touchline.companion.views.table import Column, Table
from touchline.companion.views.widgets import Card, EmptyState, button, column
from touchline.core.span import Span

if TYPE_CHECKING:
    from touchline.core.library.results import SessionSummary


def times(span: Span) -> str:
    return f"{words.clock(span.start_s)}\N{EN DASH}{words.clock(span.end_s)}"


def title_of(summary: SessionSummary) -> str:
    return ("Simulated " + summary.kind) if summary.simulated else summary.kind.capitalize()


def offer(desk: Desk, lead: str, session_ids: Sequence[int], topic: str) -> None:
    """Say what came of new logs, with a button for the newest session."""
    found = [summary for summary in desk.contents.sessions if summary.id in session_ids]
    if not found:
        text = f"{lead} There is no new session: that takes some minutes of running in one place."
        desk.notify(Notice(text, "warning", topic=topic))
        return
    newest = found[0]
    others = f", with {words.count(len(found) - 1, 'earlier session')}" if found[1:] else ""
    text = f"{lead} The {title_of(newest).lower()} of {words.day(newest.span.start_s)} is ready{others}."
    desk.notify(Notice(text, "good", ("Open", lambda: desk.session_wanted.emit(newest.id)), topic))


COLUMNS: list[Column[SessionSummary]] = [
    Column("Day", lambda one: words.day(one.span.start_s), lambda one: one.span.start_s, stretch=True),
    Column("Time", lambda one: times(one.span), stretch=True),
    Column("Session", title_of, stretch=True),
    Column("Team", lambda one: one.team or words.UNKNOWN, stretch=True),
    Column.of_figure("Periods or drills", lambda one: one.periods, stretch=True),
    Column.of_figure("Vests", lambda one: one.vests, stretch=True),
    Column.of_figure("Squad's distance, km", lambda one: one.distance_m / 1000, 1, stretch=True),
]


class SessionsPage(Page):
    title, icon = "Sessions", "sessions"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        folders = QFileDialog.FileMode.Directory
        self.header.add(
            button("Import a folder…", lambda: desk.import_wanted.emit(folders)),
            button("Import files…", self._import_files),
        )
        self.table = Table(COLUMNS, descending=True)
        self.table.setAccessibleName("Sessions")
        self.table.opened.connect(self._open)
        self.table.clicked.connect(lambda index: self._open(self.table.row_at(index)))
        self.empty = EmptyState(
            "sessions",
            "No sessions yet",
            "Switch the vests on and plug them in: they sync by themselves. Or drop files from any GPS "
            "tracker or watch on this window.",
            button("Import files…", self._import_files, "primary"),
        )
        self._list = Card(column(self.table), padding=6)
        self._stack = QStackedWidget()
        for state in (Card(column()), self.empty, self._list):
            self._stack.addWidget(state)
        self.body.addWidget(self._stack)
        self.header.subtitle.setText("Opening the library…")
        desk.changed.connect(self._show)

    def enter(self) -> None:
        if self.desk.contents.sessions:
            self.table.setFocus()

    def _import_files(self) -> None:
        self.desk.import_wanted.emit(QFileDialog.FileMode.ExistingFiles)

    def _open(self, summary: SessionSummary) -> None:
        self.desk.session_wanted.emit(summary.id)

    def _show(self) -> None:
        sessions, before = self.desk.contents.sessions, self.table.current
        if sessions != self.table.rows:
            self.table.fill(sessions, lambda one: before is not None and one.id == before.id)
        self._stack.setCurrentWidget(self._list if sessions else self.empty)
        total = f"{words.count(len(sessions), 'session')}. Drop files here to add more."
        self.header.subtitle.setText(total if sessions else "Matches and training")
        if self.isVisible() and not self.focusWidget():
            self.enter()
