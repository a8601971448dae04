from PIL import Image, ImageChops
from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QFileDialog, QLineEdit

from tests.companion.views.driving import MARKUP, cells, notices, open_session, press, settle, texts
from touchline.companion.views.replay.tab import Replay
from touchline.companion.views.session.page import GROUPS
from touchline.companion.views.value.momentum import MomentumTab
from touchline.companion.views.value.phases import PhasesTab


def open_tab(window, kind):
    page = open_session(window)
    press(page, next(name for name, kinds in GROUPS.items() if kind in kinds))
    press(page, kind.title)
    settle(window)
    return page, page.tabs[kind]


def test_each_moment_is_one_click_from_its_replay(open_window, stocked, qtbot):
    window = open_window(stocked)
    page, tab = open_tab(window, MomentumTab)
    assert any("Estimated" in text for text in texts(tab))
    assert [name for name, _ in tab.shares] == ["Whole match", "First half", "Second half"]
    assert [sum(row.isVisible() for row in rows) for rows in tab.moments.values()] == [10, 10]
    replay, theirs, ours = page.tabs[Replay], tab.moments[False][2], tab.moments[True][0].moment
    qtbot.mouseClick(theirs.watch, Qt.MouseButton.LeftButton)
    assert replay.isVisible() and replay.playing and int(replay.frame) == theirs.moment.clip[0]

    press(page, "Match flow")
    settle(window)
    assert not tab.chart.grab().isNull()
    qtbot.mouseClick(tab.chart, Qt.MouseButton.LeftButton, pos=tab.chart.dots()[ours].toPoint())
    assert replay.isVisible() and int(replay.frame) == ours.clip[0]

    replay.set_playing(False)
    replay.seek(ours.frame)
    for layer in ("Likely ball", "Forecast"):
        before = replay.pitch.grab().toImage()
        press(replay, layer)
        assert replay.pitch.grab().toImage() != before


def test_a_moment_is_saved_as_a_moving_picture(open_window, stocked, tmp_path):
    window = open_window(stocked)
    _, tab = open_tab(window, MomentumTab)
    press(tab.moments[True][0], "Save as a GIF")
    chooser = tab.findChild(QFileDialog)
    chooser.findChild(QLineEdit).setText(str(tmp_path / "goal"))
    chooser.accept()
    settle(window)
    assert "Saved goal.gif" in notices(window)
    with Image.open(tmp_path / "goal.gif") as gif:
        first = gif.convert("RGB")
        gif.seek(gif.n_frames - 1)
        assert gif.n_frames > 40 and ImageChops.difference(first, gif.convert("RGB")).getbbox()


def test_the_team_is_shown_with_and_without_the_ball_beside_each_players_part(open_window, named):
    _, tab = open_tab(open_window(named), PhasesTab)
    assert [len(board.markers()) for board in tab.boards] == [6, 6]
    assert cells(tab.shape, "With the ball") != cells(tab.shape, "Without the ball")
    assert MARKUP in cells(tab.players, tab.players.columns[0].title)
    tab.boards[0].picked.emit(wanted := next(iter(tab.boards[0].markers())))
    assert tab.players.current.column == tab.boards[1].chosen == wanted
