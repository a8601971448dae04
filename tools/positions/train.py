"""Train the model of suited positions on a folder of FIFA ratings."""

from pathlib import Path

import click
import numpy as np

from tools.positions.learning import finished, learn_network
from tools.positions.players import FOLDER, read_players
from tools.value.fitting import seeded, ship
from touchline.core.arrays import Floats
from touchline.core.players.positions.attributes import ATTRIBUTES, RANGES, STEP_RANGE


def made_up_players() -> Floats:
    """Six with ratings and six with steps, the first of each whole."""
    rng, size = seeded(), (12, len(ATTRIBUTES))
    low, high = np.array([RANGES[name] for name in ATTRIBUTES]).T
    inputs = np.stack([rng.uniform(low, high, size), rng.uniform(*STEP_RANGE, size)], axis=1)
    row = np.arange(12)[:, None, None]
    return np.where((row // 6 == [[0], [1]]) & (rng.random(inputs.shape) >= row % 6 / 6), inputs, np.nan)


@click.command(help=__doc__)
@click.argument("folder", type=FOLDER)
def main(folder: Path) -> None:
    training, validation, _ = read_players(folder)
    ship(
        "positions", finished(learn_network(training, validation), training, validation), [made_up_players()]
    )
    click.echo("Wrote models/positions.onnx.")


if __name__ == "__main__":
    main()
