"""Files of format version 1, from tools/make_fixtures.py. If one stops opening, add a migration."""

import shutil
from pathlib import Path

import pytest

from touchline.core.library.backups.restore import restore
from touchline.core.library.library import Library
from touchline.core.library.privacy.retention import retention
from touchline.core.readers import tlog

FIXTURES = Path(__file__).parents[2] / "fixtures/version-1"
START_S = 1_760_000_400


def test_the_log_is_read():
    (fixes,) = tlog.read((FIXTURES / "shared.tlog").read_bytes(), "shared").tracks
    assert (len(fixes), fixes.time_s[0], fixes.time_s[-1]) == (659, START_S, START_S + 11_039)
    assert list(fixes.marks_s) == [START_S + 30, START_S + 10_830]
    assert (fixes.lat_deg[0], fixes.lon_deg[0]) == pytest.approx((51.5, -0.2), abs=0.0005)
    assert (fixes.speed_ms[50], fixes.satellites[50], fixes.hdop[50]) == pytest.approx(
        (3.5, 11, 0.9), abs=0.02
    )


@pytest.mark.parametrize("source", ["folder", "backup"])
def test_the_library_opens_with_all_that_was_said_and_erased(source, tmp_path):
    if source == "folder":
        shutil.copytree(FIXTURES / "library", tmp_path / "library")
    else:
        restore(tmp_path / "library", FIXTURES / "library.touchline-backup")
    library = Library(tmp_path / "library")
    library.database.check()
    library.import_files([FIXTURES / "erased.tlog"])
    assert library.refresh().problems == ()

    later, first = (
        {one.name: one.load for one in library.open(each.id).players} for each in library.sessions()
    )
    assert (sorted(first), sorted(later)) == (["Anastazja"], ["Anastazja", "Beatrix"])
    assert first["Anastazja"].distance_m == pytest.approx(800, rel=0.05)
    assert later["Beatrix"].minutes == pytest.approx(4 + 5, abs=0.2)
    assert [(tag.event, tag.player.name) for tag in library.tags.during()] == [("goal", "Anastazja")]
    assert retention(library.database).away_days == 60
