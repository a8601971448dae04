"""Matches to learn from: folders of open tracking, and lists of a user's own. See docs/tracking.md."""

import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path

import click
import numpy as np
import polars as pl

from tools.value.examples import Examples, Shots, examples_of, pooled
from tools.value.open_data import TEAMS, read_examples
from touchline.core.arrays import Ints
from touchline.core.errors import TouchlineError
from touchline.core.readers.providers import Tracking, read_tracking

GOAL_WORDS = dict.fromkeys(("1", "true", "yes"), True) | dict.fromkeys(("0", "false", "no", ""), False)

sources_argument = click.argument(
    "sources", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path)
)


def read_sources(sources: Iterable[Path], fewest: int) -> tuple[Examples, Ints]:
    """All the matches, and which source each scene is from."""
    by_source = [list(read_examples(path) if path.is_dir() else _listed(path)) for path in sources]
    matches = [one for source in by_source for one in source]
    if sum(one.targets[:, 1].any() for one in matches) < fewest:
        raise click.ClickException(
            f"This needs {fewest} matches with shots in tracked play. Add matches, or check their shots."
        )
    examples = pooled(matches)
    return examples, np.repeat(np.arange(len(by_source)), list(map(len, by_source)))[examples.match]


def _listed(path: Path) -> Iterator[Examples]:
    try:
        for match in tomllib.loads(path.read_text("utf-8-sig"))["match"]:
            tracking = read_tracking(match["provider"], [path.parent / file for file in match["files"]])
            yield examples_of(tracking.frames, _shots(path.parent / match["shots"], tracking))
    except (TouchlineError, OSError, ValueError, KeyError, pl.exceptions.PolarsError) as error:
        cause = f"{error} is missing or unknown" if isinstance(error, KeyError) else error
        raise click.ClickException(
            f"{path}: {cause}\nCompare it with the list in docs/tracking.md."
        ) from error


def _shots(path: Path, tracking: Tracking) -> Shots:
    table = pl.read_csv(path, infer_schema=False).rename(lambda name: name.strip().lower())
    table = table.select(pl.all().fill_null("").str.strip_chars().str.to_lowercase())
    shots = table.filter(pl.any_horizontal(pl.all() != "")).select(
        pl.col("period").cast(int).replace_strict(tracking.period_starts_s) + pl.col("seconds").cast(float),
        pl.col("team").replace_strict(TEAMS),
        pl.col("goal").replace_strict(GOAL_WORDS),
    )
    return Shots(*(column.to_numpy() for column in shots))
