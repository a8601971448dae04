"""Reproduce the role model's figures on a folder of labelled tracking, leaving one match out.

The learner and its weights are chosen again for each match, from the other matches alone.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path

import click
import numpy as np

from tools.roles.changes import change_rows
from tools.roles.learners import LEARNERS, SEED
from tools.roles.scores import (
    RESCALINGS,
    Answer,
    by_paper,
    detected,
    each_alone,
    is_right,
    score,
    scored_players,
    summary,
)
from tools.roles.selection import Study
from tools.roles.tracking import Side
from touchline.companion.cli.output import print_table
from touchline.core.tactics.labels import GROUP
from touchline.core.tactics.methods import CLUSTERINGS
from touchline.core.tactics.naming import Namer

HEADERS = ("Method", "Right role", "Right number of centre backs")
ERROR_DRAWS = 10


def first_halves(sides: Sequence[Side], seed: int = SEED) -> list[Side]:
    rng = np.random.default_rng(seed)
    return [side.half(0).with_gps_error(rng) for side in sides]


def row(name: str, halves: Sequence[Side], answers: Sequence[Answer]) -> tuple[str, ...]:
    return name, *summary([score(*pair) for pair in zip(halves, answers, strict=True)])


def detector_row(name: str, halves: Sequence[Side], namers: Sequence[Namer]) -> tuple[str, ...]:
    return row(name, halves, [detected(*pair) for pair in zip(halves, namers, strict=True)])


def method_rows(sides: Sequence[Side], namers: Sequence[Namer]) -> Iterator[tuple[str, ...]]:
    with_keepers = first_halves(sides)
    halves = [half.outfield() for half in with_keepers]
    yield detector_row("detector", halves, namers)
    draws = [half.outfield() for seed in range(ERROR_DRAWS) for half in first_halves(sides, seed)]
    yield detector_row(f"detector, {ERROR_DRAWS} draws of the error", draws, [*namers] * ERROR_DRAWS)
    yield detector_row("detector, keeper in a vest", with_keepers, namers)
    short = [
        (half.without(np.arange(len(half.roles)) == player), namer)
        for half, namer in zip(halves, namers, strict=True)
        for player in scored_players(half)
    ]
    yield detector_row("detector, each vest missing in turn", *zip(*short, strict=True))
    yield row("nearest role to her mean position", halves, [each_alone(half) for half in halves])
    for (name, rescale), method in product(RESCALINGS.items(), (*CLUSTERINGS, "centroid", "densest zones")):
        yield row(f"{method}, {name}", halves, [by_paper(half, method, rescale) for half in halves])


def print_details(halves: Sequence[Side], namers: Sequence[Namer]) -> None:
    mistakes: Counter[str] = Counter()
    records = []
    for half, namer in zip(halves, namers, strict=True):
        answer = detected(half, namer)
        for player in scored_players(half):
            right = is_right(half, answer, player)
            records.append((half.match, (answer.probabilities or {})[player], right))
            mistakes[f"{GROUP[half.roles[player] or '']} as {GROUP[answer.roles[player]]}"] += not right
    matches, probability, correct = map(np.array, zip(*records, strict=True))
    by_match = [correct[matches == match].mean() for match in np.unique(matches)]
    resampled = np.random.default_rng(SEED).choice(by_match, (2000, len(by_match))).mean(axis=1)
    click.echo(
        "\n95% interval, resampling matches: {:.1%} to {:.1%}".format(*np.quantile(resampled, [0.025, 0.975]))
    )
    click.echo(f"Mistakes: {(+mistakes).most_common()}")
    for low, high in ((0, 0.6), (0.6, 0.9), (0.9, 1.01)):
        if (band := (probability >= low) & (probability < high)).any():
            click.echo(
                f"Probability from {low}: {band.sum()} players, mean {probability[band].mean():.2f}, "
                f"{correct[band].mean():.0%} in the right group"
            )


def report(study: Study) -> None:
    choices = [study.choose([match]) for match in range(len(study.matches))]
    click.echo(f"Chosen: {Counter(choices).most_common()}\n")
    held_out = [study.matches.index(side.match) for side in study.sides]
    namers = [study.namer(choices[match], [match]) for match in held_out]
    halves = [half.outfield() for half in first_halves(study.sides)]
    print_table(HEADERS, method_rows(study.sides, namers))
    print_details(halves, namers)
    for check, outcome in change_rows(halves, namers):
        click.echo(f"{check}: {outcome}")
    click.echo("\nEach learner in place of the chosen one. Picking the best of these would flatter it.")
    rivals = {
        learner: [study.namer(choices[match]._replace(learner=learner), [match]) for match in held_out]
        for learner in LEARNERS
    }
    print_table(HEADERS, (detector_row(learner, halves, theirs) for learner, theirs in rivals.items()))


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    report(Study(folder))


if __name__ == "__main__":
    main()
