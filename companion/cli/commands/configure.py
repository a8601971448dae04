"""`touchline configure`."""

from pathlib import Path

import click

from touchline.companion.cli.commands.fleet import ports_option, run_on_vests
from touchline.companion.cli.options import json_option, library_option
from touchline.firmware.wire.protocol import RATES_HZ


@click.command()
@click.option("--label", help="What is written on the vest, such as vest-07. Never a player's name.")
@click.option("--rate", "rate_hz", type=click.Choice(RATES_HZ), help="Fixes a second.")
@ports_option
@library_option
@json_option
def command(
    label: str | None, rate_hz: int | None, ports: tuple[str, ...], library_folder: Path, as_json: bool
) -> None:
    """Set a vest's label, or the rate of the vests on USB."""
    from touchline.companion.vests.usb import usb_transports
    from touchline.companion.vests.workshop.care import configuring
    from touchline.core.library.database import Database

    if label is None and rate_hz is None:
        raise click.UsageError("Give --label, --rate or both.")
    if label is not None and len(usb_transports(ports)) > 1:
        raise click.UsageError("A label is for one vest. Plug in only that one, or give its --port.")
    run_on_vests(ports, configuring(Database(library_folder), label=label, rate_hz=rate_hz), as_json)
