import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.core.readers.samples import datalog, fit, gpx, nmea, plain_csv, read, rmc, run, tcx, ubx, workbook
from touchline.core.readers import UnreadableFile, parse_corners, read_file, read_paths

POINTS = run(8)
FILES = {
    "nmea": nmea(POINTS).encode(),
    "ubx": ubx(POINTS),
    "datalog": datalog(POINTS).encode(),
    "gpx": gpx(POINTS).encode(),
    "tcx": tcx(POINTS).encode(),
    "fit": fit(POINTS),
    "csv": plain_csv(POINTS).encode(),
    "xlsx": workbook(Sheet=[["time", "lat", "lon"], *([p.at, p.lat, p.lon] for p in POINTS)]),
}


def fill(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


@pytest.mark.parametrize("format_name", FILES)
def test_the_content_decides_the_format(tmp_path, format_name):
    fill(tmp_path, {"Ana.jpg": FILES[format_name]})
    reading = read_file(tmp_path / "Ana.jpg")
    assert (reading.format, reading.tracks[0].name, len(reading.tracks[0])) == (format_name, "Ana", 8)


def test_a_folder_with_what_lies_beside_tracks(tmp_path):
    tracks = {"b/2.gpx": FILES["gpx"], "a.nmea": FILES["nmea"], "b/1.fit": FILES["fit"]}
    litter = dict.fromkeys([".DS_Store", "._a.nmea", "Thumbs.db", "~$a.xlsx", "__MACOSX/a", ".git/a"], b"x")
    causes = {
        "LICENSE": (b"Permission is granted", "no other kind of GPS file"),
        "corners.csv": (b"latitude,longitude\n43.1,-5.1\n", "no time column"),
        "empty.csv": (b"", "empty"),
        "indoors.nmea": (rmc(POINTS[0], "V").encode(), "no GPS fix"),
        "noise.bin": (bytes(range(256)), "no kind of GPS file"),
        "old.xls": (b"\xd0\xcf\x11\xe0", "Save it as XLSX"),
        "z copy.nmea": (FILES["nmea"], "a copy of"),
    }
    fill(tmp_path, tracks | litter | {name: content for name, (content, _) in causes.items()})
    batch = read_paths([tmp_path, tmp_path / "b" / ".." / "a.nmea"])
    assert list(batch.readings) == [tmp_path / name for name in sorted(tracks)]
    assert {path.name for path in batch.failures} == causes.keys()
    for path, failure in batch.failures.items():
        assert str(failure).startswith(f"{path}: ")
        assert causes[path.name][1] in str(failure)


def test_a_missing_file_and_an_empty_folder(tmp_path):
    batch = read_paths([tmp_path / "gone.csv", tmp_path])
    assert "Check the name" in str(batch.failures[tmp_path / "gone.csv"])
    assert "no files" in str(batch.failures[tmp_path])


@pytest.mark.skipif(sys.platform == "win32", reason="needs a file system with sparse files")
def test_a_file_past_the_limit_is_not_read(tmp_path):
    with open(tmp_path / "huge.csv", "wb") as file:
        file.truncate(500_000_001)
    with pytest.raises(UnreadableFile, match="limit of 500 MB"):
        read_file(tmp_path / "huge.csv")


def test_vest_logs_need_no_other_formats_library():
    heavy = {"polars", "pynmea2", "fitdecode", "python_calamine", "charset_normalizer"}
    script = f"import sys, touchline.core.readers; print(sorted({heavy} & sys.modules.keys()))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


DAMAGE = st.lists(
    st.tuples(
        st.floats(0, 1),
        st.integers(0, 60),
        st.binary(max_size=8) | st.text('09-:.,;"\n<e', max_size=8).map(str.encode),
    ),
    min_size=1,
    max_size=3,
)


def damaged(data, damage):
    for share, lost, added in damage:
        at = int(share * len(data))
        data = data[:at] + added + data[at + lost :]
    return data


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("format_name", FILES)
@settings(max_examples=40)
@given(DAMAGE)
def test_damage_gives_valid_fixes_or_a_message(format_name, damage):
    try:
        reading = read(damaged(FILES[format_name], damage))
    except UnreadableFile:
        return
    for fixes in reading.tracks:
        assert np.isfinite(fixes.time_s).all()
        assert (np.diff(fixes.time_s) >= 0).all()
        assert ((np.abs(fixes.lat_deg) < 90) & (np.abs(fixes.lon_deg) <= 180)).all()


@given(st.sampled_from(["", "lat,lon\n"]), DAMAGE)
def test_damaged_corners_give_a_pitch_or_a_message(header, damage):
    text = f"{header}43.3549,-5.9231\n43.3552,-5.9219\n43.3558,-5.9222\n43.3555,-5.9234"
    try:
        corners = parse_corners(damaged(text.encode(), damage).decode("latin-1"))
    except UnreadableFile:
        return
    assert np.abs(corners - (43.355, -5.922)).max() < 0.01


def test_of_a_file_and_its_copy_the_original_is_read(tmp_path):
    for name in ("vest (1).nmea", "vest.nmea", "vest - Copy.nmea"):
        (tmp_path / name).write_bytes(FILES["nmea"])
    assert list(read_paths([tmp_path]).readings) == [tmp_path / "vest.nmea"]
