import click
import numpy as np
import pytest

from tests.core.value.matches import tracked, write_metrica
from tools.value.examples import Shots, examples_of
from tools.value.scoring import fit_scaling, folds
from tools.value.sources import read_sources
from touchline.core.value.motion import possession_of

MATCH = '[[match]]\nprovider = "metrica"\nfiles = ["home.csv", "away.csv"]\nshots = "shots.csv"\n'


def test_a_label_is_the_holders_shot_in_the_next_ten_seconds():
    frames = tracked(60)
    time_s, holder, rows = frames.time_s, possession_of(frames), np.arange(25, 125)
    shots = Shots(time_s[[100]] + 0.1, holder[[100]], np.array([False]))
    goal, shot, reached = examples_of(frames, shots, rows).targets.T
    assert rows[shot == 1].tolist() == [row for row in range(76, 101) if holder[row] == holder[100]]
    assert not goal.any() and reached.min() > 0


def test_a_users_own_matches_are_read_from_a_list(tmp_path):
    pytest.importorskip("kloppy", reason="needs the tracking extra")
    write_metrica(tracked(30, periods=2), tmp_path)
    (tmp_path / "shots.csv").write_text("Period,Seconds,Team,Goal\n2,20,Home,yes\n\n2,20, away ,Yes\n")
    (listed := tmp_path / "matches.toml").write_text(MATCH * 2)
    examples, _ = read_sources([listed], fewest=2)
    assert np.bincount(examples.match, examples.targets[:, 0]) == pytest.approx([10, 10], abs=1)
    with pytest.raises(click.ClickException, match="needs 4 matches"):
        read_sources([listed], fewest=4)
    listed.write_text(MATCH.replace("shots =", "goals ="))
    with pytest.raises(click.ClickException, match="'shots' is missing"):
        read_sources([listed], fewest=2)


def test_scaling_undoes_overconfidence_and_thinning():
    rng = np.random.default_rng(0)
    logits = rng.normal(-3, 1.5, 20_000)
    happened = rng.random(len(logits)) < 1 / (1 + np.exp(-logits))
    assert fit_scaling(2 * (logits + 1.4), happened) == pytest.approx((2, -1.4), abs=0.1)


def test_no_match_is_split_between_folds():
    match = np.repeat([7, 3, 9, 5, 8], 2)
    assert [sorted(set(match[test])) for test in folds(match)] == [[3, 9], [5], [7], [8]]
