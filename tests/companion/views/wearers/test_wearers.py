from dataclasses import replace

import pytest
from PyQt6.QtCore import QDateTime, Qt

from tests.companion.views.driving import MARKUP, NAMES, cells, dialog, open_session, press, settle, texts
from touchline.companion.views.desk import Contents
from touchline.companion.views.session.overview import Overview
from touchline.companion.views.wearers.names import Squad
from touchline.core.library.club import Listed, Team
from touchline.core.library.library import Library
from touchline.core.library.said.answers import Answers, Turn, handovers
from touchline.core.session.wearers import Player, Wearing
from touchline.core.span import Span


def form(window):
    press(window, "Who wore what…")
    return dialog(window)


def save(window):
    """Gives everyone's minutes."""
    press(dialog(window), "Confirm")
    assert not dialog(window), dialog(window).problem.text()
    return {result.name: result.load.minutes for result in window.page.analysis.players}


def test_a_team_sheet_is_typed_on_the_spot(open_window, stocked, qtbot):
    window = open_window(stocked)
    page = open_session(window)
    asked = form(window)
    asked.team.setText("Rovers")
    for name in ("Ana", "Bea"):
        qtbot.keyClicks(asked.focusWidget(), name)
        qtbot.keyClick(asked.focusWidget(), Qt.Key.Key_Tab)
    asked.turns[2].player.setText(MARKUP)
    save(window)
    assert cells(page.tabs[Overview].table, "Player")[:4] == [MARKUP, "Ana", "Bea", "vest-04"]
    assert window.desk.contents.sessions[0].team == "Rovers"
    assert [turn.player.text() for turn in form(window).turns[:4]] == ["Ana", "Bea", MARKUP, ""]


def test_a_new_name_is_not_completed_into_a_known_one(open_window, named, qtbot):
    window = open_window(named)
    open_session(window)
    line = form(window).turns[3].player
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
    second.player.setText("Gia")
    second.time.setTime(QDateTime.fromSecsSinceEpoch(int(first.start_s) + 600).time())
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
    asked.turns[0].player.setText("ana")
    press(asked, "Confirm")
    assert "Ana has both vest-01 and vest-02" in dialog(window).problem.text()
    early = asked.hand_over(asked.turns[0].vest)
    early.time.setTime(early.time.time().addSecs(-7200))
    press(asked, "Confirm")
    assert "vest-01 must change hands between" in dialog(window).problem.text()
    library = Library(named)
    assert {result.name for result in library.open(library.sessions()[0].id).players} == set(NAMES)


def test_a_keeper_without_a_vest_gets_minutes_by_hand(open_window, named):
    window = open_window(named)
    overview = open_session(window).tabs[Overview]
    asked = form(window)
    press(asked, "Add someone without a vest")
    asked.by_hand[0].player.setText("Keeper")
    asked.by_hand[0].minutes.setValue(22)
    assert save(window)["Keeper"] == 22
    overview.table.select(lambda result: result.name == "Keeper")
    assert "Played 22 min without a vest" in texts(overview)
    assert not overview.pitch.heat.isVisible()
    assert not overview.grab().isNull()
    press(form(window), "Remove this row")
    assert "Keeper" not in save(window)


def test_a_substitute_who_never_got_on_came_and_is_owed_minutes(open_window, named):
    window = open_window(named)
    overview = open_session(window).tabs[Overview]
    form(window).add_minutes("Gia", 0)
    assert save(window)["Gia"] == 0
    assert any(text.startswith("Gia (0") for text in texts(overview.points))
    gia = next(one for one in window.desk.contents.players if one.name == "Gia")
    season = Library(named).history.player_season(gia)
    assert (season.attendance().share, season.share.standing) == (1, "less")
    asked = form(window)
    assert [row.who for row in asked.by_hand] == [gia]
    press(asked, "Remove this row")
    assert "Gia" not in save(window)


def test_a_first_name_is_enough_unless_two_share_it():
    players = [Player(1, "Zoë Hart", 1), Player(2, "Ana Ruiz", 1), Player(3, "Ana Cole", 1)]
    squad = Squad(Contents(teams=[Team(1, "U11", None)], players=players), 1)
    assert [squad.who(text) for text in ("zoë", "Ana", "Zo")] == [players[0], "Ana", "Zo"]


def test_stored_wearers_become_handovers():
    ana, session = Player(1, "Ana", 1), Span(1000, 4000)

    def of(*spans):
        return handovers("a", session, [Wearing("a", Span(*span), ana) for span in spans])

    assert of() == [(1000, None)]
    assert of((1020, 3990)) == of((0, 2000), (2000, 9000)) == [(1000, ana)]
    assert of((2000, 3000)) == [(1000, None), (2000, ana), (3000, None)]


def test_a_player_named_for_a_dead_vest_and_its_spare_gets_both(stocked):
    library = Library(stocked)
    session = library.open(library.sessions()[0].id).session
    first, second = session.periods
    dead, spare = (
        replace(one, stints=(half,)) for one, half in zip(session.appearances, (first, second), strict=False)
    )
    Answers("Rovers", [Turn(spare, session.span, "Ana"), Turn(dead, session.span, "ana")], []).store(
        library, session
    )
    earlier, later = library.statements.wearings(session.span)
    assert (earlier.vest, later.vest, earlier.player) == (dead.track.key, spare.track.key, later.player)
    assert first.end_s < earlier.span.end_s == later.span.start_s < second.start_s


def test_the_hand_out_list_is_offered_counts_only_once_confirmed_and_can_be_undone(
    open_window, stocked, qtbot
):
    library = Library(stocked)
    players = library.club.enrol(Listed(name, "Rovers") for name in NAMES)
    library.hand_outs.save(players[0].team_id, {f"vest-{n:02}": one for n, one in enumerate(players, 1)})
    window = open_window(stocked)
    page = open_session(window)
    assert tuple(turn.player.text() for turn in form(window).turns) == NAMES
    press(dialog(window), "Cancel")
    assert not library.history.outings(players[1])
    asked = form(window)
    with qtbot.waitActive(asked):
        asked.activateWindow()
    asked.turns[1].player.list_all()
    names = asked.turns[1].player.completer().popup()
    at = names.visualRect(names.model().index(NAMES.index("Bea"), 0)).center()
    qtbot.mouseClick(names.viewport(), Qt.MouseButton.LeftButton, pos=at)
    assert asked.turns[2].who is None, "Bea is no longer offered for her usual vest"
    assert not asked.trialists.isVisible()
    asked.turns[2].player.setText("Gia")
    asked.trialists.click()
    assert set(save(window)) == {*NAMES, "Gia"} - {"Ana"}
    assert list(library.club.standings().values()).count("trialist") == 1
    assert library.history.outings(players[2])
    window.desk.undo()
    settle(window)
    assert not any(result.player for result in page.analysis.players)
    assert not library.history.outings(players[2])


def test_a_name_is_picked_from_the_list_with_the_keyboard(open_window, named, qtbot):
    window = open_window(named)
    open_session(window)
    asked = form(window)
    press(asked, "Add someone without a vest")
    field = asked.by_hand[0].player
    qtbot.keyClick(field, Qt.Key.Key_Down)
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Return):
        qtbot.keyClick(field.completer().popup(), key)
    assert field.text() == "Ana"
    assert dialog(window) is asked, "Enter picks the name, and does not also confirm the form"
