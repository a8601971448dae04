"""Vest value: what it may know, and what it tolerates. Accuracy is on the model's card."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from tests.days import small_match, write_vests
from touchline.core.analysis import analyse
from touchline.core.library.library import Library
from touchline.core.readers import read_paths
from touchline.core.session.pitch import Pitch
from touchline.core.simulation import Kit, MatchPlan, simulate
from touchline.core.span import Span
from touchline.core.tactics.team import points_of
from touchline.core.value.vest.estimate import estimate_value
from touchline.core.value.vest.live import live_frames, outfield_m
from touchline.core.value.vest.story import tell_story


@cache
def story():
    return tell_story(analyse(small_match().vests)[0])


def frames():
    return live_frames(story().analysis.session, story().analysis.frames)


def true_periods(day):
    return [Span(one.start_s, one.end_s) for one in day.truth[0].periods]


def true_rows(day, time_s):
    truth = day.truth[0]
    return np.searchsorted(truth.frames.time_s, time_s).clip(max=len(truth.in_play) - 1)


@pytest.mark.parametrize("kit", [Kit(error_scale=3), Kit(rate_hz=2, doppler=False)], ids=["poor", "fast"])
def test_value_knows_nothing_more_than_two_seconds_later(kit):
    """From the fixes on, with spikes, dropouts, a keeper in a vest and rolling substitutes."""
    plan = {"periods_min": (10, 10), "half_time_min": 4, "warm_up_min": 3, "substitutes": 2}
    day = simulate(MatchPlan(team_size=7, age="youth", rolling=True, keeper_has_vest=True, **plan), kit=kit)
    pitch = Pitch.from_corners(day.truth[0].pitch.corners_deg())

    def value(vests):
        told = tell_story(analyse(vests, pitch=pitch, periods=true_periods(day))[0])
        return told.analysis.frames.time_s, np.column_stack([told.value.score, told.value.concede])

    time_s, whole = value(day.vests)
    for cut_s in time_s[[830, 1150]]:
        _, cut = value([vest.take(vest.time_s <= cut_s) for vest in day.vests])
        allowed = time_s <= cut_s - 2
        assert np.isfinite(cut[allowed][-1]).all()
        np.testing.assert_allclose(cut[allowed], whole[allowed], rtol=1e-3)
        assert np.isnan(cut[time_s > cut_s + 10]).all(), "gaps stay gaps"


def test_value_reads_exactly_two_seconds_ahead():
    xy_m = frames().xy_m.copy()
    xy_m[500:] += 3
    moved, usual = estimate_value(replace(frames(), xy_m=xy_m)).score, story().value.score
    np.testing.assert_allclose(moved[:498], usual[:498], rtol=1e-4)
    assert moved[498] != pytest.approx(usual[498], rel=1e-2)


def test_a_session_from_the_library_has_the_same_value_as_its_files(tmp_path):
    library = Library(tmp_path / "library")
    library.import_files([write_vests(small_match(), tmp_path / "vests")])
    library.refresh()
    stored = tell_story(library.open(library.sessions()[0].id))
    (recordings,) = zip(
        *(one.tracks for one in read_paths([tmp_path / "vests"]).readings.values()), strict=True
    )
    np.testing.assert_allclose(stored.value.score, tell_story(analyse(recordings)[0]).value.score, rtol=1e-3)


def test_only_outfield_players_on_the_pitch_count():
    day = small_match(keeper_has_vest=True, substitutes=2)
    analysis = analyse(day.vests, periods=true_periods(day))[0]
    counts = (~np.isnan(outfield_m(live_frames(analysis.session, analysis.frames)))).sum(axis=1)
    assert len(analysis.players) == 9
    assert np.mean(counts == 6) > 0.85


def test_on_a_small_pitch_it_finds_the_ball_and_the_stoppages():
    value, truth = story().value, small_match().truth[0]
    rows = true_rows(small_match(), frames().time_s)
    live, ball_m = truth.in_play[rows], points_of(truth.frames.ball_xy_m[rows])
    assert np.nanmean(np.abs(value.ball_m - ball_m)[live]) < 0.2 * frames().length_m
    known = ~np.isnan(value.in_play)
    assert roc_auc_score(live[known], value.in_play[known]) > 0.7
    near_goal = ball_m.real / frames().length_m
    assert np.nanmean(value.score[live & (near_goal > 0.3)]) > 5 * np.nanmean(
        value.score[live & (near_goal < 0)]
    )


def test_the_order_of_the_vests_and_the_side_of_the_pitch_change_nothing():
    other = estimate_value(replace(frames(), xy_m=frames().xy_m[:, ::-1] * [1, -1]))
    np.testing.assert_allclose(other.possession, story().value.possession, atol=1e-4)
    np.testing.assert_allclose(other.ball_m.conj(), story().value.ball_m, atol=1e-2)


def test_a_missing_vest_changes_little_and_two_vests_are_too_few():
    fewer, usual = estimate_value(replace(frames(), xy_m=frames().xy_m[:, 1:])), story().value
    assert np.mean(fewer.with_ball == usual.with_ball) > 0.8
    assert np.isnan(estimate_value(replace(frames(), xy_m=frames().xy_m[:, :2])).score).all()
