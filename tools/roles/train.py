"""Train the role model on a folder of labelled tracking, and write it as ONNX."""

from pathlib import Path
from typing import Any

import click
import numpy as np
from skl2onnx import to_onnx

from tools.roles.learners import SEED
from tools.roles.selection import Choice, Study
from touchline.core.tactics.features import describe
from touchline.core.tactics.formations import USUAL_LENGTH_M, formations_of

ROOT = Path(__file__).resolve().parents[2]


def export(model: Any, choice: Choice, features: int) -> bytes:
    classifier = model[-1] if hasattr(model, "steps") else model
    onnx = to_onnx(
        model, np.zeros((1, features), np.float32), name="roles", options={id(classifier): {"zipmap": False}}
    )
    onnx.doc_string = str(choice)
    return bytes(onnx.SerializeToString())


def made_up_features() -> Any:
    """Of players scattered round nominal positions, so that no real tracking is saved with the test."""
    rng = np.random.default_rng(SEED)
    teams = []
    for size in USUAL_LENGTH_M:
        spots_m = formations_of(size)[0].spots_m
        teams.append(describe(spots_m + rng.normal(0, 7, (200, len(spots_m), 2)) @ [1, 1j], size))
    return np.concatenate(teams).astype(np.float32)


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    study = Study(folder)
    choice = study.choose()
    model, features = study.fit(choice.learner), made_up_features()
    (ROOT / "models" / "roles.onnx").write_bytes(export(model, choice, features.shape[1]))
    np.savez_compressed(
        ROOT / "tests/models/roles.npz", input_0=features, output=model.predict_proba(features)
    )
    click.echo(f"Wrote models/roles.onnx: {choice}. The weights of `Namer` must be these.")


if __name__ == "__main__":
    main()
