"""Runs the real window, with a script at the controls and a heartbeat on the GUI thread."""

from collections.abc import Callable
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast
from unittest.mock import patch

from PyQt6.QtCore import QEventLoop, Qt, QTimer
from PyQt6.QtWidgets import QFileDialog, QPushButton, QWidget

from tools.benchmarks.trial import Trial
from touchline.companion.views import app, places
from touchline.companion.views.desk import Finders, Notice
from touchline.companion.views.window import Window

if TYPE_CHECKING:
    from touchline.companion.demo import Demo
    from touchline.companion.vests.transport import Transport
    from touchline.companion.views.session.page import SessionPage
    from touchline.core.library.library import Library

BEAT_MS = 4
PATIENCE_S = 180
SIZE = 1366, 704
T = TypeVar("T")
Widget = TypeVar("Widget", bound=QWidget)


class Driver:
    def __init__(self, trial: Trial, ports: "list[Transport]") -> None:
        self.trial, self.ports = trial, ports
        self.window = next(one for one in app.application().topLevelWidgets() if isinstance(one, Window))
        self.desk = self.window.desk
        self.window.resize(*SIZE)
        self._beat_s = trial.clock_s()
        self.heart = QTimer(self.window)
        self.heart.setTimerType(Qt.TimerType.PreciseTimer)
        self.heart.timeout.connect(self._beat)
        self.heart.start(BEAT_MS)
        self._faults: list[str] = []
        self.desk.noticed.connect(self.hear)

    def until(self, holds: Callable[[], object]) -> None:
        """And then until what changed has been painted."""
        loop, deadline_s = QEventLoop(), self.trial.clock_s() + PATIENCE_S
        self.heart.timeout.connect(loop.quit)
        loop.exec()
        while not holds():
            assert not self._faults and self.trial.clock_s() < deadline_s, self._faults or "It never ended."
            loop.exec()
        loop.exec()
        assert not self._faults, self._faults

    def rest(self) -> None:
        self.until(lambda: not self.desk.workers.jobs)

    def read(self, work: "Callable[[Library], T]") -> T:
        found: list[T] = []
        self.desk.read(work, found.append)
        self.rest()
        return found[0]

    def until_session(self) -> None:
        self.until(lambda: getattr(self.window.page, "analysis", None))

    def open_session(self, number: int = 1) -> None:
        self.window.open_session(number)
        self.until_session()
        self.rest()

    def show_tab(self, title: str) -> Any:
        from touchline.companion.views.session.page import GROUPS

        page = cast("SessionPage", self.window.page)
        kind = next(kind for kind in chain(*GROUPS.values()) if kind.title == title)
        page.show_tab(kind)
        self.rest()
        return page.tab(kind)

    def go_to(self, title: str) -> None:
        self.window.go_to(next(place for place in places.LISTED if place.title == title).kind())
        self.rest()

    def shown(self, kind: type[Widget]) -> Widget:
        return next(one for one in self.window.findChildren(kind) if one.isVisible())

    def press(self, text: str) -> None:
        buttons = self.window.findChildren(QPushButton)
        [one for one in buttons if one.isVisible() and one.text() == text][-1].click()
        self.rest()

    def share(self, text: str) -> None:
        menu = cast("SessionPage", self.window.page).share.menu()
        assert menu
        next(one for one in menu.actions() if one.text().startswith(text)).trigger()
        self.rest()

    def save_to(self, path: Path) -> None:
        """Answers the file dialog."""
        dialog = self.shown(QFileDialog)
        dialog.fileSelected.emit(str(path))
        dialog.reject()
        self.rest()
        assert path.exists()

    def _beat(self) -> None:
        before_s, self._beat_s = self._beat_s, self.trial.clock_s()
        self.trial.note("stall_s", self._beat_s - before_s)

    def hear(self, notice: Notice) -> None:
        if notice.tone == "bad":
            self._faults.append(notice.text)


def drive(trial: Trial, library: Path, script: Callable[[Driver], None], demo: "Demo | None" = None) -> None:
    """The window sees no vests but the script's."""
    ports: list[Transport] = []
    failures: list[Exception] = []

    def run() -> None:
        try:
            script(Driver(trial, ports))
        except Exception as error:
            failures.append(error)
        app.application().exit()

    def run_then_close() -> int:
        QTimer.singleShot(0, run)
        return loop()

    loop = app.application().exec
    finders = Finders(demo.plugged_in if demo else ports.copy)
    with (
        patch.object(app, "Finders", lambda *real: finders),
        patch.object(app.application(), "exec", run_then_close),
    ):
        app.run_window(library, demo)
    if failures:
        raise failures[0]
