"""`touchline flash`."""

from pathlib import Path

import click

from touchline.companion.cli.commands.fleet import run_on_vests
from touchline.companion.cli.options import json_option


@click.command()
@click.argument("image", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--port",
    "ports",
    multiple=True,
    required=True,
    help="A board's serial port, from `touchline fleet`. May be given more than once.",
)
@click.option("--erase", is_flag=True, help="Empty the whole flash first: a vest's label, rate and key too.")
@json_option
def command(image: Path, ports: tuple[str, ...], erase: bool, as_json: bool) -> None:
    """Make boards into vests: write a MicroPython IMAGE, then the firmware."""
    from touchline.companion.vests.workshop.flash import flashing
    from touchline.companion.vests.workshop.image import read_image

    run_on_vests(ports, flashing(read_image(image), erase=erase), as_json)
