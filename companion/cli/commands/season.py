from pathlib import Path

import click

from touchline.companion.cli.options import json_option, library_option


@click.command()
@click.option("--team", "team_name", help="By default, every team.")
@click.option(
    "--back", type=click.IntRange(0), default=0, help="1 for the season before the newest, and so on."
)
@click.option(
    "--export",
    "export_path",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also save one team's tables: all as .xlsx, or the fair shares as .csv.",
)
@library_option
@json_option
def command(
    team_name: str | None, back: int, export_path: Path | None, library_folder: Path, as_json: bool
) -> None:
    """Show each team's season: fair share of minutes, attendance and roles."""
    from touchline.companion import words
    from touchline.companion.cli.output import console, print_json, print_table
    from touchline.companion.cli.present import refreshed_library
    from touchline.companion.reports.season_tables import season_json, season_tables
    from touchline.companion.reports.tables import write_table
    from touchline.companion.words import season as season_words

    library = refreshed_library(library_folder)
    teams = library.club.teams()
    chosen = [team for team in teams if team_name is None or team.name.casefold() == team_name.casefold()]
    if (team_name is not None and not chosen) or (export_path and len(chosen) != 1):
        names = words.listed([team.name for team in teams]) or "none yet"
        raise click.ClickException(f"Name one of the library's teams with --team. It has {names}.")
    seasons = {
        team.name: library.history.team_season(team.id, season)
        for team in chosen
        for season in library.history.seasons(team.id)[back : back + 1]
    }
    if export_path:
        if not seasons:
            raise click.ClickException(
                f"{chosen[0].name} has no season that far back. Give a smaller --back."
            )
        write_table(export_path, *season_tables(seasons[chosen[0].name].players))
    if as_json:
        print_json({"seasons": [season_json(name, season) for name, season in seasons.items()]})
        return
    if not seasons:
        console().print("There is no such season. Open a session in the window and say who wore which vest.")
    for name, season in seasons.items():
        simulated = " (simulated)" if season.simulated else ""
        console().print(f"{name}, {season.season.name}{simulated}: {season_words.sessions_held(season)}")
        print_table(
            ("Player", "Usual role", "Share", "Match minutes", "Even share", "Attended"),
            (
                (
                    one.player.name,
                    words.role(one.role),
                    season_words.STANDING[one.share.standing],
                    *map(words.figure, (one.share.minutes, one.share.even_minutes)),
                    season_words.attended(one.attendance()),
                )
                for one in season.players
            ),
            text_columns=3,
        )
