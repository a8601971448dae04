"""Unmodified bleak, a mock BlueZ, and the firmware on real MicroPython."""

import json
import subprocess
import sys
import time
from contextlib import ExitStack
from threading import Event

import pytest
from click.testing import CliRunner

from tests.rig.bluez import MockBlueZ, private_bus
from tests.rig.sentences import START_S, assert_same_times, run, stored_times
from touchline.companion.cli import main
from touchline.companion.vests.ble import BluetoothUnavailable, find_ble
from touchline.companion.vests.client import connect
from touchline.companion.vests.clock import check_clock
from touchline.companion.vests.sync import Result, sync
from touchline.companion.vests.usb import SerialTransport
from touchline.core.library.keys import keyring
from touchline.core.library.raw.logs import LogStore
from touchline.core.library.said.tags import Tags
from touchline.firmware.wire.frames import Deframer


@pytest.fixture(scope="module")
def mock_bluez():
    with private_bus(), MockBlueZ() as mock:
        yield mock


@pytest.fixture
def bluez(mock_bluez):
    yield mock_bluez
    mock_bluez.devices.clear()
    mock_bluez.refusal = None


@pytest.fixture
def resting(bluez, rig_vest, database):
    """Makes a vest that has played, is resting, and unless told otherwise has the club's key."""
    with ExitStack() as stack:

        def make(label, played, *, keyed=True, **quality):
            vest = rig_vest(label)
            until_ms = len(played.time_s) * 1000 + 35_000
            port = stack.enter_context(vest.plugged_in(played.instants(), tick_ms=1000, until_ms=until_ms))
            if keyed:
                with connect(SerialTransport(port)) as connected:
                    connected.set_key(keyring(database))
            return bluez.add(vest.world.radio, **quality), port

        yield make


def scan():
    return find_ble(0.5)


def test_a_half_takes_under_ten_seconds_of_air_and_is_fetched_once(resting, database):
    half = run(45 * 60)
    device, port = resting("vest-07", half)

    [outcome] = sync(database, scan())

    assert (outcome.result, outcome.label) == (Result.SYNCED, "vest-07")
    assert_same_times(stored_times(database), half.time_s)
    assert len(device.notified) < 7 * 5000
    log = LogStore(database).logs()[0].path.read_bytes()
    heard = b"".join(Deframer(4096).feed(bytes(device.notified)))
    assert not any(log[start : start + 8] in heard for start in range(40, len(log) - 8, 50))

    device.notified.clear()
    assert [again.new_bytes for again in sync(database, scan())] == [0]
    assert len(device.notified) < 1500
    with connect(SerialTransport(port)) as vest:
        assert vest.status().last_error is None


def test_several_vests_through_drops_disconnects_and_a_small_mtu(resting, database):
    played = [run(600, start_s=START_S + 1000 * number, seed=number) for number in range(4)]
    resting("lossy", played[0], loss=0.05)
    fickle, _ = resting("fickle", played[1], drop_link_after=[100, 4000, 8000])
    resting("old laptop", played[2], mtu=23, loss=0.005)
    resting("fine", played[3], mtu=185)

    outcomes = sync(database, scan())

    assert [outcome.result for outcome in outcomes] == [Result.SYNCED] * 4, outcomes
    assert_same_times(stored_times(database), [time_s for each in played for time_s in each.time_s])
    assert fickle.connections == 4
    assert sum(outcome.new_bytes for outcome in outcomes) == sum(
        log.size for log in LogStore(database).logs()
    )


def test_a_resting_vest_tells_the_time_without_a_pull(resting, database):
    resting("stranger", run(20), keyed=False)
    resting("ours", run(20))

    assert check_clock(database, scan(), Event())

    assert time.time() + Tags(database).clock_offset_s(time.time()) == pytest.approx(START_S + 55, abs=60)
    assert not LogStore(database).logs()


def test_a_vest_that_leaves_after_the_scan_is_named(resting, database):
    device, port = resting("vest-03", run(20))
    sync(database, [SerialTransport(port)])
    found = scan()
    device.radio.advertisement = None

    [outcome] = sync(database, found)

    assert outcome.result is Result.FAILED
    assert outcome.message.startswith("vest-03: the Bluetooth link dropped")


def test_a_vest_on_both_links_is_synced_once_by_cable(resting, database):
    device, port = resting("vest-01", run(20), keyed=False)
    outcomes = sync(database, [*scan(), SerialTransport(port)])
    assert [(outcome.place, outcome.result) for outcome in outcomes] == [(port, Result.SYNCED)]
    assert device.connections == 0


def test_the_sync_command_reaches_vests_by_radio(resting, database, monkeypatch):
    monkeypatch.setattr("touchline.companion.vests.usb.comports", list)
    resting("vest-01", run(60))
    resting("vest-02", run(60), keyed=False)

    done = CliRunner().invoke(main, ["sync", "--library", str(database.folder), "--json"])

    assert [vest["result"] for vest in json.loads(done.stdout)["vests"]] == ["synced", "failed"]
    assert done.exit_code == 1
    assert "vest-02: it has no club key yet" in done.stderr
    assert len(stored_times(database)) == 60


def test_no_permission_gets_advice(bluez):
    bluez.refusal = "org.freedesktop.DBus.Error.AccessDenied"
    with pytest.raises(BluetoothUnavailable, match="may not use Bluetooth"):
        scan()


def test_an_adapter_that_is_off_gets_advice(bluez):
    assert scan() == []
    bluez.power(False)
    try:
        with pytest.raises(BluetoothUnavailable, match="switched off"):
            scan()
    finally:
        bluez.power(True)


@pytest.mark.parametrize("has_bus", [True, False])
def test_no_bluetooth_service_gets_advice(has_bus, tmp_path, monkeypatch):
    """In a process of its own, because bleak keeps its connection to the bus."""
    script = "from touchline.companion.vests import usb; usb.comports = list\n"
    script += "from touchline.companion.cli import main; main(['sync'])"
    with private_bus(), monkeypatch.context() as patch:
        if not has_bus:
            patch.setenv("DBUS_SYSTEM_BUS_ADDRESS", f"unix:path={tmp_path}/none")
        done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 1
    assert "No vest was found" in done.stderr
    assert "Bluetooth service is not running" in done.stderr
    assert "Traceback" not in done.stderr
