import numpy as np
import pytest

from tests.companion.views.driving import MARKUP, cells, dialog, notices, open_session, press, settle, texts
from tests.days import write_vests
from touchline.companion.views.replay.tab import Replay
from touchline.companion.views.session.page import GROUPS
from touchline.companion.views.tactics.formation import FormationTab
from touchline.companion.views.tactics.methods import MethodsTab
from touchline.companion.views.tactics.shape import ShapeTab
from touchline.core.library.library import Library
from touchline.core.simulation import Drill, TrainingPlan, simulate


@pytest.fixture
def window(open_window, named):
    return open_window(named)


def show(window, kind):
    page = open_session(window)
    press(page, next(name for name, kinds in GROUPS.items() if kind in kinds))
    press(page, kind.title)
    settle(window)
    assert notices(window) == ""
    return page.tabs[kind]


def choose(window, choice, index):
    choice.setCurrentIndex(index)
    choice.activated.emit(index)
    settle(window)


def test_the_formation_is_on_the_pitch_and_a_substitute_takes_her_place_when_chosen(window, day):
    tab = show(window, FormationTab)
    assert day.truth[0].formation in texts(tab)
    assert MARKUP in cells(tab.table, "Player")
    assert len(tab.board.roles) == 6
    (benched,) = (one for one in tab.table.rows if one.column not in tab.board.roles)
    tab.table.select(lambda one: one is benched)
    settle(window)
    assert (len(tab.board.roles), tab.board.roles[benched.column]) == (6, benched.role.role)
    assert not tab.grab().isNull()


def test_the_coach_changes_a_role_and_takes_it_back(window):
    tab = show(window, FormationTab)
    before = cells(tab.table, "Role")
    press(tab, "Change the role…")
    form = dialog(window)
    form.role.setCurrentText("Attacking midfield")
    press(form, "Save")
    settle(window)
    assert (cells(tab.table, "Role")[0], cells(tab.table, "How\nsure")[0]) == ("Attacking midfield", "Yours")
    press(tab, "Change the role…")
    press(dialog(window), "Go back to the estimate")
    settle(window)
    assert cells(tab.table, "Role") == before


def test_shape_is_given_by_period_and_plotted(window):
    tab = show(window, ShapeTab)
    shape = window.page.analysis.shape
    tab.table.select(lambda measure: measure.key == "width_m")
    assert f"{shape.by_period[1].means['width_m']:.1f}" in cells(tab.table, "Second\nhalf")
    assert "Width, m" in texts(tab)
    choose(window, window.page.period, 2)
    seconds = tab.chart.plot.listDataItems()[0].getData()[1]
    second_half = window.page.analysis.frames.period == 1
    np.testing.assert_array_equal(seconds, shape.series["width_m"][second_half])


def test_the_methods_stand_side_by_side_and_can_be_chosen(window):
    tab = show(window, MethodsTab)
    assert [len(board.roles) for board in tab.boards] == [6] * 4
    by_centroid, by_zones = cells(tab.table, "Centroid"), cells(tab.table, "Densest\nzones")
    choose(window, tab.clustering, 2)
    choose(window, tab.zones, 2)
    assert len(cells(tab.table, "DBSCAN")) == 6
    assert cells(tab.table, "Centroid") == by_centroid
    assert cells(tab.table, "Densest\nzones") != by_zones
    assert not tab.grab().isNull()


@pytest.mark.parametrize("layer", ["Shape", "Space"])
def test_a_layer_draws_on_the_replay_once_switched_on(window, layer):
    tab = show(window, Replay)
    tab.seek(300.5)
    plain = tab.pitch.grab().toImage()
    press(tab, layer)
    assert tab.pitch.grab().toImage() != plain


def test_training_has_no_tabs_for_tactics(open_window, tmp_path):
    library = Library(tmp_path / "library")
    day = simulate(TrainingPlan(players=2, drills=(Drill("jog", 8),)))
    library.import_files([write_vests(day, tmp_path / "vests")])
    library.refresh()
    page = open_session(open_window())
    with pytest.raises(StopIteration):
        press(page, "Tactics")
    press(page, "Replay")
    press(page, "Shape")
    assert not page.grab().isNull()
