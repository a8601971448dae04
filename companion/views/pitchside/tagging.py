"""Tagging at the side of the pitch."""

from __future__ import annotations

import time
from contextlib import suppress
from typing import TYPE_CHECKING

from PyQt6.QtCore import Qt, QTimer

from touchline.companion import words
from touchline.companion.views.cards import Card
from touchline.companion.views.desk import Desk
from touchline.companion.views.page import Page
from touchline.companion.views.pitchside.files import ask_to_export, ask_to_import
from touchline.companion.views.pitchside.pad import Pad, Who
from touchline.companion.views.pitchside.tagger import Tagger, describe
from touchline.companion.views.table import Column, Table
from touchline.companion.views.widgets import GAP, button, column, label, row, shortcut
from touchline.core.errors import TouchlineError
from touchline.core.library.said.tags import Tags
from touchline.core.players.tags import Tag, score
from touchline.core.span import Span

if TYPE_CHECKING:
    from touchline.companion.views.work import Job
    from touchline.core.library.library import Library

SHOWN_S = 150 * 60
"""The longest match, with its break."""
ASK_EVERY_MS = 60_000
FRESH_S = 20 * 60
"""Once a vest has told the time, the radio is left alone for this long."""
NOTICEABLE_S = 5
NO_READING = (
    "Tap what happens. Tags are lined up with the vests' own clock once a vest is near, or is synced."
)


def _name(tag: Tag) -> str:
    return tag.player.name if tag.player else ""


def _lately(store: Tags) -> Span:
    now_s = store.now_s()
    return Span(now_s - SHOWN_S, now_s)


def _clock_line(offset_s: float | None) -> str:
    if offset_s is None:
        return NO_READING
    if abs(offset_s) < NOTICEABLE_S:
        return "Tags are on the vests' own clock."
    amount = words.duration(abs(offset_s))
    return (
        f"Tags are on the vests' own clock. This computer's is {amount} {'slow' if offset_s > 0 else 'fast'}."
    )


class TaggingPage(Page):
    title = "Tagging"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.tagger = Tagger(desk, self)
        self.pad = Pad(self, self.tagger, lambda: time.time(), live=True)
        self.score = label("", "hero")
        self.table = Table[Tag](
            [
                Column("Time", lambda tag: words.clock(tag.time_s), lambda tag: tag.time_s),
                Column("Tag", lambda tag: describe(_name(tag), tag.event), stretch=True),
            ],
            descending=True,
        )
        self.table.setAccessibleName("Tags of this match")
        self.table.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.table.installEventFilter(self.pad)  # or it would take letters for a search
        self.remove = button("Remove", self._remove, "quiet")
        self.remove.setToolTip("Delete")
        self._none = label("Each tag shows here, and is saved at once.", "muted", wrap=True)
        tally = column(label("Us\N{EN DASH}them", "caption"), self.score, gap=0)
        log = Card(column(row(tally, None, self.remove), self.table, self._none))
        log.setFixedWidth(290)
        both = row(gap=GAP)
        both.addWidget(Card(column(self.pad)), 1)
        both.addWidget(log)
        self.body.addLayout(both)
        self.header.add(
            button("Import…", lambda: ask_to_import(self, desk)),
            button("Export…", lambda: ask_to_export(self, desk)),
        )
        self.header.subtitle.setText(NO_READING)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        shortcut(self, "Del", self._remove)
        self._asked: Job | None = None
        self._told_s = -float(FRESH_S)
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._ask_the_time)
        self.tagger.changed.connect(self._show_tags)
        self.follow(self._fill)
        self._show_tags()

    def enter(self) -> None:
        self.setFocus()
        self._fill()
        self._ask_the_time()
        self._timer.start(ASK_EVERY_MS)

    def leave(self) -> None:
        """The radio is wanted for half time."""
        self._timer.stop()
        if self._asked:
            self._asked.abandon()

    def _fill(self) -> None:
        contents, team = self.desk.contents, self.desk.team
        squad = [one for one in contents.players if team and one.team_id == team.id]
        people = [Who(one.name, one) for one in squad if contents.standings.get(one.id) != "left"]
        self.pad.set_people(people, team.id if team else None)
        self.tagger.watch(_lately)
        self.desk.read(
            lambda library: _clock_line(library.tags.clock_offset_s(time.time())),
            self.header.subtitle.setText,
            key=self.header,
        )

    def _show_tags(self) -> None:
        team = self.desk.team
        tags = [tag for tag in self.tagger.tags if not team or tag.team_id in (None, team.id)]
        self.score.setText(words.score(*score(tags)))
        self.table.fill(tags)
        self.remove.setEnabled(bool(tags))
        self._none.setHidden(bool(tags))

    def _remove(self) -> None:
        if tag := self.table.current:
            self.tagger.remove(tag, _name(tag))

    def _ask_the_time(self) -> None:
        """Any resting vest will do, such as a substitute's. If none answers, a later contact serves."""
        find, busy = self.desk.finders.bluetooth, self.desk.syncing or self._asked in self.desk.workers.jobs
        if not find or busy or not self.desk.contents.vests or time.monotonic() - self._told_s < FRESH_S:
            return

        def ask(library: Library, job: Job) -> bool:
            from touchline.companion.vests.clock import check_clock

            with suppress(TouchlineError):
                return check_clock(library.database, find(), job.cancel)
            return False

        def answered(told: bool) -> None:
            if told:
                self._told_s = time.monotonic()
                self._fill()

        self._asked = self.desk.run(ask, answered)
