import json
import os
import subprocess
import sys
import tempfile

import pytest
from click.testing import CliRunner

from tests.companion.views.driving import SMALL_MATCH, write_nmea
from touchline.companion.cli import main
from touchline.companion.demo import Demo
from touchline.core.library.library import Library
from touchline.core.simulation import simulate

TOUCHLINE = [sys.executable, "-X", "importtime", "-c", "from touchline.companion.cli import main; main()"]


@pytest.fixture(scope="module")
def day():
    return simulate(SMALL_MATCH)


@pytest.fixture
def bag(day, tmp_path):
    (tmp_path / "bag").mkdir()
    return write_nmea(day, tmp_path / "bag")


def demo(*arguments):
    return CliRunner().invoke(main, ["demo", "--json", *map(str, arguments)])


def test_the_default_is_labelled_simulated_for_good_and_needs_no_qt(tmp_path):
    command = [*TOUCHLINE, "demo", "--json", "--library", tmp_path / "kept"]
    ran = subprocess.run(command, capture_output=True, text=True, check=True)
    result = json.loads(ran.stdout)
    (match,) = result["sessions"]
    assert result["simulated"] is True
    assert (match["kind"], len(match["periods"]), len(match["players"])) == ("match", 2, 13)
    assert "a simulated match" in ran.stderr
    assert "PyQt6" not in ran.stderr
    assert [summary.simulated for summary in Library(tmp_path / "kept").sessions()] == [True]


def test_files_are_vests_named_by_their_stems_and_no_library_is_left(day, bag, tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    (bag / "vest-01.nmea").rename(bag / "Zoë's.log")
    (bag / "notes.txt").write_text("Bring the bibs.")
    result = json.loads(demo("--from", bag, "--zones", "5.5").stdout)
    players = {player["name"]: player for player in result["sessions"][0]["players"]}
    truth = next(player for player in day.truth[0].players if player.name == "vest-01")
    assert set(players) == {"Zoë's", *(vest.name for vest in day.vests[1:])}
    assert players["Zoë's"]["distance_m"] == pytest.approx(truth.distance_m, rel=0.1)
    assert len(players["Zoë's"]["zone_distance_m"]) == 2
    assert result["simulated"] is False
    assert ["notes.txt" in message for message in result["skipped"]] == [True]
    assert not list(scratch.iterdir())
    assert not os.path.exists(os.environ["TOUCHLINE_LIBRARY"])


def test_a_second_run_stores_nothing_twice_and_says_the_same(bag, tmp_path):
    def run():
        printed = demo("--from", bag, "--library", tmp_path / "kept").stdout
        return printed, {path: path.read_bytes() for path in (tmp_path / "kept").rglob("*.tlog")}

    first = run()
    assert run() == first
    assert len(first[1]) == len(list(bag.iterdir()))


def test_a_folder_without_nmea_is_refused_before_a_library_is_made(tmp_path):
    (tmp_path / "run.gpx").write_text("<gpx></gpx>")
    ran = demo("--from", tmp_path, "--library", tmp_path / "kept")
    assert (ran.exit_code, ran.stdout) == (1, "")
    assert "no NMEA file" in ran.stderr
    assert not (tmp_path / "kept").exists()


def test_files_of_one_stem_are_one_vest(bag):
    for path in list(bag.iterdir())[1:]:
        path.unlink()
    (path,) = bag.iterdir()
    path.with_suffix(".txt").write_bytes(path.read_bytes()[:5000])
    played = Demo(bag)
    played.record()
    assert len(played.plugged_in()) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a screen")
def test_without_a_screen_it_advises_rather_than_aborts():
    environment = {key: value for key, value in os.environ.items() if key != "DISPLAY"}
    environment["QT_QPA_PLATFORM"] = "xcb"
    ran = subprocess.run([*TOUCHLINE, "demo"], capture_output=True, text=True, env=environment)
    assert ran.returncode == 1
    assert "touchline demo --json" in ran.stderr
    assert "scipy" not in ran.stderr, "the window must not wait for SciPy"
