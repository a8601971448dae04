from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial import ConvexHull

from tests.core.tactics.teams import FOUR_FOUR_TWO, frames_of, in_halves, play, wander
from touchline.core.arrays import NOWHERE
from touchline.core.tactics.detect import detect_lineup
from touchline.core.tactics.geometry import hull_area_m2, voronoi_area_m2, voronoi_cells_m
from touchline.core.tactics.shape import measure_shape

# Whole metres, so that players often coincide or stand in a row, and some are over a line.
PLAYERS = st.lists(st.builds(complex, st.integers(-11, 11), st.integers(-7, 7)), min_size=3, max_size=12)


def shape_of(frames):
    return measure_shape(frames, detect_lineup(frames))


@settings(max_examples=60)
@given(PLAYERS)
def test_hull_area_is_qhulls(players):
    expected = ConvexHull([(one.real, one.imag) for one in [*players, players[0]]], qhull_options="QJ").volume
    assert hull_area_m2(np.array([[NOWHERE, *players]])) == pytest.approx([expected], abs=1e-4)


@settings(max_examples=60)
@given(PLAYERS)
def test_spaces_fill_the_pitch(players):
    assert np.nansum(voronoi_area_m2(np.array([[*players, NOWHERE]]), 20, 12)) == pytest.approx(240, abs=0.1)


def test_space_agrees_with_a_fine_grid_and_with_its_outline():
    points_m = play(FOUR_FOUR_TWO, 1)[30]
    points_m = np.append(points_m, NOWHERE)
    grid_m = (np.arange(-52.4, 52.5, 0.2)[:, None] + 1j * np.arange(-33.9, 34, 0.2)).reshape(-1, 1)
    counted_m2 = np.bincount(np.nanargmin(np.abs(grid_m - points_m), axis=1), minlength=11) * 0.04
    outlined_m2 = [
        (cell.conj() * np.roll(cell, -1)).imag.sum() / 2 for cell in voronoi_cells_m(points_m, 105, 68)
    ]
    areas_m2 = voronoi_area_m2(points_m[None], 105, 68)[0]
    assert np.isnan(areas_m2[10])
    assert np.nan_to_num(areas_m2) == pytest.approx(counted_m2, rel=0.03)
    assert np.nan_to_num(areas_m2) == pytest.approx(outlined_m2, abs=0.01)


def test_figures_of_a_rigid_team_leave_out_the_keeper():
    points_m = play(FOUR_FOUR_TWO, 20, roam_m=0)
    centre_m = points_m.mean(axis=1)
    shape = shape_of(in_halves(frames_of(np.column_stack([points_m, -45 + 0.1 * centre_m]))))
    expected = {
        "length_m": 30,
        "width_m": 40,
        "area_m2": 935,
        "within_attack_m": 8,
        "within_defence_m": (2 * np.hypot(5, 13) + 12) / 3,
        "defence_to_midfield_m": 13.5,
        "midfield_to_attack_m": 14,
        "stretch_m": np.abs(points_m[0] - centre_m[0]).mean(),
    }
    for summary in (shape.whole, *shape.by_period):
        assert {name: summary.means[name] for name in expected} == pytest.approx(expected)
    assert shape.series["centroid_x_m"] == pytest.approx(centre_m.real)
    assert shape.series["back_line_m"] == pytest.approx(points_m[:, :4].real.mean(axis=1) + 52.5)
    assert shape.whole.players[10].space_m2 is None
    assert shape.whole.players[0].line_sync == pytest.approx(1)
    assert shape.whole.leaders["defence"] is None


def test_opponents_take_their_share_of_space():
    frames = frames_of(play(FOUR_FOUR_TWO, 6))
    shape = shape_of(replace(frames, opponents_xy_m=-frames.xy_m))
    assert np.median(shape.space_m2.sum(axis=1)) == pytest.approx(105 * 68 / 2, rel=0.01)


def test_finds_who_leads_a_line_and_who_ignores_it():
    points_m = play(FOUR_FOUR_TWO, 20, roam_m=0.5)
    points_m[:-2, 2] = points_m[2:, 2]
    points_m[:, 7] = points_m[:, 7].mean() + 6 * wander(np.random.default_rng(5), (1200,), 30)
    whole = shape_of(frames_of(points_m)).whole
    assert whole.leaders["defence"] == 2
    assert whole.players[2].lead_s == pytest.approx(2, abs=0.2)
    assert whole.players[7].line_sync < 0.2 < 0.7 < whole.players[5].line_sync


def test_time_out_of_zone_is_time_in_another_role():
    points_m = play(FOUR_FOUR_TWO, 30, roam_m=1)
    away = np.arange(1800) % 100 < 20
    points_m[np.ix_(away, [0, 4])] = points_m[np.ix_(away, [4, 0])]
    players = shape_of(frames_of(points_m)).whole.players
    assert players[0].out_of_zone_share == pytest.approx(0.2, abs=0.07)
    assert players[2].out_of_zone_min == 0
