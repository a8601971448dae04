import pytest

from tests.days import small_match
from touchline.core.session.known import Known
from touchline.core.session.so_far import match_so_far
from touchline.core.simulation import MatchPlan, simulate
from touchline.core.span import total_s
from touchline.core.tracks.outings import clean_tracks

QUARTER = {"team_size": 5, "age": "child", "periods_min": (10, 10), "half_time_min": 3, "injuries": 0}


def assert_minutes_right(day, until_s):
    day = day.until(until_s)
    truth, session = day.truth[-1], match_so_far(clean_tracks(day.vests), Known()).session
    assert session.span.start_s == pytest.approx(truth.periods[0].start_s, abs=30)
    minutes = {one.track.name: total_s(one.stints) / 60 for one in session.appearances}
    assert minutes == pytest.approx({one.name: one.minutes for one in truth.players}, abs=1)


def test_a_first_half_alone():
    assert_minutes_right(small_match(), small_match().truth[0].periods[0].end_s + 40)


def test_a_first_quarter_that_would_pass_for_training():
    day = simulate(MatchPlan(**QUARTER, rolling=True, substitutes=2, cool_down_min=1), seed=1)
    assert_minutes_right(day, day.truth[0].periods[0].end_s + 40)


def test_a_few_vests_give_nothing_rather_than_the_warm_up():
    day = simulate(
        MatchPlan(team_size=5, age="child", periods_min=(10, 5), rolling=True, substitutes=2), seed=2
    )
    day = day.until(day.truth[0].periods[0].end_s + 60)
    assert match_so_far(clean_tracks(day.vests[2:]), Known()) is None


def test_the_mornings_earlier_match_is_not_shown_again():
    first = MatchPlan(**QUARTER, substitutes=1, warm_up_min=5)
    second = MatchPlan(**QUARTER, substitutes=1, warm_up_min=5, start_s=first.start_s + 75 * 60)
    day = simulate(first, second, seed=1)
    assert_minutes_right(day, day.truth[1].periods[0].end_s + 40)
