"""`touchline inspect`: what a file holds, before any cleaning."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from touchline.companion.cli.options import json_option
from touchline.companion.cli.output import console, print_json, print_table, warn
from touchline.core.clock import to_iso

if TYPE_CHECKING:
    from touchline.core.fixes import Fixes


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@json_option
def command(file: Path, as_json: bool) -> None:
    """Show a GPS file's format and tracks, and what was left out of them."""
    from touchline.core.readers import read_file

    reading = read_file(file)
    tracks = [_summary(track) for track in reading.tracks]
    if as_json:
        print_json({"format": reading.format, "tracks": tracks, "notes": reading.notes})
    else:
        console().print(f"Format: {reading.format}\n")
        print_table(["Track", "Fixes", "First", "Last"], map(_row, tracks))
    for note in reading.notes:
        warn(note)


def _summary(track: "Fixes") -> dict[str, object]:
    """Without a date the moments are unknown, so only the times of day are given."""
    summary: dict[str, object] = {"name": track.name, "fixes": len(track)}
    for end, index in (("first", 0), ("last", -1)):
        moment = to_iso(track.time_s[index]) if len(track) else None
        summary[end] = moment if track.dated else None
        summary[f"{end}_time_of_day"] = moment and moment.partition("T")[2].removesuffix("Z")
    return summary


def _row(summary: dict[str, object]) -> list[str]:
    ends = (summary[end] or summary[f"{end}_time_of_day"] or "-" for end in ("first", "last"))
    return [str(summary["name"]), f"{summary['fixes']:,}", *map(str, ends)]
