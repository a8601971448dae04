import numpy as np
import pytest

from tests.core.simulation.views import short_match
from touchline.core.arrays import runs
from touchline.core.simulation import MatchPlan, PlanError, simulate
from touchline.core.simulation.formations import FORMATS, roles_of
from touchline.core.simulation.motion import STEP_S
from touchline.core.simulation.play import simulate_play


def play_of(seed=0, **options):
    return simulate_play(short_match(**options), np.random.default_rng(seed))


@pytest.mark.parametrize("team_size", range(5, 12))
def test_full_teams_kick_off_from_their_own_halves_and_move_like_people(team_size):
    play = play_of(team_size, team_size=team_size, periods_min=(3, 3), rolling=True)
    assert play.formation in FORMATS[team_size].formations
    for period in play.periods:
        assert (np.isfinite(period.squad).sum(axis=1) == team_size).all()
        assert np.nanmax(period.squad[0].real) < 0 < period.opponents[0].real.min()
        assert period.ball[0] == 0
        everyone = np.hstack([period.squad, period.opponents])
        assert np.nanmax(abs(np.diff(everyone, axis=0))) / STEP_S < 10.1
        assert np.nanmax(abs(np.diff(everyone, 2, axis=0))) / STEP_S**2 < 5.5
        assert abs(np.diff(period.ball)).max() / STEP_S < 45


def test_every_formation_names_as_many_roles_as_it_has_players():
    for size, usual in FORMATS.items():
        for formation in usual.formations:
            assert len(roles_of(formation)) == size == 1 + sum(map(int, formation.split("-")))


def test_players_keep_to_their_roles_on_average():
    play = play_of(team_size=7, formation="2-3-1", substitutes=0, periods_min=(15,))
    mean = dict(zip(play.roles, play.periods[0].squad.mean(axis=0), strict=True))
    assert mean["GK"].real < mean["CB"].real < mean["CM"].real < mean["ST"].real
    assert mean["RM"].imag < mean["CM"].imag < mean["LM"].imag


def test_children_are_slower_than_adults():
    plays = (play_of(age=age, periods_min=(20,), injuries=0, substitutes=0) for age in ("child", "adult"))
    child, adult = (abs(np.diff(play.periods[0].squad, axis=0)) for play in plays)
    assert child.max() / STEP_S < 7.1
    assert child.mean() < 0.95 * adult.mean()


def test_restarts_are_taken_from_lines_corners_and_the_centre_spot():
    period = play_of(periods_min=(120,), substitutes=0, injuries=1).periods[0]
    stoppages = runs(~period.in_play[:-1])[:-1]
    spots = period.ball[stoppages[:, 1] - 1]
    everyone = np.hstack([period.squad, period.opponents])[stoppages[:, 1] - 1]
    on_touchline, on_goal_line = abs(spots.imag) > 18.4, abs(spots.real) > 27.4
    assert abs(everyone - spots[:, None]).min(axis=1).max() < 0.6
    assert (on_touchline & ~on_goal_line).sum() >= 5
    assert (on_touchline & on_goal_line).any()
    assert (abs(spots) < 0.1).any()
    assert np.diff(stoppages).max() * STEP_S > 80


def test_rolling_changes_happen_at_halfway_while_the_ball_is_dead():
    period = play_of(periods_min=(25,), rolling=True).periods[0]
    steps, players = np.nonzero(np.isnan(period.squad[:-1]) & np.isfinite(period.squad[1:]))
    entries = period.squad[steps + 1, players]
    assert len(entries) >= 3
    assert not period.in_play[steps].any()
    assert abs(entries.real).max() < 3
    assert abs(entries.imag) == pytest.approx(18.5, abs=1)


@pytest.mark.parametrize(("changes_at", "at_breaks"), [("breaks", True), ("stoppages", False)])
def test_players_return_under_rolling_changes(changes_at, at_breaks):
    play = play_of(periods_min=(6,) * 4, rolling=True, changes_at=changes_at, injuries=0, substitutes=2)
    on = np.isfinite(np.concatenate([period.squad for period in play.periods]))
    changed = np.flatnonzero(np.diff(on, axis=0).any(axis=1)) + 1
    assert ((changed % len(play.periods[0].squad) == 0) == at_breaks).all()
    assert max(len(runs(player)) for player in on.T) >= 2


@pytest.mark.parametrize(
    ("options", "rule"),
    [
        ({"team_size": 12}, "5 to 11"),
        ({"team_size": 7, "formation": "4-4-2"}, "2-3-1"),
        ({"periods_min": (45, 0)}, "period lasts"),
        ({"size_m": (40, 60)}, "longer given first"),
        ({"team_size": 5, "substitutes": 5}, "fewer substitutes"),
    ],
)
def test_an_impossible_plan_is_refused_with_its_rule(options, rule):
    with pytest.raises(PlanError, match=rule):
        simulate(MatchPlan(**options))
