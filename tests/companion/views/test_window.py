import sqlite3
import threading
from dataclasses import asdict

import pytest
from PyQt6.QtCore import Qt
from PyQt6.QtGui import QColor, QTextDocumentFragment
from PyQt6.QtWidgets import QLabel

from tests.companion.views.driving import MARKUP, dialog, drop, notices, open_session, press, settle, texts
from touchline.companion.views import theme
from touchline.companion.views.app import application
from touchline.companion.views.session.overview import Overview
from touchline.companion.views.sessions import SessionsPage
from touchline.companion.views.squad import SquadPage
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
    dialog(window).turns[0].player.setEditText("Ana")
    press(dialog(window), "Save")
    settle(window)
    window.go_to(SquadPage)
    settle(window)
    assert window.page.weeks.table.rows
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
    window.go_to(SquadPage)
    assert window.minimumSizeHint().width() <= 1280
    assert window.minimumSizeHint().height() <= 660


def test_it_follows_the_system_into_the_dark(open_window):
    window, changed = open_window(), application().styleHints().colorSchemeChanged
    for scheme, colours in ((Qt.ColorScheme.Dark, theme.DARK), (Qt.ColorScheme.Light, theme.LIGHT)):
        changed.emit(scheme)
        settle(window)
        assert window.grab().toImage().pixelColor(700, 5) == QColor(colours.window)


def luminance(colour):
    channels = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour.getRgbF()[:3]]
    return 0.2126 * channels[0] + 0.7152 * channels[1] + 0.0722 * channels[2]


@pytest.mark.parametrize("colours", [theme.LIGHT, theme.DARK], ids=["light", "dark"])
def test_text_has_contrast_and_ramps_read_without_hue(colours):
    named = asdict(colours)
    pairs = [
        (ink, paper)
        for ink in ("text", "muted", "good", "warning", "bad", "highlight")
        for paper in ("window", "surface")
    ]
    for pair in [*pairs, ("on_accent", "accent"), ("sidebar_text", "sidebar"), ("warning", "warning_tint")]:
        dim, bright = sorted(luminance(QColor(named[name])) for name in pair)
        assert (bright + 0.05) / (dim + 0.05) >= 4.5, pair
    for stops in (colours.heat, colours.zones):
        lightness = [luminance(colour) for colour in theme.ramp(stops, 13)]
        assert lightness in (sorted(lightness), sorted(lightness, reverse=True))
