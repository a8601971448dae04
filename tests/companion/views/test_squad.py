import pytest
from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QApplication

from tests.companion.views.driving import (
    NAMES,
    cells,
    choose_file,
    dialog,
    notices,
    open_session,
    press,
    settle,
    texts,
)
from touchline.companion import preferences
from touchline.companion.views.squad.page import SquadPage
from touchline.core.library.library import Library


def answer(window, button, name):
    press(window, button)
    dialog(window).name.setText(name)
    press(dialog(window), "Save")
    settle(window)


def test_a_team_is_typed_in_and_renamed(open_window, qtbot):
    window = open_window()
    page = window.go_to(SquadPage)
    answer(window, "New team…", "Rovers")
    for name in ("Bea", "Ana", "Bea"):
        qtbot.keyClicks(page.new_name, name)
        qtbot.keyClick(page.new_name, Qt.Key.Key_Return)
    settle(window)
    assert cells(page.players, "Player") == ["Ana", "Bea"]
    assert "already a Bea" in notices(window)
    answer(window, "Rename…", "Bea")
    assert "already a Bea" in dialog(window).problem.text()
    press(dialog(window), "Cancel")
    answer(window, "Rename…", "Cleo")
    answer(window, "Rename team…", "United")
    assert (window.desk.team.name, cells(page.players, "Player")) == ("United", ["Bea", "Cleo"])
    answer(window, "New team…", "Wanderers")
    assert window.desk.team.name == "Wanderers"
    assert "No players yet" in texts(page)


def test_numbers_in_names_sort_as_numbers(open_window, tmp_path):
    club = Library(tmp_path / "library").club
    team = club.add_team("Bibs")
    for name in ("Bib 10", "bib 2"):
        club.add_player(team, name)
    assert cells(open_window().go_to(SquadPage).players, "Player") == ["bib 2", "Bib 10"]


def test_zones_are_a_preset_or_own_speeds_in_any_order(open_window, named):
    window = open_window(named)
    page = window.go_to(SquadPage)
    press(window, "Speed zones…")
    dialog(window).presets["women"].click()
    press(dialog(window), "Save")
    assert not dialog(window)
    assert window.desk.team.zones.name == "women"
    press(window, "Speed zones…")
    dialog(window).own.click()
    for box, speed_kmh in zip(dialog(window).boxes, (18, 0, 9, 9, 0), strict=True):
        box.setValue(speed_kmh)
    press(dialog(window), "Save")
    settle(window)
    assert page.zones.text().endswith("9, 18 km/h")
    assert open_session(window).analysis.zones.boundaries == pytest.approx((2.5, 5))


def test_zones_are_typed_in_miles_an_hour(open_window, named):
    preferences.adopt(preferences.Preferences(speed_unit="mph"))
    window = open_window(named)
    page = window.go_to(SquadPage)
    press(window, "Speed zones…")
    dialog(window).own.click()
    for box, speed_mph in zip(dialog(window).boxes, (5, 10, 0, 0, 0), strict=True):
        box.setValue(speed_mph)
    press(dialog(window), "Save")
    settle(window)
    assert page.zones.text().endswith("5, 10 mph")
    assert window.desk.team.zones.boundaries == pytest.approx((2.2352, 4.4704), abs=1e-3)


def test_a_pasted_list_is_shown_before_it_is_added(open_window, named, qtbot):
    window = open_window(named)
    page = window.go_to(SquadPage)
    QApplication.clipboard().setText("1. Gia\n2. ana\n\n3. =1+1")
    qtbot.keyClick(page.new_name, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    assert cells(dialog(window).table, "Status") == ["Member", "Already there", "Member"]
    press(dialog(window), "Add 2 players")
    settle(window)
    assert set(cells(page.players, "Player")) == {*NAMES, "Gia", "=1+1"}


def test_a_sheet_makes_teams_and_players_move_leave_or_are_removed(open_window, tmp_path):
    (sheet := tmp_path / "club.csv").write_text("Name;Team;Status\nAna;U11;\nBea;U11;trial\nCleo;U14;\n")
    window = open_window()
    page = window.go_to(SquadPage)
    press(window, "Paste or import a squad…")
    press(dialog(window), "Import a sheet…")
    choose_file(window, sheet)
    press(dialog(window), "Add 3 players")
    settle(window)
    assert cells(page.players, "Status") == ["Member", "Trialist"]
    page.other_teams.actions()[0].trigger()
    settle(window)
    assert cells(page.players, "Player") == ["Bea"]
    press(page, "Left")
    settle(window)
    assert "U11 · 0 players" in texts(page)
    press(page, "Erase…")
    dialog(window).sure.click()
    press(dialog(window), "Erase for good")
    settle(window)
    press(page, "Remove this team")
    settle(window)
    assert (window.desk.team.name, cells(page.players, "Player")) == ("U14", ["Ana", "Cleo"])


def test_a_player_leads_to_her_page(open_window, named):
    window = open_window(named)
    page = window.go_to(SquadPage)
    settle(window)
    page.players.select(lambda player: player.name == "Bea")
    assert cells(page.players, "Usual vest")[2] == "vest-03"
    press(page, "Player page")
    settle(window)
    assert window.page.header.title.text() == "Bea"
