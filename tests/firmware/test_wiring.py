"""The build guide wires the pins that the firmware uses."""

import re
from itertools import chain

from tests.rig.board import ROOT
from touchline.firmware.boards.profiles import for_machine

PADS = ("D6", "D7", "D5", "D10", "D4", "D3", "D1", "D2", "D8")  # in a profile's order


def test_the_table_and_the_diagram_agree_with_the_profiles():
    c3, s3 = (map(str, chain(*for_machine(chip)[1:])) for chip in ("ESP32C3", "ESP32S3"))
    expected = set(zip(PADS, c3, s3, strict=True))
    guide, diagram = ((ROOT / "docs" / name).read_text("utf-8") for name in ("build.md", "images/wiring.svg"))
    assert set(re.findall(r"\| (D\d+) \|.*\| (\d+) \| (\d+) \|", guide)) == expected
    assert set(re.findall(r">(D\d+) <tspan[^>]*>(\d+) / (\d+)<", diagram)) == expected
