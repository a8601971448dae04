import json
from dataclasses import replace
from math import log

import numpy as np
import pytest

from tests.core.players.ratings.wyscout import (
    ACCURATE,
    ASSIST,
    FOUL,
    GOAL,
    KEEPER,
    PASS,
    RED_CARD,
    SAVE,
    SHOT,
    SPOTS,
    event,
    match,
    write_json,
    write_parquet,
)
from touchline.core.errors import TouchlineError
from touchline.core.players.ratings.careers import careers_of, rankings, regulars
from touchline.core.players.ratings.form import form
from touchline.core.players.ratings.playerank import Performance, rate_events, rate_paths
from touchline.core.players.ratings.roles import EVENT_ROLES, detect_roles
from touchline.core.players.ratings.vectors import performances_of
from touchline.core.readers.wyscout import read_event_bytes


def events_of(*extra):
    return read_event_bytes(json.dumps(match(*extra)).encode()).events


def rated(*extra, **options):
    return {one.player: one for one in rate_events(events_of(*extra), **options)}


def test_each_outfield_player_gets_the_role_of_her_place_and_the_keeper_is_left_out():
    found = rated(event(0, PASS, at=(40, 40)))
    assert {player: one.roles for player, one in found.items()} == {
        player: (role,) for player, role in zip(SPOTS, EVENT_ROLES, strict=True)
    }


def test_between_two_roles_she_is_a_hybrid_and_with_no_place_she_has_none():
    own, counts_in = detect_roles(np.array([54.5 + 22j, complex(np.nan, np.nan)]))
    assert own[0] in (2, 5)
    assert np.flatnonzero(counts_in[0]).tolist() == [2, 5]
    assert (own[1], counts_in[1].any()) == (-1, False)


def test_an_assist_raises_a_rating_and_a_red_card_lowers_it_and_the_line_says_so():
    before, after = rated(), rated(event(5, PASS, ACCURATE, ASSIST), event(2, FOUL, RED_CARD))
    assert after[5].rating > before[5].rating + 0.05
    assert after[2].rating < before[2].rating - 0.03
    assert after[5].line.startswith("Raised by assists")
    assert "Lowered by cards" in after[2].line
    assert after[3] == before[3]


def test_a_shot_from_close_is_worth_more_than_one_from_far():
    close, far = (rated(event(8, SHOT, ACCURATE, at=(x, 50)))[8].rating for x in (94, 70))
    assert close > far


def test_neither_a_goal_nor_the_kick_off_after_it_reaches_a_vector():
    theirs = {"team": 20, "at": (90, 50)}
    saved = events_of(event(30, SHOT, ACCURATE, **theirs), event(KEEPER, SAVE, at=(0, 0)))
    scored = events_of(
        event(30, SHOT, ACCURATE, GOAL, **theirs),
        event(KEEPER, SAVE, GOAL, at=(0, 0)),
        event(8, PASS, ACCURATE, at=(50, 50)),
    )
    np.testing.assert_array_equal(performances_of(scored).vectors, performances_of(saved).vectors)


@pytest.mark.parametrize("weight", [0, 0.1, 1])
def test_goals_count_by_the_goal_weight(weight):
    goal = event(8, SHOT, ACCURATE, GOAL)
    without = rated(goal, goal_weight=0)[8].rating
    assert rated(goal, goal_weight=weight)[8].rating == pytest.approx(weight / 4 + (1 - weight) * without)


def test_a_rating_stays_within_its_range():
    found = rated(*[event(8, SHOT, ACCURATE, GOAL, at=(95, 50))] * 30, *[event(2, FOUL, RED_CARD)] * 30)
    assert (found[8].rating, found[2].rating) == (1, 0)


def test_a_match_given_twice_or_in_parts_is_rated_once(tmp_path):
    events = match(event(5, PASS, ASSIST))
    whole = rate_paths([write_json(tmp_path / "whole.json", events)]).performances
    write_json(tmp_path / "a.json", events[:40])
    write_parquet(tmp_path / "b.parquet", events[30:])
    assert rate_paths([tmp_path]).performances == whole


def test_matches_come_in_the_order_of_play_and_do_not_affect_each_other(tmp_path):
    postponed = write_json(tmp_path / "1.json", match(number=1, first_id=9000))
    write_json(tmp_path / "2.json", match(event(5, PASS, ASSIST), number=2))
    found = rate_paths([tmp_path]).performances
    assert [one.match for one in found] == [2] * 8 + [1] * 8
    assert [one.rating for one in found[8:]] == pytest.approx(
        [one.rating for one in rate_paths([postponed]).performances]
    )


def test_a_folder_without_events_says_so(tmp_path):
    (tmp_path / "notes.txt").write_text("Nothing here")
    with pytest.raises(TouchlineError, match="No match events"):
        rate_paths([tmp_path])


def test_form_starts_as_the_mean_and_then_follows_the_latest():
    assert form([0.2, 0.4, 0.7, 0.1], beta=0.5) == pytest.approx([0.2, 0.3, 0.5, 0.3])
    assert not len(form([]))


def season(player, ratings, roles):
    blank = Performance(0, 10, player, 0, (), 0, 20, "")
    return [
        replace(blank, rating=rating, roles=(EVENT_ROLES[role],))
        for rating, role in zip(ratings, roles, strict=True)
    ]


def test_careers_give_patterns_versatility_and_rankings():
    steady = season(1, [0.4] * 10, [0] * 7 + [1] * 3)
    streaky = season(2, [0.3] * 9 + [0.9], [0] * 5 + [1] * 5)
    careers = careers_of(steady + streaky + season(3, [0.5], [0]))
    _, first, second = careers
    assert (first.deviation, first.excellent) == (pytest.approx(0), 0)
    assert (second.deviation, second.excellent) == (pytest.approx(0.18), 1)
    assert second.versatility == pytest.approx(log(2) / log(8))
    assert second.forms[-1] > first.forms[-1]
    ranked = rankings(regulars(careers))
    assert [(one.player, mean) for one, mean in ranked[EVENT_ROLES[0]]] == [(1, 0.4), (2, 0.3)]
    assert [one.player for one, _ in ranked[EVENT_ROLES[1]]] == [2]


def test_a_real_match(shared):
    found = rate_paths([shared / "data/wyscout/match-2499719.json"])
    by_name = {found.names[one.player]: one for one in found.performances}
    assert len(by_name) == 26
    assert "P. Čech" not in by_name
    assert sum(one.goals for one in by_name.values()) == 7
    assert (by_name["J. Vardy"].roles[0].label, by_name["C. Fuchs"].roles[0].label) == ("ST", "LB")
