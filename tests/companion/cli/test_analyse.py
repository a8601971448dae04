"""`analyse`, and the commands that put the same results in a library."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.days import small_match, write_vests
from tests.paths import laps
from touchline.companion.cli import main
from touchline.core.clock import to_iso, to_text
from touchline.core.library.library import Library


@pytest.fixture(scope="module")
def vests(tmp_path_factory):
    return write_vests(small_match(), tmp_path_factory.mktemp("vests"))


@pytest.fixture
def undated(tmp_path):
    fixes, file = laps(), tmp_path / "[red]Zoë.csv"
    rows = zip(fixes.time_s, fixes.lat_deg, fixes.lon_deg, strict=True)
    file.write_text(
        "Time,Lat,Lon\n" + "".join(f"{to_text(t, dated=False)},{y:.7f},{x:.7f}\n" for t, y, x in rows)
    )
    return file


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def as_json(*arguments):
    result = run(*arguments, "--json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def test_the_json_has_the_promised_fields_and_no_library_is_touched(vests, tmp_path):
    (session,) = as_json("analyse", vests, "--zones", "2,4,5.5")["sessions"]
    assert session["kind"] == "match"
    assert {"lat", "lon", "length_m", "width_m"} <= session["pitch"].keys()
    assert [period["start"][-1] + period["end"][-1] for period in session["periods"]] == ["ZZ", "ZZ"]
    assert [player["name"] for player in session["players"]] == sorted(file.stem for file in vests.iterdir())
    for player in session["players"]:
        assert {"minutes", "top_speed_ms", "role"} <= player.keys()
        assert len(player["zone_distance_m"]) == 4
        assert sum(player["zone_distance_m"]) == pytest.approx(player["distance_m"], abs=0.3)
        assert sum(part["distance_m"] for part in player["by_period"]) == pytest.approx(
            player["distance_m"], abs=0.3
        )
    assert not (tmp_path / "default-library").exists()


def test_given_periods_and_corners_are_used(vests, tmp_path):
    truth = small_match().truth[0]
    corners = tmp_path / "corners.csv"
    corners.write_text("longitude,latitude\n" + "".join(f"{x},{y}\n" for y, x in truth.pitch.corners_deg()))
    times = [(to_iso(period.start_s + 60), to_iso(period.end_s)) for period in truth.periods]
    periods = [f"--period={start}/{end}" for start, end in times]
    (session,) = as_json("analyse", vests, "--pitch", corners, *periods)["sessions"]
    assert [(period["start"], period["end"]) for period in session["periods"]] == times
    assert (session["pitch"]["length_m"], session["pitch"]["source"]) == (truth.pitch.length_m, "corners")
    assert max(player["minutes"] for player in session["players"]) == 28


@pytest.mark.parametrize("late_s", [3 * 3600, 24 * 3600])
def test_a_period_in_the_wrong_time_zone_says_when_they_played(vests, late_s):
    period = small_match().truth[0].periods[0]
    result = run(
        "analyse", vests, "--period", f"{to_iso(period.start_s + late_s)}/{to_iso(period.end_s + late_s)}"
    )
    assert result.exit_code == 1
    assert "Nobody played" in result.stderr
    assert to_iso(period.start_s)[:13] in result.stderr


def test_an_unusable_file_is_named_and_stops_nothing(vests, tmp_path):
    (junk := tmp_path / "notes.txt").write_text("bring the bibs")
    result = run("analyse", vests, junk, "--json")
    assert "notes.txt" in result.stderr
    assert len(json.loads(result.stdout)["sessions"][0]["players"]) == 7


@pytest.mark.parametrize(("option", "cause"), [([], "missing.nmea"), (["--zones", "fast"], "speed zones")])
def test_a_failure_is_one_message(option, cause):
    result = run("analyse", Path("missing.nmea"), *option, "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr


def test_a_library_named_before_the_command_is_not_quietly_ignored(vests, tmp_path):
    result = run("--library", tmp_path / "club", "import", vests)
    assert result.exit_code == 2
    assert not (tmp_path / "default-library").exists()


def test_a_lone_recording_is_training_and_its_name_stays_text(undated):
    (session,) = as_json("analyse", undated)["sessions"]
    assert (session["kind"], session["pitch"], session["start"]) == ("training", None, None)
    assert session["players"][0]["minutes"] == pytest.approx(10, abs=0.05)
    assert "[red]Zoë" in run("analyse", undated).stdout


def test_import_gives_what_analyse_gives(vests):
    (summary,) = as_json("import", vests)["sessions"]
    assert as_json("sessions")["sessions"] == [summary]
    (stored,), (direct,) = (
        as_json("sessions", summary["number"])["sessions"],
        as_json("analyse", vests)["sessions"],
    )
    assert stored["periods"] == direct["periods"]
    for one, other in zip(stored["players"], direct["players"], strict=True):
        assert (one["minutes"], one["distance_m"]) == pytest.approx(
            (other["minutes"], other["distance_m"]), abs=0.2
        )
    assert "7 already in the library" in run("import", vests).stdout


def test_import_asks_for_a_missing_date_and_weeks_follow(undated, tmp_path):
    refused = run("import", undated)
    assert refused.exit_code == 1
    assert "--date" in refused.stderr
    (summary,) = as_json("import", undated, "--date", "2026-03-04")["sessions"]
    assert summary["start"].startswith("2026-03-04")
    library = Library(tmp_path / "default-library")
    player = library.club.add_player(library.club.add_team("U13"), "Player A")
    library.statements.set_wearer(undated.stem, library.sessions()[0].span, player)
    (week,) = as_json("weeks")["weeks"]
    assert (week["name"], week["monday"]) == ("Player A", "2026-03-02")
    assert week["distance_m"] == pytest.approx(1800, rel=0.02)
    assert "Player A" in run("weeks").stdout
