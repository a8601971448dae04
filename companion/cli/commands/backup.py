"""`touchline backup`."""

from pathlib import Path

import click

from touchline.companion.cli.options import json_option, library_option


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@library_option
@json_option
def command(file: Path, library_folder: Path, as_json: bool) -> None:
    """Write the whole library to one FILE. Given a folder, it names the file after the day."""
    from touchline.companion.cli.output import print_json
    from touchline.core.library.backups.backup import back_up, usual_name
    from touchline.core.library.database import FILE_NAME
    from touchline.core.library.library import Library

    if not (library_folder / FILE_NAME).exists():  # or an empty backup would take the place of a good one
        raise click.ClickException(f"{library_folder}: there is no library here. Check the folder's name.")
    file = file / usual_name() if file.is_dir() else file
    back_up(Library(library_folder).database, file)
    if as_json:
        print_json({"path": str(file), "size_bytes": file.stat().st_size})
    else:
        click.echo(f"Wrote {file}. It holds children's names and locations, and the club key: keep it safe.")
