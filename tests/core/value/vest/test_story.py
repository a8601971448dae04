from dataclasses import replace

import numpy as np
import pytest

from tests.core.value.vest.test_estimate import story
from touchline.core.tactics.team import points_of
from touchline.core.value.vest.contribution import contributions, off_ball_changes, usual_spots_m
from touchline.core.value.vest.story import Story


def told(**series):
    return Story(story().analysis, replace(story().value, **series))


def test_stoppages_stay_out_of_the_possession_share():
    frames = story().analysis.frames
    dead = np.arange(len(frames.time_s)) % 3 == 0
    match = told(in_play=1.0 - dead, possession=np.where(dead, 1, np.where(frames.period, 0.2, 0.6)))
    assert [match.possession(half) for half in match.analysis.session.periods] == pytest.approx([0.6, 0.2])
    assert told(in_play=0.0 * dead).possession() is None


def test_one_attack_is_one_moment_and_its_clip_stays_in_its_period():
    frames = story().analysis.frames
    restart, score = int(np.argmax(frames.period)), np.zeros(len(frames.time_s))
    score[[100, 105, 400, restart + 3]] = 0.2, 0.3, 0.1, 0.15
    match = told(score=score)
    moments = match.moments(ours=True)
    assert [(one.frame, one.chance) for one in moments] == [(105, 0.3), (restart + 3, 0.15), (400, 0.1)]
    assert moments[1].clip[0] == restart
    assert [one.frame for one in match.moments(match.analysis.session.periods[1], ours=True)] == [restart + 3]
    assert len(match.moments(ours=False)) == 10


def test_momentum_does_not_leak_across_the_break():
    period = story().analysis.frames.period
    momentum = told(score=0.02 * (period == 0), concede=0.01 * (period == 1)).momentum
    np.testing.assert_allclose(momentum, np.where(period, -0.01, 0.02))


def test_the_team_is_wider_with_the_ball():
    with_ball, without = story().phases()
    assert with_ball.shape["width_m"] > without.shape["width_m"]
    assert np.ptp(with_ball.sheet.mean_m.imag) > np.ptp(without.sheet.mean_m.imag)
    assert sum(map(int, with_ball.formation.split("-"))) == 6


def test_a_player_who_keeps_to_her_usual_spot_adds_nothing():
    analysis, value = story().analysis, story().value
    frames, lineup = analysis.frames, analysis.lineup
    player = int(np.argmax((lineup.held == lineup.held[0]).all(axis=0) & (lineup.held[0] >= 0)))
    spot_m = usual_spots_m(frames, lineup, points_of(frames.xy_m))[:, player]
    xy_m = frames.xy_m.copy()
    xy_m[:, player] = np.column_stack([spot_m.real, spot_m.imag])
    changes = off_ball_changes(replace(frames, xy_m=xy_m), lineup, value)
    found = contributions(changes, np.ones(len(xy_m), dtype=bool), value.live)
    assert found[player].total == pytest.approx(0, abs=1e-3)
    assert max(abs(one.attack) for one in found if one) > 0.01
    assert np.isnan(changes[~value.live]).all()


def test_contributions_are_goals_an_hour_and_conceding_less_is_good():
    changes = np.tile([0.001, -0.002], (400, 2, 1))
    changes[100:, 1] = np.nan
    always = np.ones(400, dtype=bool)
    regular, brief = contributions(changes, always, always)
    assert (regular.attack, regular.defence) == pytest.approx((0.36, 0.72))
    assert brief is None
