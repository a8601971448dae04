from pathlib import Path

import click

from touchline.companion.cli.options import json_option, library_option

TABLES = "players", "periods", "stints", "roles", "tags", "ratings"


@click.command()
@click.argument("number", type=click.IntRange(1, 2**31))
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--table",
    type=click.Choice((*TABLES, "tracks"), case_sensitive=False),
    help="Only this table. By default a workbook has all but the tracks, and a CSV file has the players.",
)
@library_option
@json_option
def command(number: int, file: Path, table: str | None, library_folder: Path, as_json: bool) -> None:
    """Export a stored session: its tables to .xlsx or .csv, or its tracks, for kloppy, to .zip."""
    from touchline.companion.cli import present
    from touchline.companion.reports.digest import gather, gather_all
    from touchline.companion.reports.exports import export_tables
    from touchline.companion.reports.tracks import export_tracks

    suffix = file.suffix.lower()
    if suffix not in (".xlsx", ".csv", ".zip"):
        raise click.UsageError(f"End the name of {file} in .xlsx or .csv for tables, or in .zip for tracks.")
    table = table or {".csv": "players", ".zip": "tracks"}.get(suffix)
    library = present.refreshed_library(library_folder)
    digest = (gather_all if table in (None, "ratings") else gather)(library.open(number), library)
    if table == "tracks":
        export_tracks(file, digest)
    else:
        export_tables(file, digest, table)
    present.print_saved([file], as_json=as_json)
