"""Using the window as a person would."""

import time

from PyQt6.QtCore import QMimeData, QPointF, Qt, QUrl
from PyQt6.QtGui import QDragEnterEvent, QDropEvent
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QApplication, QFileDialog, QLabel, QLineEdit, QPushButton

from touchline.companion.vests.usb import SerialTransport
from touchline.companion.views.dialog import Dialog
from touchline.companion.views.session.page import SessionPage
from touchline.core.simulation import MatchPlan, to_nmea

SMALL_MATCH = MatchPlan(
    team_size=7, age="child", periods_min=(15, 15), substitutes=1, warm_up_min=4, injuries=0
)
MARKUP = "<b>Zoë</b> & <img src=x>"
NAMES = (MARKUP, "Ana", "Bea", "Cleo", "Dara", "Edie", "Fern")


class Hub(list):
    """The virtual vests that are plugged in."""

    def __call__(self):
        return [SerialTransport(vest.url) for vest in self]


def write_nmea(day, folder):
    for vest in day.vests:
        (folder / f"{vest.name}.nmea").write_bytes(to_nmea(vest))
    return folder


def name_wearers(library, names):
    session = library.open(library.sessions()[0].id).session
    team = library.club.add_team("Under 11")
    for vest, name in zip(sorted(one.track.key for one in session.appearances), names, strict=True):
        library.statements.set_wearer(vest, session.span, library.club.add_player(team, name))
    library.refresh()


def wait_until(holds, timeout_s=120):
    deadline = time.monotonic() + timeout_s
    while not holds():
        assert time.monotonic() < deadline, "the window never got there"
        time.sleep(0.005)
        QApplication.processEvents()
    QApplication.processEvents()


def settle(window):
    wait_until(lambda: not window.desk.workers.jobs)


def press(owner, text):
    """Click the visible button of that text or name."""
    buttons = (one for one in owner.findChildren(QPushButton) if one.isVisible())
    found = next(one for one in buttons if text in (one.text().strip(), one.accessibleName()))
    QTest.mouseClick(found, Qt.MouseButton.LeftButton)


def dialog(window):
    """The one that is open, if any, once work has ended."""
    settle(window)
    return next((one for one in window.findChildren(Dialog) if one.isVisible()), None)


def choose_file(window, path):
    """In the file dialog that is open, or is about to be."""
    settle(window)
    chooser = next(one for one in window.findChildren(QFileDialog) if one.isVisible())
    chooser.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    chooser.accept()
    settle(window)


def texts(owner):
    return [one.text() for one in owner.findChildren(QLabel) if one.isVisible() and one.text()]


def notices(window):
    return " ".join(toast.notice.text for toast in window.notices.toasts)


def cells(table, title):
    """A column, from top to bottom."""
    model = table.model()
    place = [column.title for column in table.columns].index(title)
    indexes = (model.index(row, place) for row in range(model.rowCount()))
    return [one.data(Qt.ItemDataRole.AccessibleTextRole) or one.data() for one in indexes]


def open_session(window):
    window.open_session(window.desk.contents.sessions[0].id)
    settle(window)
    return window.pages[SessionPage]


def drop(window, *paths, onto=None):
    """As a file manager does, which proposes to move them. Gives the action that the window chose."""
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    held = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier
    actions, at = Qt.DropAction.MoveAction | Qt.DropAction.CopyAction, QPointF(600, 300)
    QApplication.sendEvent(onto or window, QDragEnterEvent(at.toPoint(), actions, data, *held))
    dropped = QDropEvent(at, actions, data, *held)
    QApplication.sendEvent(onto or window, dropped)
    settle(window)
    return dropped.dropAction()
