from dataclasses import replace

import numpy as np
import pytest
from PyQt6.QtCore import QLineF, QPointF, Qt

from tests.companion.views.driving import cells, open_session, texts
from touchline.companion.views.session.markings import markings
from touchline.companion.views.session.overview import Overview
from touchline.companion.views.session.pitch_view import apart, tag
from touchline.companion.views.session.scope import Scope
from touchline.core.analysis import analyse
from touchline.core.geo import Place
from touchline.core.session.pitch import Pitch
from touchline.core.simulation import Drill, Kit, TrainingPlan, simulate


@pytest.fixture
def page(open_window, stocked):
    return open_session(open_window(stocked))


def test_figures_sort_as_numbers_and_the_chosen_player_stays(page, qtbot):
    table = page.tabs[Overview].table
    chosen = table.current
    by_distance = [one.name for one in sorted(table.rows, key=lambda one: -one.load.distance_m)]
    table.header().sectionClicked.emit(2)
    assert cells(table, "Player") == by_distance
    qtbot.keyClick(table, Qt.Key.Key_Up, Qt.KeyboardModifier.ControlModifier)
    assert cells(table, "Player") == by_distance[::-1]
    assert table.current is chosen


def test_a_period_has_its_own_figures_and_heat_map(page):
    overview = page.tabs[Overview]
    overview.table.select(lambda one: one.load.minutes > 25)
    result = overview.table.current
    page.period.setCurrentIndex(2)
    page.period.activated.emit(2)
    assert page.period.currentText().startswith("Second half")
    expected = [f"{one.by_period[1].load.distance_m:,.0f}" for one in page.analysis.players]
    assert cells(overview.table, "Distance\nm") == expected
    assert np.array_equal(overview.pitch.heat.image, result.by_period[1].heat)


def test_clicking_a_marker_shows_that_player(page, qtbot):
    overview = page.tabs[Overview]
    _, marker = overview.pitch.markers()[3]
    qtbot.mouseClick(overview.pitch.viewport(), Qt.MouseButton.LeftButton, pos=marker.toPoint())
    result = page.analysis.players[3]
    assert overview.table.current is result
    assert result.name in texts(overview.player)
    assert any(result.quality.reason in text for text in texts(overview.player))


def test_heat_is_drawn_where_she_was_with_her_left_at_the_top(page):
    view, pitch = page.tabs[Overview].pitch, page.analysis.session.pitch
    heat = np.zeros((10, 10))
    heat[7:, 7:] = 1
    view.set_heat(heat)
    view.set_players(["Ana"], np.array([[0.35 * pitch.length_m, 0.38 * pitch.width_m]]), None)
    place = view.markers()[0][0].toPoint()
    view.set_players([], np.empty((0, 2)), None)
    assert place.x() > view.width() / 2 and place.y() < view.height() / 2
    assert view.grab().toImage().pixelColor(place).lightness() > 150


def test_power_is_shown_only_when_measured(page):
    overview = page.tabs[Overview]
    assert not any("Power" in column.title for column in overview.table.columns)
    plan = TrainingPlan(players=2, drills=(Drill("shuttles", 6), Drill("jog", 6)))
    (training,) = analyse(simulate(plan, kit=Kit(rate_hz=10, driven_home=0)).vests)
    overview.show_scope(Scope(training), None)
    assert cells(overview.table, "Power\nW/kg") == [
        f"{one.load.mean_power_wkg:.1f}" for one in training.players
    ]
    assert not overview.grab().isNull()


def test_markings_shrink_with_the_pitch_and_an_area_has_none():
    def goal_depth_m(pitch):
        return (markings(pitch).boundingRect().width() - pitch.length_m) / 2

    full = Pitch(Place(50, 0), 0, 105, 68, "tracks")
    small = replace(full, length_m=37, width_m=27)
    assert goal_depth_m(small) == pytest.approx(0.37 * goal_depth_m(full))
    assert markings(small).boundingRect().height() == pytest.approx(27)
    assert markings(replace(full, source="area")).isEmpty()


def test_markers_part_only_where_they_would_hide_each_other():
    one, other, alone = apart([QPointF(5, 5), QPointF(5, 5), QPointF(90, 5)], 20)
    assert QLineF(one, other).length() == pytest.approx(20, abs=0.5)
    assert alone.toPoint() == QPointF(90, 5).toPoint()


@pytest.mark.parametrize(
    ("name", "expected"),
    [("vest-07", "7"), ("U18_ID12", "12"), ("Zoë Adams", "ZA"), ("Ana", "An"), ("=", "=")],
)
def test_a_marker_has_a_number_or_initials(name, expected):
    assert tag(name) == expected
