"""Running the demo in the window: the newest match through its vests first, then the weeks before it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from PyQt6.QtCore import QObject

from touchline.companion.views.desk import Desk
from touchline.companion.views.work import Job

if TYPE_CHECKING:
    from touchline.companion.demo_club import Played
    from touchline.core.library.library import Library


def start_demo(
    desk: Desk,
    recorded: Callable[[], object],
    failed: Callable[[str], object] | None = None,
) -> None:
    """`recorded` is told when the vests can be synced."""

    def record(library: Library, job: Job) -> Played | None:
        assert desk.demo
        desk.demo.record(job.check)
        return desk.demo.match if desk.demo.found_club(library) else None

    def plug_in(newest: Played | None) -> None:
        if newest:
            _EarlierWeeks(desk, newest)
        recorded()

    desk.run(record, plug_in, failed=failed, doing="Recording…")


class _EarlierWeeks(QObject):
    """A week at a time, so that the coach's own changes never wait long."""

    def __init__(self, desk: Desk, newest: Played) -> None:
        from touchline.companion import demo_club

        super().__init__(desk)
        self._desk, self._newest, self._club = desk, newest, demo_club
        self._weeks = demo_club.earlier_weeks()
        desk.changed.connect(self._begin)

    def _begin(self) -> None:
        if self._desk.contents.sessions:
            self._desk.changed.disconnect(self._begin)
            self._desk.change(lambda library: self._club.add_notes(library, self._newest), self._go_on)

    def _go_on(self, *outcome: object) -> None:
        if self._weeks:
            week, check = self._weeks.pop(0), self._desk.workers.check
            self._desk.change(
                lambda library: self._club.add_week(library, week, self._newest, check),
                self._go_on,
                doing="Simulating earlier weeks…",
            )
