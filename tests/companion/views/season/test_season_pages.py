import csv
import shutil
import time

import pytest
from PyQt6.QtCore import Qt
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QFileDialog

from tests.companion.views.driving import (
    MARKUP,
    cells,
    dialog,
    open_session,
    press,
    settle,
    texts,
    wait_until,
)
from tools import large_library
from touchline.companion import demo_club, preferences
from touchline.companion.demo import Demo
from touchline.companion.views.season.page import SeasonPage
from touchline.companion.views.season.player import PlayerPage
from touchline.companion.views.session.overview import Overview
from touchline.companion.views.session.page import SessionPage
from touchline.companion.views.sessions import SessionsPage
from touchline.companion.views.table import ROWS_AT_ONCE, Column, Table
from touchline.core.clock import DAY_S
from touchline.core.library.library import Library

SESSIONS = 200


@pytest.fixture(scope="module")
def two_seasons(tmp_path_factory):
    return large_library.make(tmp_path_factory.mktemp("large"), SESSIONS).database.folder


@pytest.fixture
def large(two_seasons, tmp_path):
    return shutil.copytree(two_seasons, tmp_path / "large")


def shown(window, kind):
    page = window.go_to(kind)
    settle(window)
    return page


def choose(window, choice, text):
    choice.setCurrentText(text)
    choice.activated.emit(choice.currentIndex())
    settle(window)


def test_a_season_waits_for_wearers_and_leads_to_them(open_window, stocked):
    window = open_window(stocked)
    assert cells(window.page.table, "Who wore what") == ["To confirm"]
    page = shown(window, SeasonPage)
    assert "No season yet" in texts(page)
    press(page, "Confirm wearers in 1 session…")
    assert isinstance(window.page, SessionPage) and dialog(window).windowTitle() == "Who wore what"


def test_her_page_leads_to_her_skills_and_back_to_where_it_was_opened(open_window, named):
    window = open_window(named)
    table = open_session(window).tabs[Overview].table
    table.select(lambda one: one.name == "Edie")
    QTest.keyClick(table, Qt.Key.Key_Return)
    settle(window)
    edie = window.page.season.player
    QTest.keyClick(window, Qt.Key.Key_Escape)
    settle(window)
    assert edie.name == "Edie" and window.page.analysis
    window.open_player(edie.id)
    settle(window)
    press(window.page, "Skills card")
    settle(window)
    assert window.page.players.table.current.player == edie


def test_the_least_played_comes_first_and_opens_her_page(open_window, named, tmp_path):
    window = open_window(named)
    page = shown(window, SeasonPage)
    minutes = [int(text) for text in cells(page.table, "Minutes")]
    least = cells(page.table, "Player")[0]
    assert minutes == sorted(minutes)
    assert page.owed.figure.text() == least
    press(page, "Save as CSV…")
    page.findChild(QFileDialog).fileSelected.emit(str(tmp_path / "shares.csv"))
    settle(window)
    saved = {row["name"]: row for row in csv.DictReader((tmp_path / "shares.csv").open(encoding="utf-8-sig"))}
    assert MARKUP in saved
    assert round(float(saved[least]["minutes"])) == minutes[0]
    page.findChild(QFileDialog).close()
    QTest.keyClick(page.table, Qt.Key.Key_Return)
    settle(window)
    hers = window.page
    assert (hers.header.title.text(), hers.minutes.figure.text()) == (least, str(minutes[0]))
    assert "too early" in hers.trend.sentence.text()
    assert cells(hers.weeks, "Sessions") == ["1"]


def test_seasons_share_out_the_sessions_in_every_table(open_window, large):
    assert Library(large).refresh().session_ids == ()
    window = open_window(large)
    page, held = shown(window, SeasonPage), []
    for name in [page.seasons.itemText(place) for place in range(page.seasons.count())]:
        choose(window, page.seasons, name)
        for view in ("Attendance", "Weeks", "Running"):
            press(page, view)
            page.grab()
        held.append(int(page.held.figure.text()))
        assert cells(page.table, "Sessions") == [str(held[-1])] * large_library.PLAYERS
    assert (len(held), sum(held)) == (2, SESSIONS)


def test_her_trend_follows_the_keys_and_the_unit_and_opens_a_session(open_window, large):
    preferences.adopt(preferences.Preferences(speed_unit="mph"))
    window = open_window(large)
    window.desk.player_wanted.emit(window.desk.contents.players[0].id)
    settle(window)
    page = window.pages[PlayerPage]
    choose(window, page.trend.measure, "Top speed")
    press(page.trend, "Training")
    latest = page.trend.sentence.text()
    assert "mph" in latest
    QTest.keyClick(page.trend.chart, Qt.Key.Key_Left)
    assert page.trend.sentence.text() != latest
    page.grab()
    QTest.keyClick(page.trend.chart, Qt.Key.Key_End)
    QTest.keyClick(page.trend.chart, Qt.Key.Key_Return)
    settle(window)
    assert window.page.analysis.session.span == window.desk.contents.sessions[0].span


def test_a_long_table_is_written_in_turns_and_keeps_its_row_when_sorted(qtbot):
    table, rows = Table([Column.of_figure("Number", float)]), list(range(3 * ROWS_AT_ONCE))
    table.fill(rows, lambda row: row == 250)
    assert (table.current, cells(table, "Number")[-1]) == (250, None)
    with qtbot.assertNotEmitted(table.chosen):
        table.sort_by(0)
    wait_until(lambda: cells(table, "Number") == [str(row) for row in reversed(rows)], 10)
    assert table.current == 250


def test_the_demo_has_a_club_with_earlier_weeks_and_two_teams(open_window, monkeypatch):
    weeks = demo_club.earlier_weeks()
    assert all(2 * DAY_S < time.time() - one.plan.start_s < 43 * DAY_S for week in weeks for one in week)
    monkeypatch.setattr(demo_club, "earlier_weeks", lambda: [weeks[0][::2]])
    demo = Demo()
    window = open_window(usb=demo.plugged_in, demo=demo)
    wait_until(lambda: len(window.desk.contents.sessions) == 3)
    settle(window)
    sessions, analysis = window.desk.contents.sessions, window.page.analysis
    assert all(one.simulated for one in sessions)
    assert [(one.team, one.unconfirmed) for one in sessions] == [
        (demo_club.SENIORS, 0),
        (None, 12),
        (demo_club.JUNIORS, 0),
    ]
    assert [one.minutes_by_hand for one in analysis.players if not one.vests] == [90]
    page = shown(window, SessionsPage)
    choose(window, page.filter, demo_club.JUNIORS)
    assert page.table.rows == sessions[1:]
    choose(window, page.filter, "Wearers to confirm")
    assert page.table.rows == sessions[1:2]
    window.desk.choose_team(sessions[2].team_id)
    assert len(shown(window, SeasonPage).table.rows) == 9
    library = Library(window.desk.folder)
    assert library.tags.during(sessions[0].span)
    assert len(library.skills.cards(sessions[0].team_id)) == 14
    assert not demo.found_club(library), "a library that is in use gets no made-up players"
