"""The list of matches and training sessions."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PyQt6.QtCore import QPointF, QRectF
from PyQt6.QtGui import QPainter
from PyQt6.QtWidgets import QFileDialog, QStackedWidget

from touchline.companion import words
from touchline.companion.views import theme
from touchline.companion.views.cards import Card
from touchline.companion.views.desk import Desk, Notice
from touchline.companion.views.page import Page
from touchline.companion.views.painting import paint_pill, paint_text, square, strip
from touchline.companion.views.privacy.unplaced import UnplacedLine
from touchline.companion.views.table import Column, Table
from touchline.companion.views.welcome import Welcome
from touchline.companion.views.widgets import Choice, button, column, panel, row

if TYPE_CHECKING:
    from touchline.core.session.summary import SessionSummary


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


def wearers_of(summary: SessionSummary) -> str:
    if not summary.unconfirmed:
        return "Confirmed"
    return f"{summary.unconfirmed} to confirm" if summary.team else "To confirm"


def _paint_kind(painter: QPainter, area: QRectF, summary: SessionSummary) -> None:
    """A square for a match and a circle for training, as in the season's attendance."""
    colours, is_match = theme.colours(), summary.kind == "match"
    mark = square(QPointF(area.left() + 5, area.center().y() + 1), 5)
    paint_pill(painter, mark, colours.highlight if is_match else colours.outline, 1.5 if is_match else 5)
    paint_text(painter, area.adjusted(18, 0, 0, 0), title_of(summary), colours.text)


def _paint_wearers(painter: QPainter, area: QRectF, summary: SessionSummary) -> None:
    colours, text = theme.colours(), wearers_of(summary)
    if summary.unconfirmed:
        badge = strip(area, 22)
        badge.setWidth(painter.fontMetrics().horizontalAdvance(text) + 18)
        paint_pill(painter, badge, colours.warning_tint, 11)
        paint_text(painter, badge.adjusted(9, 0, 0, 0), text, colours.warning)
    else:
        paint_text(painter, area, text, colours.muted)


COLUMNS: list[Column[SessionSummary]] = [
    Column("Day", lambda one: words.day(one.span.start_s), lambda one: one.span.start_s, stretch=True),
    Column("Time", lambda one: words.times(one.span), stretch=True),
    Column("Session", title_of, paint=_paint_kind, stretch=True, width_px=150),
    Column("Team", lambda one: one.team or words.UNKNOWN, stretch=True),
    Column(
        "Who wore what",
        wearers_of,
        lambda one: -one.unconfirmed,
        paint=_paint_wearers,
        about="A vest counts towards a player's season once you have confirmed who wore it.",
        stretch=True,
    ),
    Column.of_figure("Periods or drills", lambda one: one.periods),
    Column.of_figure("Vests", lambda one: one.vests, stretch=True),
    Column.of_figure("Squad's distance, km", lambda one: one.distance_m / 1000, 1, stretch=True),
]
ALL, TO_CONFIRM = "all", "to confirm"


class SessionsPage(Page):
    title = "Sessions"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        files, folders = QFileDialog.FileMode.ExistingFiles, QFileDialog.FileMode.Directory
        self.filter = Choice("Show", 18)
        self.filter.activated.connect(self._show)
        self._actions = panel(
            row(
                self.filter,
                button("Import a folder…", lambda: desk.import_wanted.emit(folders)),
                button("Import files…", lambda: desk.import_wanted.emit(files)),
            )
        )
        self._actions.hide()
        self.header.add(self._actions)
        self.table = Table(COLUMNS, descending=True)
        self.table.setAccessibleName("Sessions")
        self.table.opened.connect(self._open)
        self.table.clicked.connect(lambda index: self._open(self.table.row_at(index)))
        self.empty = Welcome(desk)
        self._list = Card(column(self.table), padding=6)
        self._stack = QStackedWidget()
        for state in (Card(column()), self.empty, self._list):
            self._stack.addWidget(state)
        self.body.addWidget(UnplacedLine(desk))
        self.body.addWidget(self._stack, 1)
        self.header.subtitle.setText("Opening the library…")
        desk.changed.connect(self._show)

    def enter(self) -> None:
        if self.desk.contents.sessions:
            self._show()
            self.table.setFocus()

    def _open(self, summary: SessionSummary) -> None:
        self.desk.session_wanted.emit(summary.id)

    def _show(self) -> None:
        everything, before = self.desk.contents.sessions, self.table.current
        waiting = [one for one in everything if one.unconfirmed]
        wanted = self._offer_filters(bool(waiting))
        # A session with no confirmed wearer may be any team's.
        of_team = [one for one in everything if wanted == ALL or one.team_id in (wanted, None)]
        sessions = waiting if wanted == TO_CONFIRM else of_team
        if sessions != self.table.rows:
            self.table.fill(sessions, lambda one: before is not None and one.id == before.id)
        self._stack.setCurrentWidget(self._list if everything else self.empty)
        for part in (self.header, self._actions):
            part.setVisible(bool(everything))
        total = words.count(len(everything), "session")
        shown = total if wanted == ALL else f"{len(sessions):,} of {total}"
        self.header.subtitle.setText(f"{shown}. Drop files here to add more.")
        if everything and self.isVisible() and self.focusWidget() in (None, self):
            self.table.setFocus()

    def _offer_filters(self, any_waiting: bool) -> object:
        """Gives the one that is chosen, if it is still on offer."""
        teams, chosen = self.desk.contents.teams, self.filter.currentData()
        self.filter.clear()
        self.filter.addItem("All sessions", ALL)
        for team in teams if len(teams) > 1 else ():
            self.filter.addItem(team.name, team.id)
        if any_waiting:
            self.filter.addItem("Wearers to confirm", TO_CONFIRM)
        self.filter.setCurrentIndex(max(self.filter.findData(chosen), 0))
        self.filter.setVisible(self.filter.count() > 1)
        return self.filter.currentData()
