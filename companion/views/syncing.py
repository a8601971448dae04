"""Vests sync by themselves when they are plugged in, whichever page is showing."""

from __future__ import annotations

import time
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PyQt6.QtCore import QObject, QTimer, pyqtSignal

from touchline.companion import words
from touchline.companion.views import places
from touchline.companion.views.demo_start import start_demo
from touchline.companion.views.desk import Desk, Notice
from touchline.companion.views.importing import analyse_new
from touchline.companion.views.sessions import offer, title_of
from touchline.companion.views.work import Job

if TYPE_CHECKING:
    from touchline.companion.vests.sync import Outcome, Progress
    from touchline.companion.vests.transport import Transport
    from touchline.core.library.library import Library, Refreshed
    from touchline.core.library.said.hand_outs import Missing

LOOK_EVERY_MS = 1000
ROUND_ENDS_AFTER_S = 3 * 3600
"""Vests plugged in after so long a pause belong to another session."""
MOST_NAMED = 8
TOPIC = "sync"


class Syncer(QObject):
    progressed = pyqtSignal()
    """`latest` is new, or `busy`, `scanning` or `trouble` is."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self.latest: dict[str, Progress] = {}
        """Of this round. By vest id, or by port until a vest has said who it is."""
        self.session_ids: set[int] = set()
        """Those that this round made or changed."""
        self.busy: set[str] = set()
        self.scanning = False
        self.trouble = ""
        """Why the demo's vests cannot be plugged in."""
        self.watched = False
        """While the Vests page shows all this, no notice repeats it."""
        self._tried: set[str] = set()
        self._outcomes: list[Outcome] = []
        self._last_heard_s = time.time()
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.setInterval(LOOK_EVERY_MS)
        self._timer.timeout.connect(self._look)
        desk.session_wanted.connect(lambda one: desk.settled.emit(TOPIC) if one in self.session_ids else None)
        desk.opened.connect(self._play if desk.demo else self._look)

    @staticmethod
    def of(desk: Desk) -> Syncer:
        [syncer] = desk.findChildren(Syncer)
        return syncer

    def try_again(self) -> None:
        self._tried.clear()
        self._look()

    def scan(self) -> None:
        def found(transports: Sequence[Transport]) -> None:
            self._set_scanning(False)
            self._sync([transport for transport in transports if transport.place not in self.busy])
            if not transports:
                text = (
                    "No vest answered over Bluetooth. Hold each vest's button down to wake it, and try again."
                )
                self._desk.notify(Notice(text, "warning"))

        def failed(message: str) -> None:
            self._set_scanning(False)
            self._desk.complain(message)

        if find := self._desk.finders.bluetooth:
            self._set_scanning(True)
            self._desk.run(lambda library, job: find(), found, failed=failed, doing="Looking for vests…")

    def _set_scanning(self, scanning: bool) -> None:
        self.scanning = scanning
        self.progressed.emit()

    def _play(self) -> None:
        def failed(message: str) -> None:
            self.trouble = message
            self.progressed.emit()

        start_demo(self._desk, self._look, failed)

    def _look(self) -> None:
        def failed(message: str) -> None:
            self._desk.notify(Notice(message, "bad", ("Try again", self.try_again)))

        self._desk.read(lambda library: self._desk.finders.usb(), self._found, failed=failed, key=self)

    def _found(self, transports: Sequence[Transport]) -> None:
        """A port is tried once each time that something is plugged into it."""
        self._tried &= {transport.place for transport in transports}
        if not self._desk.ports_wanted:
            new = [one for one in transports if one.place not in self._tried | self.busy]
            self._tried |= {transport.place for transport in new}
            self._sync(new)
        self._timer.start()

    def _sync(self, transports: Sequence[Transport]) -> None:
        ports = {transport.place for transport in transports}

        def pull(library: Library, job: Job) -> list[Outcome]:
            from touchline.companion.vests.sync import sync

            return sync(library.database, transports, on_progress=job.report, cancel=job.cancel)

        def ended(outcomes: list[Outcome]) -> None:
            self._outcomes += outcomes
            self._set_busy(self.busy - ports)
            if not self.busy:
                self._finish()

        def failed(message: str) -> None:
            self._desk.complain(message)
            ended([])

        if transports:
            if time.time() - self._last_heard_s > ROUND_ENDS_AFTER_S:
                self.latest, self.session_ids = {}, set()
            self._set_busy(self.busy | ports)
            self._desk.run(pull, ended, failed=failed, progress=self._note, doing="Syncing vests…")

    def _set_busy(self, ports: set[str]) -> None:
        self.busy, self._desk.syncing, self._last_heard_s = ports, bool(ports), time.time()
        self.progressed.emit()

    def _note(self, event: Progress) -> None:
        self.latest.pop(event.place, None)
        self.latest[event.vest_id or event.place] = event
        self.progressed.emit()

    def _finish(self) -> None:
        outcomes, self._outcomes = self._outcomes, []
        if failures := [outcome.message for outcome in outcomes if outcome.result == "failed"]:
            self._desk.notify(Notice("\n".join(failures), "bad", topic="unsynced"))
        elif not any(one.outcome and one.outcome.result == "failed" for one in self.latest.values()):
            self._desk.settled.emit("unsynced")
        if any(outcome.vest_id for outcome in outcomes):
            analyse_new(self._desk, partial(self._analysed, outcomes))

    def _analysed(self, outcomes: list[Outcome], refreshed: Refreshed) -> None:
        synced = [outcome for outcome in outcomes if outcome.result == "synced"]
        self.session_ids |= set(refreshed.session_ids)
        self.progressed.emit()
        if demo := self._desk.demo:
            self._desk.read(lambda library: list(demo.analyses(library)), self._open_newest)
        elif refreshed.session_ids or any(outcome.new_bytes for outcome in synced):
            self._desk.read(lambda library: library.hand_outs.missing(), self._announce)
        if not self.watched:
            for outcome in (outcome for outcome in synced if outcome.notes):
                self._desk.notify(Notice(f"{outcome.label}: {' '.join(outcome.notes)}", "warning"))

    def _open_newest(self, session_ids: list[int]) -> None:
        if session_ids:
            self._desk.session_wanted.emit(session_ids[-1])
        else:
            self._announce([])

    def _announce(self, missing: Sequence[Missing]) -> None:
        desk = self._desk
        synced = sum(bool(one.outcome and one.outcome.result == "synced") for one in self.latest.values())
        lead = f"{words.count(synced, 'vest')} synced."
        found = [one for one in desk.contents.sessions if one.id in self.session_ids]
        if not found:
            offer(desk, lead, (), TOPIC)
        elif not self.watched:
            newest = found[0]
            if found[1:]:
                ready = f"{len(found)} sessions are ready."
                action = "Show them", partial(places.VESTS.visit, desk)
            else:
                ready = f"The {title_of(newest).lower()} of {words.day(newest.span.start_s)} is ready."
                wanted = desk.confirmation_wanted if newest.unconfirmed else desk.session_wanted
                action = "Open", partial(wanted.emit, newest.id)
            still = f" Not synced yet: {name_missing(missing)}." if missing else ""
            desk.notify(Notice(f"{lead} {ready}{still}", "warning" if missing else "good", action, TOPIC))


def name_missing(missing: Sequence[Missing]) -> str:
    names = [f"{one.label} ({one.player.name})" if one.player else one.label for one in missing]
    return words.some(names, MOST_NAMED)
