from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.core.tactics.teams import (
    FOUR_FOUR_TWO,
    START_S,
    THREE_FIVE_TWO,
    frames_of,
    groups,
    groups_of,
    in_halves,
    minute,
    play,
    wander,
)
from touchline.core.analysis import analyse
from touchline.core.arrays import NOWHERE
from touchline.core.readers import read_paths
from touchline.core.simulation import MatchPlan, simulate
from touchline.core.span import ALWAYS, Span
from touchline.core.tactics.detect import detect_lineup
from touchline.core.tactics.labels import GROUP, ROLES
from touchline.core.tactics.shape import measure_shape
from touchline.core.tactics.told import Correction


def with_column(points_m, column_m):
    return np.column_stack([points_m, column_m])


def keeper_m(points_m):
    return -40 + 0.3 * points_m.mean(axis=1) + wander(np.random.default_rng(1), (len(points_m),), 20)


@pytest.mark.parametrize(("team", "formation"), [(FOUR_FOUR_TWO, "4-4-2"), (THREE_FIVE_TWO, "3-5-2")])
def test_names_the_formation_and_every_role(team, formation):
    lineup = detect_lineup(in_halves(frames_of(play(team, 40))))
    assert [stretch.formation for stretch in lineup.stretches] == [formation]
    assert groups(lineup) == groups_of(team)
    assert all(len(spells) == 1 and 0 < spells[0].probability <= 1 for spells in lineup.spells)
    assert lineup.spells[0][0].minutes == pytest.approx(40)


def test_left_and_right_are_treated_alike():
    points_m = play(FOUR_FOUR_TWO, 20)
    seen, mirrored = (detect_lineup(frames_of(side)).spells for side in (points_m, points_m.conj()))
    for (one,), (other,) in zip(seen, mirrored, strict=True):
        assert other.role == one.role.translate(str.maketrans("LR", "RL"))
        assert other.probability == pytest.approx(one.probability, abs=0.01)


def test_finds_when_the_formation_changes():
    lineup = detect_lineup(frames_of(np.vstack([play(FOUR_FOUR_TWO, 22), play(THREE_FIVE_TWO, 30, seed=1)])))
    first, second = lineup.stretches
    assert (first.formation, second.formation, lineup.formation) == ("4-4-2", "3-5-2", "3-5-2")
    assert minute(second.span.start_s) == pytest.approx(22, abs=1)
    assert [spell.role for spell in lineup.spells[3]] == ["RB", "CB"]


def test_finds_a_lasting_swap_and_not_a_brief_one():
    points_m = play(FOUR_FOUR_TWO, 40)
    points_m[25 * 60 :, [4, 7]] = points_m[25 * 60 :, [7, 4]]
    points_m[600:690, [0, 5]] = points_m[600:690, [5, 0]]
    lineup = detect_lineup(frames_of(points_m))
    assert len(lineup.stretches) == len(lineup.spells[0]) == 1
    assert [spell.role for spell in lineup.spells[4]] == ["LM", "RM"]
    assert minute(lineup.spells[7][1].start_s) == pytest.approx(25, abs=1)
    assert (lineup.filled[600:690, 0] != lineup.held[600:690, 0]).mean() > 0.8


def test_a_substitute_takes_the_role_left_open_even_for_the_last_minute():
    points_m = play(FOUR_FOUR_TWO, 30)
    points_m = with_column(points_m, points_m[:, [3, 8]])
    points_m[900:, 3] = points_m[:880, 10] = points_m[-70:, 8] = points_m[:-60, 11] = NOWHERE
    lineup = detect_lineup(frames_of(points_m))
    assert [(stretch.formation, stretch.unfilled) for stretch in lineup.stretches] == [("4-4-2", ())]
    assert groups(lineup) == [*groups_of(FOUR_FOUR_TWO), "RB", "ST"]


def test_substitutes_who_join_in_at_the_end_do_not_make_it_a_bigger_game():
    team = [("CB", -16 + 9j), ("CB", -16 - 9j), ("ST", 14 + 9j), ("ST", 14 - 9j)]
    points_m = 0.4 * play(team + [("", 0j)] * 3, 40)
    points_m[: 34 * 60, 4:] = NOWHERE
    lineup = detect_lineup(frames_of(points_m, 37, 27))
    assert (lineup.team_size, lineup.formation) == (5, "2-2")
    assert all(groups(lineup))


def test_a_red_card_starts_a_stretch_with_a_role_unfilled():
    points_m = play(FOUR_FOUR_TWO, 40)
    points_m[1500:, 9] = NOWHERE
    lineup = detect_lineup(frames_of(points_m))
    assert [(one.formation, one.unfilled) for one in lineup.stretches] == [("4-4-2", ()), ("4-4-2", ("ST",))]
    assert minute(lineup.stretches[1].span.start_s) == 25
    assert groups(lineup) == groups_of(FOUR_FOUR_TWO)


def test_when_a_lone_strikers_vest_dies_nobody_is_promoted():
    team = [
        ("LB", -9 + 18j),
        ("CB", -16 + 0j),
        ("RB", -9 - 18j),
        ("CM", -2 + 6j),
        ("CM", 0 - 6j),
        ("ST", 13 + 0j),
    ]
    points_m = 0.53 * play(team, 40)
    points_m[900:, 5] = NOWHERE
    lineup = detect_lineup(frames_of(points_m, 55, 37))
    assert [(one.formation, one.unfilled) for one in lineup.stretches] == [("3-2-1", ()), ("3-2-1", ("ST",))]
    assert groups(lineup) == groups_of(team)


@pytest.mark.parametrize("missing", [0, 1, 5, 7])
def test_a_missing_vest_moves_nobody_else(missing):
    team = FOUR_FOUR_TWO[:missing] + FOUR_FOUR_TWO[missing + 1 :]
    lineup = detect_lineup(frames_of(play(team, 25)))
    assert (lineup.team_size, groups(lineup)) == (11, groups_of(team))
    assert [GROUP[role] for role in lineup.stretches[0].unfilled] == [FOUR_FOUR_TWO[missing][0]]


def test_short_losses_of_signal_split_no_spell():
    points_m = play(FOUR_FOUR_TWO, 20)
    points_m[300:330, 2] = points_m[700:710] = NOWHERE
    assert [len(spells) for spells in detect_lineup(frames_of(points_m)).spells] == [1] * 10


def test_keepers_in_vests_may_take_turns():
    points_m = play(FOUR_FOUR_TWO, 30)
    points_m = with_column(points_m, keeper_m(points_m))
    points_m[900:, [8, 10]] = points_m[900:, [10, 8]]
    lineup = detect_lineup(in_halves(frames_of(points_m)))
    assert lineup.formation == "4-4-2"
    assert [[spell.role for spell in lineup.spells[one]] for one in (8, 10)] == [["ST", "GK"], ["GK", "ST"]]


def test_a_swarm_is_unclear():
    lineup = detect_lineup(frames_of(play([("", 0j)] * 6, 30, roam_m=5), 55, 37))
    assert lineup.formation is None
    assert all(groups(lineup))


def test_too_few_vests_give_roles_but_no_formation():
    team = [FOUR_FOUR_TWO[index] for index in (0, 2, 8)]
    lineup = detect_lineup(frames_of(play(team, 60)))
    assert (lineup.formation, groups(lineup)) == (None, groups_of(team))


@pytest.mark.parametrize(("size", "formation"), [(5, "1-2-1"), (7, "2-3-1"), (8, "3-3-1"), (9, "3-3-2")])
def test_simulated_small_sided_play(size, formation):
    plan = MatchPlan(team_size=size, formation=formation, age="youth", periods_min=(12, 12))
    truth = simulate(replace(plan, warm_up_min=2, cool_down_min=1)).truth[0]
    lineup = detect_lineup(truth.frames)
    assert (lineup.team_size, lineup.formation) == (size, formation)
    assert groups(lineup) == [GROUP[role] for role in truth.roles]


def test_a_correction_stands_for_its_time_only():
    told = Correction(8, Span(START_S + 600, START_S + 840), "CAM")
    spells = detect_lineup(frames_of(play(FOUR_FOUR_TWO, 30)), [told]).spells[8]
    assert [(one.role, one.corrected) for one in spells] == [("ST", False), ("CAM", True), ("ST", False)]
    assert (spells[1].start_s, spells[1].end_s, spells[1].probability) == (START_S + 600, START_S + 840, 1)


def test_the_formation_is_fitted_round_a_correction():
    lineup = detect_lineup(frames_of(play(FOUR_FOUR_TWO, 30)), [Correction(8, ALWAYS, "CAM")])
    assert "CAM" in lineup.stretches[0].likeliest.roles
    assert groups(lineup)[:4] == ["LB", "CB", "CB", "RB"]


@settings(max_examples=60)
@given(
    st.integers(1, 700),
    st.integers(1, 16),
    st.integers(0, 99),
    st.sampled_from([0, 0.02, 0.9, 1]),
    st.booleans(),
)
def test_any_frames_give_a_result(seconds, players, seed, unseen, still):
    rng = np.random.default_rng(seed)
    points_m = 15 * wander(rng, (seconds, players), 20) * (not still)
    points_m[rng.random(points_m.shape) < unseen] = NOWHERE
    points_m[rng.integers(seconds) :, 0] = NOWHERE
    frames = frames_of(points_m, *[(105, 68), (37, 27)][seed % 2])
    with np.errstate(all="raise", under="ignore"):
        lineup = detect_lineup(frames)
        shape = measure_shape(frames, lineup)
    assert sum(stretch.minutes for stretch in lineup.stretches) == pytest.approx(seconds / 60)
    assert all(0 <= spell.probability <= 1 + 1e-9 for spells in lineup.spells for spell in spells)
    assert all(mean is None or np.isfinite(mean) for mean in shape.whole.means.values())


def test_a_real_reshuffle_at_half_time_leaves_each_full_back_on_her_wing(shared):
    """Places started from the lopsided spell before the break settle with no left centre back."""
    readings = read_paths([shared / "bags/maduino/vests"]).readings.values()
    (analysis,) = analyse(fixes for reading in readings for fixes in reading.tracks)
    frames, lineup = analysis.frames, analysis.lineup
    left_m = frames.xy_m[..., 1] - np.nanmean(frames.xy_m[..., 1], axis=1, keepdims=True)
    for role, side in (("LB", 1), ("RB", -1)):
        for period in (0, 1):
            held = (lineup.role == ROLES.index(role)) & (frames.period == period)[:, None]
            assert side * np.nanmean(left_m[held]) > 14
