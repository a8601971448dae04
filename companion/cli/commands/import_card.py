"""`touchline import-card`."""

from pathlib import Path

import click

from touchline.companion.cli.commands import import_
from touchline.companion.cli.options import json_option, library_option


@click.command("import-card")
@library_option
@json_option
@click.pass_context
def command(context: click.Context, library_folder: Path, as_json: bool) -> None:
    """Find the vests' cards that are in this computer, and import their logs."""
    from touchline.companion.vests.workshop.cards import logs_on_cards

    context.invoke(import_.command, paths=logs_on_cards(), library_folder=library_folder, as_json=as_json)
