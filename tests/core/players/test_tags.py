from cmath import isnan
from dataclasses import replace

import numpy as np
import pytest

from tests.days import small_match
from touchline.core.analysis import Roster, analyse, analyse_session
from touchline.core.players.chances import build_up, find_chances
from touchline.core.players.tags import Tag, outcomes, place_tags, score
from touchline.core.session.wearers import Player, Wearing

ANA, BEA, KEEPER, STRANGER = (
    Player(1, "Ana", 1),
    Player(2, "Bea", 1),
    Player(3, "Kit", 1),
    Player(4, "Uma", 2),
)


@pytest.fixture(scope="module")
def match():
    """Ana hands her vest to Bea at half time."""
    (found,) = analyse(small_match().vests)
    vest = max(found.players, key=lambda one: one.load.minutes).vests[0]
    halves = zip(found.session.periods, (ANA, BEA), strict=True)
    return analyse_session(found.session, found.zones, Roster(tuple(Wearing(vest, *half) for half in halves)))


def vest_of(match, player):
    return next(one.vests[0] for one in match.players if one.player == player)


def test_a_tag_is_where_the_player_truly_was_attacking_the_same_way_in_both_halves(match):
    truth = small_match().truth[0].frames
    tags = [
        Tag(half.start_s + 400, "won_ball", who)
        for half, who in zip(match.session.periods, (ANA, BEA), strict=True)
    ]
    for placed in place_tags(match, tags):
        at = np.searchsorted(truth.time_s, placed.tag.time_s)
        true_m = complex(*truth.xy_m[at, truth.names.index(vest_of(match, ANA))])
        assert abs(placed.place_m - true_m) < 6
    assert [one.name for one in place_tags(match, tags)] == ["Ana", "Bea"]


def test_a_tag_on_a_vest_goes_to_whoever_wore_it_then(match):
    tags = [Tag(half.start_s + 60, "foul", vest=vest_of(match, ANA)) for half in match.session.periods]
    assert [one.name for one in place_tags(match, tags)] == ["Ana", "Bea"]


def test_only_this_teams_tags_near_play_belong(match):
    first = match.session.periods[0]
    kept = [Tag(first.start_s + 9, "save", KEEPER), Tag(first.end_s + 20, "goal_for", team_id=1)]
    others = [
        Tag(first.start_s + 9, "foul", STRANGER),
        Tag(first.start_s + 9, "goal_for", team_id=2),
        Tag(first.start_s + 9, "foul", vest="another"),
        Tag(first.end_s + 180, "goal_for"),
    ]
    placed = place_tags(match, others + kept)
    assert [one.tag for one in placed] == kept
    assert all(isnan(one.place_m) for one in placed)


def test_live_goals_count_though_the_pad_was_left_on_another_team(match):
    time_s = match.session.span.start_s + 9
    assert place_tags(match, [Tag(time_s, "goal_for", team_id=2, computer_s=time_s)])


def test_one_attack_counts_once():
    events = {0: "on_target", 4: "goal", 9: "goal_for", 10: "chance_against", 90: "save", 200: "goal_against"}
    tags = [Tag(time_s, event) for time_s, event in events.items()]
    assert [(outcome, tag.time_s) for outcome, tag in outcomes(tags)] == [
        ("goal_for", 4),
        ("chance_against", 10),
        ("chance_against", 90),
        ("goal_against", 200),
    ]
    assert score(tags) == (1, 1)


def test_a_planted_habit_stands_out_and_being_deep_alone_does_not(match):
    frames, series = match.frames, match.shape.series
    height_m = series["centroid_x_m"]
    deepest = [
        int(part[np.nanargmin(height_m[part[25:]]) + 25])
        for part in np.array_split(np.arange(len(height_m)), 6)
    ]
    chances = find_chances(
        match, place_tags(match, [Tag(frames.time_s[at], "chance_against") for at in deepest])
    )
    width_m = series["width_m"].copy()
    for chance in chances:
        width_m[chance.frames] += 12
    planted = series | {"width_m": width_m, "length_m": 30 + height_m / 2}
    found = build_up(replace(match, shape=replace(match.shape, series=planted)), chances)
    assert "width_m" in found.standing_out and "length_m" not in found.standing_out
    length = found.measures["length_m"]
    assert length.before == pytest.approx(length.usual_there) and length.before < length.usual - 2
    assert np.nanmean(found.before_m.real) < np.nanmean(found.usual_m.real) - 4


def test_a_build_up_stays_in_its_own_half(match):
    tag = Tag(match.session.periods[1].start_s + 8, "goal_for")
    (chance,) = find_chances(match, place_tags(match, [tag]))
    assert set(match.frames.period[chance.frames]) == {1}


def test_a_goal_tapped_in_after_the_whistle_is_in_the_score(match):
    end_s = match.session.periods[-1].end_s
    tags = [
        Tag(end_s + 150, "goal_for"),
        Tag(end_s + 150, "chance_against"),
        Tag(end_s + 600, "goal_against"),
    ]
    assert [(one.tag.event, one.frame) for one in place_tags(match, tags)] == [
        ("goal_for", len(match.frames.time_s) - 1)
    ]
