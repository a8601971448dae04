"""`analyse --timeline` and `--value`."""

import csv
import json
from datetime import datetime

import numpy as np
import pytest
from click.testing import CliRunner
from sklearn.metrics import roc_auc_score

from tests.days import small_match, write_vests
from touchline.companion.cli import main


def run(*arguments):
    return CliRunner().invoke(main, ["analyse", *map(str, arguments)], catch_exceptions=False)


def rows_of(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))


@pytest.fixture(scope="module")
def vests(tmp_path_factory):
    return write_vests(small_match(), tmp_path_factory.mktemp("vests"))


def test_the_timeline_has_a_row_for_each_second_of_play_and_agrees_with_the_json(vests, tmp_path):
    (session,) = json.loads(run(vests, "--json", "--value", "--timeline", tmp_path / "t.csv").stdout)[
        "sessions"
    ]
    rows, value = {row["time"]: row for row in rows_of(tmp_path / "t.csv")}, session["value_estimates"]
    spans = [[datetime.fromisoformat(one[end]) for end in ("start", "end")] for one in session["periods"]]
    assert len(rows) == sum((end - start).total_seconds() for start, end in spans)
    assert session["periods"][1]["start"] in rows
    assert all(0 <= float(row["epv"]) <= 1 and 0 <= float(row["possession"]) <= 1 for row in rows.values())
    best = max(rows.values(), key=lambda row: float(row["epv"]))
    assert value["moments_for"][0]["time"] == best["time"]
    assert len(value["moments_against"]) == 10
    assert len(value["possession_share_by_period"]) == 2
    assert [one["name"] for one in value["off_ball"]] == [one["name"] for one in session["players"]]


def test_a_person_gets_the_estimates_in_words(vests):
    printed = run(vests, "--value").stdout
    for said in ("Estimates", "Possession: ", "Without the ball: ", "Their big moments: ", "Defence"):
        assert said in printed


def test_a_timeline_is_refused_without_a_match_or_a_place_to_write(vests, tmp_path):
    lone = run(vests / "vest-01.nmea", "--timeline", tmp_path / "t.csv")
    assert lone.exit_code and "--period" in lone.stderr and not (tmp_path / "t.csv").exists()
    nowhere = run(vests, "--json", "--timeline", tmp_path / "missing" / "t.csv")
    assert nowhere.exit_code and "cannot be written" in nowhere.stderr and not nowhere.stdout


def test_a_timeline_never_replaces_a_recording(vests):
    before = (vests / "vest-01.nmea").read_bytes()
    assert run(vests, "--timeline", vests / "vest-01.nmea").exit_code
    assert (vests / "vest-01.nmea").read_bytes() == before


def test_the_timeline_lines_up_with_real_play(shared, tmp_path):
    """The model learnt from this match's first half, so only the second counts."""
    bag = shared / "bags" / "maduino"
    run(bag / "vests", "--timeline", tmp_path / "t.csv")
    said = {row["time"]: row for row in rows_of(tmp_path / "t.csv")}
    restart = json.loads((bag / "truth.json").read_text())["periods"][1]["start"]
    truth = [row for row in rows_of(bag / "phases.csv") if row["time"] >= restart and row["time"] in said]
    ours, shot = (np.array([int(row[key]) for row in truth]) for key in ("in_possession", "shot_within_10s"))
    possession, epv = (
        np.array([float(said[row["time"]][key]) for row in truth]) for key in ("possession", "epv")
    )
    assert np.mean((possession > 0.5) == ours) > 0.8
    assert roc_auc_score(shot, epv) > 0.85
