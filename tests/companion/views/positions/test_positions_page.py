import numpy as np
import pytest
from PyQt6.QtCore import Qt
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QApplication

from tests.companion.views.driving import MARKUP, cells, dialog, notices, press, settle, texts
from touchline.companion.views.positions.page import PositionsPage
from touchline.companion.views.positions.sheet import import_sheet
from touchline.core.library.club import Refused
from touchline.core.library.library import Library
from touchline.core.library.squads import squad_of, suited_positions
from touchline.core.players.positions.attributes import Card
from touchline.core.players.positions.typical import typical_card

ROLES = {MARKUP: "CB", "Ana": "GK", "Bea": "CB", "Cleo": "ST", "Dara": "LM", "Edie": "RM"}


@pytest.fixture
def library(tmp_path):
    """Six players with cards, and Fern without."""
    made, rng = Library(tmp_path / "library"), np.random.default_rng(0)
    team = made.club.add_team("Under 11")
    made.skills.save(
        {made.club.add_player(team, name).id: typical_card(role, rng) for name, role in ROLES.items()}
    )
    made.club.add_player(team, "Fern")
    return made


def opened(open_window):
    window = open_window()
    page = window.go_to(PositionsPage)
    settle(window)
    return window, page


def card_of(page, name):
    return next(member.card for member in page.squad if member.player.name == name)


def test_a_card_is_filled_in_from_the_keyboard_and_explained(open_window, library):
    window, page = opened(open_window)
    page.show_player(page.squad[-1].player.id)
    assert cells(page.players.table, "Suits")[-1] == "No card"
    press(page, "Fill in card…")
    card = dialog(window)
    for key in "1325405114r":
        QTest.keyClicks(card.focusWidget(), key)
    press(card, "Save")
    settle(window)
    fern = card_of(page, "Fern")
    assert (fern.steps["finishing"], fern.ratings, len(fern.steps)) == (5, {"left_foot": 0}, 9)
    assert any(text.startswith("Suits striker") for text in texts(page))
    assert dict(page.players.reasons)["Finishing: 5 of 5"] > 0
    keeper = page.players.pitch.centre_of(page.players.pitch.discs[0]).toPoint()
    QTest.mouseClick(page.players.pitch, Qt.MouseButton.LeftButton, pos=keeper)
    assert dict(page.players.reasons)["Goalkeeping: 1 of 5"] < 0


def test_save_and_next_goes_to_a_player_without_a_card_and_clearing_removes_one(open_window, library):
    window, page = opened(open_window)
    press(page, "Fill in card…")
    press(dialog(window), "Clear all")
    press(dialog(window), "Save and next")
    assert dialog(window).windowTitle() == "Fern"
    assert not card_of(page, MARKUP).known and MARKUP in texts(page)


def test_the_line_up_follows_who_is_available(open_window, library):
    window, page = opened(open_window)
    press(page, "Line-up")
    lineup = page.lineup
    assert {disc.caption for disc in lineup.pitch.discs if disc.position != "CB"} == {
        "Ana",
        "Cleo",
        "Dara",
        "Edie",
    }
    lineup.ticks[2].click()
    settle(window)
    assert [disc.caption for disc in lineup.pitch.discs if disc.position == "CB"] == [MARKUP]
    assert lineup.covers.text().startswith(f"For Bea, at centre back:\n{MARKUP} (")
    QTest.keyClick(lineup.team_size, Qt.Key.Key_End)
    settle(window)
    QTest.keyClick(lineup.formation, Qt.Key.Key_Down)
    assert lineup.formation.currentText().startswith("4-2-3-1")
    assert [disc.caption for disc in lineup.pitch.discs].count("Nobody") == 5
    assert not lineup.grab().isNull()


def test_the_map_leads_to_a_player(open_window, library):
    _, page = opened(open_window)
    press(page, "Squad map")
    QApplication.processEvents()
    QTest.mouseClick(page.likeness, Qt.MouseButton.LeftButton, pos=page.likeness.places()[3].toPoint())
    assert page.players.isVisible() and page.players.name.text() == "Cleo"


def test_a_sheet_adds_to_cards_and_adds_no_stranger_unasked(open_window, library, tmp_path):
    window, page = opened(open_window)
    before, path = card_of(page, "Cleo"), tmp_path / "skills.csv"
    path.write_text("Name,Finishing,Dribbling\nCLEO,81,64\nCloe,40,50\n")
    import_sheet(page, window.desk, path)
    assert "Not in the squad: Cloe." in texts(dialog(window))
    press(dialog(window), "Import")
    settle(window)
    assert card_of(page, "Cleo") == Card({"finishing": 81, "dribbling": 64}).over(before)
    assert len(page.squad) == 7
    path.write_text("Name,Finishing\nAna,3\nana,4\n")
    import_sheet(page, window.desk, path)
    assert dialog(window) is None and "Ana is in it twice" in notices(window)


def test_a_sheet_starts_a_squad_in_an_empty_library(open_window, tmp_path):
    window, page = opened(open_window)
    assert "No players yet" in texts(page)
    (tmp_path / "skills.csv").write_text("Name,Goalkeeping\nAna,5\n")
    import_sheet(page, window.desk, tmp_path / "skills.csv")
    press(dialog(window), "Import")
    settle(window)
    assert cells(page.players.table, "Suits") == ["GK"]


def test_a_refused_card_changes_none(library):
    before = library.skills.cards(1)
    for player_id, card in ((2, Card(steps={"vision": 9})), (99, Card(steps={"vision": 3}))):
        with pytest.raises(Refused):
            library.skills.save({1: Card(), player_id: card})
    assert library.skills.cards(1) == before


def test_vests_give_pace_stamina_and_roles_but_no_estimate_alone(named):
    library = Library(named)
    squad = squad_of(library, 1)
    assert suited_positions(library, 1) == {}
    assert np.mean([member.measured["sprint_speed"] for member in squad]) == pytest.approx(3, abs=0.2)
    defender = next(member for member in squad if set(member.role_minutes) == {"CB"})
    card = Card(steps={"stamina": 1}).over(typical_card("ST", np.random.default_rng(0)))
    library.skills.save({defender.player.id: card})
    again = next(member for member in squad_of(library, 1) if member.suitability)
    assert "ST" in again.untried
    assert again.described.steps == {**card.steps, "sprint_speed": defender.measured["sprint_speed"]}
