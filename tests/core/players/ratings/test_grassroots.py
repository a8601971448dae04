from dataclasses import replace
from math import log

import numpy as np
import pytest

from tests.days import small_match
from touchline.core.analysis import PlayerResult, analyse
from touchline.core.load.running import Load
from touchline.core.players.ratings.movement import Movement, measure_movement, rate_movement
from touchline.core.players.ratings.rating import Reason, line_of
from touchline.core.players.ratings.session import rate_session
from touchline.core.players.ratings.tagged import IN_GOAL, KINDS, Tally, rate_tally
from touchline.core.players.tags import Tag
from touchline.core.session.wearers import Player
from touchline.core.value.vest.story import tell_story


def from_tags(*tags, minutes=(60, 60, 60, 60), lines=(1, 1, 1, 1), to_goal=np.nan):
    kind, player = np.array([(KINDS.index(key), who) for key, who in tags]).T
    return rate_tally(
        Tally(kind, player, np.full(len(kind), to_goal), np.eye(4)[list(lines)] * np.c_[list(minutes)])
    )


@pytest.mark.parametrize("key", [key for key in KINDS if key != "off_target"])
def test_each_tag_moves_a_rating_the_way_a_coach_expects(key):
    hers = from_tags(*[(key, 0)] * 3)[0]
    fault = key in ("lost_ball", "foul")
    assert hers.value < 0.48 if fault else hers.value > 0.52
    assert hers.line.startswith("Lowered by" if fault else "Raised by")
    assert "3" in hers.line


def test_a_missed_shot_is_not_held_against_her():
    assert from_tags(*[("off_target", 0)] * 5)[0].value >= 0.5


def test_the_same_tags_count_for_more_in_fewer_minutes():
    whole, brief, *_ = from_tags(("set_up", 0), ("set_up", 1), minutes=(60, 20, 60, 60))
    assert brief.value > whole.value > 0.5


def test_an_even_share_is_usual_however_much_the_tagger_catches():
    for each in (1, 9):
        ratings = from_tags(*[(key, who) for key in ("won_ball", "on_target") for who in range(4)] * each)
        assert [one.value for one in ratings] == pytest.approx([0.5] * 4)


def test_less_is_expected_of_a_defender_in_front_of_goal_and_a_keeper_is_credited():
    team = {"minutes": [60] * 7, "lines": (0, 2, IN_GOAL, 0, 0, 1, 1)}
    back, forward, keeper, *_ = from_tags(("goal", 0), ("goal", 1), ("save", 2), **team)
    assert back.value > forward.value > 0.5
    assert keeper.value > 0.5


def test_a_shot_counts_by_its_place_where_that_is_known():
    close, unknown, far = (from_tags(("on_target", 0), to_goal=one)[0].value for one in (0.05, np.nan, 0.35))
    assert close > unknown > far


def test_a_line_names_the_two_largest_reasons_each_way():
    reasons = [
        Reason(1, "a", "x"),
        Reason(2, "b", "x"),
        Reason(0.5, "c"),
        Reason(-1, "d", "x"),
        Reason(-3, "e", "y"),
    ]
    assert line_of(reasons, 0.1) == "Raised by b and a than x. Lowered by e than y, and by d than x."
    assert line_of([Reason(0.05, "a")], 0.1) == "Nothing stood out either way."


def moved(m_per_min, others=None, kind="match", minutes=60):
    company = {"distance": log(others)} if others else {}
    return Movement(kind, None, minutes, {"distance": log(m_per_min)}, company, "the others")


def test_alone_she_is_compared_with_her_own_sessions_of_that_kind():
    assert rate_movement(moved(100), [moved(80), moved(80, kind="training")]) is None
    rating = rate_movement(moved(100), [moved(200)] + [moved(90)] * 6)
    assert rating.value > 0.55
    assert rating.line == "Raised by covering more ground than usual."


def test_a_slower_player_who_improves_is_credited():
    now = moved(80, others=90)
    assert rate_movement(now, [moved(70)] * 2).value > rate_movement(now, []).value


def test_a_light_training_session_lowers_nobody():
    before = [moved(90, others=90, kind="training")] * 3
    assert rate_movement(moved(50, others=50, kind="training"), before).value == pytest.approx(0.5)


def test_a_short_spell_moves_the_rating_less():
    assert 0.5 < rate_movement(moved(100, 90, minutes=6), []).value < rate_movement(moved(100, 90), []).value


@pytest.fixture(scope="module")
def story():
    return tell_story(analyse(small_match().vests)[0])


def test_without_tags_there_is_only_a_movement_rating_from_all_four_measures(story):
    ratings = rate_session(story.analysis, [Tag(story.analysis.frames.time_s[99], "goal_for")], story=story)
    assert all(one.match is None and len(one.record.others) == 4 for one in ratings)
    assert np.mean([one.movement.value for one in ratings]) == pytest.approx(0.5, abs=0.04)


def test_running_is_compared_mostly_within_her_line(story):
    analysis, before = story.analysis, measure_movement(story.analysis, story)
    lines = [one.line for one in before]
    runner = next(at for at, line in enumerate(lines) if lines.count(line) > 1)
    players = list(analysis.players)
    players[runner] = replace(players[runner], load=replace(players[runner].load, distance_m_per_min=300))
    after = measure_movement(replace(analysis, players=tuple(players)), story)
    rises = {True: [], False: []}
    for old, new in zip(before, after, strict=True):
        if old is not before[runner]:
            rises[old.line == lines[runner]].append(new.others["distance"] - old.others["distance"])
    assert min(rises[True]) > max(rises[False]) > 0


def test_players_without_a_vest_are_rated_only_if_tagged(story):
    keeper, unseen = Player(1, "Kay", 1), Player(2, "Una", 1)
    by_hand = (PlayerResult(one.name, one, Load(30), 30) for one in (keeper, unseen))
    analysis = replace(story.analysis, players=(*story.analysis.players, *by_hand))
    at_s, scorer = analysis.frames.time_s[99], analysis.players[0]
    tags = [
        Tag(at_s, "save", keeper),
        Tag(at_s + 60, "save", keeper),
        Tag(at_s + 99, "goal", vest=scorer.vests[0]),
    ]
    first, *_, hers, unrated = rate_session(analysis, tags, story=story)
    assert (first.match.line, first.tags) == ("Raised by a goal.", {"goal": 1})
    assert (hers.match.line, hers.movement) == ("Raised by 2 saves.", None)
    assert unrated.match is None
