import threading
from datetime import UTC, datetime

from PyQt6.QtCore import QDate, Qt
from PyQt6.QtWidgets import QFileDialog, QPlainTextEdit, QWidget

from tests.companion.views.driving import cells, dialog, drop, notices, press, settle, texts
from touchline.companion.views import places
from touchline.companion.views.session.page import SessionPage
from touchline.companion.views.sessions import SessionsPage
from touchline.companion.views.squad.page import SquadPage
from touchline.companion.views.tactics.picture import PicturePage


def test_a_folder_dropped_on_any_page_is_copied_in_and_opened(open_window, nmea_folder):
    window = open_window()
    assert "Welcome to Touchline" in texts(window)
    window.go_to(SquadPage)
    assert drop(window, nmea_folder) == Qt.DropAction.CopyAction
    assert window.pages[SessionPage].isVisible()
    assert "Imported 7 files" in notices(window)
    assert cells(window.go_to(SessionsPage).table, "Session") == ["Match"]


def test_only_the_page_for_pictures_catches_a_drop_before_the_window(open_window):
    window = open_window()
    for place in places.EVERY:
        window.pages[place.kind()]
    catchers = [one for one in window.findChildren(QWidget) if one.acceptDrops() and one.window() is window]
    assert [type(catcher) for catcher in catchers] == [PicturePage]


def test_closing_stops_an_import(open_window, nmea_folder, tmp_path):
    window, closed = open_window(), threading.Event()
    window.desk.change(lambda library: closed.wait(60))
    window.importer.start([nmea_folder])
    window.close()
    closed.set()
    window.desk.workers.join()
    assert len(list((tmp_path / "library").rglob("*.npz"))) <= 1


def test_the_button_imports_and_knows_what_it_has(open_window, stocked, nmea_folder):
    window = open_window(stocked)
    press(window, "Import files…")
    window.findChild(QFileDialog).filesSelected.emit([str(nmea_folder / "vest-01.nmea")])
    settle(window)
    assert notices(window) == "Nothing new was imported. The library already had 1 file."


def test_it_says_what_was_skipped_and_then_asks_for_a_missing_date(open_window, day, tmp_path):
    vest = day.vests[0]
    rows = zip(vest.time_s, vest.lat_deg, vest.lon_deg, strict=True)
    lines = [f"{datetime.fromtimestamp(at, UTC):%H:%M:%S},{lat:.7f},{lon:.7f}\n" for at, lat, lon in rows]
    (tmp_path / "watch.csv").write_text("time,latitude,longitude\n" + "".join(lines))
    (tmp_path / "empty.gpx").touch()
    window = open_window()
    drop(window, tmp_path / "watch.csv", tmp_path / "empty.gpx")
    assert "empty.gpx: the file is empty" in dialog(window).findChild(QPlainTextEdit).toPlainText()
    press(dialog(window), "Close")
    assert "watch.csv" in texts(dialog(window))
    dialog(window).day.setDate(QDate(2024, 5, 4))
    press(dialog(window), "Import")
    settle(window)
    (session,) = window.desk.contents.sessions
    assert f"{datetime.fromtimestamp(session.span.start_s, UTC).astimezone():%Y-%m-%d}" == "2024-05-04"
