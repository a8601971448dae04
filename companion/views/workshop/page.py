"""The fleet, and the work that can be done on it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PyQt6.QtCore import QTimer
from PyQt6.QtWidgets import QApplication, QFileDialog, QStackedWidget

from touchline.companion.vests.workshop import care
from touchline.companion.vests.workshop.bench import Outcome, Step, Work, on_each
from touchline.companion.vests.workshop.fleet import Member, fleet
from touchline.companion.vests.workshop.plugs import Plug, plugs_at
from touchline.companion.views.cards import Card, EmptyState
from touchline.companion.views.choosers import choose_target
from touchline.companion.views.desk import Desk, Notice
from touchline.companion.views.importing import Importer
from touchline.companion.views.page import Page
from touchline.companion.views.syncing import LOOK_EVERY_MS
from touchline.companion.views.widgets import GAP, button, column, panel, row
from touchline.companion.views.work import Job, ignore
from touchline.companion.views.workshop.detail import Detail
from touchline.companion.views.workshop.dialogs import ConfigureDialog, FlashDialog
from touchline.companion.views.workshop.fleet_table import FleetTable
from touchline.companion.words import count

if TYPE_CHECKING:
    from touchline.core.library.library import Library

NO_VESTS = (
    "No vests yet",
    "Plug in vests to see their health, or new boards to flash them. Use cables that carry data.",
)


class WorkshopPage(Page):
    """It has the ports while it is in view or at work, and waits for a sync that holds some."""

    title = "Workshop"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._seen: dict[str, Outcome] = {}
        """By port: what it said when it was last asked."""
        self._in_view = self._looking = False
        self._job: Job | None = None
        self._timer = QTimer(self)
        self._timer.setInterval(LOOK_EVERY_MS)
        self._timer.timeout.connect(self._look)
        self.table, self.detail = FleetTable(), Detail()
        self.table.chosen.connect(lambda member: self._show_state())
        self._make_buttons()
        tools = row(self.update_all, self.test_all, self.again, None, self.stop)
        self._stack = QStackedWidget()
        self._stack.addWidget(EmptyState("workshop", *NO_VESTS))
        self._stack.addWidget(panel(row(Card(column(tools, self.table, gap=GAP)), self.detail, gap=GAP)))
        self.body.addWidget(self._stack)
        self._show_state()

    def _make_buttons(self) -> None:
        self.flash = button("Flash boards…", self._flash)
        self.support = button("Support bundle…", self._choose_bundle)
        self.header.add(button("Import a memory card", self._import_cards), self.support, self.flash)
        self.update_all = button("Update all", lambda: self._update(self._vests(), force=False), "primary")
        self.test_all = button("Test all", lambda: self._test(self._vests()))
        self.again = button("Refresh", self._refresh)
        self.again.clicked.connect(self.table.forget_results)
        self.stop = button("Stop", lambda: self._job.cancel.set() if self._job else None)
        self.test = button("Self-test", lambda: self._test(self._chosen()))
        self.configure = button("Label and rate…", self._configure)
        self.reinstall = button("Reinstall the firmware", lambda: self._update(self._chosen(), force=True))
        self.detail.add(self.test, self.configure, self.reinstall)

    def enter(self) -> None:
        self._in_view = True
        self._timer.start()
        self._fill()
        self._refresh()

    def leave(self) -> None:
        self._in_view = False
        self._timer.stop()
        self._show_state()

    @property
    def _free(self) -> bool:
        return not (self._job or self.desk.syncing)

    def _vests(self) -> list[Plug]:
        return [member.plug for member in self.table.rows if member.plug and member.identity]

    def _chosen(self) -> list[Plug]:
        member = self.table.current
        return [member.plug] if member and member.plug else []

    def _refresh(self) -> None:
        self._seen.clear()
        self._look()

    def _look(self) -> None:
        def found(plugs: list[Plug]) -> None:
            self._looking = False
            if self._free and self._in_view:
                self._notice_changes(plugs)

        def failed(message: str) -> None:
            self._looking = False
            self.desk.notify(Notice(message, "bad", topic="ports"))

        if not (self._looking or self._job or QApplication.activeModalWidget()):
            self._looking = True
            self.desk.read(lambda library: self._plugs(), found, failed=failed)
        self._show_state()

    def _plugs(self) -> list[Plug]:
        return plugs_at(transport.place for transport in self.desk.finders.usb())

    def _notice_changes(self, plugs: list[Plug]) -> None:
        self._seen = {port: seen for port, seen in self._seen.items() if seen.plug in plugs}
        if new := [plug for plug in plugs if plug.port not in self._seen]:
            self._start(new, lambda library: care.look, "Looking at the vests…", self._remember)
        elif {member.plug for member in self.table.rows if member.plug} != set(plugs):
            self._fill()

    def _remember(self, outcomes: list[Outcome]) -> None:
        self._seen |= {outcome.plug.port: outcome for outcome in outcomes}
        self._fill()

    def _fill(self) -> None:
        def show(members: list[Member]) -> None:
            self.table.show_fleet(members)
            self._show_state()

        seen = list(self._seen.values())
        self.desk.read(lambda library: fleet(library.logs, seen), show, key=self)

    def _start(
        self,
        plugs: Sequence[Plug],
        make_work: Callable[[Library], Work],
        doing: str,
        done: Callable[[list[Outcome]], object],
        failed: Callable[[str], object] | None = None,
    ) -> None:
        """`make_work` runs off the GUI thread, so it may import and read files."""

        def run(library: Library, job: Job) -> list[Outcome]:
            return on_each(plugs, make_work(library), job.report, job.cancel)

        def end(tell: Callable[[], object]) -> None:
            self._job = None
            self.table.clear_steps()
            tell()
            self._show_state()

        failed = failed or self.desk.complain
        if not self._free:
            failed("The vests are busy. Try again in a moment.")
            return
        self._job = self.desk.run(
            run,
            lambda outcomes: end(lambda: done(outcomes)),
            failed=lambda message: end(lambda: failed(message)),
            progress=self._show_step,
            doing=doing,
        )
        self._show_state()

    def _show_step(self, step: Step) -> None:
        self.table.show_step(step)
        self.stop.show()

    def _tell(self, outcomes: list[Outcome], summary: str) -> None:
        """Then looks again, since a vest that restarted may be on another port."""
        self.table.note_results(outcomes)
        failures = [outcome.message for outcome in outcomes if not outcome.ok]
        lead = f"{len(outcomes) - len(failures)} of {count(len(outcomes), 'vest')} {summary}."
        lines = [outcomes[0].message] if len(outcomes) == 1 else [lead, *failures]
        self.desk.notify(Notice("\n".join(lines), "bad" if failures else "good", topic="workshop"))
        self._refresh()

    def _test(self, plugs: list[Plug]) -> None:
        self._start(
            plugs, lambda library: care.self_test, "Testing…", lambda each: self._tell(each, "passed")
        )

    def _update(self, plugs: list[Plug], *, force: bool) -> None:
        def make_work(library: Library) -> Work:
            from touchline.companion.vests.workshop.update import updating

            return updating(force=force, chosen=force)

        self._start(plugs, make_work, "Updating vests…", lambda each: self._tell(each, "up to date"))

    def _flash(self) -> None:
        def begin(plugs: list[Plug], make_work: Callable[[Library], Work]) -> None:
            self._start(plugs, make_work, "Flashing boards…", lambda each: self._tell(each, "flashed"))

        FlashDialog(self, self.desk, self.table.rows, begin).open()

    def _configure(self) -> None:
        def save(label: str | None, rate_hz: int, for_all: bool) -> None:
            def make_work(library: Library) -> Work:
                this = care.configuring(library.database, label=label, rate_hz=rate_hz)
                others = care.configuring(library.database, rate_hz=rate_hz)
                return lambda task: (this if task.plug in chosen else others)(task)

            plugs = self._vests() if for_all else chosen
            self._start(plugs, make_work, "Saving…", saved, lambda message: dialog.end(message))

        def saved(outcomes: list[Outcome]) -> None:
            refusal = next((one.message for one in outcomes if one.plug in chosen and not one.ok), "")
            dialog.end(refusal)
            if not refusal:
                self._tell(outcomes, "set")
                self.desk.change(ignore)  # sessions show the label

        if (member := self.table.current) and (chosen := self._chosen()):
            dialog = ConfigureDialog(self, member, len(self._vests()), save)
            dialog.open()

    def _choose_bundle(self) -> None:
        choose_target(self, self.desk, "Save a support bundle", "touchline-support.json", self.save_bundle)

    def save_bundle(self, path: Path) -> None:
        def write(library: Library, tested: list[Outcome]) -> None:
            from touchline.companion.vests.workshop.support import write_bundle

            write_bundle(path, library.logs, tested)

        def tested(outcomes: list[Outcome]) -> None:
            saved = Notice(f"Saved {path.name}. It holds no positions, keys or names.", "good")
            self.desk.read(lambda library: write(library, outcomes), lambda _: self.desk.notify(saved))

        plugs = [member.plug for member in self.table.rows if member.plug]
        self._start(plugs, lambda library: care.self_test, "Testing…", tested)

    def _import_cards(self) -> None:
        def find(library: Library) -> list[Path]:
            from touchline.companion.vests.workshop.cards import logs_on_cards

            return logs_on_cards()

        def choose_folder() -> None:
            self.desk.import_wanted.emit(QFileDialog.FileMode.Directory)

        def failed(message: str) -> None:
            self.desk.notify(Notice(message, "warning", ("Choose a folder…", choose_folder)))

        self.desk.read(find, Importer(self, self.desk).start, failed=failed)

    def _show_state(self) -> None:
        self.desk.ports_wanted = self._in_view or self._job is not None
        members, member, free = self.table.rows, self.table.current, self._free
        self._stack.setCurrentIndex(bool(members))
        self.header.subtitle.setText(
            "Waiting for the sync to finish…" if self.desk.syncing else _summary(self.table, bool(self._job))
        )
        if member:
            self.detail.show_member(member, self.table.result_of(member))
        is_vest = member is not None and member.identity is not None
        for control, possible in (
            (self.update_all, any(one.outdated for one in members)),
            (self.test_all, self._vests()),
            (self.flash, any(one.plug for one in members) and not self.desk.demo),
            (self.again, True),
            (self.support, True),
            (self.test, is_vest),
            (self.configure, is_vest),
            (self.reinstall, self._chosen()),
        ):
            control.setEnabled(free and bool(possible))
        self.stop.setVisible(self.table.shows_steps)


def _summary(table: FleetTable, busy: bool) -> str:
    members = table.rows
    vests = [member for member in members if member.vest_id]
    if not members:
        return "Listening…" if busy else "None plugged in"
    parts = [f"{sum(bool(one.plug) for one in vests)} of {count(len(vests), 'vest')} plugged in"]
    for number, text in (
        (sum(map(table.is_faulty, vests)), "to check"),
        (sum(one.outdated for one in vests), "to update"),
        (len(members) - len(vests), "blank or unknown"),
    ):
        parts += [f"{number} {text}"] if number else []
    return " · ".join(parts)
