"""The whole firmware on real MicroPython: .mpy files, a 96 KB heap, and VfsFat on a card image."""

import random
import subprocess
from itertools import pairwise

import numpy as np
import pytest

from tests.rig.board import program
from tests.rig.fixtures import hand_out
from tests.rig.sentences import START_S, assert_same_times, line, run, stored_times, times_in
from touchline.companion.vests.client import connect
from touchline.companion.vests.sync import Result, sync
from touchline.companion.vests.usb import SerialTransport
from touchline.core.library.raw.logs import LogStore
from touchline.core.readers import tlog
from touchline.firmware.wire import protocol
from touchline.firmware.wire.frames import frame

DAY_S = 86_400


def recorded(vest):
    return times_in(vest.files().values())


def blinks(world, start_s):
    """How many times the light came on in the ten seconds from `start_s`, and the share of them it was on."""
    on_ms = np.zeros(world.now_ms, bool)
    for (since_ms, on), (until_ms, _) in pairwise([*world.light, (world.now_ms, None)]):
        on_ms[since_ms:until_ms] = on
    window = on_ms[start_s * 1000 :][:10_001]
    return int((window[1:] & ~window[:-1]).sum()), round(float(window.mean()), 2)


SEARCHING, RECORDING, LOW_BATTERY, FAULT = (5, 0.5), (5, 0.05), (15, 0.15), (50, 0.5)


def test_a_match_goes_from_sentences_through_a_pty_to_the_library(rig_vest, database):
    match = run(100 * 60)
    vest = rig_vest("Zoë 7")
    with vest.plugged_in(match.instants(), tick_ms=1000) as port:
        [outcome] = sync(database, [SerialTransport(port)])
        with connect(SerialTransport(port)) as connected:
            assert not any(connected.self_test().values())

    assert (outcome.result, outcome.label, outcome.notes) == (Result.SYNCED, "Zoë 7", ())
    [log] = LogStore(database).logs()
    assert [log.path.read_bytes()] == list(vest.files().values())
    assert log.size / len(match.time_s) <= 12
    [fixes] = tlog.read(log.path.read_bytes(), log.label).tracks
    assert_same_times(fixes.time_s, match.time_s)
    assert np.hypot(fixes.lat_deg - match.lat_deg, fixes.lon_deg - match.lon_deg).max() * 111_320 < 0.02
    assert np.abs(fixes.speed_ms - match.speed_ms).max() < 0.003
    assert subprocess.run([program("fsck.vfat"), "-n", vest.card], capture_output=True).returncode == 0


@pytest.mark.parametrize(
    ("hours", "rate_hz", "stall_ms"),
    [(20, 1, 0), (2, 10, 500)],
    ids=["20 h at 1 Hz", "2 h at 10 Hz, stalling"],
)
def test_a_long_day_drops_no_fix_and_the_heap_does_not_grow(rig_vest, hours, rate_hz, stall_ms):
    day = run(hours * 3600, rate_hz=rate_hz)
    vest = rig_vest(rate_hz=rate_hz)
    plan = {"gps_period_ms": 1000 // rate_hz, "stall_ms": stall_ms, "weigh_every_ms": hours * 36_000}

    world = vest.run(day.instants(), tick_ms=1000 // rate_hz, **plan)

    assert (world.ending, world.uart_dropped) == ("done", 0)
    assert_same_times(recorded(vest), day.time_s)
    assert len(world.heap) >= 100
    assert min(world.heap[-20:]) <= min(world.heap[5:25]) + 256


def test_garbage_from_the_receiver_and_the_link_never_stops_logging(rig_vest):
    chance = random.Random(1)
    played = run(300)
    nonsense = [
        b"$",
        b"$" * 90,
        b"*",
        b"\x03\x04",
        b"$GNRMC," + b"9" * 300,
        line("GNRMC" + ",-" * 12),
        line("GNGGA,"),
    ]
    instants = [chance.randbytes(60) + chance.choice(nonsense) + b"\n" + said for said in played.instants()]
    requests = [kind for kind in range(256) if kind != protocol.MAINTENANCE]
    usb = b"".join(
        chance.randbytes(300)
        + frame(bytes([kind, 0]) + chance.randbytes(chance.choice([0, 1, 4, 18, 20, 30])))
        for kind in [*requests, *[protocol.LIST, protocol.READ, protocol.VERIFY, protocol.DELETE] * 20]
    )
    vest = rig_vest()

    world = vest.run(instants, usb_input=usb + b"\xff" * 20_000)

    assert world.ending == "done"
    assert_same_times(recorded(vest), played.time_s)


def test_recording_goes_on_during_a_pull(rig_vest, database):
    played = run(130, rate_hz=10)
    vest = rig_vest(rate_hz=10)
    with vest.plugged_in(played.instants(), gps_period_ms=100, until_ms=127_000) as port:
        sizes = []
        while vest.world.now_ms < 130_500 or not sizes or sizes[-1]:
            sizes += [outcome.new_bytes for outcome in sync(database, [SerialTransport(port)])]
    assert np.count_nonzero(sizes) >= 2
    assert len(LogStore(database).logs()) == 1
    assert_same_times(stored_times(database), played.time_s)


def test_the_light_tells_four_states_apart(rig_vest):
    instants = [line("GPRMC,,V,,,,,,,,,,N")] * 20 + list(run(80).instants())
    events = [(40_000, "battery_mv", 3500), (60_000, "card_in", False)]
    world = rig_vest().run(instants, events=events)
    assert [blinks(world, start_s) for start_s in (5, 25, 48, 80)] == [
        SEARCHING,
        RECORDING,
        LOW_BATTERY,
        FAULT,
    ]


@pytest.mark.parametrize(
    ("fault", "broken", "shown"), [("card_in", False, "missing"), ("card_failing", True, "failing")]
)
@pytest.mark.parametrize("from_s", [0, 35])
def test_a_card_that_is_out_of_order_for_minutes_costs_nothing(rig_vest, fault, broken, shown, from_s):
    played = run(400)
    vest = rig_vest()
    world = vest.run(played.instants(), events=[(from_s * 1000, fault, broken), (280_000, fault, not broken)])
    assert (blinks(world, 100), blinks(world, 300)) == (FAULT, RECORDING)
    assert_same_times(recorded(vest), played.time_s)

    with (
        vest.plugged_in(run(30).instants(), **{fault: broken}) as port,
        connect(SerialTransport(port)) as usb,
    ):
        assert usb.status().card == shown
        assert [part for part, advice in usb.self_test().items() if advice] == ["card"]


def test_after_a_long_time_without_a_card_it_records_again_and_owns_up(rig_vest):
    played = run(1200)
    vest = rig_vest()
    events = [(60_000, "card_in", False), (1_000_000, "card_in", True)]
    plugged_in = vest.plugged_in(played.instants(), events=events, tick_ms=1000)
    with plugged_in as port, connect(SerialTransport(port)) as usb:
        status = usb.status()
    assert (status.card, status.errors) == ("ok", 0)
    assert len(recorded(vest)) == 1200 - 10 * status.lost_blocks >= 550
    assert "some positions were lost" in status.faults()["card"]


def test_a_silent_receiver_is_shown_and_recovered_from(rig_vest):
    played = run(120)
    vest = rig_vest()
    world = vest.run(played.instants(), events=[(30_050, "gps_silent", True), (70_050, "gps_silent", False)])
    assert (blinks(world, 45), blinks(world, 80)) == (FAULT, RECORDING)
    assert_same_times(recorded(vest), np.delete(played.time_s, slice(30, 70)))

    with vest.plugged_in([], gps_silent=True, until_ms=40_000) as port, connect(SerialTransport(port)) as usb:
        assert [part for part, advice in usb.self_test().items() if advice] == ["receiver"]


def test_a_full_card_frees_verified_logs_and_never_an_unsynced_one(rig_vest, database):
    vest = hand_out(database, rig_vest(card_kb=64, fat=12))
    first, second, third = (run(1700, start_s=START_S + day * DAY_S) for day in range(3))
    with vest.plugged_in(first.instants(), tick_ms=1000) as port:
        sync(database, [SerialTransport(port)])
    vest.run(second.instants(), tick_ms=1000)
    vest.run(third.instants(), tick_ms=1000)
    unsynced = np.concatenate([second.time_s, third.time_s])
    assert_same_times(recorded(vest), unsynced)

    with vest.plugged_in(run(1700, start_s=START_S + 4 * DAY_S).instants(), tick_ms=1000) as port:
        assert_same_times(recorded(vest)[: len(unsynced)], unsynced)
        [outcome] = sync(database, [SerialTransport(port)])
    assert (outcome.result, outcome.status.card, outcome.status.state) == (Result.SYNCED, "full", "fault")


def test_an_empty_battery_closes_the_log_and_charging_starts_another(rig_vest):
    played = run(200)
    vest = rig_vest()
    dip, empty, charged = [(20_000, 3000), (21_500, 3800)], [(62_500, 3300)], [(150_500, 3900)]
    events = [(ms, "battery_mv", mv) for ms, mv in dip + empty + charged]

    vest.run(played.instants(), events=events, until_ms=67_000)
    assert_same_times(recorded(vest), played.time_s[:65])

    vest = rig_vest()
    vest.run(played.instants(), events=events)
    assert len(vest.files()) == 2
    assert_same_times(recorded(vest), np.delete(played.time_s, slice(65, 153)))


def test_a_short_press_marks_the_moment_and_a_long_one_wakes_the_radio(rig_vest):
    played = run(40, speed_ms=0.5)
    vest = rig_vest()
    presses = [(5_300, 5_500), (10_000, 12_500), (20_000, 20_010)]
    events = [(ms, "button_down", ms == down) for down, up in presses for ms in (down, up)]

    world = vest.run(played.instants(), events=events, tick_ms=10)

    [fixes] = tlog.read(*vest.files().values(), "vest").tracks
    assert_same_times(fixes.marks_s, [START_S + 4.3])
    assert world.radio_switched == [(12_000, True)]


def test_the_radio_is_off_while_she_runs_and_on_once_she_has_rested(rig_vest):
    speeds = np.repeat([5, 1, 5, 1, 8, 1, 5], [40, 20, 10, 60, 1, 19, 20])
    world = rig_vest().run(run(len(speeds), speed_ms=speeds).instants())
    assert world.radio_switched == [(100_000, True), (152_000, False)]


def test_maintenance_boots_without_the_watchdog_and_then_records_anyway(rig_vest):
    vest = rig_vest()
    played = run(65)
    world = vest.run(played.instants(), usb_input=frame(protocol.message(protocol.MAINTENANCE, 0)))
    assert world.ending == "reset"

    asked, usual = vest.run([]), vest.run([])
    held = vest.run(played.instants(), button_down=True)
    assert [each.watchdog_armed_ms for each in (asked, usual, held)] == [30_000, 0, 30_000]
    assert blinks(held, 10) == (0, 1.0)
    assert recorded(vest)[-1] == played.time_s[-1]


def test_an_exception_at_boot_restarts_the_board_instead_of_leaving_it_at_the_repl(rig_vest):
    vest = rig_vest()
    vest.vest_id = "not hex"
    assert vest.run([], expect_traceback=True).ending == "reset"
