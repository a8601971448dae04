import json
from dataclasses import replace
from zipfile import ZipFile

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.core.library.privacy.club import by_cable, figures, fix_count, player
from tests.days import small_match
from tools.faults import scene
from tools.faults.scene import ANA, BEA, CLEO, LATER_S, OWN, PLAY_S, SHARED, START_S, as_log, laps, vest_id
from tools.faults.survey import files_naming, stored_fixes
from touchline.companion.vests.client import connect
from touchline.companion.vests.sync import ERASURE_WAITS
from touchline.companion.vests.usb import SerialTransport
from touchline.companion.vests.virtual import VirtualVest
from touchline.core.clock import DAY_S, to_datetime, to_iso
from touchline.core.frames import Frames
from touchline.core.library.backups.snapshots import snapshots, take_snapshot
from touchline.core.library.keys import keyring
from touchline.core.library.library import Library
from touchline.core.library.privacy.erasure import erase
from touchline.core.library.privacy.export import export_player
from touchline.core.library.privacy.upkeep import tidy
from touchline.core.library.raw.cutting import cut
from touchline.core.players.tags import Tag
from touchline.core.readers.tlog import recordings
from touchline.core.span import ALWAYS, Span, covered, merged


def of_vest(library, label):
    found = stored_fixes(library.database.folder)
    return next(one for one in found if one.device == vest_id(label))


def add(library, folder, name, data, day=None):
    (folder / name).write_bytes(data)
    report = library.import_files([folder / name], day)
    library.refresh()
    return report


def test_she_goes_from_every_file_and_the_others_keep_every_fix(library):
    ana, cleo, folder = player(library, ANA), player(library, CLEO), library.database.folder
    library.tags.merge([Tag(START_S + 9, "goal", ana), Tag(START_S + 20, "foul", vest=vest_id(SHARED))])
    library.tags.merge([Tag(START_S + 40, "foul", cleo), Tag(START_S + 99, "goal", vest=vest_id(SHARED))])
    with library.database.writing() as connection:  # Bea's minutes and a role hang on the vest that Ana wore
        row = (vest_id(SHARED), START_S + 100, player(library, BEA).id)
        connection.execute("INSERT INTO minutes_by_hand VALUES (?, ?, ?, 7)", row)
        connection.execute("INSERT INTO roles VALUES (?, ?, ?, 'CB')", (row[0], START_S, LATER_S + PLAY_S))
    before, shared, own = figures(library), of_vest(library, SHARED), of_vest(library, OWN)
    take_snapshot(library.database.path, "before an update")
    (folder / "imports/left.npz.part").write_text(ANA)
    assert len(files_naming(folder, ANA)) == 4

    erase(library, ana)

    assert files_naming(folder, ANA) == []
    assert len(snapshots(folder)) == 1
    assert figures(library) == {key: value for key, value in before.items() if key[1] != ANA}
    left = of_vest(library, SHARED)
    np.testing.assert_array_equal(left.lat_deg, shared.lat_deg[shared.time_s >= LATER_S])
    assert list(left.marks_s) == [LATER_S + 30]
    assert fix_count(library) == len(own) + PLAY_S
    tags = [(tag.event, tag.player) for tag in library.tags.during()]
    assert tags == [("goal_for", None), ("foul", cleo), ("goal_for", None)]
    assert [role.span.start_s > START_S + 3600 for role in library.statements.roles(ALWAYS)] == [True]


@pytest.mark.parametrize("next_wearer", [BEA, None])
def test_a_vest_that_changed_hands_is_cut_at_that_second(library, next_wearer):
    span = Span(START_S + 104, START_S + PLAY_S)
    library.statements.set_wearer(vest_id(OWN), span, next_wearer and player(library, next_wearer))
    whole = of_vest(library, OWN)
    erase(library, player(library, CLEO))
    np.testing.assert_array_equal(of_vest(library, OWN).lon_deg, whole.lon_deg[104:])


def test_a_match_stays_the_same_for_the_last_two_as_the_others_are_erased(tmp_path):
    library = Library(tmp_path)
    for fixes in small_match().vests:
        library.logs.add(as_log(fixes), "log")
    library.refresh()
    match, team = library.session(1), library.club.add_team("Under 13")
    leavers = library.club.add_player(team, "Leavers")
    with library.database.writing() as connection:  # five at once, to keep the test short
        rows = [(vest, match.span.start_s, match.span.end_s, leavers.id) for vest in sorted(match.vests)[2:]]
        connection.executemany("INSERT INTO wearers VALUES (?, ?, ?, ?)", rows)
    before = figures(library)
    erase(library, leavers)
    after = library.session(1)
    assert (after.kind, after.periods, after.pitch) == ("match", match.periods, match.pitch)
    left = figures(library)
    assert len(left) == 2
    for key, (minutes, distance_m) in left.items():
        assert (minutes, distance_m) == pytest.approx(before[key], rel=0.01)


@settings(max_examples=25)
@given(st.lists(st.tuples(st.floats(-20, 260), st.floats(10, 90)), max_size=3))
def test_cutting_leaves_exactly_the_other_fixes(holes):
    (recording,) = recordings(as_log(laps(OWN)))
    spans = merged(Span(START_S + at_s, START_S + at_s + long_s) for at_s, long_s in holes)
    whole, left = recording.fixes(OWN), recordings(cut(recording, spans).pack())[0].fixes(OWN)
    wanted = whole.take(~covered(spans, whole.time_s))
    for series in ("time_s", "lat_deg", "lon_deg", "speed_ms", "course_deg"):
        np.testing.assert_array_equal(getattr(left, series), getattr(wanted, series))


def test_no_import_brings_her_back_but_a_namesake_file_is_welcome(library, club_files, tmp_path):
    erase(library, player(library, ANA))
    count = fix_count(library)
    for log in library.database.folder.rglob("vest-01.tlog"):
        log.unlink()  # so that no emptied block stands in the way
    library.import_files([club_files])
    shorter = scene.as_nmea(laps("watch", LATER_S, then_home=True).take(slice(0, 380)))
    assert "erased or purged" in add(library, tmp_path, "copy.nmea", shorter).notes[0]
    assert fix_count(library) == count
    assert files_naming(library.database.folder, ANA) == []

    add(library, tmp_path, f"{ANA} watch.nmea", scene.as_nmea(laps("someone else", LATER_S)))
    assert fix_count(library) == count + PLAY_S


def test_another_date_does_not_bring_back_a_file_without_one(library, tmp_path):
    fixes, day = laps("logger"), to_datetime(START_S + 9 * DAY_S).date()
    rows = (
        f"{to_iso(t)[11:19]},{lat},{lon}\n"
        for t, lat, lon in zip(fixes.time_s, fixes.lat_deg, fixes.lon_deg, strict=True)
    )
    table, count = ("time,lat,lon\n" + "".join(rows)).encode(), fix_count(library)
    add(library, tmp_path, "Dara.csv", table, day)
    erase(library, library.club.add_player(library.club.teams()[0], "dara"))  # known by its name alone
    assert (fix_count(library), len(library.sessions())) == (count, 2)
    add(library, tmp_path, "Dara.csv", table, day.replace(day=1))
    assert fix_count(library) == count
    assert files_naming(library.database.folder, "Dara") == []


def test_her_log_leaves_the_vest_once_the_others_part_is_safe(library):
    vest = VirtualVest("vest-03", scene.as_nmea(laps("vest-03")))
    by_cable(library, vest)
    dara = library.club.add_player(library.club.teams()[0], "Dara")
    library.statements.set_wearer(vest.vest_id, Span(START_S, START_S + PLAY_S), dara)
    erase(library, dara)
    vest.play(scene.as_nmea(laps("vest-03", LATER_S)))  # another child, in the log that is still open
    (data,) = vest.board.card.files.values()

    vest.pull_cable(1500)
    assert by_cable(library, vest).result == "failed"
    assert any(data)
    vest.plug_in()
    assert by_cable(library, vest).notes == ()

    assert not vest.board.card.files
    assert not any(data)
    assert list(of_vest(library, "vest-03").time_s) == list(LATER_S + np.arange(PLAY_S))
    vest.play(scene.as_nmea(laps("vest-03", LATER_S + DAY_S)))
    by_cable(library, vest)
    assert len(vest.board.card.files) == 1


def test_a_log_stays_on_the_vest_until_its_home_has_it(library, tmp_path):
    home, vest = Library(tmp_path / "home"), scene.vest_with(scene.first_day()[0])
    with connect(SerialTransport(vest.url)) as connected:
        connected.set_key(keyring(home.database))
    erase(library, player(library, ANA))
    assert ERASURE_WAITS in by_cable(library, vest).notes
    assert by_cable(home, vest).new_bytes
    assert ERASURE_WAITS not in by_cable(library, vest).notes
    assert not vest.board.card.files


def test_her_name_goes_from_the_label_of_a_vest_and_from_a_shared_watch(library, tmp_path):
    vest = scene.vest_with(laps(f"{ANA}'s vest"), laps(f"{ANA}'s vest", START_S + DAY_S))
    by_cable(library, vest)
    add(library, tmp_path, f"{ANA} watch.nmea", scene.as_nmea(laps("watch", START_S + DAY_S)))
    library.statements.set_wearer(vest.vest_id, Span(START_S, START_S + PLAY_S), player(library, ANA))
    library.statements.set_wearer(vest_id(SHARED), Span(START_S, START_S + PLAY_S), None)
    library.statements.set_wearer(f"{ANA} watch", library.sessions()[0].span, player(library, BEA))
    before = figures(library)

    erase(library, player(library, ANA))
    by_cable(library, vest)
    tidy(library)

    assert files_naming(library.database.folder, ANA) == []
    assert ANA.encode() not in vest.board.flash.files["settings.json"]
    after = figures(library)
    assert {key: value for key, value in before.items() if key[1] == BEA}.items() <= after.items()
    assert len(after) == len(before) - 3  # the vest with her name was hers on the second day too


def test_she_goes_from_a_provider_s_tracking_of_either_side(library):
    paths_m = [scene.GROUND.to_metres(one.lat_deg, one.lon_deg) for one in map(laps, "abcdef")]
    xy_m = np.stack([np.column_stack([one.real, one.imag]) for one in paths_m], axis=1)
    time_s, period = START_S + 5 * DAY_S + np.arange(PLAY_S), np.zeros(PLAY_S, int)
    ours = Frames(time_s, period, ("One", CLEO, "Three"), xy_m[:, :3], 100, 60, xy_m[:, 3:])
    theirs = replace(ours, names=("4", "5", "6"), xy_m=-xy_m[:, 3:], opponents_xy_m=-xy_m[:, :3])
    for frames in (ours, theirs):
        library.provided.add(frames)

    erase(library, player(library, CLEO))
    library.provided.add(replace(ours, time_s=time_s + DAY_S))

    assert files_naming(library.database.folder, CLEO) == []
    for stored in library.provided.all()[0]:
        frames = library.provided.frames(stored.key)
        assert np.isnan(np.hstack([frames.xy_m, frames.opponents_xy_m])).all(axis=(0, 2)).sum() == 1
    assert {"One", "Three"} < {name for _, name in figures(library)}


@pytest.mark.parametrize("coordinates", [False, True])
def test_her_export_is_hers_alone_and_stays_at_the_venue(library, tmp_path, coordinates):
    library.tags.merge(
        [Tag(START_S + 9, "goal", player(library, BEA)), Tag(START_S + 9, "foul", player(library, ANA))]
    )
    library.statements.set_minutes(library.session(library.sessions()[1].id), player(library, BEA), 3)
    export_player(library, player(library, BEA), tmp_path / "bea.zip", coordinates=coordinates)
    export_player(library, player(library, ANA), tmp_path / "ana.zip", coordinates=coordinates)
    for file, name, others, sessions in (("bea.zip", BEA, (ANA, CLEO), 1), ("ana.zip", ANA, (BEA, CLEO), 2)):
        with ZipFile(tmp_path / file) as archive:
            texts = {one: archive.read(one).decode() for one in archive.namelist()}
        everything, about = " ".join(texts.values()), json.loads(texts["player.json"])
        assert not any(other in everything for other in others)
        assert ("51.500" in everything) == coordinates
        assert (about["name"], len(about["tags"]), len(about["wearers"])) == (name, 1, sessions)
        tracks = [text.splitlines()[1:] for one, text in texts.items() if one.startswith("tracks/")]
        assert [len(rows) for rows in tracks] == pytest.approx([PLAY_S] * sessions, abs=5)
        assert max(abs(float(row.split(",")[1])) for rows in tracks for row in rows) < 60
