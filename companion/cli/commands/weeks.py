from dataclasses import asdict
from pathlib import Path

import click

from touchline.companion.cli.options import json_option, library_option


@click.command()
@library_option
@json_option
def command(library_folder: Path, as_json: bool) -> None:
    """Show each player's weekly totals beside their usual week."""
    from touchline.companion.cli.output import console, print_json, print_table
    from touchline.companion.cli.present import refreshed_library
    from touchline.companion.words import UNKNOWN, figure

    library = refreshed_library(library_folder)
    weeks = [
        (player.name, week) for player in library.club.players() for week in library.history.weeks(player)
    ]
    if as_json:
        rows = [
            {"name": name, **asdict(week), "monday": str(week.monday), "against_usual": week.against_usual}
            for name, week in weeks
        ]
        print_json({"weeks": rows})
    elif weeks:
        print_table(
            ("Player", "Week of", "Sessions", "Minutes", "Metres", "Usual metres", "Against usual"),
            (
                (
                    name,
                    str(week.monday),
                    *map(figure, (week.sessions, week.minutes, week.distance_m, week.usual_distance_m)),
                    week.against_usual or UNKNOWN,
                )
                for name, week in weeks
            ),
            text_columns=2,
        )
    else:
        console().print("No player has a session yet. Open one in the window and say who wore which vest.")
