import pytest
from PyQt6.QtCore import Qt

from tests.companion.views.driving import cells, dialog, notices, open_session, press, settle, texts
from touchline.companion.views.squad import SquadPage
from touchline.core.library.library import Library


def answer(window, button, name):
    press(window, button)
    dialog(window).name.setText(name)
    press(dialog(window), "Save")
    settle(window)


def test_a_team_is_typed_in_and_renamed(open_window, qtbot):
    window = open_window()
    page = window.go_to(SquadPage)
    answer(window, "Add a team…", "Rovers")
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
    assert (page.team.name, cells(page.players, "Player")) == ("United", ["Bea", "Cleo"])
    answer(window, "New team…", "Wanderers")
    assert page.team.name == "Wanderers"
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
    assert page.team.zones.name == "women"
    press(window, "Speed zones…")
    dialog(window).own.click()
    for box, speed_kmh in zip(dialog(window).boxes, (18, 0, 9, 9, 0), strict=True):
        box.setValue(speed_kmh)
    press(dialog(window), "Save")
    settle(window)
    assert page.header.subtitle.text().endswith("9, 18 km/h")
    assert open_session(window).analysis.zones.boundaries == pytest.approx((2.5, 5))


def test_a_players_week_holds_her_session(open_window, named):
    window = open_window(named)
    hers = next(result for result in open_session(window).analysis.players if result.name == "Bea")
    page = window.go_to(SquadPage)
    page.players.select(lambda player: player.name == "Bea")
    settle(window)
    assert cells(page.weeks.table, "Distance\nm") == [f"{hers.load.distance_m:,.0f}"]
    assert not page.grab().isNull()
