"""Real receivers, vests and watches, against the figures that other libraries got from them."""

import re
from datetime import UTC, datetime

import numpy as np
import pytest

from touchline.core.readers import read_corners, read_file, read_paths

ROLLED_OVER = "gpsd/april6_2019.log"


def expected(folder):
    """The rows of the tables in the folder's SOURCE.md that give a box round the fixes."""
    header = []
    for line in (folder / "SOURCE.md").read_text(encoding="utf-8").splitlines():
        cells = [cell.strip() for cell in line.split("|")[1:-1]]
        if cells[:1] == ["file"]:
            header = cells
        elif "lat" in header and cells and (folder / cells[0]).is_file():
            yield dict(zip(header, cells, strict=False))


def count(row):
    if "fixes" in row:
        return int(row["fixes"])
    if "points" in row:
        return int(row["points"]) - int(row["without time"])
    counts = (int(row[key].split("/")[0]) for key in ("RMC A / V", "NAV-PVT fix", "GGA fix / none"))
    return next(filter(None, counts), 0)


@pytest.mark.parametrize("kind", ["nmea", "football", "watch"])
def test_counts_times_and_boxes(shared, kind):
    folder = shared / "data" / "gps" / kind
    rows = list(expected(folder))
    assert len(rows) > 5
    for row in rows:
        readings = read_paths([folder / row["file"]]).readings.values()
        tracks = [fixes for reading in readings for fixes in reading.tracks]
        assert sum(map(len, tracks)) == count(row), row["file"]
        for fixes in tracks:
            check_ends(fixes, row)
            if row.get("without time", "0") == "0":
                for key, values in (("lat", fixes.lat_deg), ("lon", fixes.lon_deg)):
                    box = [float(edge) for edge in row[key].split("..")]
                    assert [values.min(), values.max()] == pytest.approx(box, abs=1e-6), row["file"]
            if row.get("top device speed m/s"):
                assert np.nanmax(fixes.speed_ms) == pytest.approx(
                    float(row["top device speed m/s"]), abs=0.01
                )


def check_ends(fixes, row):
    for key, time_s in (("first", fixes.time_s[0]), ("last", fixes.time_s[-1])):
        stated = row.get(key) or row[f"{key} fix"]
        if re.match(r"\d{4}-", stated):
            stated_s = datetime.fromisoformat(stated).replace(tzinfo=UTC).timestamp()
            stated_s += 1024 * 7 * 86_400 * (row["file"] == ROLLED_OVER)
            # The figures drop the fractions of NAV-PVT, and take the last row, not the latest.
            assert time_s == pytest.approx(stated_s, abs=0.81), row["file"]


@pytest.mark.parametrize("name", ["statsports-0.csv", "statsports-1.csv", "gpsports-0.xlsx"])
def test_vendor_exports_agree_with_sportslabkit(shared, name):
    path = shared / "data/gps/football/soccertrack" / name
    (fixes,) = read_file(path).tracks
    rows = np.loadtxt(path.with_suffix(".expected.csv"), dtype=str, delimiter=",", skiprows=4)
    clock_s = [np.array(clock.split(":"), dtype=float) @ [3600, 60, 1] for clock in rows[:, 0]]
    np.testing.assert_allclose(fixes.time_s % 86_400, clock_s, rtol=0, atol=1e-3)
    np.testing.assert_array_equal(np.column_stack([fixes.lat_deg, fixes.lon_deg]), rows[:, 1:].astype(float))


def test_two_teams_in_one_table(shared):
    tracks = read_file(shared / "data/gps/football/soccertrack/22-players-30s.csv").tracks
    assert len({fixes.name for fixes in tracks}) == 22
    assert {len(fixes) for fixes in tracks} == {307}


def test_corners_with_longitude_first(shared):
    corners = read_corners(shared / "data/gps/football/catapult-u18-ssg/pitch.csv")
    np.testing.assert_allclose(corners.mean(axis=0), [41.726, -9.124], atol=1e-3)
