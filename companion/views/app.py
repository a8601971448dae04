"""Starting and ending the window."""

from __future__ import annotations

import gc
import os
import signal
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from PyQt6.QtCore import QMessageLogContext, QSize, QtMsgType, qInstallMessageHandler
from PyQt6.QtWidgets import QApplication

from touchline.companion.views import places, theme
from touchline.companion.views.desk import Desk, Finders
from touchline.companion.views.focus import ring_the_focus
from touchline.companion.views.window import Window
from touchline.companion.views.work import explain, ignore

if TYPE_CHECKING:
    from touchline.companion.demo import Demo
    from touchline.companion.vests.transport import Transport

SIZE = QSize(1360, 800)
TURN_S = 0.0002
"""How long a busy thread may keep Python from the GUI thread, which asks many times for each repaint."""
NO_SCREEN = (
    "Error: the window cannot open, because no screen answers. Run this on a desktop (on Linux, with the "
    "libxcb-cursor0 package installed), or use a command that needs none, such as `touchline demo --json`."
)


@cache
def application() -> QApplication:
    """Ends the process with advice where there is no screen, since Qt would abort it."""

    def give_up(kind: QtMsgType, context: QMessageLogContext, message: str | None) -> None:
        if kind == QtMsgType.QtFatalMsg:
            print(NO_SCREEN, file=sys.stderr, flush=True)
            os._exit(1)

    usual = qInstallMessageHandler(give_up)
    running = QApplication.instance()
    made = running if isinstance(running, QApplication) else QApplication(["Touchline"])
    qInstallMessageHandler(usual)
    made.setDesktopFileName("touchline")
    made.focusChanged.connect(ring_the_focus)
    theme.set_up(made)
    return made


def _find_usb() -> Sequence[Transport]:
    from touchline.companion.vests.usb import find_usb

    return find_usb()


def _find_ble() -> Sequence[Transport]:
    from touchline.companion.vests.ble import find_ble

    return find_ble()


def _import_pages(library: object) -> None:
    """On another thread once the window is up, so that a page's first showing does not stall it."""
    for place in places.EVERY:
        gc.freeze()  # a collection that walks every module's objects stops all threads for up to 100 ms
        place.kind()
    gc.freeze()


def run_window(library_folder: Path, demo: Demo | None = None) -> None:
    """Returns once the window has closed and nothing uses the library any more."""
    app = application()
    desk = Desk(library_folder, Finders(demo.plugged_in) if demo else Finders(_find_usb, _find_ble), demo)
    window = Window(desk)
    sys.setswitchinterval(TURN_S)
    sys.excepthook = lambda kind, error, trace: desk.complain(explain(error))
    for ending in (signal.SIGINT, signal.SIGTERM):
        signal.signal(ending, lambda number, frame: app.exit())
    screen = window.screen()
    window.resize(SIZE.boundedTo(screen.availableSize() - QSize(0, 32)) if screen else SIZE)
    window.show()
    app.processEvents()
    desk.opened.connect(lambda: desk.read(_import_pages, ignore))
    desk.open()
    app.exec()
    window.close()
    sys.excepthook = sys.__excepthook__
    desk.workers.join()
