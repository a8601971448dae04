"""Options that several commands share."""

from pathlib import Path

import click

from touchline.core.library.database import default_folder

json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print one JSON object instead of a table."
)

library_option = click.option(
    "--library",
    "library_folder",
    type=click.Path(file_okay=False, path_type=Path),
    default=default_folder,
    envvar="TOUCHLINE_LIBRARY",
    help="The library's folder. By default, the one in your user data folder.",
)
