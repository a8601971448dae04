"""Check that pressing agrees with that of unravelsports, on 5,400 simulated frames."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click
import numpy as np

from tools.benchmarks.measure import ROOT, Bench
from tools.benchmarks.peers import pressing_answers
from touchline.core.tactics.team import points_of
from touchline.core.value.motion import Motion
from touchline.core.value.pressing import Pressing


def largest_difference(answer: Any) -> float:
    """From their own velocities. They leave out everyone's pressing of herself."""
    everyone = Motion(points_of(answer["motion"][..., :2]), points_of(answer["motion"][..., 2:]))
    others = ~np.eye(everyone.points_m.shape[1], dtype=bool)
    pairs = ((Pressing(), "everyone"), (Pressing(slowest_ms=2), "teams_above_2_ms"))
    return max(
        float(np.nanmax(abs(ours.pairs(everyone, everyone) - answer[name])[:, others]))
        for ours, name in pairs
    )


@click.command(help=__doc__)
@click.argument("python", type=click.Path(exists=True, dir_okay=False))
@click.option("--save", is_flag=True, help="Keep a few of its answers for the tests.")
def main(python: str, save: bool) -> None:
    with TemporaryDirectory() as folder:
        bench = Bench(Path(folder), seed=0)
        source = bench.source("tracking", "usual")
        bench.time(pressing_answers, source, str(Path(python).absolute()))
        with np.load(source / "answers.npz") as answers:
            click.echo(f"Largest difference in a pair's pressing: {largest_difference(answers):.1e}")
            if save:
                few = {name: values[100::1100] for name, values in answers.items()}
                np.savez_compressed(ROOT / "tests/core/value/unravelsports.npz", **few)


if __name__ == "__main__":
    main()
