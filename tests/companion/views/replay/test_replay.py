from dataclasses import replace

import numpy as np
import pytest
from PyQt6.QtCore import QPoint, Qt

from tests.companion.views.driving import open_session, press, settle
from touchline.companion.views.replay.layers import LAYERS
from touchline.companion.views.replay.marks import marks_of
from touchline.companion.views.replay.moment import between
from touchline.companion.views.replay.tab import Replay
from touchline.core.frames import Frames


@pytest.fixture
def replay(open_window, stocked):
    page = open_session(open_window(stocked))
    press(page, "Replay")
    return page.tabs[Replay]


def test_the_keys_play_skip_and_jump_to_a_period(replay, qtbot):
    def key(name):
        qtbot.keyClick(replay.focusWidget(), Qt.Key[f"Key_{name}"])
        return replay.frame

    frames = replay.moment.analysis.frames
    second_half = int(np.argmax(frames.period == 1))
    assert [key(name) for name in ("L", "Left", "PageDown", "PageUp")] == [30, 25, second_half, 0]
    key("Plus")
    assert replay.speed.currentText().startswith("8")
    key("Space")
    qtbot.waitUntil(lambda: replay.frame > 1)
    key("Space")
    assert not replay.playing
    assert key("End") == len(frames.time_s) - 1
    key("Space")
    assert replay.frame < 10, "playing from the end starts again"
    press(replay.window(), "Overview")
    assert not replay.playing


def test_the_scrubber_marks_the_periods_and_moves_the_players(replay, qtbot):
    scrubber, frames = replay.scrubber, replay.moment.analysis.frames
    assert [name for name, _, _ in scrubber.parts] == ["First half", "Second half"]
    qtbot.mouseClick(scrubber, Qt.MouseButton.LeftButton, pos=QPoint(scrubber.width() * 3 // 4, 19))
    assert replay.frame == pytest.approx(0.75 * len(frames.time_s), rel=0.03)
    np.testing.assert_allclose(replay.pitch.xy_m, frames.xy_m[int(replay.frame)], atol=8)


def test_every_layer_draws_and_the_marks_can_be_reached(replay, qtbot):
    settle(replay.window())
    scrubber, analysis = replay.scrubber, replay.moment.analysis
    first, second, *_ = sorted(mark for mark in scrubber.marks if mark.kind == "moment" and mark.frame > 4)
    qtbot.mouseClick(scrubber, Qt.MouseButton.LeftButton, pos=scrubber.place_of(second).toPoint())
    assert replay.frame == second.frame - 4
    qtbot.keyClick(scrubber, Qt.Key.Key_Up)
    assert replay.frame == first.frame - 4
    for name in LAYERS.keys() - {"Names"}:
        before = replay.pitch.grab().toImage()
        press(replay, name)
        assert replay.pitch.grab().toImage() != before, name

    worn = analysis.session.appearances[0]
    track = replace(worn.track, marks_s=analysis.frames.time_s[100] + np.array([-900, 0]))
    pressed = replace(analysis, session=replace(analysis.session, appearances=(replace(worn, track=track),)))
    assert marks_of(pressed, (), None) == [(100, "button", f"{track.name} · Button pressed", True)]


def test_the_shape_and_the_names_follow_the_replay(open_window, named):
    page = open_session(open_window(named))
    page.show_tab(Replay)
    replay, shape = page.tab(Replay), page.analysis.shape
    frame = next(frame for frame in range(len(shape.out_of_zone)) if shape.drifters(frame))
    replay.seek(frame)
    assert replay.readout.drifters.text().split("\n") == [
        page.analysis.frames.names[column] for column in shape.drifters(frame)
    ]
    before = replay.pitch.grab().toImage()
    press(replay, "Names")
    assert replay.pitch.grab().toImage() != before
    press(replay, "Tag")
    assert replay.tagging.isVisible() and not replay.readout.isVisible()


def frames_of(x_m, period):
    xy_m = np.repeat(np.array(x_m, float)[:, None, None], 2, axis=2)
    return Frames(np.arange(len(x_m), dtype=float), np.array(period), ("Ana",), xy_m, 100, 60)


def test_motion_passes_through_each_fix_and_curves_between():
    frames = frames_of([0, 1, 4, 9, 16], [0] * 5)
    assert [between(frames, at)[0, 0] for at in (0, 1, 1.5, 2.25, 4)] == [0, 1, 1.5**2, 2.25**2, 16]


def test_motion_never_crosses_a_break_or_a_gap():
    frames = frames_of([3, 3, -40, -40, np.nan, 7], [0, 0, 1, 1, 1, 1])
    np.testing.assert_equal(
        [between(frames, at)[0, 0] for at in (1.9, 2.1, 3.9, 4.5, 5)], [3, -40, -40, np.nan, 7]
    )
    assert between(frames, 2.5, back=2)[0, 0] == -40
