import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from tests.rig.sentences import START_S, assert_same_times, run, stored_times
from touchline.companion.cli import main
from touchline.companion.vests.client import connect
from touchline.companion.vests.sync import Result, sync
from touchline.companion.vests.transport import VestError
from touchline.companion.vests.usb import SerialTransport, find_usb
from touchline.companion.vests.virtual import VirtualVest
from touchline.core.library.raw.logs import LogStore

PLAYED = run(1500)
NMEA = PLAYED.nmea


def pull(database, *vests, **options):
    return sync(database, [SerialTransport(vest.url) for vest in vests], **options)


def on_card(vest):
    return sorted(bytes(data) for data in vest.board.card.files.values())


def in_library(database):
    return sorted(log.path.read_bytes() for log in LogStore(database).logs())


def test_a_bag_is_pulled_with_progress_and_never_stored_twice(database):
    labels = ["vest-01", "Zoë <b>", "Ж" * 120]
    events = []
    outcomes = pull(
        database, *(vests := [VirtualVest(label, NMEA) for label in labels]), on_progress=events.append
    )

    assert [(each.label, each.result) for each in outcomes] == [(label, Result.SYNCED) for label in labels]
    assert in_library(database) == sorted(data for vest in vests for data in on_card(vest))
    for outcome in outcomes:
        own = [event for event in events if event.place == outcome.place]
        assert [event.outcome for event in own] == [None] * (len(own) - 1) + [outcome]
        assert own[-1].done_bytes == own[-1].total_bytes == outcome.new_bytes > 16_000

    again = pull(database, *(VirtualVest(label, NMEA) for label in labels))
    assert [each.new_bytes for each in again] == [0, 0, 0]
    assert len(LogStore(database).logs()) == 3
    assert all(vest.synced_s for vest in LogStore(database).vests())


def test_half_time_and_full_time_make_one_log_and_another_day_makes_another(database):
    instants = list(PLAYED.instants())
    vest = VirtualVest("vest-01", b"".join(instants[:705]))
    [first] = pull(database, vest)
    vest.play(b"".join(instants[705:]))
    [second] = pull(database, vest)
    assert [first.new_bytes + second.new_bytes] == [log.size for log in LogStore(database).logs()]
    assert_same_times(stored_times(database), PLAYED.time_s)

    pull(database, VirtualVest("vest-01", run(30, start_s=START_S + 86_400).nmea))
    assert [log.vest_id for log in LogStore(database).logs()] == [vest.vest_id] * 2


@pytest.mark.parametrize("after_bytes", [200, 1000, 2500, 9000, 17_500])
def test_a_cable_pulled_half_way_names_the_vest_and_loses_nothing(database, after_bytes):
    vest, other = VirtualVest("vest-07", NMEA), VirtualVest("vest-08", NMEA)
    vest.pull_cable(after_bytes)

    broken, whole = pull(database, vest, other)

    assert (broken.result, whole.result) == (Result.FAILED, Result.SYNCED)
    assert broken.message.startswith("vest-07: the cable came out")
    assert broken.new_bytes >= after_bytes - 3000
    vest.plug_in()
    [resumed] = pull(database, vest)
    assert broken.new_bytes + resumed.new_bytes == len(on_card(vest)[0])
    assert in_library(database) == sorted(on_card(vest) + on_card(other))


def test_cancel_stops_and_the_next_sync_finishes(database):
    vest, cancel = VirtualVest("vest-01", NMEA), Event()
    [outcome] = pull(database, vest, cancel=cancel, on_progress=lambda _: cancel.set())
    assert (outcome.result, outcome.label) == (Result.CANCELLED, "vest-01")
    pull(database, vest)
    assert in_library(database) == on_card(vest)


def test_two_syncs_at_once_store_one_copy(database):
    twins = [VirtualVest("vest-01", NMEA) for _ in range(3)]
    with ThreadPoolExecutor() as pool:
        outcomes = list(pool.map(lambda vest: pull(database, vest)[0].result, twins))
    assert outcomes == [Result.SYNCED] * 3
    assert in_library(database) == on_card(twins[0])


@pytest.mark.parametrize("harm", [lambda path: path.unlink(), lambda path: path.write_bytes(b"x" * 20_000)])
def test_a_stored_log_that_is_lost_or_damaged_is_fetched_again(database, harm):
    vest = VirtualVest("vest-01", NMEA)
    pull(database, vest)
    harm(LogStore(database).logs()[0].path)
    pull(database, vest)
    assert in_library(database) == on_card(vest)


def test_damage_on_the_card_does_not_harm_the_stored_copy(database):
    vest = VirtualVest("vest-01", NMEA)
    pull(database, vest)
    [data] = vest.board.card.files.values()
    data[1024:1536] = bytes(512)
    vest.play((more := run(30, start_s=START_S + 1500)).nmea)
    assert pull(database, vest)[0].result is Result.SYNCED
    assert_same_times(stored_times(database), [*PLAYED.time_s, *more.time_s])


def test_a_card_moved_to_another_vest_or_imported_is_not_stored_twice(database):
    vest, other = VirtualVest("vest-01", NMEA), VirtualVest("vest-02")
    LogStore(database).add(on_card(vest)[0], "card")
    other.board.card.files = {**vest.board.card.files, "._junk.tlog": bytearray(5), "a.jpg": bytearray(9)}
    pull(database, other)
    pull(database, vest)
    assert [log.label for log in LogStore(database).logs()] == ["vest-01"]
    assert in_library(database) == on_card(vest)


def test_a_season_of_recordings_and_one_long_one(database):
    vest = VirtualVest("vest-01", run(3000, rate_hz=10).nmea)
    for day in range(1, 40):
        vest.restart()
        vest.play(run(3, start_s=START_S + day * 86_400).nmea)
    pull(database, vest)
    assert len(on_card(vest)) == 40
    assert in_library(database) == on_card(vest)


def test_label_and_rate_are_kept_across_a_restart_and_bad_ones_are_refused(database):
    vest = VirtualVest("new", NMEA)
    with connect(SerialTransport(vest.url)) as connected:
        connected.configure(label=" Blå 7 ", rate_hz=5)
        for bad in ({"label": " "}, {"label": "a\nb"}, {"label": "å" * 31}, {"rate_hz": 2}):
            with pytest.raises(VestError, match=r"Choose|Shorten"):
                connected.configure(**bad)
    vest.restart()
    [outcome] = pull(database, vest)
    assert (outcome.label, outcome.status.rate_hz, outcome.vest_id) == ("Blå 7", 5, vest.vest_id)


@pytest.mark.parametrize(
    ("part", "name", "value"),
    [("battery", "millivolts", 3400), ("battery", "millivolts", 0), ("button", "pressed", True)],
)
def test_the_self_test_names_the_faulty_part(part, name, value):
    vest = VirtualVest("vest-01", run(5).nmea)
    setattr(vest.board, name, value)
    vest.wait(6)
    with connect(SerialTransport(vest.url)) as connected:
        assert [each for each, advice in connected.self_test().items() if advice] == [part]


def test_an_exception_in_one_task_is_reported_and_recording_goes_on(database):
    vest = VirtualVest("vest-01")
    vest.board.set_light = lambda on: 1 / 0
    vest.play(NMEA)
    assert pull(database, vest)[0].status.last_error == "_show: ZeroDivisionError"
    assert_same_times(stored_times(database), PLAYED.time_s)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pty")
def test_other_hardware_is_never_written_to(database, monkeypatch):
    import tty

    far, near = os.openpty()
    with open(far, "r+b", 0) as printer, open(near, "rb", 0):
        tty.setraw(near)
        os.set_blocking(far, False)
        ports = {os.ttyname(near): (0x303A, 0x1001), "an Arduino": (0x2341, 0x0043), "built in": (None, None)}
        listed = [SimpleNamespace(device=name, vid=vid, pid=pid) for name, (vid, pid) in ports.items()]
        monkeypatch.setattr("touchline.companion.vests.usb.comports", lambda: listed)
        monkeypatch.setattr("touchline.companion.vests.link.LISTEN_S", 0.3)

        assert [outcome.result for outcome in sync(database, find_usb())] == [Result.NOT_A_VEST]
        done = CliRunner().invoke(main, ["sync", "--no-bluetooth"])

        assert printer.read(100) is None
    assert (done.exit_code, "No vest was found" in done.stderr) == (1, True)


def test_the_command_reports_each_vest_and_fails_if_one_does(database):
    vest = VirtualVest("[red]vest", NMEA)
    vest.board.millivolts = 3500
    vest.wait(6)
    arguments = ["sync", "--library", str(database.folder), "--port", vest.url]

    done = CliRunner().invoke(main, arguments)
    assert done.exit_code == 0
    assert "[red]vest" in done.stdout
    assert done.stderr == "[red]vest: Its battery is low. Charge it.\n"

    done = CliRunner().invoke(main, [*arguments, "--port", "vest://none", "--json"])
    assert done.exit_code == 1
    assert [each["result"] for each in json.loads(done.stdout)["vests"]] == ["synced", "failed"]
    assert "vest://none: this port cannot be opened" in done.stderr
