"""`touchline restore`."""

from pathlib import Path

import click

from touchline.companion.cli.options import json_option, library_option


@click.command()
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Allow another library's backup to replace this one's squad.")
@library_option
@json_option
def command(file: Path | None, replace: bool, library_folder: Path, as_json: bool) -> None:
    """Go back to a backup FILE, or else to the newest automatic backup.

    Logs that have come since are kept, and whoever was erased stays erased. The library as it was is kept
    among the automatic backups, in its folder `backups`.
    """
    from touchline.companion.cli.output import print_json
    from touchline.companion.cli.present import refreshed_library
    from touchline.companion.words.privacy import restored_line
    from touchline.core.clock import to_iso
    from touchline.core.library.backups.restore import AnotherLibrary, restore

    try:
        restored = restore(library_folder, file, replace_another=replace)
    except AnotherLibrary as error:
        raise click.ClickException(
            f"{error} Add --replace, or give an empty folder with --library."
        ) from error
    library = refreshed_library(library_folder)
    if as_json:
        counts = {"sessions": len(library.sessions()), "players": len(library.club.players())}
        print_json({"backup_made": restored.made_s and to_iso(restored.made_s), **counts})
    else:
        click.echo(restored_line(restored))
