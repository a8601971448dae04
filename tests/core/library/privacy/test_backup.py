import json
import random
import sqlite3
from contextlib import closing
from zipfile import ZipFile

import pytest
from click.testing import CliRunner

from tests.core.library.privacy.club import farthest_m, figures, fix_count, player
from tools.faults.scene import ANA, BEA, CLEO, PLAY_S, START_S, as_log, as_nmea, laps
from tools.faults.survey import files_naming
from touchline.companion.cli import main
from touchline.core.clock import DAY_S
from touchline.core.errors import LibraryError, TouchlineError
from touchline.core.library.backups.backup import MANIFEST, NotABackup, back_up
from touchline.core.library.backups.restore import AnotherLibrary, restore
from touchline.core.library.backups.snapshots import KEPT, snapshots, take_snapshot
from touchline.core.library.database import DamagedLibrary, Database, NewerLibrary, upkeep
from touchline.core.library.keys import keyring
from touchline.core.library.library import Library
from touchline.core.library.privacy.erasure import erase
from touchline.core.library.privacy.upkeep import tidy


@pytest.fixture
def file(library, tmp_path):
    back_up(library.database, tmp_path / "club.touchline-backup")
    return tmp_path / "club.touchline-backup"


def names(folder):
    return [one.name for one in Library(folder).club.players()]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def run(library, *arguments, **options):
    arguments = [*map(str, arguments), "--library", str(library.database.folder)]
    return CliRunner().invoke(main, arguments, **options)


def test_one_file_moves_the_club_to_a_new_laptop(library, file, tmp_path):
    restore(tmp_path / "new", file)
    new = Library(tmp_path / "new")
    assert new.refresh().session_ids == ()
    assert (figures(new), keyring(new.database)) == (figures(library), keyring(library.database))


@pytest.mark.parametrize("damaged", [False, True])
def test_a_restore_keeps_newer_logs_and_brings_back_nothing_that_was_removed(
    library, file, wait_days, damaged
):
    folder = library.database.folder
    erase(library, player(library, ANA))
    wait_days(31)
    tidy(library)
    before, count = figures(library), fix_count(library)
    library.logs.add(as_log(laps("vest-02", START_S + DAY_S)), "log")
    library.club.rename_player(player(library, BEA), "A mistake")
    if damaged:
        library.database.path.write_bytes(b"x" * 5000)

    restore(folder, file)

    assert files_naming(folder, ANA) == []
    restored = Library(folder)
    assert before.items() < figures(restored).items()
    tidy(restored)
    assert (names(folder), fix_count(restored)) == ([BEA, CLEO], count + PLAY_S)
    assert farthest_m(restored) < 100
    assert files_naming(folder, ANA) == []


def test_a_restore_can_be_taken_back_and_never_erases_a_child_who_has_an_erased_one_s_id(library, file):
    folder, team = library.database.folder, library.club.teams()[0]
    erase(library, dara := library.club.add_player(team, "Dara"))
    restore(folder, file)
    assert library.club.add_player(team, "Edie").id == dara.id
    restore(folder, file)
    restore(folder, next(one.path for one in snapshots(folder) if one.occasion == "before a restore"))
    assert "Edie" in names(folder)


def test_a_damaged_or_foreign_file_is_refused_and_nothing_changes(library, file, tmp_path):
    good, before, bad = file.read_bytes(), contents(library.database.folder), tmp_path / "bad"
    with closing(sqlite3.connect(tmp_path / "other.sqlite")) as other:
        other.execute("CREATE TABLE recipes (name)")
    samples = [b"", b"hello", good[:-30], good[: len(good) // 2], (tmp_path / "other.sqlite").read_bytes()]
    with ZipFile(file) as archive:
        members = archive.infolist()
    for member in members:
        at = member.header_offset + 30 + len(member.filename) + member.compress_size // 2
        samples.append(good[:at] + bytes([good[at] ^ 16]) + good[at + 1 :])
    for listed in (["library.sqlite", "logs/../../x.tlog"], ["library.sqlite"], [], 7):
        with ZipFile(bad, "w") as archive:
            archive.writestr(MANIFEST, json.dumps({"format": 1, "made_s": 1, "files": listed}))
            archive.writestr("library.sqlite", b"")
            archive.writestr("logs/../../x.tlog", b"x")
        samples.append(bad.read_bytes())
    for sample in samples:
        bad.write_bytes(sample)
        with pytest.raises(NotABackup, match="bad: this is not a Touchline backup, or it is damaged"):
            restore(library.database.folder, bad)
    assert contents(library.database.folder) == before


def test_another_club_s_backup_replaces_a_squad_only_when_told_to(file, tmp_path):
    other = Library(tmp_path / "other")
    other.club.add_player(other.club.add_team("Theirs"), "Dara")
    other.logs.add(as_log(laps("vest-02", START_S + 6 * 3600)), "the same file name, and another recording")
    with pytest.raises(AnotherLibrary):
        restore(other.database.folder, file)
    assert names(other.database.folder) == ["Dara"]
    assert run(other, "restore", file, "--replace").exit_code == 0
    assert (names(other.database.folder), len(other.sessions())) == ([ANA, BEA, CLEO], 3)


@pytest.mark.parametrize("harm", ["garbled", "emptied", "deleted"])
def test_a_ruined_database_says_how_to_restore_it_and_the_command_does(library, tmp_path, harm):
    tidy(library)
    before, path = figures(library), library.database.path
    (tmp_path / "late.nmea").write_bytes(as_nmea(laps("late", START_S + DAY_S)))
    library.import_files([tmp_path / "late.nmea"])
    path.write_bytes(random.Random(0).randbytes(9000) if harm == "garbled" else b"")
    if harm == "deleted":
        path.unlink()
    with pytest.raises(DamagedLibrary, match="`touchline restore`"):
        Library(path.parent)
    assert json.loads(run(library, "restore", "--json").stdout)["sessions"] == 3
    assert before.items() < figures(Library(path.parent)).items()


def test_with_no_backup_at_all_the_sessions_come_back_from_the_logs(library):
    assert "no automatic backup" in run(library, "restore").stderr
    library.database.path.write_bytes(b"x" * 5000)
    assert "rebuilt from its logs" in run(library, "restore").stdout
    assert [one.vests for one in library.sessions()] == [2, 2]


def test_automatic_backups_are_few_and_a_damaged_database_ousts_none(library, wait_days):
    for _ in range(KEPT + 2):
        wait_days(1)
        take_snapshot(library.database.path)
    before = contents(library.database.folder / "backups")
    assert len(before) == KEPT
    data = library.database.path.read_bytes()
    library.database.path.write_bytes(data[:-8192] + b"\xff" * 8192)
    with pytest.raises(DamagedLibrary):
        tidy(library)
    assert contents(library.database.folder / "backups") == before


def test_a_backup_overwrites_only_a_backup_and_stays_out_of_the_library(library, file, tmp_path):
    back_up(library.database, file)
    (tmp_path / "essay.txt").write_text("mine")
    for path in (tmp_path / "essay.txt", library.database.folder / "copy", tmp_path / "no/such/folder"):
        with pytest.raises(TouchlineError, match=r"[Cc]hoose "):
            back_up(library.database, path)
    assert (tmp_path / "essay.txt").read_text() == "mine"


def test_a_migration_comes_after_a_backup_and_is_all_or_nothing(library):
    folder = library.database.folder

    def add_shirts(connection):
        connection.execute("ALTER TABLE players ADD COLUMN shirt INTEGER")

    def lose_a_team(connection):
        connection.execute("DELETE FROM teams")

    with pytest.raises(LibraryError, match="is as it was"):
        Database(folder, [add_shirts, lose_a_team])
    assert names(folder) == [ANA, BEA, CLEO]

    with Database(folder, [add_shirts]).reading() as connection:
        assert connection.execute("SELECT count(*) FROM players WHERE shirt IS NULL").fetchone()[0] == 3
    with pytest.raises(NewerLibrary):  # the older copy of the app, still running
        library.club.add_team("Too late")
    assert snapshots(folder)[0].occasion == "before an update"
    restore(folder)
    assert names(folder) == [ANA, BEA, CLEO]


def test_a_second_copy_leaves_the_upkeep_to_the_first(library, wait_days):
    wait_days(31)
    with upkeep(library.database.folder):
        tidy(library)
    assert farthest_m(library) > 1000


def test_the_commands_export_erase_and_set_the_retention(library, tmp_path, wait_days):
    library.club.add_player(library.club.add_team("Under 9"), ANA)
    assert "--team" in run(library, "player", "erase", ANA, "--yes").stderr
    assert run(library, "player", "erase", BEA, input="n\n").exit_code == 1
    assert run(library, "player", "export", BEA.upper(), tmp_path / "bea.zip").exit_code == 0
    assert "already a file" in run(library, "player", "export", CLEO, tmp_path / "bea.zip").stderr
    erased = run(library, "player", "erase", ANA, "--team", "under 11", "--yes", "--json")
    assert json.loads(erased.stdout) == {"name": ANA, "sessions": 2, "vests_to_sync": ["vest-01"]}
    assert names(library.database.folder) == [ANA, BEA, CLEO]

    wait_days(10)
    assert run(library, "retention", "--away-days", 7, input="n\n").exit_code == 1
    assert json.loads(run(library, "retention", "--json").stdout)["away_days"] == 30
    assert "7 days" in run(library, "retention", "--away-days", 7, "--yes").stdout
    assert farthest_m(library) < 100
    assert json.loads(run(library, "backup", tmp_path, "--json").stdout)["path"].endswith(".touchline-backup")


def test_a_mistyped_library_never_replaces_a_backup(library, tmp_path):
    file = tmp_path / "club.touchline-backup"
    run(library, "backup", file)
    before = file.read_bytes()
    result = CliRunner().invoke(main, ["backup", str(file), "--library", str(tmp_path / "typo")])
    assert "no library here" in result.stderr and file.read_bytes() == before
