"""How well movement ratings agree between the halves of matches. Give a folder of vests for each."""

from pathlib import Path

import click
import numpy as np

from touchline.core.analysis import Analysis, analyse
from touchline.core.fixes import Fixes
from touchline.core.players.ratings.movement import MEASURES
from touchline.core.players.ratings.session import rate_session
from touchline.core.readers import read_paths
from touchline.core.span import Span


def match_in(recordings: list[Fixes], *periods: Span) -> Analysis:
    return next(one for one in analyse(recordings, periods=periods) if one.lineup)


def figures_of(analysis: Analysis) -> dict[str, list[float]]:
    """By player: her rating, then her lead over her line in each measure."""
    return {
        one.name: [one.movement.value, *(one.record.hers[key] - one.record.others[key] for key in MEASURES)]
        for one in rate_session(analysis)
        if one.movement and one.record and len(one.record.others) == len(MEASURES)
    }


@click.command(help=__doc__)
@click.argument("folders", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
def main(folders: tuple[Path, ...]) -> None:
    pairs = []
    for folder in folders:
        recordings = [fixes for one in read_paths([folder]).readings.values() for fixes in one.tracks]
        first, second = (
            figures_of(match_in(recordings, half)) for half in match_in(recordings).session.periods
        )
        pairs += [(first[name], second[name]) for name in first if name in second]
    for name, halves in zip(("rating", *MEASURES), np.transpose(pairs), strict=True):
        click.echo(f"{name}: r = {np.corrcoef(halves)[0, 1]:.2f} over {len(pairs)} players")


if __name__ == "__main__":
    main()
