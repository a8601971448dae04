from itertools import pairwise

import numpy as np
import pytest

from tests.core.simulation.views import (
    PERFECT,
    assert_vests_follow_frames,
    at,
    metres,
    outside_m,
    short_match,
)
from touchline.core.simulation import Drill, Ground, Kit, PlanError, TrainingPlan, combine, simulate

START_S = short_match().start_s
EVERY_DRILL = tuple(Drill(name, 2) for name in ("jog", "rondo", "sprints", "shuttles", "possession", "game"))


@pytest.fixture(scope="module")
def day():
    plan = short_match(periods_min=(10, 10), unused_substitutes=1, substitute_warm_up_m=1, substitutes=2)
    return simulate(plan, seed=3, kit=Kit(error_scale=0, rate_hz=2.5, on_charger=1, corner_walk=True))


def test_a_seed_gives_one_day_and_the_kit_leaves_the_football_alone():
    one, again, other = (simulate(short_match(periods_min=(2,)), seed=seed) for seed in (1, 1, 2))
    assert np.array_equal(one.vests[0].lat_deg, again.vests[0].lat_deg)
    assert one.truth[0].players != other.truth[0].players
    kit = Kit(rate_hz=5, on_charger=1, corner_walk=True)
    assert simulate(short_match(periods_min=(2,)), seed=1, kit=kit).truth[0].players == one.truth[0].players
    assert one.label.startswith("Simulated")


@pytest.mark.parametrize(
    "plan",
    [
        short_match(ground=Ground(-36.9, 179.9999, 151), rolling=True, break_at="huddle", warm_up_min=8),
        short_match(ground=Ground(64, -21, 300), periods_min=(2,) * 3, short_break_min=1, cool_down_min=2),
        short_match(team_size=11, break_at="changing room", half_time_min=6, keeper_has_vest=True),
        short_match(team_size=5, age="child", warm_up_min=8, warm_up_beside=True),
        TrainingPlan(players=9, drills=EVERY_DRILL),
    ],
)
def test_perfect_vests_follow_the_truth_and_never_jump(plan):
    day = simulate(plan, kit=PERFECT)
    assert_vests_follow_frames(day)
    for vest in day.vests:
        assert abs(np.diff(metres(vest, plan.ground, 0), 2)).max() / 0.4**2 < 7
        assert vest.speed_ms.max() < 10.1


@pytest.mark.parametrize(
    ("ends_change", "bearings"),
    [("every period", [350, 170, 350, 170]), ("half time", [350, 350, 170, 170]), ("never", [350] * 4)],
)
def test_quarters_with_their_breaks_and_ends(ends_change, bearings):
    ground = Ground(bearing_deg=350)
    plan = short_match(periods_min=(1,) * 4, half_time_min=5, ends_change=ends_change, ground=ground)
    periods = simulate(plan).truth[0].periods
    assert [period.attack_bearing_deg for period in periods] == bearings
    assert [period.start_s - START_S for period in periods] == pytest.approx([0, 240, 600, 840])


def test_minutes_add_up_and_only_vest_wearers_are_listed(day):
    match = day.truth[0]
    assert sum(player.minutes for player in match.players) == pytest.approx(6 * 20, abs=0.1)
    assert [player.stints for player in match.players if not player.minutes] == [()]
    assert "GK" not in [player.role for player in match.players]
    assert match.frames.names[0] == "keeper"


def test_true_load_is_what_a_perfect_vest_measures(day):
    for player, vest in zip(day.truth[0].players, day.vests, strict=False):
        on = np.zeros(len(vest), dtype=bool)
        for start_s, end_s in player.stints:
            on |= (vest.time_s >= start_s) & (vest.time_s < end_s)
        assert vest.speed_ms[on].sum() * 0.4 == pytest.approx(player.distance_m, rel=0.015)
        assert vest.speed_ms[on].max(initial=0) == pytest.approx(player.top_speed_ms, rel=0.01)


def test_substitutes_stay_off_the_pitch_and_warm_up_a_metre_outside_it(day):
    match = day.truth[0]
    frames, running_m = match.frames, []
    for vest in day.vests[: len(match.players)]:
        off_s = frames.time_s[np.isnan(frames.xy_m[:, frames.names.index(vest.name), 0])]
        beyond_m = outside_m(at(vest, match.pitch, off_s), match.pitch)
        assert (beyond_m > -0.5).all()
        running_m.extend(beyond_m[np.interp(off_s, vest.time_s, vest.speed_ms) > 2])
    assert np.median(running_m) == pytest.approx(1, abs=0.2)


def test_one_vest_is_driven_home_and_one_lies_on_a_charger(day):
    paths = [metres(vest, day.truth[0].pitch, 0) for vest in day.vests]
    assert sum(abs(path[-1]) > 1000 for path in paths) == 1
    assert abs(paths[-2] - paths[-2][0]).max() < 0.01
    assert day.only(day.vests[-2].name).truth == ()


def test_the_button_is_pressed_at_each_corner(day):
    walker, pitch = day.vests[-1], day.truth[0].pitch
    marked = at(walker, pitch, walker.marks_s)
    assert len(marked) == 4
    assert abs(marked[:, None] - pitch.corners).min(axis=0).max() < 1
    assert walker.marks_s[-1] < START_S


def test_the_truth_ends_where_the_logs_do(day):
    first = day.truth[0].periods[0]
    assert day.until(first.end_s + 60).truth[0].periods == (first,)
    starter = next(player for player in day.truth[0].players if player.minutes > 19)
    flat = day.until(START_S + 120, starter.name).truth[0]
    assert flat.periods == day.truth[0].periods
    assert next(p.minutes for p in flat.players if p.name == starter.name) == pytest.approx(2, abs=0.01)


def test_two_matches_on_one_recording():
    later = short_match(team_size=5, start_s=START_S + 1800, ground=Ground().moved(along_m=90, turn_deg=90))
    day = simulate(short_match(), later, kit=PERFECT)
    assert [len(match.players) for match in day.truth] == [9, 7]
    assert_vests_follow_frames(day)
    assert all(np.diff(vest.time_s).max() < 0.41 and vest.speed_ms.max() < 10.1 for vest in day.vests)


def test_sessions_too_close_in_time_or_too_far_apart_are_refused():
    first = short_match(periods_min=(1,))
    with pytest.raises(PlanError, match="minutes later"):
        simulate(first, first)
    with pytest.raises(PlanError, match="more time"):
        simulate(first, short_match(periods_min=(1,), start_s=START_S + 900, ground=Ground(lat_deg=52.3)))


def test_two_teams_on_neighbouring_pitches():
    ours = simulate(short_match(periods_min=(2,)), kit=PERFECT)
    plan = short_match(periods_min=(2,), start_s=START_S - 60, ground=Ground().moved(left_m=50))
    both = combine(ours, simulate(plan, seed=1, kit=Kit(first_vest=21)))
    assert [match.players[0].name for match in both.truth] == ["vest-21", "vest-01"]
    assert metres(plan.ground, Ground(), Ground().bearing_deg) == pytest.approx(50j, abs=0.01)
    with pytest.raises(PlanError, match="first_vest"):
        combine(ours, ours)


def test_drills_are_busier_than_the_rests_between_them():
    day = simulate(TrainingPlan(players=10, drills=EVERY_DRILL), kit=PERFECT)
    drills = day.truth[0].drills

    def speed_ms(start_s, end_s):
        return np.mean([v.speed_ms[(v.time_s > start_s) & (v.time_s < end_s)].mean() for v in day.vests])

    assert day.truth[0].kind == "training"
    assert [drill.name for drill in drills] == [drill.name for drill in EVERY_DRILL]
    for drill, following in pairwise(drills):
        assert drill.end_s - drill.start_s == pytest.approx(120, abs=25)
        assert following.start_s - drill.end_s == pytest.approx(120, abs=1)
        assert speed_ms(drill.start_s, drill.end_s) > 1.8 * speed_ms(drill.end_s, following.start_s)
