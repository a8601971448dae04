import json

import numpy as np
import pytest
from click.testing import CliRunner

from tests.core.simulation.realism import measure, simulated
from tests.core.simulation.views import PERFECT, assert_vests_follow_frames
from tools.make_bag import main, metrica_day, metrica_play

ROUGH = {
    "Distance above 5.5 m/s, %",
    "Stoppages",
    "Goal to kick-off, s",
    "Time within 10 m of a goal line or beyond, %",
}
"""Measures that hang on a few events, and so vary much from match to match."""
UNMATCHED = {
    "Time within 2 m of a touchline or beyond, %",
    "Time beyond a touchline, %",
    "Standing before that kick-off, s",
}
"""Measures on which the two real teams differ by half or more."""


@pytest.fixture(scope="module")
def metrica(shared):
    return shared / "data" / "tracking" / "metrica_game1"


def test_simulated_play_moves_like_the_real_match(metrica):
    real, matches = measure(metrica_play(metrica, "home")), [measure(simulated(seed)) for seed in range(3)]
    for name in real.keys() - UNMATCHED:
        ours = np.mean([match[name] for match in matches])
        assert ours == pytest.approx(real[name], rel=0.35 if name in ROUGH else 0.15), name


def test_a_day_round_real_play_agrees_with_the_reference_bag(metrica, shared):
    day = metrica_day(metrica, "home", kit=PERFECT)
    theirs = json.loads((shared / "bags" / "nmea" / "truth.json").read_text())["players"]
    assert_vests_follow_frames(day)
    assert "Simulated day" in day.label
    for figure, within in {"minutes": 0.03, "distance_m": 0.03, "top_speed_ms": 0.04}.items():
        ours = sorted(getattr(player, figure) for player in day.truth[0].players)
        assert ours == pytest.approx(sorted(player[figure] for player in theirs), rel=within)


def test_a_bag_is_labelled_complete_and_never_overwritten(tmp_path):
    arguments = [str(tmp_path), "--team-size", "5", "--no-doppler", "--ground", "-33.9", "18.4", "200"]
    assert CliRunner().invoke(main, arguments).exit_code == 0
    truth = json.loads((tmp_path / "truth.json").read_text())
    corners = np.loadtxt(tmp_path / "corners.csv", delimiter=",", skiprows=1)
    assert truth["label"].startswith("Simulated")
    assert not truth["has_speed"]
    assert [period["attack_bearing_deg"] for period in truth["periods"]] == [200, 20]
    assert [p["name"] for p in truth["players"]] == sorted(f.stem for f in (tmp_path / "vests").iterdir())
    assert corners.mean(axis=0) == pytest.approx([truth["pitch"]["lat"], truth["pitch"]["lon"]], abs=1e-6)
    again = CliRunner().invoke(main, arguments)
    assert again.exit_code == 1
    assert "not empty" in again.output
