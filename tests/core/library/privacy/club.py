"""The tiny club of the fault tool, as fixtures."""

import shutil
import time

import numpy as np
import pytest

from tools.faults import scene
from tools.faults.survey import stored_fixes
from touchline.companion.vests.sync import sync
from touchline.companion.vests.usb import SerialTransport
from touchline.core.clock import DAY_S
from touchline.core.library.library import Library

TODAY_S = scene.START_S + 100 * DAY_S


@pytest.fixture(scope="session")
def club_files(tmp_path_factory):
    return scene.write_files(tmp_path_factory.mktemp("club-files"))


@pytest.fixture(scope="session")
def club_once(club_files, tmp_path_factory):
    folder = tmp_path_factory.mktemp("club")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(time, "time", lambda: TODAY_S)
        scene.stock(Library(folder), club_files)
    return folder


@pytest.fixture
def library(club_once, tmp_path, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: TODAY_S)
    return Library(shutil.copytree(club_once, tmp_path / "library"))


@pytest.fixture
def wait_days(monkeypatch):
    def wait(days):
        then_s = time.time() + days * DAY_S
        monkeypatch.setattr(time, "time", lambda: then_s)

    return wait


def player(library, name):
    return next(one for one in library.club.players() if one.name == name)


def figures(library):
    """Of everyone in every session."""
    library.forget()
    library.refresh()
    return {
        (one.span.start_s, result.name): (round(result.load.minutes, 1), round(result.load.distance_m or 0))
        for one in library.sessions()
        for result in library.open(one.id).players
    }


def fix_count(library):
    return sum(map(len, stored_fixes(library.database.folder)))


def farthest_m(library):
    found = filter(len, stored_fixes(library.database.folder))
    return max(np.abs(scene.GROUND.to_metres(one.lat_deg, one.lon_deg)).max() for one in found)


def by_cable(library, vest):
    return sync(library.database, [SerialTransport(vest.url)])[0]
