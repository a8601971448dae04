from datetime import datetime
from pathlib import Path

import click

from touchline.companion.cli.commands.import_ import DAY
from touchline.companion.cli.options import json_option, library_option, paths_argument

team_option = click.option(
    "--team", type=click.Choice(["home", "away"], case_sensitive=False), default="home", help="Which is ours."
)


@click.command("import-tracking")
@click.argument("provider")
@paths_argument
@team_option
@click.option("--date", "day", type=DAY, help="The day of the match, if the files do not give it.")
@library_option
@json_option
def command(
    provider: str,
    paths: tuple[Path, ...],
    team: str,
    day: datetime | None,
    library_folder: Path,
    as_json: bool,
) -> None:
    """Add a provider's tracking of both teams and the ball to the library.

    PROVIDER is one that kloppy reads, such as metrica, skillcorner or tracab. The metadata file comes first.
    """
    from touchline.companion.cli.output import print_json
    from touchline.companion.cli.present import print_summaries, refreshed_summaries, summary_json
    from touchline.core.library.library import Library
    from touchline.core.readers.providers import read_tracking

    tracking = read_tracking(provider, paths, team, day and day.date())
    if not tracking.dated:
        raise click.ClickException("These files give no date. Import them again with --date YYYY-MM-DD.")
    library = Library(library_folder)
    library.provided.add(tracking.frames)
    summaries = refreshed_summaries(library)
    if as_json:
        print_json({"sessions": list(map(summary_json, summaries))})
    else:
        print_summaries(summaries)
