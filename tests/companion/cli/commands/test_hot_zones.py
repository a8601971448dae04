import json

import numpy as np
import pytest
from click.testing import CliRunner

from tests.core.tactics.pictures import CORNERS, ZONES, heat_map
from touchline.companion.cli import main

MARKED = [word for corner in CORNERS for word in ("--corner", int(corner.real), int(corner.imag))]


def run(*arguments):
    return CliRunner().invoke(main, ["hot-zones", *map(str, arguments)], catch_exceptions=False)


def test_json_has_the_zones_largest_first_and_their_centroid(tmp_path):
    found = json.loads(run(heat_map(tmp_path / "map.png"), "--json").stdout)
    assert np.array(found["zones"]) == pytest.approx(np.array(ZONES), abs=2)
    assert found["centroid"] == pytest.approx(np.mean(ZONES, axis=0), abs=2)
    assert found["role"] is None


def test_corners_and_a_direction_give_the_role(tmp_path):
    picture = heat_map(tmp_path / "map.png", zones=[(200, 115), (310, 110)])
    assert "left back" in run(picture, *MARKED, "--attack", "right").stdout
    assert "four of --corner" in run(picture, *MARKED).stderr


def test_a_failure_names_the_file(tmp_path):
    result = run(tmp_path / "none.png", "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "none.png: No such file" in result.stderr
