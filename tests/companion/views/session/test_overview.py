from dataclasses import replace

import numpy as np
import pytest
from PyQt6.QtCore import QLineF, QPoint, QPointF, Qt

from tests.companion.views.driving import cells, open_session, settle, texts
from touchline.companion import preferences
from touchline.companion.views import theme
from touchline.companion.views.pitch.markers import apart, heat_colours, tag
from touchline.companion.views.pitch.markings import markings
from touchline.companion.views.session.overview import Overview
from touchline.companion.views.session.scope import Scope
from touchline.core.analysis import analyse
from touchline.core.geo import Place
from touchline.core.library.library import Library
from touchline.core.library.said.tags import Tags
from touchline.core.players.tags import Tag
from touchline.core.session.pitch import Pitch
from touchline.core.simulation import Drill, Kit, TrainingPlan, simulate
from touchline.core.tactics.labels import ROLES


@pytest.fixture
def page(open_window, stocked):
    return open_session(open_window(stocked))


def test_figures_sort_as_numbers_and_the_chosen_player_stays(page, qtbot):
    table = page.tabs[Overview].table
    chosen = table.current
    by_distance = [one.name for one in sorted(table.rows, key=lambda one: -one.load.distance_m)]
    table.header().sectionClicked.emit([column.title for column in table.columns].index("Distance\nm"))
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
    assert np.array_equal(overview.pitch.heat.image, heat_colours(result.by_period[1].heat))


def test_clicking_a_marker_shows_that_player(page, qtbot):
    overview = page.tabs[Overview]
    index, (_, marker) = next(iter(overview.pitch.markers().items()))
    qtbot.mouseClick(overview.pitch.viewport(), Qt.MouseButton.LeftButton, pos=marker.toPoint())
    result = page.analysis.players[index]
    assert overview.table.current is result
    assert result.name in texts(overview.player)


def test_the_sentences_shares_formation_and_momentum_are_in_view(open_window, named):
    library = Library(named)
    session = library.open(1).session
    library.club.add_player(library.club.teams()[0], "Gita")
    Tags(library.database).add(Tag(session.periods[1].start_s + 60, "goal_against"))
    page = open_session(open_window(named))
    overview = page.tabs[Overview]
    said = " ".join(texts(overview))
    assert "we lost 0\N{EN DASH}1" in said and "of the ball" in said and "Counted as absent: Gita" in said
    assert "Fair share\nthis match" in [column.title for column in overview.table.columns]
    assert len(overview.pitch.markers()) == 6 and set(overview.pitch.roles.values()) <= set(ROLES)
    assert overview.flow.chart.isVisible()
    assert [mark.ours for mark in overview.flow.chart.momentum.marks] == [False]
    assert not overview.table.horizontalScrollBar().maximum() and page.window().width() == 1366


def test_speeds_follow_the_unit_and_the_pitchs_corners_the_theme(page, qapp):
    overview, window = page.tabs[Overview], page.window()
    window.grab()
    preferences.adopt(preferences.Preferences(speed_unit="mph"))
    theme.apply(qapp, theme.DARK)
    page.desk.changed.emit()
    settle(window)
    corner = window.grab().toImage().pixelColor(overview.pitch.mapTo(window, QPoint()))
    theme.apply(qapp, theme.LIGHT)
    assert corner.name().upper() == theme.DARK.window
    assert cells(overview.table, "Top\nmph") == [
        f"{one.load.top_speed_ms / 0.44704:.1f}" for one in page.analysis.players
    ]
    assert "Speed zones, mph" in texts(overview)


def test_heat_is_drawn_where_she_was_with_her_left_at_the_top(page):
    view, pitch = page.tabs[Overview].pitch, page.analysis.session.pitch
    heat = np.zeros((10, 10))
    heat[7:, 7:] = 1
    view.set_heat(heat)
    view.show_places(["Ana"], np.array([[0.35 * pitch.length_m, 0.38 * pitch.width_m]]), None)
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
