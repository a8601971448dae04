"""The detector on simulated days. `python -m tools.session_scenarios` measures it on many more seeds."""

from dataclasses import replace

import numpy as np
import pytest

from tests.days import small_match
from tests.paths import laps
from tools.session_scenarios import SCENARIOS, TARGETS, errors, ground
from touchline.core.analysis import analyse
from touchline.core.geo import Place
from touchline.core.simulation import Kit, MatchPlan, TrainingPlan, simulate

SEEDS = (0, 1, 2)


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_simulated_day_meets_the_layout_targets(scenario):
    """A seed's match differs between processors, and GPS drift alone misses a small pitch's width now and
    then. So the typical day must meet every target, and every day must have its matches."""
    found = [errors(SCENARIOS[scenario](seed)) for seed in SEEDS]
    assert all(np.isfinite(row["centre_m"]) for row in found), found
    for key, most in TARGETS.items():
        assert np.median([row[key] for row in found]) <= most, found


@pytest.mark.parametrize("seed", SEEDS)
def test_training_is_split_into_its_drills(seed):
    day = simulate(TrainingPlan(ground=ground(seed)), seed=seed)
    (analysis,) = analyse(day.vests)
    assert analysis.session.kind == "training"
    for drill in day.truth[0].drills:
        if drill.name != "cool down":
            apart_s = [
                abs(one.start_s - drill.start_s) + abs(one.end_s - drill.end_s)
                for one in analysis.session.periods
            ]
            assert min(apart_s) <= 45, drill


@pytest.mark.parametrize("seed", SEEDS)
def test_corners_walked_with_the_button_give_the_pitch(seed):
    plan = MatchPlan(team_size=7, age="youth", periods_min=(15, 15), ground=ground(seed))
    day = simulate(plan, seed=seed, kit=Kit(corner_walk=True))
    (analysis,) = analyse(day.vests)
    pitch, real = analysis.session.pitch, day.truth[0].pitch
    assert pitch.source == "walked"
    assert (pitch.length_m, pitch.width_m) == pytest.approx((real.length_m, real.width_m), abs=5)
    assert abs(pitch.centre.offset_of(Place(real.lat_deg, real.lon_deg))) < 5


def test_button_presses_during_play_are_no_pitch():
    day = small_match()
    start_s = day.truth[0].periods[0].start_s
    pressed = [replace(fixes, marks_s=start_s + np.arange(0, 900, 37.0)) for fixes in day.vests]
    assert analyse(pressed)[0].session.pitch.source == "tracks"


@pytest.mark.parametrize("doppler", [True, False])
def test_vests_on_a_charger_make_no_session(doppler):
    day = simulate(MatchPlan(team_size=5), kit=Kit(on_charger=8, doppler=doppler))
    worn = {player.name for player in day.truth[0].players}
    assert analyse(fixes for fixes in day.vests if fixes.name not in worn) == []
    assert {result.name for result in analyse(day.vests)[0].players} == worn


def test_running_in_the_garden_after_the_match_makes_no_venue():
    day = small_match()
    taken_home = day.vests[0]
    garden = laps(name=taken_home.name)
    garden = replace(garden, time_s=garden.time_s - garden.time_s[0] + taken_home.time_s[-1] + 1800)
    assert [analysis.session.kind for analysis in analyse([*day.vests, garden])] == ["match"]


def test_one_vest_from_a_match_is_training_for_all_its_time_at_the_venue():
    day = small_match()
    fixes = min(day.vests, key=lambda fixes: fixes.time_s[-1])
    (analysis,) = analyse([fixes])
    assert analysis.session.kind == "training"
    assert analysis.players[0].load.minutes == pytest.approx(np.ptp(fixes.time_s) / 60, abs=4)


@pytest.mark.parametrize(("rate_hz", "doppler"), [(0.2, True), (0.5, False), (5, True), (18, False)])
def test_a_match_is_found_at_any_rate(rate_hz, doppler):
    plan = MatchPlan(
        team_size=9, periods_min=(15, 15), half_time_min=6, warm_up_min=6, injuries=0, substitutes=1
    )
    day = simulate(plan, kit=Kit(rate_hz=rate_hz, doppler=doppler))
    found = errors(day)
    assert all(found[key] <= TARGETS[key] for key in ("periods", "whistle_s", "minutes")), found


def test_frames_attack_the_same_way_in_both_halves():
    (analysis,), truth = analyse(small_match().vests), small_match().truth[0].frames
    frames = analysis.frames
    for column, name in enumerate(frames.names):
        nearest = np.minimum(np.searchsorted(truth.time_s, frames.time_s), len(truth.time_s) - 1)
        apart_m = np.hypot(*(frames.xy_m[:, column] - truth.xy_m[nearest, truth.names.index(name)]).T)
        assert np.nanmedian(apart_m) < 3.5
        assert analysis.players[column].heat.sum() == pytest.approx(1, abs=0.01)
