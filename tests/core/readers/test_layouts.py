"""The layouts of trackers' exports, each with made-up rows."""

import io
from datetime import timedelta

import numpy as np
import polars as pl
import pytest

from tests.core.readers.samples import START, assert_is, read, run, table, track, workbook

ANA, BEA = run(60, rate_hz=10), run(60, rate_hz=10, lon=-5.923)


def since_start_s(point):
    return (point.at - START).total_seconds()


def test_ohcoach_sheet_with_players_stacked():
    rows = [
        [p.stamp, device, p.at.date(), p.at.time().replace(microsecond=0), p.lat, p.lon, p.speed * 3.6, 1e-6]
        for device, points in ((7, ANA), (12, BEA))
        for p in points
    ]
    header = ["local_time", "DEV", "fecha", "hora", "lat", "lon", "vel", "dif"]
    tracks = read(workbook(Hoja1=[header, *rows])).tracks
    assert [fixes.name for fixes in tracks] == ["7", "12"]
    assert_is(tracks[0], ANA, speed=4)
    assert_is(tracks[1], BEA, speed=4)


def test_ohcoach_och():
    text = table(
        "datetime,latitude,longitude,speed",
        ANA,
        lambda p: f"{p.at:%Y.%m.%d.%H.%M.%S.%f},{p.lat},{p.lon},14.4",
    )
    assert_is(track(text), ANA, speed=4)


@pytest.mark.parametrize("end", ["", ","])
def test_statsports(end):
    header = (
        "Player Id, Player Display Name, Time, Elapsed Time (s), Lat, Lon,  Speed km/h, "
        "Instantaneous Acceleration Impulse, Heart Rate (bpm)"
    )
    fixes = track(
        table(
            header,
            ANA,
            lambda p: f"31,Ana,{p.clock[:-1]},{since_start_s(p) + 7.099},{p.lat},{p.lon},14.4,0,0{end}",
        )
    )
    assert fixes.name == "Ana"
    assert_is(fixes, ANA, speed=4, dated=False)


@pytest.mark.parametrize("step_ms", [10, 0])
def test_statsports_raw_data_repeats_each_fix_ten_times(step_ms):
    header = (
        "Player Display Name,Time,Lat,Lon,Speed (m/s),Heart Rate (bpm),Hacc,Hdop,Quality of Signal,"
        "No. of Satellites,Instantaneous Acceleration Impulse,Accl X,Accl Y,Accl Z,Gyro Yro X,Gyro Y,Gyro Z"
    )
    rows = [(p, p.at + timedelta(milliseconds=step_ms * tick)) for p in ANA for tick in range(10)]
    fixes = track(
        table(
            header,
            rows,
            lambda r: f"Ana,{r[1]:%H:%M:%S.%f},{r[0].lat},{r[0].lon},4,0,2,0.6,300,17,0,1,2,3,4,5,6",
        )
    )
    assert_is(fixes, ANA, speed=4, dated=False)
    assert (set(fixes.satellites), set(fixes.hdop)) == ({17}, {0.6})


def test_soccermon_parquet():
    rows = [
        {
            "player_name": "A-1",
            "time": p.at.time(),
            "lat": p.lat,
            "lon": p.lon,
            "speed": 4.0,
            "num_satellites": 9,
        }
        for p in ANA
    ]
    pl.DataFrame(rows).write_parquet(data := io.BytesIO())
    assert_is(track(data.getvalue()), ANA, speed=4, dated=False)


def test_catapult_research_export():
    text = table(
        "Timestamp, Longitude, Latitude",
        ANA,
        lambda p: f"{p.at.timestamp() / 86_400 + 25_569},{p.lon},{p.lat}",
    )
    assert_is(track(text), ANA, speed=np.nan)


@pytest.mark.parametrize("gps", ["", "GPS "])
def test_catapult_logan(gps):
    points = run(50, rate_hz=10)[1:] + run(50, rate_hz=10, start=START + timedelta(seconds=3598))

    def row(point):
        minutes, seconds = divmod(since_start_s(point), 60)
        elapsed = f"{minutes:.0f}" if minutes < 60 else f"1:{minutes - 60:02.0f}"
        gps_time = ".." if point is points[0] else point.clock[:8]
        return f"{elapsed}:{seconds:05.2f}, {point.lon}, {point.lat}, 0.5, {gps_time}, "

    preamble = 'Logan 5.1.1\r\nrawFileName="a.raw"\r\nFrom=0:00.00, To=1:00:03.00\r\nDate=17Oct2026\r\n'
    preamble += "Time=14:02:05\r\nAthlete=Ana\r\nEventDescription=\r\n"
    fixes = track(
        table(f"{preamble}Time, {gps}Longitude, {gps}Latitude, Plyr. Load, GPS Time, ", points, row, "\r\n")
    )
    assert fixes.name == "Ana"
    assert_is(fixes, points[1:])


def test_eight_lines_of_details_above_a_stopwatch():
    preamble = (
        "# Export\n" * 5 + '# Reference time : 17/10/2026 14:02:05 UTC\n# Athlete: "Ana"\n# Period: 1\n'
    )
    header = preamble + "Seconds,Velocity,Acceleration,Latitude,Longitude"
    assert_is(track(table(header, ANA, lambda p: f"{since_start_s(p)},4,0,{p.lat},{p.lon}")), ANA, speed=4)


def test_gpsports_workbook():
    header = [
        "Time",
        "Cumulative Time",
        "Speed (km/h)",
        "Speed Zone",
        "X (m)",
        "Latitude",
        "Longitude",
        "Sats",
    ]
    header += ["Split Name", "Filtered Velocity (km/h)"]
    top = [["Player", ": Ana"], ["Session", ": 1"], [], ["Start", START], ["End", START], [], [], header]
    rows = [[p.at, p.at - START, 14.4, 2, 6.7, p.lat, p.lon, " T 9", "All", 13] for p in ANA]
    fixes = track(workbook(Sheet1=top + rows))
    assert_is(fixes, ANA, speed=4)
    assert (fixes.name, set(fixes.satellites)) == ("Ana", {9})


def test_soccertrack_has_a_pair_of_columns_for_each_player():
    header = ",0,0,1,1\n,3,3,3,3\n,Lat,Lon,Lat,Lon\nTime,,,,"
    text = table(
        header,
        zip(ANA, BEA, strict=True),
        lambda r: f"{r[0].at.time()},{r[0].lat},{r[0].lon},{r[1].lat},{r[1].lon}",
    )
    tracks = read(text).tracks
    assert [fixes.name for fixes in tracks] == ["0-3", "1-3"]
    assert_is(tracks[1], BEA, dated=False)


def test_a_wide_table_with_names_in_its_header():
    header = "time,Ana_lat,Ana_lon,Bea_lon,Bea_lat,Bea speed (m/s)"
    text = table(
        header,
        zip(ANA, BEA, strict=True),
        lambda r: f"{r[0].stamp},{r[0].lat},{r[0].lon},{r[1].lon},{r[1].lat},4",
    )
    ana, bea = read(text).tracks
    assert (ana.name, bea.name) == ("Ana", "Bea")
    assert_is(ana, ANA, speed=np.nan)
    assert_is(bea, BEA, speed=4)


@pytest.mark.parametrize(
    ("header", "start"),
    [
        ("EpochTime", lambda at: f"{at:%d.%m.%Y %H:%M:%S.%f}"[:-3]),
        (
            "playerId,playerName,deviceId,soccerFieldId,epoch_time,session",
            lambda at: f"4,Ana,9,1,{at.timestamp() * 1000:.0f},2",
        ),
        (
            "playerId,playerName,deviceId,soccerFieldId,raw_time,epoch_time,session",
            lambda at: f"4,Ana,9,1,{int(at.timestamp())},{at + timedelta(hours=3):%d.%m.%Y %H:%M:%S.%f},2",
        ),
    ],
)
def test_two_hertz_wearable(header, start):
    points = run(30, rate_hz=2, start=START.replace(month=2, day=4))
    no_fix = [
        f"{start(START.replace(year=1970))},0,0,0,0,99.99,0,0",
        f"{start(points[0].at)},12.5,77.1,0,0,0,0,0",
    ]
    header = "\n".join([f"{header},latitude,longitude,altitude,satellite,pdop,speed,heading", *no_fix])
    assert_is(
        track(table(header, points, lambda p: f"{start(p.at)},{p.lat},{p.lon},61,8,1.5,4,0")), points, speed=4
    )


def test_hemispheres_and_validity_in_columns_of_their_own():
    header = "INDEX,UTC DATE,UTC TIME,LOCAL DATE,LOCAL TIME,VALID,LATITUDE,N/S,LONGITUDE,E/W"

    def row(p):
        valid = "NO FIX" if p is ANA[0] else "SPS"
        local = p.at + timedelta(hours=12)
        return f"1,2026/10/17,{p.clock},{local:%Y/%m/%d,%H:%M:%S.%f},{valid},{p.lat},N,{-p.lon},W"

    assert_is(track(table(header, ANA, row)), ANA[1:])


def test_a_sheet_for_each_player():
    sheets = {
        name: [["Time", "Lat", "Lon"], *([p.at, p.lat, p.lon] for p in points)]
        for name, points in (("Ana", ANA), ("Bea", BEA))
    }
    reading = read(workbook(Notes=[["Windy"]], Pitch=[["lat", "lon"], [43.1, -5.1]], **sheets))
    assert [fixes.name for fixes in reading.tracks] == ["Ana", "Bea"]
    assert "Sheet 'Pitch' is left out" in reading.notes[0]
