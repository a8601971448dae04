"""Choose the skills of the one-minute card by what each adds, on validation players."""

from pathlib import Path

import click
import numpy as np
from scipy.special import expit

from tools.positions.coach import BESIDE_SKILLS, among, as_judged
from tools.positions.learning import learn_network
from tools.positions.players import FOLDER, read_players
from tools.positions.scoring import likeliest_right
from tools.value.fitting import predict, seeded
from tools.value.scoring import log_loss
from touchline.companion.cli.output import print_table
from touchline.core.arrays import Floats
from touchline.core.players.positions.attributes import ATTRIBUTES, FROM_VEST, KEEPING, SKILLS

CANDIDATES = [name for name in SKILLS if name not in (*FROM_VEST, *KEEPING, "sliding_tackle")]
"""Slide tackles are barred in many small-sided games, so a coach may never have seen one."""
ROUNDS = 11


@click.command(help=__doc__)
@click.argument("folder", type=FOLDER)
def main(folder: Path) -> None:
    training, validation, _ = read_players(folder)
    network = learn_network(training, validation, card=(), widths=(192, 128), dropout=0, epochs=30)
    players = validation.recent
    steps = as_judged(players, among(ATTRIBUTES), seeded())

    def chances(skills: list[str]) -> Floats:
        return expit(predict(network, np.where(among([*skills, *BESIDE_SKILLS]), steps, np.nan)))

    card = ["gk_reflexes"]
    for _ in range(ROUNDS):
        losses = {
            one: log_loss(players.plays, chances([*card, one])) for one in CANDIDATES if one not in card
        }
        card.append(min(losses, key=losses.__getitem__))
    print_table(
        ("Added", "Likeliest right"),
        (
            (name, f"{likeliest_right(players.plays, chances(card[:count])).mean():.1%}")
            for count, name in enumerate(card, start=1)
        ),
    )


if __name__ == "__main__":
    main()
