"""The window's left edge: the team, the way to each page, and the work that is going on."""

from collections.abc import Callable
from functools import partial

from PyQt6.QtCore import QSize, Qt, QTimer
from PyQt6.QtWidgets import QFrame, QPushButton

from touchline.companion.views import theme
from touchline.companion.views.desk import Contents, Desk
from touchline.companion.views.icons import icon
from touchline.companion.views.page import Page
from touchline.companion.views.places import GROUPS, LISTED, SETTINGS, Place
from touchline.companion.views.widgets import (
    Choice,
    Line,
    button,
    column,
    label,
    panel,
    progress_bar,
    row,
    scrolling,
)

WIDTH_PX = 176
QUIET_FOR_MS = 250
"""Work that is over sooner is not shown, since it would only flicker."""
KEYS = {place: f"Ctrl+{number}" for number, place in enumerate(LISTED[:9], 1)} | {SETTINGS: "Ctrl+,"}


class Sidebar(QFrame):
    def __init__(self, desk: Desk, go_to: Callable[[type[Page]], object]) -> None:
        super().__init__()
        self._desk = desk
        self.setFixedWidth(WIDTH_PX)
        self._teams = Contents().teams
        self.team = Choice("Team", letters=6)
        self.team.activated.connect(lambda: desk.choose_team(self.team.currentData()))
        self.entries: dict[Place, QPushButton] = {}
        listing = column(gap=1)
        for title, places in GROUPS.items():
            if title:
                listing.addWidget(label(title.upper(), "group"))
            for place in places:
                self.entries[place] = _entry(place, partial(lambda place: go_to(place.kind()), place))
                listing.addWidget(self.entries[place])
        listing.addStretch(1)
        self._doing, self.stop = Line(role="caption"), button("Stop", self._stop, "quiet")
        self._activity = panel(column(self._doing, row(progress_bar(), self.stop), gap=2))
        self._patience = QTimer(self)
        self._patience.setSingleShot(True)
        self._patience.timeout.connect(self._activity.show)
        foot = column(self._activity)
        if desk.demo:
            foot.addWidget(label(desk.demo.note, "caption", wrap=True))
        foot.setContentsMargins(10, 0, 4, 0)
        area = scrolling(listing)
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        whole = column(label("Touchline", "figure"), self.team, gap=8)
        whole.addWidget(area, 1)
        whole.addLayout(foot)
        whole.setContentsMargins(10, 14, 10, 12)
        self.setLayout(whole)
        self._activity.hide()
        self._show_teams()
        desk.changed.connect(self._show_teams)
        desk.workers.activity_changed.connect(self._show_activity)

    def mark(self, current: type[Page]) -> None:
        for place, entry in self.entries.items():
            entry.setChecked(place.leads_to(current))

    def _show_teams(self) -> None:
        if self._teams != self._desk.contents.teams:  # an open list would otherwise jump at every change
            self._teams = self._desk.contents.teams
            self.team.clear()
            for team in self._teams:
                self.team.addItem(team.name, team.id)
        if chosen := self._desk.team:
            self.team.setCurrentIndex(self.team.findData(chosen.id))
        self.team.setVisible(self.team.count() > 1)

    def _show_activity(self) -> None:
        jobs = [job for job in self._desk.workers.jobs if job.doing]
        if jobs:
            self._doing.setText("Stopping…" if jobs[0].cancel.is_set() else jobs[0].doing)
            if not self._patience.isActive():
                self._patience.start(QUIET_FOR_MS)
        else:
            self._patience.stop()
            self._activity.hide()

    def _stop(self) -> None:
        if job := next((job for job in self._desk.workers.jobs if job.doing), None):
            job.cancel.set()
            self._show_activity()


def _entry(place: Place, go: Callable[[], object]) -> QPushButton:
    entry = button(f" {place.title}", go, "page")
    entry.setIcon(icon(place.icon, theme.LIGHT.sidebar_text))  # the sidebar is dark in every theme
    entry.setIconSize(QSize(19, 19))
    entry.setCheckable(True)
    if keys := KEYS.get(place):
        entry.setShortcut(keys)
        entry.setToolTip(keys)
    return entry
