"""Faults that users of loggers and watches report. Position spikes are the business of `core.tracks`."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import numpy as np
import pytest

from tests.core.readers.samples import (
    DATALOG_HEADER,
    START,
    assert_is,
    datalog,
    datalog_row,
    fit,
    gga,
    gpx,
    nmea,
    plain_csv,
    read,
    rmc,
    run,
    table,
    tcx,
    track,
    ubx,
)

OVER_MIDNIGHT = run(start=datetime(2026, 9, 4, 23, 59, 50, tzinfo=UTC))
WRITERS = [nmea, datalog, plain_csv, gpx, tcx, fit, ubx]


def moved(points, lat, lon):
    return [replace(point, lat=lat, lon=lon) for point in points]


@pytest.mark.parametrize(
    "place", [(22.478693, 113.759375), (22.606128, 113.839978), (23.1, 72.6), (90, 0), (0, 0)]
)
def test_a9g_places_without_a_fix(place):
    points = run(30)
    false = moved(points, *place)
    assert_is(
        track(datalog(false[:5] + points[5:15] + false[15:20] + points[20:])), points[5:15] + points[20:]
    )
    assert_is(track("".join(gga(p, 0) + rmc(p, "V") for p in false[:5]) + nmea(points[5:])), points[5:])


def test_standing_still_is_not_a_false_place():
    points = moved(run(), 43.35541, -5.92271)
    assert_is(track(datalog(points)), points)


def test_datalog_has_a_course_but_no_speed_and_restarts_at_each_power_on():
    boot = DATALOG_HEADER + "0/0/0,99:99:99,999.000000,999.000000,0.000,0.000,0.00\r\n"
    first, second = run(), run(start=START + timedelta(days=7))
    reading = read(
        "".join(
            boot + datalog_row(day[0], "2080/1/6") + "".join(map(datalog_row, day)) for day in (first, second)
        )
    )
    assert (reading.format, reading.notes) == ("datalog", ("Records left out: 2 without a fix.",))
    assert_is(reading.tracks[0], first + second, speed=np.nan)
    assert set(reading.tracks[0].course_deg) == {271.5}


def test_a_fix_that_comes_late_or_never():
    points = run(1810)
    searching = "".join(rmc(point, "V", "060180") for point in points[:1800])
    reading = read(searching + nmea(points[1800:]))
    assert_is(reading.tracks[0], points[1800:])
    assert reading.notes == ()
    assert len(track(searching)) == 0


@pytest.mark.parametrize("date", ["000000", "060180", ""])
def test_the_date_comes_after_the_time(date):
    early = "".join(rmc(point, date=date) for point in OVER_MIDNIGHT[:15])
    assert_is(track(early + nmea(OVER_MIDNIGHT[15:])), OVER_MIDNIGHT)
    assert_is(track(early), OVER_MIDNIGHT[:15], dated=False)


def test_a_false_date_with_a_false_time_is_not_mended():
    stray = replace(OVER_MIDNIGHT[0], at=datetime(1980, 1, 6, 0, 20, tzinfo=UTC))
    assert_is(track(nmea([stray, *OVER_MIDNIGHT])), OVER_MIDNIGHT)


@pytest.mark.parametrize("write", [nmea, datalog, ubx, lambda points: nmea(points, talker="GP")])
def test_week_rollover(write):
    assert_is(track(write(run(start=START - timedelta(weeks=1024)))), run())


def test_week_rollover_within_a_file_and_not_in_an_old_one():
    old = run(start=datetime(2015, 3, 18, tzinfo=UTC))
    assert_is(track(nmea(old)), old)
    assert_is(track(gpx(run()[:10] + run(start=START - timedelta(weeks=1024))[10:])), run())


@pytest.mark.parametrize("write", WRITERS)
@pytest.mark.parametrize(("rows", "days"), [(range(10, 13), -1), (range(10, 20), 1), (range(9, 10), 1)])
def test_the_date_lags_leads_or_turns_twice_at_midnight(write, rows, days):
    points = [
        replace(p, at=p.at + timedelta(days=days * (row in rows))) for row, p in enumerate(OVER_MIDNIGHT)
    ]
    assert_is(track(write(points)), OVER_MIDNIGHT)


@pytest.mark.parametrize("write", WRITERS)
def test_the_next_day_at_the_same_hour_is_left_alone(write):
    points = run() + run(start=START + timedelta(days=1, seconds=20))
    assert_is(track(write(points)), points)


@pytest.mark.parametrize("talker", ["GP", "GN", "GL", "GA", "GB", "BD"])
def test_any_talker(talker):
    assert_is(track(nmea(run(), talker)), run())


def test_characters_missing_inside_sentences():
    lines = [rmc(point) for point in run()]
    lines[3], lines[7] = lines[3][:25] + lines[3][26:], lines[7][:30] + "\r\n"
    reading = read("".join(lines))
    assert_is(reading.tracks[0], [point for row, point in enumerate(run()) if row not in (3, 7)])
    assert reading.notes == ("Records left out: 2 damaged.",)


@pytest.mark.parametrize("write", WRITERS)
def test_holes_stay_and_rows_are_put_in_order(write):
    points = run(30)
    assert_is(track(write(points[:5] + points[12:16] + points[9:12] + points[16:])), points[:5] + points[9:])


@pytest.mark.parametrize("lost", [rmc, gga])
def test_one_kind_of_sentence_stops_arriving(lost):
    kept = gga if lost is rmc else rmc
    assert_is(track(nmea(run()[:8]) + "".join(map(kept, run()[8:]))), run())


@pytest.mark.parametrize("write", WRITERS)
def test_a_reset_leaves_an_unfinished_file(write):
    whole = write(run())
    row_size = len(whole) - len(write(run(19)))
    for cut in range(len(whole) // 2, len(whole) // 2 + row_size, max(1, row_size // 17)):
        fixes = track(whole[:cut])
        assert len(fixes) >= 8
        assert_is(fixes, run(len(fixes)))


def test_a_fit_file_whose_length_was_never_written():
    data = fit(run())
    assert_is(track(data[:4] + bytes(4) + data[8:-2]), run(), speed=4)


@pytest.mark.parametrize("write", [gpx, tcx, plain_csv, datalog])
@pytest.mark.parametrize("garbage", [bytes(512), b'\xff\x81<"\x00\x9d&', b'"'])
def test_garbage_in_the_middle(write, garbage):
    points = run()
    data = write(points).encode()
    at = (
        data.index(f"{points[10].lat:.6f}".encode() if write is datalog else str(points[10].lat).encode()) + 4
    )
    reading = read(data[:at] + garbage + data[at:])
    assert_is(reading.tracks[0], points[:10] + points[11:])
    assert reading.notes[0].startswith("Records left out: 1 ")


@pytest.mark.parametrize("write", [nmea, plain_csv, gpx, tcx, fit, ubx])
def test_positions_keep_double_precision(write):
    points = [
        replace(point, lat=-36.8721 + row * 1e-6, lon=174.7113 + row * 1e-6)
        for row, point in enumerate(run())
    ]
    np.testing.assert_allclose(np.diff(track(write(points)).lon_deg), 1e-6, atol=1e-7)


@pytest.mark.parametrize("write", WRITERS)
def test_leading_zeros_of_a_fraction_are_kept(write):
    points = run(lat=43.00005, lon=-0.00083)
    assert_is(track(write(points)), points)


@pytest.mark.parametrize("write", [nmea, plain_csv, gpx, tcx, ubx])
def test_fractions_of_seconds_are_kept(write):
    assert_is(track(write(run(25, rate_hz=10))), run(25, rate_hz=10))


def test_fractions_that_an_export_dropped_are_restored():
    points = run(45, rate_hz=10)[3:]
    assert_is(track(table("time,lat,lon", points, lambda p: f"{p.stamp[:-4]},{p.lat},{p.lon}")), points)


def test_an_equal_time_stamp_counts_as_a_fix():
    points = run()[:5] + run()[4:]
    assert_is(track(plain_csv(points)), points)


@pytest.mark.parametrize("write", [fit, tcx])
def test_smart_recording_keeps_its_uneven_steps(write):
    points = [run(90)[second] for second in (0, 1, 4, 11, 55, 58, 89)]
    assert_is(track(write(points)), points, speed=4)


@pytest.mark.parametrize("extra", [bytes(7), b"\xff" * 300])
def test_extra_bytes_after_a_fit_file(extra):
    reading = read(fit(run()) + extra)
    assert_is(reading.tracks[0], run(), speed=4)
    assert reading.notes == ("Extra bytes after the end of the file are left out.",)
