import time

import pytest
from PyQt6.QtCore import Qt
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QApplication, QFileDialog, QLineEdit

from tests.companion.views.driving import MARKUP, cells, dialog, notices, open_session, press, settle, texts
from touchline.companion.vests.sync import sync
from touchline.companion.vests.usb import SerialTransport
from touchline.companion.vests.virtual import VirtualVest
from touchline.companion.views.pitchside.keys import EVENT_KEYS, player_keys
from touchline.companion.views.pitchside.tagging import TaggingPage
from touchline.companion.views.replay.tab import Replay
from touchline.companion.views.value.chances import ChancesTab
from touchline.core.library.library import Library
from touchline.core.players.tags import Tag
from touchline.core.simulation import to_nmea

SHIFT, CTRL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier


def type_keys(window, *keys):
    for key in keys:
        QTest.keyClick(QApplication.focusWidget(), *(key if isinstance(key, tuple) else (key,)))
    settle(window)


def stored(folder):
    return Library(folder).tags.during()


def summary(folder):
    return [(tag.player.name if tag.player else tag.vest, tag.event) for tag in stored(folder)]


@pytest.fixture
def squad(tmp_path):
    """A library with players and no logs."""
    library = Library(tmp_path / "library")
    team = library.club.add_team("U11")
    for name in ("Ana", "Bea", MARKUP):
        library.club.add_player(team, name)
    return library.database.folder


def test_no_two_players_share_a_key_or_take_an_events():
    keys = player_keys(["Amy", "Ana", "Émilie", "Grace", "Nia", "李", *(f"vest-{n}" for n in range(30))])
    assert keys[:5] == ["A", "B", "E", "R", "N"]
    assert len({*keys, *EVENT_KEYS.values(), *"JKL", ""}) == len(keys) + len(EVENT_KEYS) + 4


def test_two_keys_or_taps_in_either_order_are_saved_at_once_and_undone(open_window, squad):
    window = open_window(squad)
    page = window.go_to(TaggingPage)
    type_keys(window, "a", "7", "1", "b", ("G", SHIFT))
    press(page, MARKUP)
    press(page, "Foul")
    type_keys(window, "a", Qt.Key.Key_Escape, "5")
    saved = [("Ana", "won_ball"), ("Bea", "goal"), (None, "goal_against"), (MARKUP, "foul")]
    assert summary(squad) == saved
    assert page.score.text() == "1\N{EN DASH}1"
    assert cells(page.table, "Tag")[0] == f"{MARKUP} · Foul"
    type_keys(window, Qt.Key.Key_Backspace, Qt.Key.Key_Delete)
    assert summary(squad) == saved[:3], "the first undo only lets go of the event"
    type_keys(window, ("Z", CTRL))
    assert summary(squad) == saved
    type_keys(window, "c", ("Z", CTRL), ("Z", CTRL))
    assert summary(squad) == saved[:3]


def test_the_page_exports_and_imports(open_window, squad, tmp_path):
    def choose(button):
        press(page, button)
        asking = next(one for one in page.findChildren(QFileDialog) if one.isVisible())
        asking.findChild(QLineEdit).setText(str(tmp_path / "tags.csv"))
        asking.accept()
        settle(window)
        settle(window)

    window = open_window(squad)
    page = window.go_to(TaggingPage)
    type_keys(window, "a", "7", "g")
    choose("Export…")
    press(page, "Undo")
    choose("Import…")
    assert "Imported 1 tag; 1 already in the library." in notices(window)
    assert sorted(cells(page.table, "Tag")) == ["Ana · Won the ball", "Goal for"]


def test_goals_need_no_squad_and_outlive_a_window_closed_at_once(open_window, tmp_path):
    window = open_window()
    press(window.go_to(TaggingPage), "Goal for")
    window.close()
    window.desk.workers.join()
    assert summary(tmp_path / "library") == [(None, "goal_for")]


@pytest.mark.parametrize("reached", ["while tagging", "afterwards"])
def test_a_vest_with_a_fix_sets_tags_to_gps_time(open_window, squad, day, reached):
    fixes, database = day.vests[0].take(slice(20)), Library(squad).database
    vest = VirtualVest("Vest 1")
    sync(database, [SerialTransport(vest.url)])
    vest.board.name = "xiao"  # a virtual vest's time is never believed
    vest.play(to_nmea(fixes))
    window = open_window(squad, bluetooth=lambda: [SerialTransport(vest.url)] * (reached == "while tagging"))
    page = window.go_to(TaggingPage)
    settle(window)
    type_keys(window, "g")
    if reached == "afterwards":
        assert stored(squad)[0].time_s == pytest.approx(time.time(), abs=60)
        sync(database, [SerialTransport(vest.url)])
    else:
        assert "Tags are on the vests' own clock" in page.header.subtitle.text()
        assert cells(page.table, "Tag") == ["Goal for"]
    assert stored(squad)[0].time_s == pytest.approx(fixes.time_s[-1], abs=60)


def test_the_replay_tags_unnamed_vests_at_its_own_moment(open_window, stocked):
    window = open_window(stocked)
    page = open_session(window)
    page.show_tab(Replay)
    replay = page.tabs[Replay]
    type_keys(window, "g")
    assert not stored(stocked), "the pad is closed"
    type_keys(window, ("T", CTRL), "l", "l")
    press(replay, "vest-02")
    type_keys(window, Qt.Key.Key_Right, "7")
    frames = replay.moment.analysis.frames
    assert [(tag.time_s, tag.vest) for tag in stored(stocked)] == [(frames.time_s[60], "vest-02")]
    assert (60, "touch", "vest-02 · Won the ball", True) in replay.scrubber.marks
    replay.tagging.menu.aboutToShow.emit()
    replay.tagging.menu.actions()[1].trigger()
    dialog(window).seconds.setValue(4)
    press(dialog(window), "Move")
    settle(window)
    assert stored(stocked)[0].time_s == frames.time_s[64]
    press(replay, "Undo")
    settle(window)
    assert stored(stocked)[0].time_s == frames.time_s[60]
    replay.tagging.remove_nearest()
    settle(window)
    assert not stored(stocked)


def test_chances_show_the_shape_before_them_and_lead_to_the_replay(open_window, named):
    window = open_window(named)
    page = open_session(window)
    page.show_tab(ChancesTab)
    settle(window)
    assert "No goals or chances are tagged" in texts(page)
    times_s = page.analysis.frames.time_s
    Library(named).tags.merge(Tag(times_s[at], "chance_against") for at in (200, 500, 1200))
    page.show_tab(ChancesTab)
    settle(window)
    tab = page.tabs[ChancesTab]
    assert cells(tab.list, "Time") == ["", "3:20", "8:20", "20:00"]
    assert tab.sentence.text().startswith("Before their 3 goals and chances, we stood")
    tab.list.select(lambda pick: pick.frame == 500)
    length_m = page.analysis.shape.series["length_m"][480:501].mean()
    assert (
        dict(zip(cells(tab.measures, "Metres"), cells(tab.measures, "Before"), strict=True))["Length"]
        == f"{length_m:.0f}"
    )
    press(tab, "Watch")
    assert page.tabs[Replay].playing and 480 <= page.tabs[Replay].frame < 500
