from pathlib import Path

import click

from touchline.companion.cli.options import json_option, library_option, zones_option
from touchline.core.load.zones import Zones


@click.command()
@click.argument("number", type=click.IntRange(1, 2**31), required=False)
@library_option
@zones_option
@json_option
def command(number: int | None, library_folder: Path, zones: Zones | None, as_json: bool) -> None:
    """List the library's sessions, or show the results of one."""
    from touchline.companion.cli import present
    from touchline.companion.cli.output import console, print_json

    library = present.refreshed_library(library_folder)
    if number is not None:
        present.print_analyses([library.open(number, zones)], as_json=as_json)
    elif as_json:
        print_json({"sessions": [present.summary_json(summary) for summary in library.sessions()]})
    elif summaries := library.sessions():
        present.print_summaries(summaries)
    else:
        console().print(
            "The library has no sessions yet. Add some with `touchline sync` or `touchline import`."
        )
