from itertools import permutations

import numpy as np
import pytest

from touchline.core.players.positions.attributes import ONE_MINUTE_CARD, Card, as_inputs, steps_in_squad
from touchline.core.players.positions.estimate import drivers, estimate
from touchline.core.players.positions.likeness import squad_map
from touchline.core.players.positions.selection import TEAM_SIZES, cover, select, selections
from touchline.core.players.positions.squad import Member
from touchline.core.players.positions.typical import typical_card
from touchline.core.session.wearers import Player
from touchline.core.tactics.formations import formations_of
from touchline.core.tactics.labels import GROUP, ROLES


def suits(card):
    return estimate(as_inputs([card]))[0]


def card_of(role, seed=0):
    return typical_card(role, np.random.default_rng(seed))


def member(role, number=0, played=None, by_hand=0):
    card = card_of(role, number) if role else Card()
    found = suits(card) if role else None
    return Member(Player(number, f"{role} {number}", 1), card, {}, found, played or {}, by_hand)


def squad(roles):
    return [member(role, number) for number, role in enumerate(roles.split())]


@pytest.mark.parametrize("role", ROLES)
def test_a_typical_card_suits_its_role(role):
    found = suits(card_of(role))
    assert GROUP[role] in {GROUP[position] for position in found.positions}
    assert found.positions[0] == max(found.probabilities, key=found.probabilities.get)


def test_the_stronger_foot_picks_the_side():
    left = card_of("LB")
    assert suits(left).positions[0] == "LB"
    assert suits(Card({"left_foot": 0}, left.steps)).positions[0] == "RB"


def test_less_known_is_less_sure():
    whole, little = suits(card_of("ST")), suits(Card(steps={"vision": 3}))
    assert (whole.sureness, little.sureness) == ("clear", "open")
    assert little.spreads["ST"] > whole.spreads["ST"]


def test_a_child_who_is_weak_at_everything_is_not_put_in_goal():
    weak = dict.fromkeys(ONE_MINUTE_CARD, 1)
    assert suits(Card(steps=weak)).probabilities["GK"] < 0.1
    assert suits(Card(steps=weak).without(["gk_reflexes"])).probabilities["GK"] < 0.25
    assert "GK" in suits(Card(steps={"gk_reflexes": 5}).over(card_of("ST"))).positions


def test_drivers_add_up_to_what_the_card_changes():
    card = card_of("ST")
    effects = drivers(card)
    for role in ROLES:
        change = suits(card).probabilities[role] - suits(Card()).probabilities[role]
        assert sum(effects[role].values()) == pytest.approx(change, abs=1e-4)
    assert effects["ST"]["finishing"] > 0.05 and set(effects["ST"]) == card.known


def test_running_is_compared_within_the_squad():
    speeds_ms = np.array([5, 6, 7, 6, np.nan])
    assert steps_in_squad(speeds_ms) == pytest.approx(steps_in_squad(1.5 * speeds_ms + 1), nan_ok=True)
    assert steps_in_squad(speeds_ms).round().tolist()[:4] == [1, 3, 5, 3]
    assert np.isnan(steps_in_squad(speeds_ms[1:])).all()
    assert steps_in_squad(np.full(7, 0.1)).tolist() == [3] * 7


def test_untried_positions_need_detected_roles_and_count_like_roles_as_one():
    assert member("ST", played={"CB": 60, "ST": 4}).untried == ("ST",)
    assert member("CB").untried == ()
    assert "CDM" not in member("CDM", played={"CM": 60}).untried
    assert "GK" in member("GK", played={"CB": 60}).untried
    assert "GK" not in member("GK", played={"CB": 60}, by_hand=20).untried


def test_no_other_line_up_fits_better():
    players, formation = squad("ST CM CB LB GK CAM"), formations_of(5)[0]
    best = max(
        np.mean(
            [
                one.suitability.probabilities[role]
                for one, role in zip(five, ("GK", *formation.roles), strict=True)
            ]
        )
        for five in permutations(players, 5)
    )
    assert select(players, formation).fit == pytest.approx(best)


@pytest.mark.parametrize("size", TEAM_SIZES)
def test_everyone_is_placed_once_or_is_a_substitute(size):
    players = squad("GK CB CB LB CM CM RM ST")
    for selection in selections(players, size):
        placed = [place.member for place in selection.places if place.member]
        assert len(selection.places) == size and len(placed) == min(size, 8)
        assert sorted(one.player.id for one in (*placed, *selection.substitutes)) == list(range(8))
    assert not any(place.member for place in selections([], size)[0].places)


def test_a_player_without_a_card_fills_only_a_gap():
    unknown, formation = member(None, 9), formations_of(5)[0]
    assert select([unknown, *squad("CB CB CB CB CB")], formation).substitutes == (unknown,)
    assert select([unknown, *squad("CB LM RM ST")], formation).places[0].member is unknown


def test_cover_is_for_where_she_has_played():
    others = squad("ST CB CM GK")
    assert cover(member("ST", 9, played={"CB": 90}), others)[0][0] is others[1]
    assert cover(member("ST", 9), others)[0][0] is others[0]
    assert cover(member(None, 9), others) == []


def test_like_players_lie_close_on_the_map():
    found = squad_map([one.card for one in squad("CB CB ST ST CM CM")])
    apart = np.abs(found.points[:, None] - found.points) + 99 * np.eye(6)
    assert apart.argmin(axis=1).tolist() == [1, 0, 3, 2, 5, 4]
    assert found.across.share > found.up.share > 0
    assert squad_map([card_of("CB")] * 4) is None and squad_map([card_of("CB"), card_of("ST")]) is None
