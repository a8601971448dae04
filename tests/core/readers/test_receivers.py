"""NMEA and UBX."""

import io
from datetime import UTC, datetime

import numpy as np
import pynmea2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyubx2 import UBXReader

from tests.core.readers.samples import Point, assert_is, gga, nmea, read, rmc, run, sentence, track, ubx
from touchline.core.readers import UnreadableFile

POINTS = st.lists(
    st.builds(
        Point,
        st.datetimes(
            datetime.fromisoformat("2020-01-01"), datetime.fromisoformat("2035-01-01"), timezones=st.just(UTC)
        ),
        st.floats(1, 80) | st.floats(-80, -1),
        st.floats(-179.9, 179.9),
        st.floats(0, 40),
    ),
    min_size=1,
    max_size=6,
    unique_by=lambda point: point.at.toordinal() // 3,
).map(lambda points: sorted(points, key=lambda point: point.at))


@settings(max_examples=60)
@given(POINTS, st.data())
def test_columns_agree_with_pynmea2_sentence_by_sentence(points, data):
    lines = [rmc(point, status=data.draw(st.sampled_from("AAAV"))) for point in points]
    at = data.draw(st.integers(1, len(lines[0]) - 3))
    lines.append(lines[0][:at] + data.draw(st.sampled_from("7,N")) + lines[0][at + 1 :])
    expected = []
    for line in lines:
        try:
            parsed = pynmea2.parse(line, check=True)
        except pynmea2.ParseError:
            continue
        if parsed.is_valid:
            expected.append(
                (parsed.datetime.timestamp(), parsed.latitude, parsed.longitude, parsed.spd_over_grnd)
            )
    fixes = track("".join(lines))
    found = np.column_stack([fixes.time_s, fixes.lat_deg, fixes.lon_deg, fixes.speed_ms * 3600 / 1852])
    assert (np.abs(found - np.reshape(sorted(expected), (-1, 4))) <= [1e-5, 1e-10, 1e-10, 1e-9]).all()
    assert len(found) == len(expected)


@settings(max_examples=30)
@given(POINTS)
def test_nav_pvt_agrees_with_pyubx2(points):
    fixes = track(ubx(points))
    messages = [message for _, message in UBXReader(io.BytesIO(ubx(points)))]
    expected = [(m.lat, m.lon, m.gSpeed / 1000, m.headMot, m.numSV) for m in messages]
    found = np.column_stack(
        [fixes.lat_deg, fixes.lon_deg, fixes.speed_ms, fixes.course_deg, fixes.satellites]
    )
    np.testing.assert_allclose(found, expected, rtol=0, atol=1e-9)
    np.testing.assert_allclose(fixes.time_s, [point.at.timestamp() for point in points], rtol=0, atol=1e-3)


@pytest.mark.parametrize("gga_first", [True, False])
def test_gga_lends_satellites_and_hdop(gga_first):
    fixes = track("".join(gga(p) + rmc(p) if gga_first else rmc(p) + gga(p) for p in run()))
    assert_is(fixes, run(), speed=4)
    assert (set(fixes.satellites), set(fixes.hdop), set(fixes.course_deg)) == ({9}, {1.1}, {12.5})


@pytest.mark.parametrize(
    "wrap",
    [
        pytest.param(lambda text: text.replace("$GNGGA", "+GPSRD:$GNGGA").encode(), id="A9G prefix"),
        pytest.param(lambda text: text.encode().replace(b"\r\n", b"\r\n\xba\xce\x00$*\xff"), id="binary"),
        pytest.param(lambda text: text.replace("\r\n", "").encode(), id="no line ends"),
        pytest.param(lambda text: text.encode("utf-16"), id="UTF-16"),
        pytest.param(lambda text: bytes(200_000) + text.encode(), id="long blank start"),
        pytest.param(
            lambda text: "\n".join(line[:-3] for line in [*text.split(), ""]).encode(), id="no checksums"
        ),
    ],
)
def test_sentences_are_found_wherever_they_lie(wrap):
    assert_is(track(wrap(nmea(run()))), run(), speed=4)


def test_ohcoach_dump():
    points = run(30, rate_hz=10)
    body = ("@" * 40).join("".join(map(rmc, part)) for part in (points[:15], points[15:]))
    assert_is(track(b"\x01\x9f\x00\x02\xfe\x10start\0" + body.encode() + b"PWROF@@@GPSENDGPSEND"), points)


def test_navigational_status_v_is_still_a_fix():
    assert len(track(rmc(run()[0], tail="A,V"))) == 1


def test_dead_reckoning_is_no_fix():
    first, second = run(2)
    assert len(track(rmc(first, tail="E") + gga(second, quality=6))) == 0


def test_gga_alone_has_no_date_and_runs_past_midnight():
    points = run(start=datetime(2026, 9, 4, 23, 59, 50, tzinfo=UTC))
    text = "".join(map(gga, points))
    assert_is(track(text), points, dated=False)
    assert_is(track(text + sentence("GNZDA,000009.00,05,09,2026,00,00")), points)


@pytest.mark.parametrize("size", [84, 92])
def test_ubx_beside_slower_nmea(size):
    points = run(30, rate_hz=10)
    reading = read(nmea(points[::10]).encode() + ubx(points, size=size))
    assert reading.format == "ubx"
    assert_is(reading.tracks[0], points, speed=4)


def test_ubx_without_fix_or_checksum_is_left_out():
    points = run(8)
    damaged = bytearray(ubx(points[2:3]))
    damaged[32] ^= 4
    reading = read(ubx(points[:1], fix_type=0) + ubx(points[1:2], flags=0) + damaged + ubx(points[3:])[:-9])
    assert_is(reading.tracks[0], points[3:-1])
    assert reading.notes == ("Records left out: 2 damaged.",)


def test_a_log_without_position_messages_says_so():
    with pytest.raises(UnreadableFile, match="no RMC, GGA or NAV-PVT"):
        read(sentence("GPGSV,1,1,00"))
