import shutil
import sys

import pytest

from tests.companion.views.driving import NAMES, SMALL_MATCH, name_wearers, settle, write_nmea
from touchline.companion.views.app import TURN_S, application
from touchline.companion.views.desk import Desk, Finders
from touchline.companion.views.window import Window
from touchline.core.library.library import Library
from touchline.core.simulation import simulate


@pytest.fixture(scope="session")
def day():
    return simulate(SMALL_MATCH)


@pytest.fixture(scope="session")
def nmea_folder(day, tmp_path_factory):
    return write_nmea(day, tmp_path_factory.mktemp("nmea"))


@pytest.fixture(scope="session")
def stocked_once(nmea_folder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("stocked")
    library = Library(folder)
    library.import_files([nmea_folder])
    library.refresh()
    return folder


@pytest.fixture
def stocked(stocked_once, tmp_path):
    """The folder of a library with one small match."""
    return shutil.copytree(stocked_once, tmp_path / "library")


@pytest.fixture
def named(stocked):
    """The same, with every wearer known."""
    name_wearers(Library(stocked), NAMES)
    return stocked


@pytest.fixture
def open_window(qtbot, tmp_path, monkeypatch):
    """Opens windows that see only the vests they are given."""
    monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", f"unix:path={tmp_path / 'no-bus'}")
    application()
    usual_s = sys.getswitchinterval()
    sys.setswitchinterval(TURN_S)
    windows = []

    def opened(folder=tmp_path / "library", usb=list, bluetooth=None, demo=None):
        window = Window(Desk(folder, Finders(usb, bluetooth), demo))
        windows.append(window)
        window.resize(1366, 700)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        window.desk.open()
        settle(window)
        return window

    yield opened
    for window in windows:
        window.close()
        window.desk.workers.join()
        window.deleteLater()
    sys.setswitchinterval(usual_s)
