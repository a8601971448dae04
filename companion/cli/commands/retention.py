"""`touchline retention`."""

from dataclasses import asdict, replace
from pathlib import Path

import click

from touchline.companion.cli.options import json_option, library_option


@click.command()
@click.option("--away-days", type=int, help="Days to keep positions away from any venue. At first, 30.")
@click.option(
    "--session-years", type=int, help="Years to keep sessions. 0, as at first, keeps them until erased."
)
@click.option("--yes", is_flag=True, help="Do not ask before a shorter time deletes something.")
@library_option
@json_option
def command(
    away_days: int | None, session_years: int | None, yes: bool, library_folder: Path, as_json: bool
) -> None:
    """Show or set how long data is kept, and list the recordings with no venue."""
    from touchline.companion import words
    from touchline.companion.cli.output import print_json, print_table
    from touchline.companion.cli.present import refreshed_summaries
    from touchline.companion.words.privacy import loss_line, retention_line
    from touchline.core.clock import to_iso
    from touchline.core.library.library import Library
    from touchline.core.library.privacy.purge import loss_under
    from touchline.core.library.privacy.retention import retention, set_retention
    from touchline.core.library.privacy.unplaced import unplaced

    library = Library(library_folder)
    kept = before = retention(library.database)
    kept = kept if away_days is None else replace(kept, away_days=away_days)
    kept = kept if session_years is None else replace(kept, session_years=session_years or None)
    if kept != before:
        if not yes and (loss := loss_line(loss_under(library, kept))):
            click.confirm(f"{loss} Go on?", abort=True, err=True)
        set_retention(library.database, kept)
    refreshed_summaries(library)
    found = unplaced(library)
    if as_json:
        rows = [
            {
                "start": to_iso(one.span.start_s),
                "end": to_iso(one.span.end_s),
                "vests": one.names,
                "purge": to_iso(one.purge_s),
            }
            for one in found
        ]
        print_json({**asdict(kept), "no_venue": rows})
        return
    click.echo(retention_line(kept))
    if found:
        print_table(
            ("No venue", "From", "To", "Vests", "Deleted on"),
            (
                (
                    words.day(one.span.start_s),
                    words.clock(one.span.start_s),
                    words.clock(one.span.end_s),
                    ", ".join(one.names),
                    words.day(one.purge_s),
                )
                for one in found
            ),
            text_columns=5,
        )
