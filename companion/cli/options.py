"""Options that several commands share."""

from pathlib import Path

import click

from touchline.core.library.database import default_folder
from touchline.core.load.zones import PRESETS, parse_zones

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

zones_option = click.option(
    "--zones",
    metavar="ZONES",
    callback=lambda context, option, text: None if text is None else parse_zones(text),
    help=f"Speed zones: {', '.join(PRESETS)}, or boundaries in m/s such as 2,4,5.5.",
)

paths_argument = click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path))
