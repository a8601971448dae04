"""`touchline key`."""

import os
from pathlib import Path

import click

from touchline.companion.cli.options import library_option
from touchline.core.errors import TouchlineError
from touchline.core.library.database import Database

MAX_KEY_FILE_BYTES = 65_536


@click.group()
def command() -> None:
    """Carry the club key, which opens the vests over Bluetooth."""


@command.command("export")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@library_option
def export(file: Path, library_folder: Path) -> None:
    """Write the club key to a new FILE, for a second laptop."""
    from touchline.core.library.keys import export_keys

    text = export_keys(Database(library_folder))
    try:
        with open(file, "x", encoding="ascii", opener=lambda path, flags: os.open(path, flags, 0o600)) as out:
            out.write(text)
    except OSError as error:
        raise TouchlineError(
            f"{file}: this cannot be written ({error.strerror}). Choose another name."
        ) from error
    click.echo(f"Wrote {file}. Whoever has it can read the vests by Bluetooth, so delete it once imported.")


@command.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@library_option
def import_(file: Path, library_folder: Path) -> None:
    """Take the club key from a FILE that the first laptop exported."""
    from touchline.core.library.keys import import_keys

    with file.open(encoding="utf-8", errors="replace") as source:
        import_keys(Database(library_folder), source.read(MAX_KEY_FILE_BYTES), str(file))
    click.echo("This library can now sync the club's vests by Bluetooth. Their home library stays the same.")


@command.command()
@library_option
@click.option("--port", "ports", multiple=True, help="Only this serial port. May be given more than once.")
@click.confirmation_option(
    prompt="Their present home library will no longer free their logs. Adopt the vests?"
)
def adopt(library_folder: Path, ports: tuple[str, ...]) -> None:
    """Make this library the home of the vests on USB, and give them its key. Their logs stay."""
    from touchline.companion.vests.client import connect
    from touchline.companion.vests.transport import NotAVest, VestError
    from touchline.companion.vests.usb import NO_VESTS, usb_transports
    from touchline.core.library.keys import keyring

    keys = keyring(Database(library_folder))
    adopted, failures = 0, []
    for transport in usb_transports(ports):
        try:
            with connect(transport) as vest:
                vest.set_key(keys, replace=True)
        except VestError as error:
            if ports or not isinstance(error, NotAVest):
                failures.append(f"{transport.place}: {error}")
        else:
            adopted += 1
            click.echo(f"{vest.identity.label}: this library is now its home.")
    if failures or not adopted:
        raise TouchlineError("\n".join(failures) or NO_VESTS)
