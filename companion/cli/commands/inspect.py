"""`touchline inspect`: what a file holds, before any cleaning."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from touchline.companion.cli.options import json_option
from touchline.companion.cli.output import console, print_json, print_table, warn
from touchline.core.clock import to_text

if TYPE_CHECKING:
    from touchline.core.fixes import Fixes


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@json_option
def command(file: Path, as_json: bool) -> None:
    """Show a GPS file's format and tracks, and what was left out of them."""
    from touchline.core.readers import read_file

    reading = read_file(file)
    if as_json:
        tracks = [_summary(track) for track in reading.tracks]
        print_json({"format": reading.format, "tracks": tracks, "notes": reading.notes})
    else:
        console().print(f"Format: {reading.format}\n")
        print_table(["Track", "Fixes", "First", "Last"], map(_row, reading.tracks))
    for note in reading.notes:
        warn(note)


def _ends(track: "Fixes", *, dated: bool) -> list[str | None]:
    return [to_text(track.time_s[end], dated=dated) if len(track) else None for end in (0, -1)]


def _summary(track: "Fixes") -> dict[str, object]:
    """Without a date the moments are unknown, so only the times of day are given."""
    first, last = _ends(track, dated=True) if track.dated else (None, None)
    summary: dict[str, object] = {"name": track.name, "fixes": len(track), "first": first, "last": last}
    if not track.dated:
        summary["first_time_of_day"], summary["last_time_of_day"] = _ends(track, dated=False)
    return summary


def _row(track: "Fixes") -> list[str]:
    return [track.name, f"{len(track):,}", *(end or "-" for end in _ends(track, dated=track.dated))]
