from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

import click

from touchline.companion.cli.options import json_option, zones_option
from touchline.core.load.zones import Zones

if TYPE_CHECKING:
    from touchline.companion.demo import Demo


@click.command()
@click.option(
    "--from",
    "nmea_folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of NMEA files, one for each vest. By default, a simulated match.",
)
@click.option(
    "--library",
    "library_folder",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep the logs in this library. By default, a temporary one that is removed afterwards.",
)
@zones_option
@json_option
def command(
    nmea_folder: Path | None, library_folder: Path | None, zones: Zones | None, as_json: bool
) -> None:
    """Try Touchline on virtual vests, with no hardware."""
    from touchline.companion.cli.output import warn
    from touchline.companion.demo import Demo

    demo = Demo(nmea_folder, zones, kept=library_folder is not None)
    for message in demo.skipped:
        warn(message)
    if as_json:
        warn(demo.note)
        with _library(library_folder) as folder:
            _print_analyses(demo, folder)
        return
    from touchline.companion.views.app import application, run_window

    application()  # without a screen this is the end, so it comes before there is a folder to remove
    warn(demo.note)
    with _library(library_folder) as folder:
        run_window(folder, demo)


def _library(folder: Path | None) -> AbstractContextManager[Path]:
    from touchline.companion.demo import temporary_library

    return nullcontext(folder) if folder else temporary_library()


def _print_analyses(demo: "Demo", folder: Path) -> None:
    from touchline.companion.cli.present import print_analyses, refreshed_summaries
    from touchline.companion.vests.sync import Result, sync
    from touchline.core.library.library import Library

    library = Library(folder)
    demo.record()
    outcomes = sync(library.database, demo.plugged_in())
    if failures := [outcome.message for outcome in outcomes if outcome.result is not Result.SYNCED]:
        raise click.ClickException("\n".join(failures))
    refreshed_summaries(library)
    analyses = list(demo.analyses(library).values())
    print_analyses(analyses, as_json=True, simulated=demo.simulated, skipped=demo.skipped)
