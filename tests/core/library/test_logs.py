import os
import sqlite3
from contextlib import closing
from itertools import count

import pytest

from tests.rig.sentences import START_S, assert_same_times, run, stored_times
from touchline.companion.vests.virtual import VirtualVest
from touchline.core.errors import LibraryError
from touchline.core.library.database import Database
from touchline.core.library.raw.logs import LogStore
from touchline.core.readers.reading import UnreadableFile

PLAYED = run(100)


def log_of(label, played=PLAYED):
    return bytes(*VirtualVest(label, played.nmea).board.card.files.values())


@pytest.fixture
def database(tmp_path):
    return Database(tmp_path)


def test_copies_that_are_short_or_damaged_merge_into_one_whole_log(database):
    store, data = LogStore(database), log_of("vest-01")
    for copy in (data[:400], data[:200] + bytes(400) + data[600:], data[:700], data[:50]):
        [log] = store.add(copy, "copy.tlog")
    assert store.logs() == [log]
    assert (log.path.read_bytes(), log.size) == (data, len(data))
    assert (log.label, log.first_s, log.last_s) == ("vest-01", START_S, START_S + 99)
    assert log.path == database.folder / "logs/2026-10-17/vest-01.tlog"


def test_any_label_gives_a_safe_file_of_its_own(database):
    labels = [
        "../x",
        "..\\x",
        "CON",
        "nul.txt",
        "a:b?",
        "A_B_",
        " . ",
        "Zoë",
        "Zoe\u0308",
        "長" * 250,
        "a\nb",
    ]
    store = LogStore(database)
    logs = [store.add(log_of(label), "file")[0] for label in labels]
    assert [log.label for log in logs] == labels
    assert {log.path.parent for log in logs} == {database.folder / "logs/2026-10-17"}
    assert [log.path.stem for log in logs] == [
        *("x", "x (2)", "CON_", "nul_.txt", "a_b_", "A_B_ (2)", "Unnamed"),
        *("Zoë", "Zoë (2)", "長" * 40, "a b"),
    ]


def test_a_new_database_never_overwrites_the_logs_beside_it(database):
    [old] = LogStore(database).add(log_of("vest-01"), "file")
    database.path.unlink()
    [new] = LogStore(Database(database.folder)).add(log_of("vest-01", run(50, seed=1)), "file")
    assert new.path != old.path
    assert old.path.read_bytes() == log_of("vest-01")


def test_a_failure_at_any_write_loses_nothing_and_doubles_nothing(tmp_path, monkeypatch):
    data, fsync = log_of("vest-01"), os.fsync
    for failing in count():
        database, calls = Database(tmp_path / str(failing)), count()
        store, confirmed = LogStore(database), 0

        def flaky(descriptor, calls=calls, failing=failing):
            if next(calls) == failing:
                raise OSError("the disk is full")
            fsync(descriptor)

        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", flaky)
            try:
                for size in (400, 800, len(data)):
                    confirmed = store.add(data[:size], "file")[0].size
                break
            except LibraryError:
                assert sum(log.size for log in store.logs()) == confirmed
        store.add(data, "file")
        assert [path.read_bytes() for path in store.folder.rglob("*.*")] == [data]
    assert failing >= 3


def test_an_append_that_was_torn_is_mended(database):
    store, data = LogStore(database), log_of("vest-01")
    [log] = store.add(data[:400], "file")
    log.path.write_bytes(data[:420] + bytes(30))
    store.add(data, "file")
    assert log.path.read_bytes() == data
    assert_same_times(stored_times(database), PLAYED.time_s)


def test_a_file_that_is_no_log_is_refused_and_leaves_no_trace(database):
    with pytest.raises(UnreadableFile, match=r"notes\.txt: this is not a vest log"):
        LogStore(database).add(b"hello", "notes.txt")
    with closing(sqlite3.connect(database.path)) as connection:
        assert connection.execute("SELECT count(*) FROM vests").fetchone() == (0,)
