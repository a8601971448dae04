from pathlib import Path

import numpy as np
import pytest

from tools.benchmarks.agreement import largest_difference
from touchline.core.value.motion import Motion
from touchline.core.value.pressing import Pressing


def players(*places_m, velocity_ms=0):
    points_m = np.array([places_m], complex)
    return Motion(points_m, np.full(points_m.shape, velocity_ms, complex))


def test_agrees_with_the_answers_saved_from_unravelsports():
    with np.load(Path(__file__).with_name("unravelsports.npz")) as answer:
        assert (answer["teams_above_2_ms"] > 0.1).any()
        assert largest_difference(answer) < 1e-4


def test_running_away_costs_the_time_to_turn():
    target = players(12)
    towards, away = (
        Pressing().time_to_intercept_s(players(0, velocity_ms=ms), target).item() for ms in (3, -3)
    )
    assert (towards, away) == pytest.approx((0.7 + 9.9 / 12, 0.7 + 14.1 / 12 + 3))


def test_two_even_chances_make_three_in_four_and_the_unseen_count_for_nothing():
    pressure = Pressing().on_each(players(9.6, -9.6, np.nan), players(0, np.nan))
    np.testing.assert_allclose(pressure, [[0.75, np.nan]])


def test_whoever_can_reach_the_ball_presses_its_carrier_alone():
    presser, targets = players(0), players(-30, 14)
    without, with_ball = (Pressing().on_each(presser, targets, ball)[0] for ball in (None, players(9.6)))
    assert with_ball == pytest.approx([without[0], 0.5])
    assert without[1] < 0.2
