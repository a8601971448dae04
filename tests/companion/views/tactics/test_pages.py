from dataclasses import replace

import numpy as np
import pytest
from PyQt6.QtCore import QPoint, Qt

from tests.companion.views.driving import SMALL_MATCH, cells, drop, notices, press, settle, texts
from tests.core.tactics.pictures import CORNERS, heat_map
from tests.days import write_vests
from touchline.companion.views.tactics.compare import ComparePage
from touchline.companion.views.tactics.picture import PicturePage
from touchline.core.library.library import Library
from touchline.core.simulation import simulate


def test_comparing_needs_two_matches(open_window, stocked):
    assert "Two matches are needed" in texts(open_window(stocked).go_to(ComparePage))


def test_two_matches_are_compared(open_window, stocked, tmp_path):
    later = simulate(replace(SMALL_MATCH, formation="2-3-1", start_s=SMALL_MATCH.start_s + 7 * 86_400))
    library = Library(stocked)
    library.import_files([write_vests(later, tmp_path / "later")])
    library.refresh()
    window = open_window(stocked)
    page = window.go_to(ComparePage)
    settle(window)
    assert ["LB" in board.roles.values() for board in page.boards] == [True, False]
    first, second, change = (
        float(cells(page.table, one.title)[0].replace("\N{MINUS SIGN}", "-"))
        for one in page.table.columns[1:]
    )
    assert change == pytest.approx(second - first, abs=0.11)
    assert len(page.chart.plot.listDataItems()) == 4


def test_a_dropped_picture_gives_a_role_once_it_is_marked(open_window, qtbot, tmp_path):
    window = open_window()
    page = window.go_to(PicturePage)
    picture = heat_map(tmp_path / "map.png", zones=[(200, 115), (310, 110)])
    assert drop(window, picture, onto=page) == Qt.DropAction.CopyAction
    assert "Mark 4 more corners." in texts(page)
    for corner in page.canvas.on_screen(CORNERS[[2, 0, 1, 3]]):
        qtbot.mouseClick(
            page.canvas, Qt.MouseButton.LeftButton, pos=QPoint(int(corner.real), int(corner.imag))
        )
    settle(window)
    assert "Choose the direction of attack." in texts(page)
    qtbot.keyClick(page.attack, Qt.Key.Key_Down)
    settle(window)
    assert "Left back" in texts(page)
    assert not page.grab().isNull()


def test_corners_can_be_set_from_the_keyboard(open_window, qtbot, tmp_path):
    window = open_window()
    page = window.go_to(PicturePage)
    drop(window, heat_map(tmp_path / "map.png"), onto=page)
    press(page, "It fills the picture")
    before = np.array(page.canvas.corners)
    qtbot.keyClick(page.canvas, Qt.Key.Key_Space)
    qtbot.keyClick(page.canvas, Qt.Key.Key_Left)
    assert np.sign(np.array(page.canvas.corners) - before).tolist() == [0, -1, 0, 0]


def test_a_file_that_is_no_picture_is_named(open_window, tmp_path):
    (tmp_path / "notes.txt").write_text("4-4-2")
    window = open_window()
    drop(window, tmp_path / "notes.txt", onto=window.go_to(PicturePage))
    assert "notes.txt: this is not a picture" in notices(window)
