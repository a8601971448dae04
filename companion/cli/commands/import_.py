import sys
from datetime import datetime
from pathlib import Path

import click

from touchline.companion.cli.options import json_option, library_option, paths_argument

DAY = click.DateTime(["%Y-%m-%d"])


@click.command("import")
@paths_argument
@click.option("--date", "day", type=DAY, help="The day of files that give only a time of day.")
@library_option
@json_option
def command(paths: tuple[Path, ...], day: datetime | None, library_folder: Path, as_json: bool) -> None:
    """Add files from other trackers, or a vest's card, to the library."""
    from touchline.companion.cli.output import console, print_json, warn
    from touchline.companion.cli.present import print_summaries, refreshed_summaries, summary_json
    from touchline.companion.words import count
    from touchline.core.library.library import Library

    library = Library(library_folder)
    report = library.import_files(paths, day.date() if day else None)
    while report.undated and sys.stdin.isatty():
        path = report.undated.pop(0)
        question = f"{path} gives no date. On which day was it recorded (YYYY-MM-DD)?"
        day = click.prompt(question, type=DAY, default=day and f"{day:%Y-%m-%d}", err=True)
        report.added += library.import_files([path], day and day.date()).added
    failures = report.failures + [
        f"{path}: this file gives times of day but no date. Import it again with --date YYYY-MM-DD."
        for path in report.undated
    ]
    if not report.added and not report.known:
        raise click.ClickException("\n".join(failures) or "There are no files to import. Check the path.")
    for message in failures + report.notes:
        warn(message)
    summaries = refreshed_summaries(library)
    if as_json:
        files = {
            "added": list(map(str, report.added)),
            "known": list(map(str, report.known)),
            "skipped": failures,
        }
        print_json(files | {"notes": report.notes, "sessions": list(map(summary_json, summaries))})
    else:
        console().print(
            f"Imported {count(len(report.added), 'file')}; {len(report.known)} already in the library."
        )
        print_summaries(summaries)
    if report.undated:
        raise SystemExit(1)
