"""Vests that are plugged in: they appear, and sync by themselves."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PyQt6.QtCore import QTimer
from PyQt6.QtWidgets import QGridLayout, QStackedWidget

from touchline.companion.reports.words import count
from touchline.companion.vests.sync import Outcome, Progress, Result, sync
from touchline.companion.vests.transport import Transport
from touchline.companion.views.desk import Desk, Notice
from touchline.companion.views.page import Page
from touchline.companion.views.sessions import offer
from touchline.companion.views.widgets import (
    GAP,
    Card,
    EmptyState,
    Line,
    button,
    column,
    discard,
    label,
    progress_bar,
    scrolling,
    set_role,
    tip,
)
from touchline.companion.views.work import ignore

if TYPE_CHECKING:
    from touchline.companion.demo import Demo
    from touchline.core.library.library import Refreshed

LOOK_EVERY_MS = 1000
CARDS_ACROSS = 4
WAITING = (
    "Plug in the vests",
    (
        "Switch them on and connect them with cables that carry data, all at once on a hub or one by one. "
        "Each appears here and syncs by itself."
    ),
)


class VestCard(Card):
    def __init__(self) -> None:
        self.name, self.bar = Line(role="heading"), progress_bar()
        self.state, self.notes = label(role="muted", wrap=True), label(role="warning", wrap=True)
        self.outcome: Outcome | None = None
        super().__init__(column(self.name, self.bar, self.state, self.notes, None))

    def show_progress(self, event: Progress) -> None:
        outcome = self.outcome = event.outcome
        self.name.setText(event.label or event.place)
        self.setToolTip(tip(event.place))
        synced = outcome is not None and outcome.result is Result.SYNCED
        self.bar.setRange(0, 100 if outcome or event.total_bytes else 0)
        self.bar.setValue(100 if synced else min(100 * event.done_bytes // max(event.total_bytes, 1), 100))
        text, role = _state(event)
        self.state.setText(text)
        set_role(self.state, role)
        set_role(self.bar, role)
        self.notes.setText(" ".join(outcome.notes) if outcome else "")
        self.notes.setVisible(bool(self.notes.text()))


def _state(event: Progress) -> tuple[str, str]:
    outcome = event.outcome
    if outcome is None:
        copied = f"Copying {event.done_bytes / 1000:,.0f} of {event.total_bytes / 1000:,.0f} kB"
        return copied if event.total_bytes else "Connecting…", "muted"
    if outcome.result is Result.SYNCED:
        return "✓ Synced" if outcome.new_bytes else "✓ Nothing new", "good"
    cause = outcome.message.removeprefix(f"{outcome.label or outcome.place}: ")
    return cause[:1].upper() + cause[1:], "bad" if outcome.result is Result.FAILED else "muted"


class VestsPage(Page):
    title, icon = "Vests", "vests"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.cards: dict[str, VestCard] = {}
        """By vest id, or by port until a vest has said who it is."""
        self._tried: set[str] = set()
        self._busy: set[str] = set()
        self._outcomes: list[Outcome] = []
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.setInterval(LOOK_EVERY_MS)
        self._timer.timeout.connect(self._look)
        self.again = button("Sync again", self._try_again)
        self.bluetooth = button("Sync over Bluetooth", self._scan)
        self.header.add(self.again, self.bluetooth)
        self.bluetooth.setVisible(desk.finders.bluetooth is not None)
        self.empty = EmptyState("vests", *WAITING)
        self._grid = QGridLayout()
        self._grid.setSpacing(GAP)
        for place in range(CARDS_ACROSS):
            self._grid.setColumnStretch(place, 1)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.empty)
        self._stack.addWidget(scrolling(column(self._grid, None)))
        self.body.addWidget(self._stack)
        self._summarise()
        if desk.demo:
            self.empty.say(
                "The virtual vests are recording", "In a few seconds they plug in and sync, as real ones do."
            )
        desk.opened.connect(lambda: self._play(desk.demo) if desk.demo else self._look())

    def _play(self, demo: Demo) -> None:
        self.desk.run(
            lambda library, job: demo.record(job.check),
            lambda _: self._look(),
            failed=lambda message: self.empty.say("The demo cannot run", message),
            doing="Recording…",
        )

    def _look(self) -> None:
        self.desk.read(lambda library: self.desk.finders.usb(), self._found, key=self)

    def _found(self, transports: Sequence[Transport]) -> None:
        """A port is tried once each time that something is plugged into it."""
        self._tried &= {transport.place for transport in transports}
        if not self.desk.ports_wanted:
            new = [one for one in transports if one.place not in self._tried | self._busy]
            self._tried |= {transport.place for transport in new}
            self._sync(new)
        self._timer.start()

    def _try_again(self) -> None:
        self._tried.clear()
        self._look()

    def _scan(self) -> None:
        def found(transports: Sequence[Transport]) -> None:
            self.bluetooth.setEnabled(True)
            self._sync([transport for transport in transports if transport.place not in self._busy])
            if not transports:
                text = (
                    "No vest answered over Bluetooth. Hold each vest's button down to wake it, and try again."
                )
                self.desk.notify(Notice(text, "warning"))

        def failed(message: str) -> None:
            self.bluetooth.setEnabled(True)
            self.desk.complain(message)

        if find := self.desk.finders.bluetooth:
            self.bluetooth.setEnabled(False)
            self.desk.run(lambda library, job: find(), found, failed=failed, doing="Looking for vests…")

    def _sync(self, transports: Sequence[Transport]) -> None:
        places = {transport.place for transport in transports}

        def ended(outcomes: list[Outcome]) -> None:
            self._busy -= places
            self._outcomes += outcomes
            self.desk.syncing = bool(self._busy)
            self._summarise()
            if not self._busy:
                self._finish()

        def failed(message: str) -> None:
            self.desk.complain(message)
            ended([])

        if transports:
            self._busy |= places
            self.desk.syncing = True
            self._summarise()
            self.desk.run(
                lambda library, job: sync(
                    library.database, transports, on_progress=job.report, cancel=job.cancel
                ),
                ended,
                failed=failed,
                progress=self._show_progress,
                doing="Syncing vests…",
            )

    def _show_progress(self, event: Progress) -> None:
        key = event.vest_id or event.place
        if event.vest_id and event.place in self.cards:
            discard(self.cards.pop(event.place))
        is_new = key not in self.cards
        card = self.cards[key] = VestCard() if is_new else self.cards[key]
        card.show_progress(event)
        if is_new or event.outcome:
            for place, each in enumerate(sorted(self.cards.values(), key=lambda one: one.name.text())):
                self._grid.removeWidget(each)
                self._grid.addWidget(each, *divmod(place, CARDS_ACROSS))
            self._summarise()

    def _summarise(self) -> None:
        results = [card.outcome and card.outcome.result for card in self.cards.values()]
        vests = count(len(results) - results.count(Result.NOT_A_VEST), "vest")
        synced = f"{results.count(Result.SYNCED)} of {vests} synced"
        self.header.subtitle.setText(synced if results else "Listening…" if self._busy else "None plugged in")
        self._stack.setCurrentIndex(bool(results))
        self.again.setEnabled(not self._busy)

    def _finish(self) -> None:
        outcomes, self._outcomes = self._outcomes, []
        if failures := [outcome.message for outcome in outcomes if outcome.result is Result.FAILED]:
            self.desk.notify(Notice("\n".join(failures), "bad", topic="unsynced"))
        elif not any(card.outcome and card.outcome.result is Result.FAILED for card in self.cards.values()):
            self.desk.settled.emit("unsynced")
        if any(outcome.vest_id for outcome in outcomes):
            self.desk.change(
                ignore, lambda _, refreshed: self._announce(outcomes, refreshed), doing="Analysing…"
            )

    def _announce(self, outcomes: list[Outcome], refreshed: Refreshed) -> None:
        synced = [outcome for outcome in outcomes if outcome.result is Result.SYNCED]
        lead = f"{count(len(synced), 'vest')} synced."

        def open_newest(session_ids: list[int]) -> None:
            if session_ids:
                self.desk.session_wanted.emit(session_ids[-1])
            else:
                offer(self.desk, lead, (), "sync")

        if demo := self.desk.demo:
            self.desk.read(lambda library: list(demo.analyses(library)), open_newest)
        elif refreshed.session_ids or any(outcome.new_bytes for outcome in synced):
            offer(self.desk, lead, refreshed.session_ids, "sync")
        if not self.isVisible():
            for outcome in (outcome for outcome in synced if outcome.notes):
                self.desk.notify(Notice(f"{outcome.label}: {' '.join(outcome.notes)}", "warning"))
