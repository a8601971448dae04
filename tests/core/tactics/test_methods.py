import numpy as np
import pytest

from tests.core.tactics.teams import FOUR_FOUR_TWO, frames_of, play
from touchline.core.arrays import NOWHERE
from touchline.core.tactics.detect import detect_lineup
from touchline.core.tactics.methods import CLUSTERINGS, cluster_centres_m, compare_methods, densest_zones_m

SPOTS_M = np.array([spot for _, spot in FOUR_FOUR_TWO])


def scattered(spots_m, count, spread_m=1.5):
    return spots_m + np.random.default_rng(0).normal(0, spread_m, (count, len(spots_m), 2)) @ [1, 1j]


def compared(points_m):
    frames = frames_of(points_m)
    lineup = detect_lineup(frames)
    return compare_methods(frames, lineup, lineup.stretches[0])


@pytest.mark.parametrize("clustering", CLUSTERINGS)
def test_each_cluster_goes_to_its_player(clustering):
    assert cluster_centres_m(scattered(SPOTS_M, 300, 1), clustering) == pytest.approx(SPOTS_M, abs=0.7)


def test_densest_zones_leave_out_standing_and_lesser_zones():
    busy_m = scattered(np.array([-20 - 20j, -20 - 20j, 0 - 24j, 0 - 24j, 30 + 10j]), 100).ravel()
    points_m = np.r_[busy_m, np.full(900, 45 + 0j)][:, None]
    speed_ms = np.r_[np.full(500, 2.1), np.full(900, 1.9)][:, None]
    assert densest_zones_m(points_m, speed_ms, zones=2) == pytest.approx([-10 - 22j], abs=1)
    assert np.isnan(densest_zones_m(points_m, 0 * speed_ms)).all()


def test_table_flags_a_player_whose_running_is_away_from_her_mean_position():
    points_m = scattered(SPOTS_M, 1200)
    points_m[:, 3] = np.where(np.arange(1200) > 900, points_m[:, 3] + 11, SPOTS_M[3])
    comparison = compared(points_m)
    assert comparison.players[comparison.flagged].tolist() == [3]
    assert comparison.totals_m["Mean"] == pytest.approx(comparison.distance_m.mean(axis=1))
    assert comparison.schemes[1].formation.name == "4-4-2"
    assert comparison.team_centroid_m[1] == pytest.approx(points_m.mean())
    assert comparison.line_centroids_m[1, 2] == pytest.approx(points_m[:, 8:].mean())


def test_a_role_is_represented_by_whoever_held_it_longest():
    points_m = play(FOUR_FOUR_TWO, 20)
    points_m = np.column_stack([points_m, points_m[:, 0]])
    points_m[300:, 0] = points_m[:300, 10] = NOWHERE
    comparison = compared(points_m)
    assert dict(zip(comparison.roles, comparison.players, strict=True))["LB"] == 10


def test_there_is_no_table_without_a_formation():
    assert compared(play(FOUR_FOUR_TWO[:2], 10)) is None
