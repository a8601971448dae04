import json
import sqlite3
import subprocess
import sys
import threading
from dataclasses import asdict
from itertools import combinations

import numpy as np
import pytest
from PyQt6.QtCore import Qt
from PyQt6.QtGui import QColor, QTextDocumentFragment
from PyQt6.QtWidgets import QLabel, QPushButton

from tests.companion.views.driving import (
    MARKUP,
    cells,
    dialog,
    drop,
    notices,
    open_session,
    press,
    settle,
    texts,
    wait_until,
)
from touchline.companion import preferences
from touchline.companion.views import places, theme
from touchline.companion.views.app import application
from touchline.companion.views.focus import FocusRing
from touchline.companion.views.session.overview import Overview
from touchline.companion.views.sessions import SessionsPage
from touchline.companion.views.squad.page import SquadPage
from touchline.companion.views.widgets import tip
from touchline.core.library.library import Library


def test_the_library_is_never_used_on_the_gui_thread(open_window, nmea_folder, monkeypatch):
    threads, connect = set(), sqlite3.connect

    def watched(*arguments, **options):
        threads.add(threading.current_thread())
        return connect(*arguments, **options)

    monkeypatch.setattr(sqlite3, "connect", watched)
    window = open_window()
    drop(window, nmea_folder)
    press(window, "Who wore what…")
    dialog(window).turns[0].player.setText("Ana")
    press(dialog(window), "Confirm")
    settle(window)
    window.go_to(SquadPage)
    settle(window)
    assert cells(window.page.players, "Usual vest") == ["vest-01"]
    assert threads
    assert threading.main_thread() not in threads


def test_closing_returns_at_once_and_still_makes_the_changes_asked_for(open_window, tmp_path):
    window, release, heard = open_window(), threading.Event(), []
    window.desk.change(lambda library: release.wait(60))
    window.desk.change(lambda library: library.club.add_team("Late"), lambda *outcome: heard.append(outcome))
    endless = window.desk.run(lambda library, job: job.cancel.wait(60))
    assert window.close()
    assert endless.cancel.is_set()
    release.set()
    settle(window)
    assert [team.name for team in Library(tmp_path / "library").club.teams()] == ["Late"]
    assert not heard


def test_a_late_answer_does_not_replace_a_newer_one(open_window):
    window, release, heard = open_window(), threading.Event(), []
    window.desk.read(lambda library: release.wait(60) and "old", heard.append, key="same")
    window.desk.read(lambda library: release.set() or "new", heard.append, key="same")
    settle(window)
    assert heard == ["new"]


def test_a_damaged_library_is_explained(open_window, tmp_path):
    (tmp_path / "library.sqlite").write_text("not a database" * 100)
    window = open_window(tmp_path)
    assert "The library cannot be opened" in texts(window)
    assert any("database is damaged" in text for text in texts(window))


def test_a_fault_in_a_job_is_a_plain_message(open_window):
    window = open_window()
    window.desk.run(lambda library, job: 1 / 0)
    settle(window)
    assert "a fault of its own" in notices(window)
    assert "Traceback" not in notices(window)


def test_names_stay_text_everywhere(open_window, named):
    window = open_window(named)
    table = open_session(window).tabs[Overview].table
    assert MARKUP in texts(window)
    assert table.model().index(0, 0).data(Qt.ItemDataRole.ToolTipRole) == tip(MARKUP)
    assert QTextDocumentFragment.fromHtml(tip(MARKUP)).toPlainText() == MARKUP
    window.go_to(SquadPage)
    press(window, "Rename…")
    assert dialog(window).name.text() == MARKUP
    assert {label.textFormat() for label in window.findChildren(QLabel) if label.text()} == {
        Qt.TextFormat.PlainText
    }


def test_the_keyboard_reaches_pages_and_sessions(open_window, stocked, qtbot):
    window = open_window(stocked)
    qtbot.keyClick(window.focusWidget(), Qt.Key.Key_Return)
    settle(window)
    assert window.page.analysis
    qtbot.keyClick(window.focusWidget(), Qt.Key.Key_Escape)
    assert isinstance(window.page, SessionsPage)
    qtbot.keyClick(window.focusWidget(), Qt.Key.Key_3, Qt.KeyboardModifier.ControlModifier)
    qtbot.waitUntil(lambda: isinstance(window.page, SquadPage))


def test_it_fits_a_small_laptop_whatever_the_names(open_window, stocked):
    library = Library(stocked)
    player = library.club.add_player(library.club.add_team("W" * 100), "W" * 100)
    session = library.open(library.sessions()[0].id).session
    library.statements.set_wearer(session.appearances[0].track.key, session.span, player)
    window = open_window(stocked)
    open_session(window)
    for place in places.LISTED:
        window.go_to(place.kind())
        settle(window)
    assert window.minimumSizeHint().width() <= 1280
    assert window.minimumSizeHint().height() <= 660


def test_it_follows_the_system_into_the_dark(open_window):
    window, changed = open_window(), application().styleHints().colorSchemeChanged
    for scheme, colours in ((Qt.ColorScheme.Dark, theme.DARK), (Qt.ColorScheme.Light, theme.LIGHT)):
        changed.emit(scheme)
        settle(window)
        assert window.grab().toImage().pixelColor(700, 5) == QColor(colours.window)


def test_settings_take_effect_at_once_and_are_kept(open_window, named):
    window = open_window(named)
    page = window.go_to(places.SETTINGS.kind())
    press(page, "mph")
    press(page, "High contrast")
    settle(window)
    assert theme.colours() is theme.CONTRAST
    assert json.loads(preferences.path().read_text()) == {"theme": "contrast", "speed_unit": "mph"}
    press(page, "As the computer")
    open_session(window)
    assert any("mph" in text for text in texts(window))
    assert not any("km/h" in text for text in texts(window))


def test_the_first_page_imports_no_other_and_nothing_heavy(tmp_path):
    script = (
        "import sys; from pathlib import Path; from touchline.companion.views.app import *; application(); "
        "Window(Desk(Path(sys.argv[1]), Finders(list))); print(*sys.modules)"
    )
    loaded = set(subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True).split())
    assert not loaded & {"scipy", "polars", "sklearn", "pyqtgraph", "onnxruntime", "serial", "cryptography"}
    assert [place for place in places.EVERY if place.kind().__module__ in loaded] == [places.SESSIONS]


def test_an_empty_library_offers_the_ways_to_start(open_window, monkeypatch, tmp_path):
    started = []
    monkeypatch.setattr("PyQt6.QtCore.QProcess.startDetached", lambda *call: (not started.append(call), 1))
    window = open_window()
    press(window, "Open the demo")
    assert started[0][1][-1] == "demo"
    assert str(tmp_path) not in repr(started)
    press(window, "Go to the vests")
    assert "Plug in the vests" in texts(window)


def test_tab_rings_each_control_in_turn(open_window, qtbot):
    window, seen = open_window(), set()
    while window.focusWidget() not in seen:
        seen.add(window.focusWidget())
        qtbot.keyClick(window.focusWidget(), Qt.Key.Key_Tab)
        rings = [ring.parent() for ring in window.findChildren(FocusRing) if ring.isVisible()]
        assert rings == [window.focusWidget()]
    assert {one for one in window.findChildren(QPushButton) if one.isVisible()} <= seen


def test_a_long_import_is_counted_off_stopped_and_taken_up_again(open_window, nmea_folder, monkeypatch):
    window, stopped, usual = open_window(), threading.Event(), Library.import_files

    def slow(library, paths, day, progress):
        return usual(library, paths, day, lambda *step: (progress(*step), stopped.wait(60)))

    monkeypatch.setattr(Library, "import_files", slow)
    window.importer.start([nmea_folder])
    wait_until(lambda: "Importing file 1…" in texts(window.sidebar))
    press(window.sidebar, "Stop")
    stopped.set()
    settle(window)
    assert not window.desk.contents.sessions
    press(window, "Go on")
    settle(window)
    assert window.desk.contents.sessions[0].vests == 7


def linear(colour):
    return [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour.getRgbF()[:3]]


# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
COLOUR_BLINDNESS = {
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


@pytest.mark.parametrize("colours", theme.NAMED.values(), ids=theme.NAMED)
@pytest.mark.parametrize("sight", COLOUR_BLINDNESS)
def test_series_and_markers_stay_apart_without_one_kind_of_cone(colours, sight):
    on_pitch = colours.marker_chosen, colours.opponent, colours.ball, colours.pitch
    for pair in (*combinations(colours.series, 2), *combinations(on_pitch, 2)):
        one, other = (np.clip(np.dot(COLOUR_BLINDNESS[sight], linear(QColor(c))), 0, 1) ** 0.45 for c in pair)
        assert np.linalg.norm(one - other) > 0.2, pair


def luminance(colour):
    return np.dot([0.2126, 0.7152, 0.0722], linear(colour))


@pytest.mark.parametrize("colours", theme.NAMED.values(), ids=theme.NAMED)
def test_text_has_contrast_and_ramps_read_without_hue(colours):
    named = asdict(colours)
    pairs = [
        (ink, paper)
        for ink in ("text", "muted", "good", "warning", "bad", "highlight")
        for paper in ("window", "surface")
    ]
    for pair in [*pairs, ("on_accent", "accent"), ("sidebar_text", "sidebar"), ("warning", "warning_tint")]:
        dim, bright = sorted(luminance(QColor(named[name])) for name in pair)
        assert (bright + 0.05) / (dim + 0.05) >= (7 if colours is theme.CONTRAST else 4.5), pair
    for stops in (colours.heat, colours.zones):
        lightness = [luminance(colour) for colour in theme.ramp(stops, 13)]
        assert lightness in (sorted(lightness), sorted(lightness, reverse=True))
