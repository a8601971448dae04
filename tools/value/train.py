"""Train the full-tracking value model, and write models/epv.onnx.

Each source is a TOML list of your own matches, or a folder of open tracking.
"""

from pathlib import Path

import click
import numpy as np

from tools.value.fitting import seeded, ship
from tools.value.learning import learn
from tools.value.sources import read_sources, sources_argument
from touchline.core.tactics.team import points_of
from touchline.core.value.graphs import USUAL_RECIPE, Graphs, build_graphs
from touchline.core.value.scenes import Scenes

MEMBERS = 3
FREE_AXES = ({1: "nodes"}, {1: "nodes", 2: "nodes"}, {1: "nodes", 2: "nodes"})


def made_up_graphs() -> Graphs:
    """Five a side at random, so that no real tracking is saved with the test."""
    places = points_of(seeded().uniform(-1, 1, (2, 6, 11, 2)) * [1, 0.65])
    return build_graphs(Scenes(50 * places[0], 4 * places[1], 45 * places[0, :, :2], np.arange(6.0)))


@click.command(help=__doc__)
@sources_argument
def main(sources: tuple[Path, ...]) -> None:
    examples, _ = read_sources(sources, fewest=2)
    model = learn(examples, np.ones(len(examples.match), dtype=bool), USUAL_RECIPE, MEMBERS)
    ship("epv", model, made_up_graphs(), FREE_AXES)
    click.echo(f"Wrote models/epv.onnx, from {len(examples.match):,} frames.")


if __name__ == "__main__":
    main()
