"""`touchline recover`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from touchline.companion.cli.options import json_option, library_option
from touchline.companion.cli.output import console, print_json, print_table, warn
from touchline.core.clock import to_iso
from touchline.core.errors import TouchlineError

if TYPE_CHECKING:
    from touchline.core.readers.tlog import Recording


@click.command()
@click.argument("image", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@library_option
@click.option(
    "--to",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write .tlog files into this folder instead of the library.",
)
@json_option
def command(image: Path, library_folder: Path, folder: Path | None, as_json: bool) -> None:
    """Rescue the logs from an IMAGE of a card whose file system is ruined."""
    rows = []
    for recording in _scan(image):
        header = recording.header(str(image))
        label = header.label if header else "unknown vest"
        times_s = recording.fixes(label).time_s
        if not len(times_s):
            continue
        if not (header or folder):
            warn(f"{image}: one recording does not say which vest made it. Get it as a file with --to.")
            continue
        rows.append(
            {
                "vest": label,
                "first": to_iso(times_s.min()),
                "last": to_iso(times_s.max()),
                "fixes": len(times_s),
                "missing_blocks": recording.missing_blocks,
                "path": str(
                    _write(recording, label, folder) if folder else _store(recording, library_folder)
                ),
            }
        )
    if not rows:
        raise TouchlineError(f"{image}: no log was recovered. Check that this is an image of a vest's card.")
    rows.sort(key=lambda row: str(row["first"]))
    if as_json:
        print_json({"recordings": rows})
    else:
        cells = [[str(value) for value in row.values()][:-1] for row in rows]
        print_table(("Vest", "First", "Last", "Fixes", "Blocks lost"), cells, text_columns=3)
        click.echo(f"Saved in {folder or library_folder}")


def _scan(image: Path) -> "list[Recording]":
    from rich.progress import Progress

    from touchline.companion.vests.recovery import recover

    errors = console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task("Reading the card", total=image.stat().st_size or None)
        return recover(image, lambda done_bytes: bar.update(task, completed=done_bytes))


def _store(recording: "Recording", library_folder: Path) -> Path:
    from touchline.core.library.database import Database
    from touchline.core.library.raw.logs import LogStore

    return LogStore(Database(library_folder)).add(recording.pack(), "The card")[0].path


def _write(recording: "Recording", label: str, folder: Path) -> Path:
    from touchline.core.readers.tlog import Recording, recordings
    from touchline.core.saving import file_name

    path = folder / f"{file_name(label)} {recording.number:08x}.tlog"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # An earlier rescue may have found blocks that this one did not.
        blocks = dict(recording.blocks)
        for earlier in recordings(path.read_bytes()) if path.exists() else ():
            blocks |= earlier.blocks
        path.write_bytes(Recording(recording.number, blocks).pack())
    except OSError as error:
        raise TouchlineError(
            f"{path}: this cannot be written ({error.strerror}). Choose another folder."
        ) from error
    return path
