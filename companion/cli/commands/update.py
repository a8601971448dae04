"""`touchline update`."""

import click

from touchline.companion.cli.commands.fleet import ports_option, run_on_vests
from touchline.companion.cli.options import json_option


@click.command()
@ports_option
@click.option("--force", is_flag=True, help="Install even over the same or a newer version.")
@json_option
def command(ports: tuple[str, ...], force: bool, as_json: bool) -> None:
    """Update the firmware of the vests on USB. Logs, labels and keys stay."""
    from touchline.companion.vests.workshop.update import updating

    run_on_vests(ports, updating(force=force, chosen=bool(ports)), as_json)
