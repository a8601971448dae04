import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.rig.sentences import assert_same_times, run
from touchline.companion.vests.virtual import VirtualVest
from touchline.core.readers import tlog
from touchline.core.readers.reading import UnreadableFile
from touchline.firmware.wire import log

HEADER = log.pack_block(log.HEADER, 9, 0, log.pack_header(b"abcdef", 1, "vest"))


def log_of(nmea):
    [data] = VirtualVest("vest", nmea).board.card.files.values()
    return bytes(data)


PLAYED = run(60)
DATA = log_of(PLAYED.nmea)


def test_a_log_of_version_1_opens():
    """Never change these bytes: logs like them are in people's libraries."""
    data = bytes.fromhex(
        "f79ca19a0b1c1000090000000000544c4f47010161626364656676657374f79cd57c6b4206200900000001000751c4ff"
        "4802f79cc06289db20100900000002000751d0fd4802e8039553810f31cae1fd004000e80d766212ecbe08f8ffff5ffc"
    )
    [fixes] = tlog.read(data, "old").tracks
    assert (fixes.name, fixes.device) == ("old", "616263646566")
    assert fixes.time_s.tolist() == [1792233538, 1792233539]
    assert fixes.marks_s.tolist() == [1792233538.5]
    np.testing.assert_allclose(fixes.lat_deg, [43.35563017, 43.35561867], atol=1e-8, rtol=0)
    np.testing.assert_allclose(fixes.lon_deg, [-5.92238117, -5.92237833], atol=1e-8, rtol=0)
    measures = [fixes.speed_ms, fixes.course_deg, fixes.satellites, fixes.hdop]
    np.testing.assert_allclose(
        measures, [[1.14207, np.nan], [157.5, np.nan], [12, 11], [0.9, 12.6]], rtol=1e-5
    )


changes = st.tuples(
    st.sampled_from([1000, 1000, 1000, 100, 200, 2000, 4000, 5000, 999, 0, -1000, 86_400_000, 86_401_000]),
    *[st.integers(-50, 50) | st.sampled_from([-4097, -4096, 4095, 4096, 9_000_000])] * 2,
    *(st.integers(-1, top) for top in (8190, 719, 62, 126)),
)


@given(st.lists(changes, min_size=1, max_size=40))
def test_any_run_of_fixes_comes_back_exactly(steps):
    rows = np.array(steps)
    rows[:, :3] = rows[:, :3].cumsum(axis=0) + np.array([20_000 * log.DAY_MS - 5000, -100_000_000, 0])
    runs = []
    for time_ms, *rest in rows.tolist():
        fix = (*divmod(time_ms, log.DAY_MS), *rest)
        if not runs or runs[-1].full or not runs[-1].add(fix):
            runs.append(log.FixRun(fix))
    data = b"".join(log.pack_block(log.FIXES, 9, n, each.payload()) for n, each in enumerate(runs, 1))

    [f] = tlog.read(HEADER + data, "vest").tracks

    series = (f.time_s, f.lat_deg, f.lon_deg, f.speed_ms, f.course_deg, f.satellites, f.hdop)
    units = [1000, 6e6, 6e6, 100 / tlog.KNOT_MS, 2, 1, 10]
    np.testing.assert_array_equal(np.nan_to_num(np.column_stack(series) * units, nan=-1).round(), rows)


@given(st.integers(0, len(DATA) - 1), st.binary(max_size=40), st.integers(0, 40))
def test_damage_costs_only_the_blocks_it_touches_and_is_noted(at, inserted, removed):
    damaged = DATA[:at] + inserted + DATA[at + removed :]
    reading = tlog.read(damaged, "vest")
    [fixes] = reading.tracks
    assert tlog.sniff(damaged[:512])
    assert len(fixes) >= 40
    assert np.isin(fixes.time_s, PLAYED.time_s).all()
    assert bool(reading.notes) == (damaged != DATA)


@given(st.lists(st.tuples(st.integers(1, 15), st.binary(max_size=50)), max_size=4))
def test_unknown_and_malformed_blocks_are_passed_over(blocks):
    [recording] = tlog.recordings(DATA)
    extra = [
        log.pack_block(kind, recording.number, 7 + n, payload) for n, (kind, payload) in enumerate(blocks)
    ]
    assert_same_times(tlog.read(DATA + b"".join(extra), "vest").tracks[0].time_s[:60], PLAYED.time_s)


def test_a_newer_format_is_refused_with_advice():
    with pytest.raises(UnreadableFile, match=r"next\.tlog: newer firmware"):
        tlog.read(log.pack_block(log.HEADER, 9, 0, b"TLOG\x02"), "next.tlog")


@pytest.mark.parametrize("data", [b"", HEADER, PLAYED.nmea, log.MAGIC * 5000])
def test_a_file_without_positions_is_refused(data):
    assert tlog.sniff(data) == (data == HEADER)
    with pytest.raises(UnreadableFile, match="no intact position"):
        tlog.read(data, "vest")


def test_a_drive_at_motorway_speed_takes_no_more_room():
    assert len(log_of(run(600, speed_ms=36, lat_deg=55).nmea)) / 600 < 11.1


def test_the_real_match_takes_at_most_twelve_bytes_a_fix(shared):
    data = log_of((shared / "bags/nmea/vests/vest-03.nmea").read_bytes())
    assert len(data) / len(tlog.read(data, "vest").tracks[0]) <= 12
