"""`touchline player`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from touchline.companion.cli.options import json_option, library_option
from touchline.core.errors import TouchlineError

if TYPE_CHECKING:
    from touchline.core.library.library import Library
    from touchline.core.session.wearers import Player

team_option = click.option("--team", help="Her team, where two players have the name.")


@click.group()
def command() -> None:
    """Export or erase all that the library holds of one player."""


@command.command()
@click.argument("name")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@team_option
@click.option(
    "--coordinates", is_flag=True, help="Add latitude and longitude, which show where the venues are."
)
@library_option
@json_option
def export(
    name: str, file: Path, team: str | None, coordinates: bool, library_folder: Path, as_json: bool
) -> None:
    """Write one player's data, and nobody else's, to a new ZIP FILE."""
    from touchline.companion.cli.output import print_json, warn
    from touchline.core.library.privacy.export import export_player

    if file.exists():
        raise TouchlineError(f"{file}: there is already a file of this name. Choose a new one.")
    library, player = _find(library_folder, name, team)
    for problem in export_player(library, player, file, coordinates=coordinates):
        warn(problem)
    if as_json:
        print_json({"name": player.name, "path": str(file)})
    else:
        click.echo(f"Wrote {file}.")


@command.command()
@click.argument("name")
@team_option
@click.option("--yes", is_flag=True, help="Do not ask first.")
@library_option
@json_option
def erase(name: str, team: str | None, yes: bool, library_folder: Path, as_json: bool) -> None:
    """Erase one player for good. Their logs leave the vests at their next sync."""
    from touchline.companion.cli.output import print_json, warn
    from touchline.companion.words.privacy import erased_line, holdings_lines
    from touchline.core.library.privacy import erasure
    from touchline.core.library.privacy.holdings import holdings

    library, player = _find(library_folder, name, team)
    held = holdings(library, player)
    warn("\n".join(holdings_lines(held)))
    if not yes:
        click.confirm(f"Erase {player.name}? This cannot be undone", abort=True, err=True)
    erasure.erase(library, player)
    if as_json:
        print_json({"name": player.name, "sessions": held.sessions, "vests_to_sync": held.vests})
    else:
        click.echo(erased_line(held))


def _find(library_folder: Path, name: str, team: str | None) -> "tuple[Library, Player]":
    from touchline.companion.cli.present import refreshed_library
    from touchline.core.library.privacy.worn import words

    library = refreshed_library(library_folder)
    teams = {one.id: one.name for one in library.club.teams()}
    members = [
        one for one in library.club.players() if team is None or words(teams[one.team_id]) == words(team)
    ]
    found = [one for one in members if one.name == name] or [
        one for one in members if words(one.name) == words(name)
    ]
    if not found:
        raise TouchlineError(f"{team or 'The library'} has no player named {name}. Check the spelling.")
    if len(found) > 1:
        choices = ", ".join(f"{one.name} of {teams[one.team_id]}" for one in found)
        raise TouchlineError(f"There is more than one {name}: {choices}. Say which with --team.")
    return library, found[0]
