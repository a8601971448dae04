import pytest
from PyQt6.QtCore import Qt

from tests.companion.views.driving import MARKUP, NAMES, cells, dialog, open_session, press, settle, texts
from touchline.companion.views.session.answers import handovers
from touchline.companion.views.session.overview import Overview
from touchline.core.library.library import Library
from touchline.core.session.wearers import Player, Wearing
from touchline.core.span import Span


def form(window):
    press(window, "Who wore what…")
    return dialog(window)


def save(window):
    """Gives everyone's minutes."""
    press(dialog(window), "Save")
    assert not dialog(window), dialog(window).problem.text()
    return {result.name: result.load.minutes for result in window.page.analysis.players}


def test_a_team_sheet_is_typed_on_the_spot(open_window, stocked, qtbot):
    window = open_window(stocked)
    page = open_session(window)
    asked = form(window)
    asked.team.setEditText("Rovers")
    for name in ("Ana", "Bea"):
        qtbot.keyClicks(asked.focusWidget(), name)
        qtbot.keyClick(asked.focusWidget(), Qt.Key.Key_Tab)
    asked.turns[2].player.setEditText(MARKUP)
    save(window)
    assert cells(page.tabs[Overview].table, "Player")[:4] == [MARKUP, "Ana", "Bea", "vest-04"]
    assert window.desk.contents.sessions[0].team == "Rovers"
    assert [turn.player.currentText() for turn in form(window).turns[:4]] == ["Ana", "Bea", MARKUP, ""]


def test_a_new_name_is_not_completed_into_a_known_one(open_window, named, qtbot):
    window = open_window(named)
    open_session(window)
    line = form(window).turns[3].player.line
    line.clear()
    qtbot.keyClicks(line, "Cle")
    assert {"Cle", "Cleo"} & set(save(window)) == {"Cle"}


def test_a_vest_changes_hands_and_that_can_be_taken_back(open_window, named):
    window = open_window(named)
    page = open_session(window)
    whole = max(page.analysis.players, key=lambda result: result.load.minutes)
    asked = form(window)
    first = next(turn for turn in asked.turns if turn.who == whole.player)
    second = asked.hand_over(first.vest)
    second.player.setEditText("Gia")
    second.time.setTime(first.time.time().addSecs(600))
    minutes = save(window)
    assert minutes[whole.name] == pytest.approx(10, abs=1)
    assert minutes[whole.name] + minutes["Gia"] == pytest.approx(whole.load.minutes)
    press(form(window), "Remove this row")
    minutes = save(window)
    assert minutes[whole.name] == pytest.approx(whole.load.minutes)
    assert "Gia" not in minutes


def test_impossible_answers_are_refused_and_change_nothing(open_window, named):
    window = open_window(named)
    open_session(window)
    asked = form(window)
    asked.turns[0].player.setEditText("ana")
    press(asked, "Save")
    assert "Ana has both vest-01 and vest-02" in dialog(window).problem.text()
    early = asked.hand_over(asked.turns[0].vest)
    early.time.setTime(early.time.time().addSecs(-7200))
    press(asked, "Save")
    assert "vest-01 must change hands between" in dialog(window).problem.text()
    library = Library(named)
    assert {result.name for result in library.open(library.sessions()[0].id).players} == set(NAMES)


def test_a_keeper_without_a_vest_gets_minutes_by_hand(open_window, named):
    window = open_window(named)
    overview = open_session(window).tabs[Overview]
    asked = form(window)
    press(asked, "Add someone without a vest")
    asked.by_hand[0].player.setEditText("Keeper")
    asked.by_hand[0].minutes.setValue(22)
    assert save(window)["Keeper"] == 22
    overview.table.select(lambda result: result.name == "Keeper")
    assert "Played 22 min without a vest" in texts(overview)
    assert not overview.pitch.heat.isVisible()
    assert not overview.grab().isNull()
    press(form(window), "Remove this row")
    assert "Keeper" not in save(window)


def test_stored_wearers_become_handovers():
    ana, session = Player(1, "Ana", 1), Span(1000, 4000)

    def of(*spans):
        return handovers("a", session, [Wearing("a", Span(*span), ana) for span in spans])

    assert of() == [(1000, None)]
    assert of((1020, 3990)) == of((0, 2000), (2000, 9000)) == [(1000, ana)]
    assert of((2000, 3000)) == [(1000, None), (2000, ana), (3000, None)]


def test_the_pitch_comes_from_corners_and_goes_back_to_automatic(open_window, stocked, day, tmp_path):
    window = open_window(stocked)
    page = open_session(window)
    press(page, "Set the pitch…")
    dialog(window).corners.setPlainText(
        "10.0001, 20.0001\n10.0001, 20.0007\n10.0005, 20.0007\n10.0005, 20.0001"
    )
    press(dialog(window), "Save")
    assert "from where the players ran" in dialog(window).problem.text()
    truth = day.truth[0].pitch
    rows = "".join(f"{lon};{lat}\n" for lat, lon in truth.corners_deg())
    (tmp_path / "corners.csv").write_text(f"longitude;latitude\n{rows}")
    dialog(window).read_file([tmp_path / "corners.csv"])
    assert "from its corners" in dialog(window).size_line.text()
    press(dialog(window), "Save")
    settle(window)
    assert "from its corners" in page.header.subtitle.text()
    assert page.analysis.session.pitch.length_m == pytest.approx(truth.length_m, abs=0.1)
    press(page, "Set the pitch…")
    press(dialog(window), "Back to automatic")
    settle(window)
    assert "estimated from the tracks" in page.header.subtitle.text()
