import json
import subprocess
import sys
from datetime import datetime

import numpy as np
import pytest
from click.testing import CliRunner

from touchline.companion.cli import main
from touchline.core.analysis import analyse
from touchline.core.readers import read_file, read_paths

BOUTS = ["17:55:14.3 17:56:31.3", "17:59:36.0 18:00:39.4", "18:02:01.6 18:03:02.6", "18:06:45.2 18:07:46.1"]


@pytest.mark.parametrize("with_corners", [False, True])
@pytest.mark.parametrize("bag", ["nmea", "maduino"])
def test_a_bag_meets_its_targets(shared, bag, with_corners):
    folder = shared / "bags" / bag
    pitch = ["--pitch", str(folder / "corners.csv")] if with_corners else []
    printed = CliRunner().invoke(main, ["analyse", str(folder / "vests"), "--json", "--zones", "5.5", *pitch])
    scorer = [sys.executable, shared / "score_bag.py", folder, "layout", "load"]
    scored = subprocess.run(scorer, input=printed.stdout, capture_output=True, text=True)
    assert scored.returncode == 0, scored.stdout + scored.stderr
    assert len(json.loads(printed.stdout)["sessions"]) == 1


def test_three_vests_are_enough_to_find_a_match(shared):
    files = [shared / f"bags/nmea/vests/vest-0{number}.nmea" for number in (3, 4, 5)]
    (analysis,) = analyse(read_file(file).tracks[0] for file in files)
    assert [period.attack_bearing_deg for period in analysis.session.periods] == pytest.approx(
        [72, 252], abs=10
    )
    assert [result.load.minutes for result in analysis.players] == pytest.approx([94.87] * 3, abs=1)


@pytest.fixture(scope="module")
def under_18s(shared):
    files = sorted((shared / "data/gps/football/catapult-u18-ssg").glob("U18_*.csv"))
    at_10_hz = [read_file(file).tracks[0] for file in files]
    at_1_hz = [fixes.take(np.unique(np.floor(fixes.time_s), return_index=True)[1]) for fixes in at_10_hz]
    (fast,), (slow,) = analyse(at_10_hz), analyse(at_1_hz)
    return fast, slow


@pytest.mark.parametrize("bout", BOUTS)
def test_a_recorded_bout_is_found_as_a_drill(under_18s, bout):
    start_s, end_s = (datetime.fromisoformat(f"2021-11-19T{clock}Z").timestamp() for clock in bout.split())
    for analysis in under_18s:
        assert analysis.session.kind == "training"
        drills = analysis.session.periods
        assert min(max(abs(drill.start_s - start_s), abs(drill.end_s - end_s)) for drill in drills) <= 15


def test_training_on_a_known_pitch_is_still_training(shared):
    folder = shared / "data/gps/football/catapult-u18-ssg"
    printed = CliRunner().invoke(
        main, ["analyse", str(folder), "--pitch", str(folder / "pitch.csv"), "--json"]
    )
    (session,) = json.loads(printed.stdout)["sessions"]
    assert (session["kind"], session["pitch"]["source"]) == ("training", "corners")
    assert min(player["minutes"] for player in session["players"]) > 60


def test_one_fix_a_second_gives_the_distance_of_ten(under_18s):
    fast, slow = ([result.load.distance_m for result in analysis.players] for analysis in under_18s)
    assert len(fast) == 6
    assert slow == pytest.approx(fast, rel=0.03)


def test_half_a_minute_with_only_times_of_day_is_analysed(shared):
    (analysis,) = analyse(read_file(shared / "data/gps/football/soccertrack/22-players-30s.csv").tracks)
    assert not analysis.session.dated
    assert [round(result.load.minutes, 1) for result in analysis.players] == [0.5] * 22


def test_drives_hikes_and_road_runs_are_no_sessions(shared):
    readings = read_paths([shared / "data/gps/watch", shared / "data/gps/nmea"]).readings.values()
    assert len(readings) > 30
    assert analyse(fixes for reading in readings for fixes in reading.tracks) == []
