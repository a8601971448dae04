import re

from click.testing import CliRunner

from tools.benchmarks.__main__ import main
from tools.benchmarks.features import FEATURES, TARGETS
from tools.benchmarks.measure import Timing
from tools.benchmarks.tables import markdown


def test_times_a_feature_through_each_way_in():
    result = CliRunner().invoke(main, ["open", "--size", "small"])
    assert result.exit_code == 0, result.output
    assert re.findall(r"### (.*)", result.stdout) == ["Targets", "Window", "Command line", "Python API"]
    assert len(re.findall(r"\| Open a stored match \| [\d.]+ s, \d+ MB \|", result.stdout)) == 3


def test_every_target_is_of_something_that_is_timed():
    assert all(FEATURES[target.feature].runs(target.way, target.size) for target in TARGETS)


def test_a_target_is_met_or_missed():
    ours, theirs = ("hull", "api", "usual"), ("hull", "peer", "usual")
    assert "| Met |" in markdown({ours: Timing(1, 100), theirs: Timing(2.1, 100)})
    assert "Missed" in markdown({ours: Timing(1, 100), theirs: Timing(1.9, 100)})
    assert "Missed" in markdown({("open", "window", "small"): Timing(1, 100, stall_s=0.11)})
