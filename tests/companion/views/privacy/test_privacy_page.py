from zipfile import ZipFile

import numpy as np
import pytest
from PyQt6.QtWidgets import QFileDialog

from tests.companion.views.driving import MARKUP, cells, dialog, notices, press, settle, texts, wait_until
from tests.core.library.privacy.club import farthest_m, player
from tools.faults import scene
from tools.faults.scene import ANA, BEA, CLEO, START_S
from touchline.companion.views.privacy import caretaker
from touchline.companion.views.privacy.page import PrivacyPage
from touchline.companion.views.privacy.rescue import Rescue
from touchline.companion.views.privacy.unplaced import UnplacedLine
from touchline.core.clock import DAY_S
from touchline.core.library.backups.snapshots import snapshots
from touchline.core.library.privacy.retention import retention
from touchline.core.library.privacy.upkeep import tidy


@pytest.fixture
def window(library, open_window):
    window = open_window(library.database.folder)
    window.go_to(PrivacyPage)
    settle(window)
    return window


def save_to(window, path):
    chooser = next(one for one in window.findChildren(QFileDialog) if one.isVisible())
    chooser.fileSelected.emit(str(path))
    chooser.close()
    settle(window)


def names(window):
    return [one.name for one in window.desk.contents.players]


def test_a_player_is_exported_and_erased_and_a_backup_does_not_bring_her_back(window, library, tmp_path):
    page, backup = window.page, tmp_path / "club.touchline-backup"
    window.desk.change(lambda library: library.club.rename_player(player(library, ANA), MARKUP))
    press(page, "Back up…")
    save_to(window, backup)
    assert any(text.startswith("Last backup") for text in texts(page))
    press(page, "Erase…")
    assert dialog(window) is None  # nobody is chosen yet

    page.one_player.player.setCurrentText(MARKUP)
    press(page, "Export…")
    press(dialog(window), "Export…")
    save_to(window, tmp_path / "hers.zip")
    with ZipFile(tmp_path / "hers.zip") as archive:
        assert MARKUP in archive.read("player.json").decode()

    press(page, "Erase…")
    asking = dialog(window)
    assert "2 sessions" in " ".join(texts(asking))
    assert not asking.action.isEnabled()
    asking.sure.setChecked(True)
    press(asking, "Erase for good")
    assert (dialog(window), names(window)) == (None, [BEA, CLEO])
    assert "Sync vest-01" in notices(window)

    window.desk.change(lambda library: library.club.rename_player(player(library, BEA), "A mistake"))
    press(page, "Restore…")
    asking = dialog(window)
    asking.add_file(tmp_path / "hers.zip")
    press(asking, "Restore")
    assert "not a Touchline backup" in dialog(window).problem.text()
    asking.add_file(backup)
    press(asking, "Restore")
    assert (dialog(window), names(window)) == (None, [BEA, CLEO])


def test_a_recording_with_no_venue_is_noticed_and_made_a_session(library, open_window):
    stroll = scene.path("vest-09", START_S + DAY_S, 5000 + 20 * np.exp(1j * np.arange(700) * 0.06))
    library.logs.add(scene.as_log(stroll), "log")
    window = open_window(library.database.folder)
    line = window.page.findChild(UnplacedLine)
    press(line, "Check")
    settle(window)
    assert cells(window.page.unplaced.table, "Vests") == ["vest-09"]
    press(window.page, "This was a session")
    settle(window)
    assert (len(window.desk.contents.sessions), window.page.unplaced.table.rows) == (3, [])
    assert line.isHidden()


def test_a_shorter_retention_asks_first_and_the_window_then_purges_by_itself(
    window, library, wait_days, monkeypatch
):
    wait_days(10)
    away = window.page.keeping.away
    for answer, days in (("Cancel", 30), ("Delete", 7)):
        monkeypatch.setattr(caretaker, "QUIET_MS", 0)
        away.setCurrentIndex(0)
        away.activated.emit(0)
        press(dialog(window), answer)
        settle(window)
        assert retention(library.database).away_days == away.currentData() == days
    wait_until(lambda: snapshots(library.database.folder) and not window.desk.workers.jobs)
    assert farthest_m(library) < 100


def test_a_library_that_cannot_be_opened_is_restored_in_two_clicks(library, open_window):
    tidy(library)
    library.database.path.write_bytes(b"ruined" * 1000)
    window = open_window(library.database.folder)
    press(window.findChild(Rescue), "Restore a backup…")
    press(dialog(window), "Restore")
    settle(window)
    assert (names(window), len(window.desk.contents.sessions)) == ([ANA, BEA, CLEO], 2)
    assert window.sidebar.isEnabled()
    assert window.page.isVisible()
