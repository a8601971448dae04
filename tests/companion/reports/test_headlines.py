from dataclasses import replace

from tests.companion.reports.digests import match, training
from touchline.companion import preferences
from touchline.companion.reports.digest import Digest
from touchline.companion.reports.headlines import facts, what_mattered
from touchline.core.analysis import PlayerResult
from touchline.core.load.running import Load
from touchline.core.players.season.outings import Outing
from touchline.core.players.season.shares import Share
from touchline.core.session.wearers import Player


def sentences(digest):
    return [point.sentence for point in what_mattered(digest)]


def playing(*minutes):
    players = [
        PlayerResult(name, Player(number, name, 1), Load(played), played)
        for number, (name, played) in enumerate(zip(("Ana", "Bea", "Cleo"), minutes, strict=True))
    ]
    return Digest(replace(match().analysis, players=tuple(players), lineup=None))


def with_history(digest, sessions, share):
    """Everyone has done that share of today's distance and speed, that many times."""

    def outing(load):
        load = replace(load, distance_m=share * load.distance_m, top_speed_ms=share * load.top_speed_ms)
        return Outing(1, 1, "training", 0, False, load, 0, 60, 60, {}, {}, None)

    return replace(digest, earlier={one.player: [outing(one.load)] * sessions for one in digest.wearers})


def test_those_short_of_minutes_are_named_for_the_match_and_the_season():
    assert sentences(playing(30, 6, 24))[0] == "Bea (6 min) got much less than an even share of 20 min."
    assert sentences(playing(30, 26, 24))[0] == "Nobody was short of time: all played 24 to 30 min."
    season = [Share("Ana", None, 40, 100, 150, matches=5), Share("Bea", None, 100, 100, 150, matches=5)]
    assert sentences(replace(playing(30, 30, 30), season=season))[0].endswith(
        "Ana is furthest behind, by 60 min."
    )


def test_a_score_comes_only_from_tags_and_estimates_are_hedged():
    game = sentences(match())[1]
    assert game.startswith("By the tags we won 2\N{EN DASH}0; we seem to have")
    assert f"{match().story.possession():.0%} of the ball" in game
    assert sentences(replace(match(), tags=()))[1].startswith("We seem to have")


def test_nothing_is_made_up_without_vests():
    _, game, running = sentences(playing(30, 30, 30))
    assert "Too few vests" in game and "too poor" in running
    assert [fact.detail for fact in facts(playing(30, 30, 30))[1:]] == [
        "Not measured",
        "Not measured",
        "3 players",
    ]


def test_training_names_the_hardest_drill_and_the_leaders():
    digest = training()
    hardest = max(digest.periods, key=lambda one: one.distance_m_per_min)
    furthest = max(digest.analysis.players, key=lambda one: one.load.distance_m)
    _, drills, running = sentences(digest)
    assert drills.startswith(hardest.name) and running.startswith(f"{furthest.name} ran furthest")


def test_usual_and_personal_best_need_three_earlier_sessions():
    workload, _, running = sentences(with_history(training(), 3, 0.8))
    assert workload.endswith("25% further than usual.") and "personal best" in running
    assert sentences(with_history(training(), 2, 0.8)) == sentences(training())
    workload, _, running = sentences(with_history(training(), 3, 1.05))
    assert workload.endswith("about as far as usual.") and "personal best" not in running


def test_speeds_follow_the_coachs_unit():
    preferences.adopt(preferences.Preferences(speed_unit="mph"))
    top_ms = max(one.load.top_speed_ms for one in match().analysis.players)
    assert facts(match())[2].value == f"{top_ms / 0.44704:.1f} mph"
    assert facts(match())[2].value in sentences(match())[2]
