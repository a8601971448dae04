"""`touchline self-test`."""

import click

from touchline.companion.cli.commands.fleet import ports_option, run_on_vests
from touchline.companion.cli.options import json_option


@click.command("self-test")
@ports_option
@json_option
def command(ports: tuple[str, ...], as_json: bool) -> None:
    """Test each part of the vests on USB, and name any that is faulty."""
    from touchline.companion.vests.workshop.care import self_test

    run_on_vests(ports, self_test, as_json)
