import sqlite3
from contextlib import closing
from datetime import date

import numpy as np
import pytest

from tests.days import small_match, write_vests
from tests.paths import laps
from touchline.core.clock import DAY_S, to_local, to_text
from touchline.core.errors import LibraryError, TouchlineError
from touchline.core.library.club import Refused
from touchline.core.library.library import Library
from touchline.core.load.zones import PRESETS
from touchline.core.session.pitch import NotAPitch, Pitch
from touchline.core.simulation import TrainingPlan, simulate
from touchline.core.span import Span


@pytest.fixture(scope="module")
def vests(tmp_path_factory):
    return write_vests(small_match(), tmp_path_factory.mktemp("vests"))


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path / "library")


def add(library, *paths, day=None):
    library.import_files(paths, day)
    return library.refresh().session_ids


@pytest.fixture
def match(library, vests):
    (session_id,) = add(library, vests)
    return session_id


def by_name(library, session_id):
    library.refresh()
    return {result.name: result for result in library.open(session_id).players}


def ever_present():
    return [player.name for player in small_match().truth[0].players if player.minutes > 29.9]


def true_pitch(day):
    return Pitch.from_corners(day.truth[0].pitch.corners_deg())


def test_a_session_opens_again_with_the_true_figures(library, match):
    found = by_name(Library(library.database.folder), match)
    for player in small_match().truth[0].players:
        assert found[player.name].load.minutes == pytest.approx(player.minutes, abs=1)
        assert found[player.name].load.distance_m == pytest.approx(player.distance_m, rel=0.05)
    (summary,) = library.sessions()
    assert (summary.kind, summary.periods, summary.vests) == ("match", 2, 7)
    assert summary.distance_m == pytest.approx(
        sum(result.load.distance_m for result in found.values()), rel=1e-4
    )


def test_importing_again_changes_nothing(library, match, vests):
    report = library.import_files([vests])
    assert (len(report.added), len(report.known)) == (0, 7)
    assert library.refresh().session_ids == ()


def test_a_log_that_arrives_days_late_joins_its_session_once(library, vests, tmp_path):
    late, *prompt = sorted(vests.iterdir())
    (session_id,) = add(library, *prompt)
    next_week = small_match(1, start_s=small_match().truth[0].periods[0].start_s + 7 * DAY_S)
    add(library, write_vests(next_week, tmp_path / "next"))
    assert add(library, late) == (session_id,)
    assert [summary.vests for summary in library.sessions()] == [7, 7]


def test_what_was_said_at_half_time_holds_at_full_time(library, vests, tmp_path):
    day = small_match()
    (session_id,) = add(
        library, write_vests(day.until(day.truth[0].periods[0].end_s + 120), tmp_path / "half")
    )
    session = library.open(session_id).session
    assert len(session.periods) == 1
    keeper = library.club.add_player(library.club.add_team("U13"), "Keeper")
    library.statements.set_minutes(session, keeper, 15)
    named = library.club.add_player(library.club.teams()[0], "Named")
    # In two parts, as a late log that moves the whistle by a few seconds leaves it.
    for span in (session.span, Span(session.span.end_s, session.span.end_s + 4)):
        library.statements.set_wearer(ever_present()[0], span, named)
    assert add(library, vests) == (session_id,)
    found = by_name(library, session_id)
    assert (len(found), len(library.open(session_id).session.periods)) == (8, 2)
    assert (found["Keeper"].load.minutes, found["Keeper"].load.distance_m) == (15, None)
    assert found["Named"].load.minutes == pytest.approx(30, abs=1)


def test_a_vest_changes_hands_and_a_player_changes_vests(library, match):
    one, other, *_ = ever_present()
    before = by_name(library, match)
    session = library.open(match).session
    first, second = session.periods
    team = library.club.add_team("U13")
    mover, newcomer = (library.club.add_player(team, name) for name in ("Player A", "Player B"))
    library.statements.set_wearer(one, session.span, mover)
    library.statements.set_wearer(one, second, newcomer)
    library.statements.set_wearer(other, second, mover)
    after = by_name(library, match)

    def metres(vest, period):
        return before[vest].by_period[period].load.distance_m

    assert one not in after
    assert after["Player A"].vests == (one, other)
    assert after["Player A"].load.distance_m == pytest.approx(metres(one, 0) + metres(other, 1), abs=5)
    assert after["Player B"].load.distance_m == pytest.approx(metres(one, 1), abs=5)
    assert after[other].load.minutes == pytest.approx(first.duration_s / 60)
    assert library.sessions()[0].team == "U13"


def test_nobody_wears_two_vests_at_once(library, match):
    player = library.club.add_player(library.club.add_team("U13"), "Player A")
    for vest in ever_present()[:2]:
        library.statements.set_wearer(vest, library.open(match).session.span, player)
    assert by_name(library, match)["Player A"].vests == (ever_present()[1],)


def test_weeks_count_vests_and_minutes_by_hand_in_the_teams_zones(library, match):
    session = library.open(match).session
    team = library.club.add_team("U13")
    player = library.club.add_player(team, "Player A")
    library.statements.set_wearer(ever_present()[0], session.periods[0], player)
    library.statements.set_minutes(session, player, 10)
    library.refresh()
    (week,) = library.history.weeks(player)
    assert week.minutes == pytest.approx(25, abs=0.5)
    library.club.set_zones(team, PRESETS["men"])
    library.refresh()
    assert library.open(match).zones == PRESETS["men"]
    assert library.history.weeks(player)[0].fast_distance_m < week.fast_distance_m


def test_given_corners_win_are_remembered_and_can_be_undone(library, match, tmp_path):
    pitch = true_pitch(small_match())
    library.corrections.set_pitch(library.open(match).session, pitch)
    library.refresh()
    assert library.open(match).session.pitch == pitch
    later = small_match(1, start_s=small_match().truth[0].periods[0].start_s + 7 * DAY_S)
    (next_id,) = add(library, write_vests(later, tmp_path / "next"))
    assert library.open(next_id).session.pitch == pitch
    library.corrections.set_pitch(library.open(match).session, None)
    library.refresh()
    assert library.open(match).session.pitch.source == "tracks"


def test_corners_of_another_ground_are_refused(library, match):
    elsewhere = Pitch.from_corners(true_pitch(small_match()).corners_deg + 0.01)
    with pytest.raises(NotAPitch, match="from where the players ran"):
        library.corrections.set_pitch(library.open(match).session, elsewhere)
    assert elsewhere not in library.venues.pitches()


def test_training_is_drawn_on_the_pitch_of_an_earlier_match(library, match, tmp_path):
    played = library.open(match).session
    size_m = (played.pitch.length_m, played.pitch.width_m)
    training = simulate(TrainingPlan(players=8, size_m=size_m, start_s=played.span.start_s + 3 * DAY_S))
    (session_id,) = add(library, write_vests(training, tmp_path / "training"))
    session = library.open(session_id).session
    assert (session.kind, session.pitch) == ("training", played.pitch)


def test_the_journey_home_is_in_no_session(library, match):
    centre = library.open(match).session.pitch.centre
    furthest_m = max(
        np.abs(centre.to_metres(fixes.lat_deg, fixes.lon_deg)).max() for fixes in small_match().vests
    )
    assert furthest_m > 1000
    for appearance in Library(library.database.folder).open(match).session.appearances:
        assert np.abs(centre.to_metres(appearance.track.lat_deg, appearance.track.lon_deg)).max() < 100


def watch_file(folder, *, dated):
    fixes, file = laps(), folder / "watch.csv"
    rows = zip(fixes.time_s, fixes.lat_deg, fixes.lon_deg, strict=True)
    lines = (f"{to_text(t, dated=dated).removesuffix('Z')},{y:.7f},{x:.7f}\n" for t, y, x in rows)
    file.write_text("Time,Lat,Lon\n" + "".join(lines))
    return file


def test_a_table_with_no_zone_is_on_the_computers_clock_and_stays_there(library, tmp_path, set_zone):
    file = watch_file(tmp_path, dated=True)
    set_zone("XXX-10")
    assert "this computer's" in library.import_files([file]).notes[0]
    set_zone("XXX+5")
    assert library.import_files([file]).known == [file]
    assert [one.span.start_s for one in library.recordings.all()] == [laps().time_s[0] - 10 * 3600]


def test_a_file_with_only_times_of_day_needs_a_day_which_can_be_corrected(library, tmp_path):
    file = watch_file(tmp_path, dated=False)
    with pytest.raises(TouchlineError, match="Check the year"):
        library.import_files([file], date(1026, 3, 4))
    assert library.import_files([file]).undated == [file]
    assert library.refresh().session_ids == ()
    for day in (date(2026, 3, 4), date(2026, 4, 3)):
        add(library, file, day=day)
        assert [to_local(summary.span.start_s).date() for summary in library.sessions()] == [day]


def test_loggers_that_all_use_one_file_name_stay_apart(library, vests, tmp_path):
    for vest in vests.iterdir():
        (tmp_path / "log.nmea").write_bytes(vest.read_bytes())
        library.import_files([tmp_path / "log.nmea"])
    (session_id,) = library.refresh().session_ids
    assert len(by_name(library, session_id)) == 7


def test_a_damaged_copy_is_named_and_mended_by_importing_again(library, match, vests):
    stored = next((library.database.folder / "imports").iterdir())
    stored.write_bytes(stored.read_bytes()[:100])
    (problem,) = library.refresh().problems
    assert stored.name in problem
    assert add(library, vests) == (match,)
    assert library.sessions()[0].vests == 7


def test_results_can_be_thrown_away(library, match):
    player = library.club.add_player(library.club.add_team("U13"), "Player A")
    library.statements.set_minutes(library.open(match).session, player, 30)
    with library.database.writing() as connection:
        connection.execute("DELETE FROM sessions")
        connection.execute("DELETE FROM analysed")
    (session_id,) = library.refresh().session_ids
    assert by_name(library, session_id)["Player A"].load.minutes == 30


@pytest.mark.parametrize("name", ["=1+1", "<b>Zoë</b>", "../x", "'); DROP TABLE players; --"])
def test_a_name_stays_text(library, name):
    team = library.club.add_team(name)
    library.club.add_player(team, name)
    assert [player.name for player in library.club.players()] == [name]
    with pytest.raises(Refused, match="already"):
        library.club.add_player(team, name)


def test_impossible_statements_are_refused(library, match):
    player = library.club.add_player(library.club.add_team("U13"), "Player A")
    with pytest.raises(Refused):
        library.statements.set_minutes(library.open(match).session, player, float("nan"))
    with pytest.raises(Refused):
        library.statements.set_wearer("vest-01", Span(10, 5), player)
    with pytest.raises(Refused):
        library.club.add_team("  ")


def test_a_newer_or_damaged_library_is_left_alone(library):
    with closing(sqlite3.connect(library.database.path)) as connection:
        connection.execute("PRAGMA user_version = 999")
    with pytest.raises(LibraryError, match="newer Touchline"):
        Library(library.database.folder)
    library.database.path.write_bytes(b"not a database" * 100)
    with pytest.raises(LibraryError, match="damaged"):
        Library(library.database.folder)
    assert library.database.path.read_bytes() == b"not a database" * 100
