"""Score the shipped model on the test players, whom neither training nor any setting has seen."""

from pathlib import Path

import click
import numpy as np

from tools.positions.coach import BESIDE_SKILLS, OVERALL, among, as_judged, as_rated, fully_rated
from tools.positions.players import FOLDER, Players, read_players
from tools.positions.scoring import HEADINGS, calibration_error, likeliest_right, scores
from touchline.companion.cli.output import print_table
from touchline.core.arrays import Bools, Floats
from touchline.core.players.positions.attributes import ATTRIBUTES, FROM_VEST, ONE_MINUTE_CARD
from touchline.core.players.positions.estimate import CLEAR, LIKELY, PROBABILITY, SPREAD, THRESHOLD, run
from touchline.core.tactics.labels import KEEPER

DRAWS = 10
"""Of the squads, the coach's mistakes and the random subsets."""
CARD = among([*ONE_MINUTE_CARD, *BESIDE_SKILLS])


def repeated(players: Players) -> Players:
    return players.take(np.tile(np.arange(len(players)), DRAWS))


def descriptions(players: Players) -> dict[str, Floats]:
    rng = np.random.default_rng(0)
    return {
        "everything": as_rated(players, among(ATTRIBUTES)),
        "without overall and potential": as_rated(players, ~among(OVERALL)),
        "a random half of those": as_rated(
            players, ~among(OVERALL) & (rng.random(players.ratings.shape) < 0.5)
        ),
        "card": as_judged(players, CARD, rng),
        "card, a third of steps wrong": as_judged(players, CARD, rng, 1 / 3),
        "card without a vest": as_judged(players, CARD & ~among(FROM_VEST), rng),
        "card and two more skills": as_judged(players, CARD | among(["fk_accuracy", "jumping"]), rng),
        "vest, foot and height": as_judged(players, among(BESIDE_SKILLS), rng),
        "nothing": as_rated(players, among([])),
    }


def score_row(players: Players, inputs: Floats) -> list[str]:
    output, outfield = run(inputs), ~players.plays[:, KEEPER]
    chances = output[:, PROBABILITY]
    return [
        *scores(players.plays, chances, output[:, THRESHOLD]),
        f"{likeliest_right(players.plays, chances)[outfield].mean():.1%}",
        f"{calibration_error(players.plays, chances):.3f}",
    ]


def sureness_row(players: Players, inputs: Floats) -> list[str]:
    output = run(inputs)
    chances, settled = output[:, PROBABILITY], run(fully_rated(players, inputs))[:, PROBABILITY]
    right, best = likeliest_right(players.plays, chances), chances.max(axis=1)

    def band(rows: Bools) -> str:
        return f"{rows.mean():.0%}: says {best[rows].mean():.0%}, right {right[rows].mean():.0%}"

    level = np.digitize(best, (LIKELY, CLEAR))
    within = np.abs(settled - chances) <= output[:, SPREAD]
    return [*(band(level == one) for one in (2, 1, 0)), f"{within[chances >= 0.1].mean():.0%}"]


@click.command(help=__doc__)
@click.argument("folder", type=FOLDER)
def main(folder: Path) -> None:
    test = read_players(folder)[2]
    for title, some in (("Men", test.men), ("Women", test.women)):
        players = repeated(some)
        given = descriptions(players)
        print_table(
            (f"{title}: {len(some):,}", *HEADINGS, "Outfield only", "Calibration error"),
            ((name, *score_row(players, inputs)) for name, inputs in given.items()),
        )
        print_table(
            (title, "Clear", "Likely", "Open", "Within the spread"),
            (
                (name, *sureness_row(players, given[name]))
                for name in given
                if name.startswith(("card", "a "))
            ),
        )


if __name__ == "__main__":
    main()
