"""Every model's file, against outputs that its training command saved from the original."""

from pathlib import Path

import numpy as np
import pytest

from touchline import models
from touchline.models.runner import load

each_model = pytest.mark.parametrize(
    "path", sorted(Path(models.__file__).parent.glob("*.onnx")), ids=lambda path: path.stem
)


@each_model
def test_reproduces_the_trained_original(path):
    with np.load(Path(__file__).with_name(f"{path.stem}.npz")) as saved:
        inputs = [saved[name] for name in sorted(saved) if name.startswith("input")]
        assert load(path.stem)(*inputs) == pytest.approx(saved["output"], abs=1e-4)


@each_model
def test_is_small_and_has_a_card(path):
    assert path.stat().st_size < 2_000_000
    assert "untested on children" in path.with_suffix(".md").read_text(encoding="utf-8")
