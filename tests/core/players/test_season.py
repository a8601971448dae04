from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from touchline.core.clock import DAY_S
from touchline.core.load.running import Load
from touchline.core.players.season.dates import YEAR_S, find_seasons
from touchline.core.players.season.outings import Outing, distance_m_per_min, minutes_by_role
from touchline.core.players.season.shares import season_share
from touchline.core.players.season.trends import PACE, TOP_SPEED, personal_bests, trend
from touchline.core.session.wearers import Player
from touchline.core.span import Span


def weekly(first, last):
    start, end = (datetime.fromisoformat(f"{day}T12:00").replace(tzinfo=UTC) for day in (first, last))
    return [(start + timedelta(weeks=n)).timestamp() for n in range((end - start).days // 7 + 1)]


def names(matches_s, training_s=()):
    seasons = find_seasons(sorted([*matches_s, *training_s]), matches_s)
    return [season.name.replace("\N{EN DASH}", "to") for season in seasons]


def outing(week, kind="match", minutes=60, rate=90, top_ms=7, by_hand=0, roles=None):
    load = Load(minutes, rate * (minutes - by_hand), rate, top_ms)
    return Outing(week, 1, kind, week * 7 * DAY_S, False, load, by_hand, 70, 50, {}, roles or {}, None)


def test_a_northern_season_spans_the_new_year_and_its_winter_break():
    matches_s = weekly("2025-09-06", "2025-12-13") + weekly("2026-01-24", "2026-05-09")
    assert names(matches_s + weekly("2026-09-05", "2026-10-10")) == [
        "Sep to Oct 2026",
        "Sep 2025 to May 2026",
    ]


def test_a_southern_season_spans_july():
    matches_s = weekly("2025-03-08", "2025-09-20") + weekly("2026-03-07", "2026-09-19")
    assert names(matches_s) == ["Mar to Sep 2026", "Mar to Sep 2025"]


def test_a_team_that_trains_all_summer_starts_again_after_its_last_match():
    matches_s = weekly("2025-09-06", "2026-05-09") + weekly("2026-09-05", "2026-11-07")
    training_s = weekly("2025-09-02", "2026-06-23") + weekly("2026-08-04", "2026-11-03")
    assert names(matches_s, training_s) == ["Aug to Nov 2026", "Sep 2025 to Jun 2026"]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.floats(0, 90), st.booleans()), min_size=1, max_size=60))
def test_every_session_is_in_one_season_of_a_year_at_most(steps):
    starts_s, matches_s = [1.7e9], []
    for days, is_match in steps:
        starts_s.append(starts_s[-1] + days * DAY_S)
        matches_s += starts_s[-1:] * is_match
    spans = [season.span for season in reversed(find_seasons(starts_s, matches_s))]
    assert all(earlier.end_s == later.start_s for earlier, later in pairwise(spans))
    held = [[at for at in starts_s if span.start_s <= at < span.end_s] for span in spans]
    assert sum(map(len, held)) == len(starts_s)
    assert all(within[-1] - within[0] <= YEAR_S for within in held)


def test_a_share_counts_only_the_matches_that_she_came_to():
    share = season_share(Player(1, "Ana", 1), [outing(0, minutes=0), outing(1, "training"), outing(2)])
    assert (share.matches, share.minutes, share.even_minutes, share.available_minutes) == (2, 60, 100, 140)
    assert (share.standing, share.owed_minutes) == ("less", 40)


def test_her_pace_is_weighted_by_time_in_a_vest_and_her_roles_add_up():
    outings = [
        outing(0, rate=100, roles={"CB": 20, "ST": 40}),
        outing(1, rate=60, by_hand=40, roles={"CB": 25}),
        outing(2, "training", rate=10),
    ]
    assert distance_m_per_min(outings) == pytest.approx(90)
    assert list(minutes_by_role(outings).items()) == [("CB", 45), ("ST", 40)]


def test_a_trend_compares_like_with_like_and_only_with_the_past():
    outings = [outing(0, rate=80), outing(1, "training", rate=40), outing(2, rate=90)]
    outings += [outing(3, rate=150, minutes=4), outing(4, rate=100), outing(5, rate=92)]
    points = trend(outings, PACE, "match", Span(DAY_S, 1e12))
    assert [(one.value, one.usual, one.against_usual) for one in points] == [
        (90, None, None),
        (100, 85, "more"),
        (92, 90, "usual"),
    ]


@pytest.mark.parametrize(
    ("speeds_ms", "week", "new"), [((6, 7), 1, False), ((6, 6, 6, 7), 3, True), ((6, 7, 6, 7), 1, False)]
)
def test_a_best_is_new_only_if_it_beats_a_history(speeds_ms, week, new):
    best = personal_bests([outing(number, top_ms=ms) for number, ms in enumerate(speeds_ms)])[0]
    assert (best.measure, best.value, best.outing.session_id, best.new) == (TOP_SPEED, 7, week, new)
