from pathlib import Path

import click

from touchline.companion.cli.options import json_option, library_option


@click.command()
@click.argument("numbers", metavar="NUMBER...", nargs=-1, required=True, type=click.IntRange(1, 2**31))
@click.argument("file", metavar="FILE.pdf", type=click.Path(dir_okay=False, path_type=Path))
@library_option
@json_option
def command(numbers: tuple[int, ...], file: Path, library_folder: Path, as_json: bool) -> None:
    """Write the coach's report on stored sessions, by their numbers in `touchline sessions`."""
    from touchline.companion.cli import present
    from touchline.companion.reports.digest import gather_all

    present.check_report_name(file)
    library = present.refreshed_library(library_folder)
    present.write_report(file, [gather_all(library.open(number), library) for number in numbers])
    present.print_saved([file], as_json=as_json)
