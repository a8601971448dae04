"""`touchline support`."""

from pathlib import Path

import click

from touchline.companion.cli.commands.fleet import ports_option, run
from touchline.companion.cli.options import json_option, library_option
from touchline.companion.cli.output import print_json


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path), default="touchline-support.json")
@ports_option
@library_option
@json_option
def command(file: Path, ports: tuple[str, ...], library_folder: Path, as_json: bool) -> None:
    """Test the vests on USB, and write a support bundle with no positions, keys or names to FILE."""
    from touchline.companion.vests.workshop.care import self_test
    from touchline.companion.vests.workshop.support import write_bundle
    from touchline.companion.words import count
    from touchline.core.library.database import Database
    from touchline.core.library.raw.logs import LogStore

    if file.suffix.lower() != ".json":  # so that a slip cannot overwrite a log or a library
        raise click.UsageError("FILE must end in .json.")
    store, tested = LogStore(Database(library_folder)), run(ports, self_test)
    write_bundle(file, store, tested)
    if as_json:
        print_json({"path": str(file), "boards": len(tested)})
    else:
        click.echo(
            f"Wrote {file}, on {count(len(tested), 'board')}. It is plain text: read it before you send it."
        )
