import random
import shutil
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest

from tests.days import write_vests
from touchline.core.fixes import Fixes
from touchline.core.geo import Place
from touchline.core.library.cache.layout import layout_to_json
from touchline.core.library.cache.lineups import Lineups
from touchline.core.library.club import Refused
from touchline.core.library.library import Library
from touchline.core.library.privacy.erasure import erase
from touchline.core.session.session import Period
from touchline.core.simulation import MatchPlan, simulate, to_nmea
from touchline.core.span import Span, total_s
from touchline.core.tactics.detect import detect_lineup

FIRST = MatchPlan(
    team_size=6,
    age="youth",
    periods_min=(7, 7),
    half_time_min=3,
    substitutes=1,
    injuries=0,
    warm_up_min=2,
    cool_down_min=1,
)


@pytest.fixture(scope="module")
def tournament():
    """Two matches, a quarter of an hour apart."""
    return simulate(FIRST, replace(FIRST, start_s=FIRST.start_s + 32 * 60), seed=1)


@pytest.fixture(scope="module")
def stocked(tournament, tmp_path_factory):
    library = Library(tmp_path_factory.mktemp("library"))
    library.import_files([write_vests(tournament, tmp_path_factory.mktemp("vests"))])
    library.refresh()
    return library.database.folder


@pytest.fixture
def library(stocked, tmp_path):
    return Library(shutil.copytree(stocked, tmp_path / "library"))


def sessions(library):
    """Oldest first, after a refresh."""
    assert not library.refresh().problems
    return [library.session(one.id) for one in reversed(library.sessions())]


def state(library):
    layouts = [layout_to_json(session) for session in sessions(library)]
    results = [library.open(one.id).players for one in library.sessions()]
    return layouts, [[(one.name, one.load.minutes, one.role) for one in players] for players in results]


def stints(session):
    return {one.track.key: one.stints for one in session.appearances}


def split(library):
    (whole,) = sessions(library)
    library.corrections.split(whole, FIRST.start_s + 24 * 60)
    return sessions(library)


def add_player(library, name="Ana"):
    return library.club.add_player(library.club.add_team(f"Team of {name}"), name)


def test_a_split_gives_two_proper_matches_and_a_merge_gives_one(library, tournament):
    (whole,) = sessions(library)
    keeper = add_player(library)
    library.statements.set_minutes(whole, keeper, 28)
    matches = split(library)
    for match, truth in zip(matches, tournament.truth, strict=True):
        assert match.kind == "match"
        for found, true in zip(match.periods, truth.periods, strict=True):
            assert (found.start_s, found.end_s) == pytest.approx((true.start_s, true.end_s), abs=30, rel=0)
            assert np.cos(np.radians(found.attack_bearing_deg - true.attack_bearing_deg)) > 0.98
        assert sum(map(total_s, stints(match).values())) / total_s(match.periods) == pytest.approx(5, abs=0.1)
        assert library.statements.minutes_by_hand(match)[keeper] == pytest.approx(14, abs=1)
    assert [one.span for one in library.corrections.surroundings(matches[0]).neighbours] == [matches[1].span]
    library.corrections.merge(*matches)
    (merged,) = sessions(library)
    assert merged.periods == matches[0].periods + matches[1].periods
    assert library.statements.minutes_by_hand(merged)[keeper] == pytest.approx(28)
    library.corrections.reset(merged)
    assert layout_to_json(*sessions(library)) == layout_to_json(whole)


def test_a_flip_turns_one_period_and_moves_nothing_else(library):
    before = library.open(library.sessions()[0].id)
    library.corrections.flip(before.session, 1)
    after = library.open(*library.refresh().session_ids)
    turned = np.where(before.frames.period == 1, -1, 1)[:, None, None]
    np.testing.assert_allclose(after.frames.xy_m, turned * before.frames.xy_m, atol=0.05)
    assert stints(after.session) == stints(before.session)


def test_stored_roles_are_those_that_would_be_found(library):
    analysis = library.open(library.sessions()[0].id)
    stored, found = Lineups(library.database).find(analysis.frames, ()), detect_lineup(analysis.frames)
    assert (stored.spells, stored.formation) == (found.spells, found.formation)
    assert [vars(one) for one in stored.stretches] == [vars(one) for one in found.stretches]
    for name in ("role", "held", "filled", "line", "live"):
        np.testing.assert_array_equal(getattr(stored, name), getattr(found, name), strict=True)


def test_a_period_that_was_removed_and_added_again_gets_its_stints_wearers_and_direction(library):
    (before,) = sessions(library)
    first, *others = before.periods
    library.corrections.set_periods(before, others)
    (short,) = sessions(library)
    assert short.span.start_s == others[0].start_s
    vest = max(stints(before), key=lambda vest: total_s(stints(before)[vest]))
    library.statements.set_wearer(vest, short.span, add_player(library))
    library.corrections.set_periods(short, [*others, Period(first.start_s - 20, first.end_s)])
    after = library.open(*library.refresh().session_ids)
    assert after.session.periods[0] == replace(first, start_s=first.start_s - 20)
    (hers,) = (result for result in after.players if vest in result.vests)
    assert hers.name == "Ana"
    assert hers.load.minutes * 60 == pytest.approx(total_s(stints(before)[vest]) + 20, abs=2)


def test_minutes_by_hand_stay_whichever_period_is_left(library):
    (match,), keeper = sessions(library), add_player(library)
    library.statements.set_minutes(match, keeper, 20)
    for period in (match.periods[0], match.periods[-1]):
        library.corrections.set_periods(*sessions(library), [period])
        assert library.statements.minutes_by_hand(*sessions(library)) == {keeper: 20}


def test_erasing_a_child_keeps_the_split_and_ends_undo(library):
    first, second = split(library)
    vest, player = min(first.vests), add_player(library)
    with library.journal.step("name her"):
        library.statements.set_wearer(vest, first.span, player)
    library.refresh()
    erase(library, player)
    assert library.journal.undo() is None
    assert [one.vests for one in sessions(library)] == [first.vests - {vest}, second.vests]


def test_corrections_outlive_the_cache_and_the_second_half_is_still_found(tournament, tmp_path):
    library, truth = Library(tmp_path / "library"), tournament.truth[0].periods

    def arrive(until_s):
        early = [fixes.take(fixes.time_s < until_s) for fixes in tournament.vests]
        for fixes in early:
            (tmp_path / f"{fixes.name}.nmea").write_bytes(to_nmea(fixes))
        library.import_files(tmp_path.glob("*.nmea"))
        return sessions(library)

    (half,) = arrive(truth[0].end_s + 100)
    told = Period(half.span.start_s + 60, half.span.end_s - 60, 10.0)
    library.corrections.set_periods(half, [told])
    stint, vest = Span(told.start_s + 30, told.start_s + 90), min(half.vests)
    library.corrections.set_stints(*sessions(library), vest, [stint])
    (whole,) = arrive(truth[1].end_s + 200)
    assert whole.periods[0] == told
    assert whole.periods[1].start_s == pytest.approx(truth[1].start_s, abs=30, rel=0)
    assert [one for one in stints(whole)[vest] if one.overlap_s(told)] == [stint]
    with library.database.writing() as connection:
        connection.execute("DELETE FROM sessions")
        connection.execute("DELETE FROM analysed")
    assert layout_to_json(*sessions(Library(tmp_path / "library"))) == layout_to_json(whole)


def test_one_match_becomes_training_and_a_match_again(library):
    first, second = split(library)
    library.corrections.set_kind(first, "training")
    training, same = sessions(library)
    assert (training.kind, same.periods) == ("training", second.periods)
    assert training.span.start_s < first.span.start_s - 60
    assert training.span.end_s <= FIRST.start_s + 24 * 60
    library.corrections.set_kind(training, "match")
    assert sessions(library)[0].periods == first.periods


def test_impossible_corrections_are_refused_and_change_nothing(library):
    (match,), corrections = sessions(library), library.corrections
    first = match.periods[0]
    for periods, cause in (
        ([], "needs a period"),
        ([first, first], "overlap"),
        ([Period(first.end_s, first.start_s)], "end after"),
        ([Period(np.nan, first.end_s)], "end after"),
        ([Period(0, 60)], "outside"),
    ):
        with pytest.raises(Refused, match=cause):
            corrections.set_periods(match, periods)
    for at_s in (match.span.start_s + 5, np.nan, np.inf):
        with pytest.raises(Refused, match="at least a minute"):
            corrections.split(match, at_s)
    with pytest.raises(Refused, match="not in this session"):
        corrections.set_stints(match, "no such vest", [])
    with pytest.raises(Refused, match="can be merged"):
        corrections.merge(match, match)
    assert library.refresh().session_ids == ()


def correct_somehow(library, rng):
    found, corrections = sessions(library), library.corrections
    session = rng.choice(found)
    extent, vest = corrections.surroundings(session).extent, rng.choice(sorted(session.vests))
    times_s = sorted(rng.uniform(extent.start_s, extent.end_s) for _ in range(4))
    periods = [Period(*times_s[:2]), Period(*times_s[2:])]
    rng.choice(
        [
            lambda: corrections.set_periods(session, periods),
            lambda: corrections.set_stints(session, vest, periods[: rng.randrange(3)]),
            lambda: corrections.set_kind(session, "match" if session.kind == "training" else "training"),
            lambda: corrections.split(session, times_s[1]),
            lambda: corrections.merge(session, rng.choice(found)),
            lambda: corrections.reset(session),
            lambda: library.corrections.set_pitch(
                session, replace(session.pitch, width_m=33, source="corners")
            ),
            lambda: library.statements.set_wearer(vest, session.span, library.club.players()[0]),
            lambda: library.statements.set_minutes(session, library.club.players()[0], rng.randrange(30)),
            lambda: library.set_role(library.open(library.sessions()[0].id).players[0], extent, "GK"),
        ]
    )()


def walk_and_retrace(library, seed, steps):
    rng = random.Random(seed)
    add_player(library)
    states, venues = [state(library)], library.venues.pitches()
    while len(states) <= steps:
        with suppress(Refused), library.journal.step(name := str(len(states))):
            correct_somehow(library, rng)
        if library.journal.names()[0] == name:
            states.append(state(library))
    for earlier in reversed(states[:-1]):
        assert library.journal.undo()
        assert state(library) == earlier
    assert (library.journal.undo(), library.venues.pitches()) == (None, venues)
    while library.journal.redo():
        library.refresh()
    assert state(library) == states[-1]


def test_any_corrections_can_be_undone_one_by_one_and_done_again(library):
    walk_and_retrace(library, seed=13, steps=10)


def test_a_step_that_fails_half_way_leaves_nothing(library):
    (match,), player = sessions(library), add_player(library)
    with suppress(Refused), library.journal.step("name the wearers"):
        library.statements.set_wearer(min(match.vests), match.span, player)
        library.statements.set_minutes(match, player, -1)
    assert (library.statements.wearings(match.span), library.journal.names()) == ((), (None, None))


def test_undo_never_brings_back_a_child_that_another_program_erased(library):
    (match,), player = sessions(library), add_player(library)
    library.statements.set_wearer(min(match.vests), match.span, player)
    hers = library.open(library.sessions()[0].id).players[0]
    library.set_role(hers, match.span, "GK")
    with library.journal.step("clear her"):
        library.set_role(hers, match.span, None)
        library.statements.set_wearer(min(match.vests), match.span, None)
    with Library(library.database.folder).database.writing() as connection:
        connection.execute("DELETE FROM players")
    assert library.journal.undo() is None
    assert (library.statements.wearings(match.span), library.statements.roles(match.span)) == ((), ())


def test_a_walk_becomes_a_session_without_the_drive_home(tmp_path):
    ground, seconds = Place(52, 5), np.arange(1200.0)
    path_m = 20 * np.exp(1j * np.minimum(seconds, 600) / 20) + 15 * np.clip(seconds - 600, 0, 200)
    walk = Fixes.of("walker", FIRST.start_s + seconds, *ground.to_degrees(path_m))
    (tmp_path / "walker.nmea").write_bytes(to_nmea(walk))
    library = Library(tmp_path / "library")
    library.import_files([tmp_path / "walker.nmea"])
    assert sessions(library) == []
    with library.journal.step("keep it"):
        library.corrections.was_session("walker", Span(walk.time_s[0], walk.time_s[-1]))
    (session,) = sessions(library)
    track = session.appearances[0].track
    assert session.kind == "training"
    assert session.span.duration_s == pytest.approx(600, abs=30)
    assert np.abs(ground.to_metres(track.lat_deg, track.lon_deg)).max() < 100
    library.corrections.set_periods(
        session, [drill := Period(session.span.start_s + 9, session.span.end_s - 9)]
    )
    assert sessions(library)[0].periods == (drill,)
