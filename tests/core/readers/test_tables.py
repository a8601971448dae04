"""Tables as people save them: the same fixes, or a message that names the cause."""

import io
import re
import zipfile
from datetime import UTC, datetime, timedelta

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.core.readers.samples import START, assert_is, plain_csv, read, run, table, track, workbook
from touchline.core.readers import UnreadableFile, read_bytes
from touchline.core.readers.sheets import numbers, read_tables, tidy

POINTS = run(24, rate_hz=2)
CLEAN = plain_csv(POINTS)


def with_times(spell, title="time", points=POINTS):
    return table(f"{title};lat;lon", points, lambda p: f"{spell(p.at)};{p.lat};{p.lon}")


def with_players(*players):
    rows = [(name, point) for name, points in players for point in points]
    return table("player,time,lat,lon", rows, lambda r: f"{r[0]},{r[1].stamp},{r[1].lat},{r[1].lon}")


SAVED_AS = {
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "tabs": CLEAN.replace(",", "\t"),
    "UTF-16": CLEAN.encode("utf-16"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
    "no last line end": CLEAN.strip(),
    "capitals": CLEAN.upper(),
    "quotes": re.sub(r"[^,\n]+", r'"\g<0>"', CLEAN),
    "quotes and spaces": re.sub(r"[^,\n]+", r' "\g<0>"', CLEAN),
    "titles": 'sep=,\n"Match, 17 Oct\n\n' + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n\n,,,\n  \n"),
    "a row of units": CLEAN.replace(" (m/s)", "\n,deg,deg,m/s"),
    "a totals row": CLEAN + "Total,1040.5,-142.1,96\n",
    "typographic minus": CLEAN.replace(",-", ",\N{MINUS SIGN}"),
    "typographic minus in a short file": table(
        "Player Name,Time,Latitude,Longitude,Speed",
        POINTS,
        lambda p: f"Ana Ruiz,{p.stamp},{p.lat},\N{MINUS SIGN}5.92271,4",
    ),
    "compass letters": CLEAN.replace("-5.92271", "5.92271 W"),
    "minutes and seconds": CLEAN.replace("-5.92271", "5°55'21.756\"W"),
    "a remark over two lines": CLEAN.replace("(m/s)", "(m/s),note").replace("4.0\n", '4.0,"a\nb, c"\n', 1),
    "Spanish": CLEAN.replace("time,latitude,longitude,speed", "Hora,Latitud,Longitud,Velocidad"),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_saved_another_way(form):
    assert_is(track(SAVED_AS[form]), POINTS, speed=4)


@pytest.mark.parametrize(
    "form",
    [
        "%Y-%m-%dT%H:%M:%S.%fZ", "%d/%m/%Y %H:%M:%S.%f", "%m/%d/%y %I:%M:%S.%f %p", "%d.%m.%Y %H:%M:%S,%f",
        "%d %b %Y %H:%M:%S.%f", "%B %d, %Y %H:%M:%S.%f", "%a %b %d %H:%M:%S.%f UTC %Y", "%Y%m%d%H%M%S.%f",
        "%Y%m%dT%H%M%S.%fZ", "%H:%M:%S.%f %d-%b-%y", "%Y/%m/%d %H:%M:%S:%f", "%H:%M:%S.%f %d/%m/%Y",
    ],
)  # fmt: skip
def test_spellings_of_a_moment(form):
    assert_is(track(with_times(lambda at: at.strftime(form))), POINTS)


@pytest.mark.parametrize(
    ("title", "spell"),
    [
        ("time", lambda at: at.timestamp()),
        ("time", lambda at: int(at.timestamp() * 1e6)),
        ("time", lambda at: f"{at - timedelta(hours=14.5):%Y-%m-%d %H:%M:%S.%f}-14:30"),
        ("time (UTC+12)", lambda at: f"{at + timedelta(hours=12):%Y-%m-%d %H:%M:%S.%f}"),
        ("date;time", lambda at: f"{at:%d/%m/%Y;%H:%M:%S.%f}"),
        ("date;time", lambda at: f"{at:%Y%m%d;%H:%M:%S.%f}"),
        ("date;time", lambda at: f"46312;{at.timestamp() % 86_400 / 86_400}"),
        ("date;time (s)", lambda at: f"2026-10-17;{at.timestamp() % 86_400}"),
        ("date;time (hhmmss)", lambda at: f"{at:%Y-%m-%d;%H%M%S.%f}"),
        ("Date: 17 Oct 2026\ntime", lambda at: at.time()),
    ],
)
def test_other_clocks(title, spell):
    assert_is(track(with_times(spell, title)), POINTS)


def test_a_clock_without_a_zone_is_noted():
    assert read(CLEAN).notes == ("The file gives no time zone, so its clock is taken as UTC.",)
    assert read(with_times(datetime.isoformat)).notes == ()


def test_day_and_month_are_never_guessed():
    points = run(start=START.replace(month=2, day=4))
    text = with_times(lambda at: f"{at:%d/%m/%Y %H:%M:%S}", points=points)
    with pytest.raises(UnreadableFile, match=r"'04/02/2026' is ambiguous.*2026-02-04 or 2026-04-02"):
        read(text)
    assert_is(read_bytes(text.encode(), "ana_2026-02-04").tracks[0], points)
    assert_is(track(text.replace("time", "time (dd/mm/yyyy)")), points)


def test_a_stopwatch_counts_from_a_start_above_the_header():
    text = with_times(lambda at: (at - START).total_seconds(), "Start: 14:02:05\ntime")
    assert_is(track(text), POINTS, dated=False)
    assert "stopwatch" in read(text.partition("\n")[2]).notes[0]


def test_times_of_day_run_on_past_midnight():
    points = run(start=datetime(2026, 9, 4, 23, 59, 50, tzinfo=UTC))
    assert_is(track(with_times(datetime.time, points=points)), points, dated=False)
    assert_is(track(with_times(datetime.time, points=points[::-1])), points, dated=False)


def test_days_without_dates_are_not_interleaved():
    points = run(120) + run(120, start=START + timedelta(days=1, seconds=10), lon=-5.923)
    assert_is(track(with_times(datetime.time, points=points)), points, dated=False)


@settings(max_examples=25)
@given(st.permutations([(name, point) for name in (" Ana", "Bea") for point in run(6)]))
def test_players_in_any_order_of_rows(rows):
    tracks = {fixes.name: fixes for fixes in read(with_players(*((name, [p]) for name, p in rows))).tracks}
    assert tracks.keys() == {"Ana", "Bea"}
    for fixes in tracks.values():
        assert_is(fixes, run(6))


def test_spellings_of_one_name_are_one_player():
    text = with_players(
        ("José", POINTS[:8]), ("Jose\u0301 ", POINTS[8:12]), ("JOSÉ", POINTS[12:20]), ("", POINTS[20:])
    )
    assert track(text).name == "José"
    assert track(with_players(("Muñoz", POINTS)).encode("cp1252")).name == "Muñoz"


def test_namesakes_are_told_apart_by_their_ids():
    text = with_players(("Ana,4", POINTS), ("Ana,9", POINTS)).replace("player", "name,player id")
    assert [fixes.name for fixes in read(text).tracks] == ["Ana (4)", "Ana (9)"]


def test_numbered_points_are_not_players():
    assert (
        track(with_players(*((n, [p]) for n, p in enumerate(POINTS))).replace("player", "id")).name == "file"
    )


@pytest.mark.parametrize("title", ["speed", "Speed (m/s)"])
@pytest.mark.parametrize("value", [4, 14.4, 7.775, 8.948])
def test_the_positions_show_the_unit_of_speed(title, value):
    assert_is(track(CLEAN.replace("speed (m/s)", title).replace(",4.0", f",{value}")), POINTS, speed=4)


@pytest.mark.parametrize("value", [0, 123])
def test_a_speed_column_that_fits_no_unit_is_not_used(value):
    assert_is(track(CLEAN.replace(" (m/s)", "").replace(",4.0", f",{value}")), POINTS, speed=np.nan)


UNUSABLE = {
    "lacks a latitude": CLEAN.replace("latitude", "x"),
    "no time column": CLEAN.replace("time", "x"),
    "'longitude' is empty": CLEAN.replace("-5.92271", ""),
    "no rows": CLEAN.splitlines()[0],
    "holds 'soon'": with_times(lambda at: "soon"),
    "no seconds": with_times(lambda at: f"{at:%d/%m/%Y %H:%M}"),
    "no hour": with_times(lambda at: f"{at:%M:%S.%f}"[:-5]),
    "whole numbers": with_times(datetime.time)
    .replace(";", ",")
    .replace(",43.", ",43,")
    .replace("-5.", "-5,"),
    "holds '43.355.41'": CLEAN.replace("43.355", "43.355."),
    "not degrees up to 90": CLEAN.replace("43.", "143."),
    "several players": with_players(("a", POINTS), ("b", run(24, 2, lon=-5.923))).replace("player", "who"),
    "ZIP archive": workbook(Sheet=[]).replace(b"xl/workbook.xml", b"xl/workbooc.xml"),
    "damaged": workbook(Sheet=[])[:-100],
}


@pytest.mark.parametrize("cause", UNUSABLE)
def test_an_unusable_table_names_the_cause(cause):
    with pytest.raises(UnreadableFile, match=cause):
        read(UNUSABLE[cause])


def repacked(member, change):
    source = zipfile.ZipFile(io.BytesIO(workbook(Sheet=[["time", "lat", "lon"], [START, 43.1, -5.1]])))
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name in source.namelist():
            archive.writestr(name, change(source.read(name)) if member in name else source.read(name))
    return data.getvalue()


def with_row(row):
    return repacked("sheet1", lambda xml: xml.replace(b"</sheetData>", row + b"</sheetData>"))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: with_row(b" " * 20_000_000), "unpacks to far more"),
        (lambda: with_row(b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'), "cells"),
        (lambda: with_row(b'<row r="1048576">' + b"<c><v>1</v></c>" * 9000 + b"</row>"), "cells"),
        (lambda: repacked("sheet1", lambda xml: b'<!DOCTYPE a [<!ENTITY a "a">]>' + xml), "entities"),
        (
            lambda: repacked(
                ".xml",
                lambda xml: xml.replace(b">time<", b">" + b"a" * 900_000 + b"<").replace(
                    b"</sheetData>", b'<row><c t="s"><v>0</v></c></row>' * 9000 + b"</sheetData>"
                ),
            ),
            "unpacks to far more",
        ),
    ],
    ids=["packed", "far corner", "far corner without references", "entities", "one long text everywhere"],
)
def test_workbook_bombs_are_refused(make, cause):
    with pytest.raises(UnreadableFile, match=cause):
        read(make())


def test_formatting_far_from_the_data_is_no_bomb():
    assert len(track(with_row(b'<row r="1048576"><c r="XFD1048576" s="1"/></row>'))) == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [("time,lat,lon" + "\n" * 10_000_002, "rows"), ("time,lat,lon" + ",a" * 1000, "columns")],
    ids=["rows", "columns"],
)
def test_limits(text, cause):
    with pytest.raises(UnreadableFile, match=f"over .* {cause}"):
        read(text)


@pytest.mark.parametrize(
    "data",
    [
        "Squad\n\nName;Age\n Zoë ;11,5\n".encode("cp1252"),
        workbook(Squad=[[], ["", "Squad"], ["", "Name", "Age"], ["", "Zoë", 11.5]]),
    ],
    ids=["csv", "xlsx"],
)
def test_a_sheet_that_has_nothing_to_do_with_gps(data):
    (sheet,) = read_tables(data, lambda cells: "Name" in cells)
    names, ages = sheet.columns([sheet.heading.names.index(name) for name in ("Name", "Age")])
    assert (tidy(names).to_list(), numbers(ages).tolist(), sheet.first_row) == (["Zoë"], [11.5], 4)


def test_spellings_of_a_number():
    cells = [
        "1234.5",
        "1234,5",
        "1,234.5",
        "1.234,5",
        "1\u00a0234,5",
        "1.2345E3",
        "(2)",
        "2-",
        "inf",
        "#N/A",
        None,
    ]
    np.testing.assert_array_equal(numbers(pl.Series(cells)), [1234.5] * 6 + [-2] * 2 + [np.nan] * 3)
