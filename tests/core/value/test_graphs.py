from dataclasses import replace

import numpy as np
import pytest

from tests.core.value.matches import tracked
from touchline.core.frames import Frames
from touchline.core.value.ball import ball_value, earlier_m
from touchline.core.value.contest import contest_of, possession_value
from touchline.core.value.features import NODE_FEATURES
from touchline.core.value.graphs import Recipe, build_graphs
from touchline.core.value.motion import ball_motion, player_motion, possession_of
from touchline.core.value.scenes import Scenes, joined, scenes_of


def scene(ball_m, attackers_m, defenders_m):
    points_m = np.array([[ball_m, *attackers_m, *defenders_m]], complex)
    return Scenes(
        points_m, np.zeros_like(points_m), np.array([[ball_m - 6, ball_m - 15]], complex), np.ones(1)
    )


SMALL = scene(1, [0, 10 + 10j, np.nan], [5 - 9j, 20, 40 + 1j])


def test_the_ball_is_worth_more_near_goal_in_the_middle_and_on_the_break():
    goal, _, concede = ball_value(np.array([-40, 0, 40 + 25j, 40, np.nan])).T
    assert (np.diff(goal[:4]) > 0).all() and np.isnan(goal[4])
    assert concede[0] > concede[3]
    ball_m = np.array([10 + 5j])
    assert (
        ball_value(ball_m, ball_m[:, None] - [15, 40])[0, 0]
        > ball_value(ball_m, ball_m[:, None] + [8, 8])[0, 0]
    )


def test_the_balls_past_is_not_made_up_across_a_gap():
    time_s = np.array([0.0, 1, 2, 7, 8, 9])
    np.testing.assert_equal(
        earlier_m(time_s, time_s + 0j, np.array([7.5, 9.5])).real, [[np.nan, 1.5], [7.5, np.nan]]
    )


def test_velocities_are_smoothed_and_capped_and_the_balls_does_not_look_ahead():
    time_s = np.arange(50) / 10
    xy_m = np.column_stack([3 * time_s + 0.1 * (-1) ** np.arange(50) + 60 * (time_s >= 3), np.zeros(50)])
    player, ball = (
        player_motion(time_s, xy_m[:, None]).velocity_ms[:, 0],
        ball_motion(time_s, xy_m).velocity_ms[:, 0],
    )
    assert player[5:25] == pytest.approx(3)
    assert (player[29], ball[29], ball[30]) == pytest.approx((12, 3, 28))


def test_possession_is_the_providers_or_else_the_last_touch():
    ours_m, theirs_m = np.zeros((5, 1, 2)), np.full((5, 1, 2), [20.0, 0])
    ball_m = np.array([[1, 0], [15, 0], [20, 1], [20, 50], [0, 0]], float)
    given = np.array([np.nan] * 4 + [0])
    frames = Frames(np.arange(5.0), np.zeros(5, int), ("Ana",), ours_m, 100, 60, theirs_m, ball_m, given)
    np.testing.assert_equal(possession_of(frames), [1, 1, -1, np.nan, 0])


@pytest.mark.parametrize(
    ("adjacency", "ball_links", "pairs"),
    [
        ("split_by_team", "none", "12 45 46 56"),
        ("split_by_team", "ball", "01 02 04 05 06 12 45 46 56"),
        ("dense_attackers", "ball_carrier", "01 12"),
        ("dense_defenders", "none", "45 46 56"),
        ("dense", "none", "12 14 15 16 24 25 26 45 46 56"),
        ("delaunay", "none", "12 14 15 25 26 45 46 56"),
    ],
)
def test_adjacency(adjacency, ball_links, pairs):
    linked = build_graphs(SMALL, Recipe(adjacency, ball_links)).adjacency[0]
    found = {f"{one}{other}" for one, other in np.argwhere(np.triu(linked, 1))}
    assert (linked == linked.T).all() and not linked[3].any()
    assert found == set(pairs.split())


def test_a_feature_can_be_added():
    def wide(scenes):
        return [np.abs(scenes.points_m.imag) / 10]

    nodes = build_graphs(SMALL, Recipe(node_features=(*NODE_FEATURES, wide))).nodes
    assert nodes[0, :, -1] == pytest.approx([0, 0, 1, 0, 0.9, 0, 0.1])
    np.testing.assert_equal(nodes[..., :-1], build_graphs(SMALL).nodes)


def test_the_value_ignores_the_order_of_players_and_empty_places():
    shuffled = scene(1, [10 + 10j, np.nan, np.nan, 0], [40 + 1j, 5 - 9j, np.nan, 20])
    alone, together = possession_value(SMALL), possession_value(joined([SMALL, shuffled]))
    np.testing.assert_allclose(together, np.vstack([alone, alone]), rtol=1e-4)


def test_a_clear_run_at_goal_is_worth_more_than_a_packed_defence():
    spread = 1j * np.linspace(-12, 12, 10)
    attackers_m = [32, *(20 + spread)]
    clear, packed = (possession_value(scene(32.5, attackers_m, [51, *(x_m + spread)])) for x_m in (22, 35))
    assert (clear > 1.3 * packed).all()


def test_scenes_are_turned_to_the_team_in_possession_and_stretched():
    frames = tracked(20)
    ours, theirs = (scenes_of(frames, np.full(50, side), np.array([30])) for side in (1.0, -1.0))
    np.testing.assert_equal(theirs.motion(1), -np.array(ours.motion(-1)))
    assert ours.ball_m.real == pytest.approx(frames.ball_xy_m[30, 0] * 105 / frames.length_m)


def test_a_contest_is_the_same_from_either_side():
    frames = tracked(120)
    turned = replace(
        frames, xy_m=-frames.opponents_xy_m, opponents_xy_m=-frames.xy_m, ball_xy_m=-frames.ball_xy_m
    )
    ours, theirs = contest_of(frames), contest_of(turned)
    assert {1, -1} <= set(ours.possession) and np.isfinite(ours.goal).mean() > 0.5
    np.testing.assert_equal(ours.possession, -theirs.possession)
    np.testing.assert_allclose(ours.goal, theirs.goal, rtol=1e-4)
    np.testing.assert_allclose(ours.pressure, theirs.opponents_pressure)
    assert np.nanmean(ours.carrier_pressure) > np.nanmean(ours.pressure)


def test_without_a_ball_there_is_pressing_but_no_value():
    contest = contest_of(replace(tracked(20), ball_xy_m=None))
    assert np.isnan([contest.goal, contest.possession, contest.carrier_pressure]).all()
    assert 0 < np.nanmean(contest.pressure) < 1
