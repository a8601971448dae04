import pytest
from PyQt6.QtCore import QPoint, QPointF, Qt
from PyQt6.QtTest import QTest

from tests.companion.views.driving import MARKUP, dialog, notices, open_session, press, settle, texts
from touchline.companion.views.corrections.lanes import Lane
from touchline.companion.views.corrections.tab import CorrectTab
from touchline.companion.views.session.overview import Overview
from touchline.core.library.library import Library
from touchline.core.span import Span

Key, Modifier, LEFT = Qt.Key, Qt.KeyboardModifier, Qt.MouseButton.LeftButton


@pytest.fixture
def window(open_window, named):
    return open_window(named)


@pytest.fixture
def page(window):
    page = open_session(window)
    assert list(page.tabs) == [Overview]
    press(page, "Correct")
    settle(window)
    return page


def drag(widget, start, end):
    QTest.mousePress(widget, LEFT, pos=start.toPoint())
    QTest.mouseMove(widget, end.toPoint())
    QTest.mouseRelease(widget, LEFT, pos=end.toPoint())
    settle(widget.window())


def keys(widget, *pressed, modifier=Modifier.NoModifier):
    for key in pressed:
        QTest.keyClick(widget, key, modifier)
    settle(widget.window())


def test_a_dragged_period_changes_the_minutes_and_is_undone_by_name(window, page):
    timeline, before = page.tab(CorrectTab).timeline, page.analysis
    chart, half = timeline.chart, before.session.periods[1]
    y = chart.row(0).center().y()
    drag(timeline, QPointF(chart.x(half.end_s), y), QPointF(chart.x(half.end_s - 300), y))
    assert half.end_s - page.analysis.session.periods[1].end_s == pytest.approx(300, abs=10)
    assert max(result.load.minutes for result in page.analysis.players) == pytest.approx(25, abs=0.7)
    press(page, "Undo: move a period")
    settle(window)
    assert (timeline.lanes[0].pieces, notices(window)) == (before.session.periods, "Undone: move a period.")
    keys(timeline, Key.Key_Y, modifier=Modifier.ControlModifier)
    assert timeline.lanes[0].pieces == page.analysis.session.periods != before.session.periods


def test_the_keys_do_all_that_the_mouse_does(window, page):
    timeline, (first, second) = page.tab(CorrectTab).timeline, page.analysis.session.periods
    assert timeline.hasFocus()
    keys(timeline, Key.Key_Right)
    keys(timeline, Key.Key_Left, modifier=Modifier.ControlModifier)
    keys(timeline, Key.Key_Right, Key.Key_F)
    assert page.analysis.session.periods == (
        first.moved_to(Span(first.start_s, first.end_s - 60)),
        second.flipped(),
    )
    keys(timeline, Key.Key_Z, modifier=Modifier.ControlModifier)
    assert page.analysis.session.periods[1] == second
    keys(timeline, Key.Key_Down)
    assert MARKUP in texts(page)
    stints = page.analysis.players[0].stints
    keys(timeline, Key.Key_Delete)
    assert len(page.analysis.players[0].stints) == len(stints) - 1
    keys(timeline, Key.Key_A)
    assert len(page.analysis.players[0].stints) == len(stints)
    assert window.desk.contents.undo_name == "add a stint"
    start = page.tab(CorrectTab).inspector.start
    drawn = timeline.piece
    start.setTime(start.time().addSecs(45))
    keys(start, Key.Key_Return)
    assert Span(drawn.start_s + 45, drawn.end_s) in page.analysis.players[0].stints


def test_escape_drops_a_drag_and_stays_on_the_page(window, page):
    timeline = page.tab(CorrectTab).timeline
    at = timeline.chart.box(0, timeline.piece).center().toPoint()
    QTest.mousePress(timeline, LEFT, pos=at)
    QTest.mouseMove(timeline, at - QPoint(30, 0))
    assert timeline.piece != page.analysis.session.periods[0]
    keys(timeline, Key.Key_Escape)
    QTest.mouseRelease(timeline, LEFT, pos=at)
    settle(window)
    assert timeline.piece == page.analysis.session.periods[0]
    assert (window.page, window.desk.contents.undo_name) == (page, None)


def test_the_page_follows_a_split_a_change_of_kind_and_a_merge(window, page):
    press(page, "Split…")
    press(dialog(window), "Split")
    settle(window)
    assert [(one.kind, one.periods) for one in window.desk.contents.sessions] == [("match", 1)] * 2
    press(page, "Training")
    settle(window)
    assert page.header.title.text().startswith("Training")
    press(page, "Merge…")
    press(dialog(window), "Merge")
    settle(window)
    assert len(window.desk.contents.sessions) == 1
    press(page, "Back to automatic times")
    settle(window)
    assert len(page.analysis.session.periods) == 2
    assert all(result.player for result in page.analysis.players)


def test_a_dragged_corner_gives_the_pitch_and_undo_forgets_the_venue(window, page, named):
    ground, before = page.tab(CorrectTab).ground, page.analysis.session.pitch
    press(page, "Pitch")
    top_left, top_right = ground.on_screen(0), ground.on_screen(1)
    drag(ground, top_right, top_right + (top_right - top_left) / 10)
    pitch = page.analysis.session.pitch
    assert (pitch.length_m, pitch.width_m) == pytest.approx((1.1 * before.length_m, before.width_m), abs=0.3)
    assert pitch.corners_deg[0] == pytest.approx(before.corners_deg[0], abs=3e-6, rel=0)
    ground.setFocus()
    keys(ground, Key.Key_Up, modifier=Modifier.ShiftModifier)
    assert page.analysis.session.pitch.width_m == pytest.approx(pitch.width_m + 2, abs=0.05)
    assert Library(named).venues.pitches() == (page.analysis.session.pitch,)
    keys(ground, Key.Key_Z, Key.Key_Z, modifier=Modifier.ControlModifier)
    assert Library(named).venues.pitches() == (page.analysis.session.pitch,) == (before,)


def test_pieces_stop_at_their_neighbours_and_at_half_time():
    lane = Lane("Ana", "stint", "a", (Span(0, 100), Span(200, 300)), (Span(0, 400), Span(500, 900)))
    assert lane.moved(0, "end", 999).pieces[0] == Span(0, 200)
    assert lane.moved(1, "whole", 999).pieces[1] == Span(300, 400)
    assert lane.moved(1, "start", 999).pieces[1] == Span(295, 300)
    assert lane.drawn(600, 250).pieces[2:] == (Span(300, 400), Span(500, 600))


def test_the_pitch_comes_from_corners_and_goes_back_to_automatic(window, page, day, tmp_path):
    press(page, "Pitch")
    press(page, "Type the corners…")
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
    press(page, "Measure it from the tracks")
    settle(window)
    assert "estimated from the tracks" in page.header.subtitle.text()
