from pathlib import Path

import click

from touchline.companion.cli.options import json_option, library_option


@click.command()
@click.argument("number", type=click.IntRange(1, 2**31))
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--player", "names", multiple=True, metavar="NAME", help="Only this card. It may be repeated.")
@click.option("--png", is_flag=True, help="Pictures instead of PDFs.")
@click.option("--ratings", "rated", is_flag=True, help="Add each player's ratings to their card.")
@library_option
@json_option
def command(
    number: int,
    folder: Path,
    names: tuple[str, ...],
    png: bool,
    rated: bool,
    library_folder: Path,
    as_json: bool,
) -> None:
    """Write a card for each player who is named in a stored session."""
    from touchline.companion import words
    from touchline.companion.cli import present
    from touchline.companion.reports.digest import gather, gather_all
    from touchline.companion.views.reports.card import NO_WEARERS, save_cards
    from touchline.companion.views.reports.paper import without_a_screen

    library = present.refreshed_library(library_folder)
    digest = (gather_all if rated else gather)(library.open(number), library)
    wanted, known = {name.casefold() for name in names}, {one.name.casefold() for one in digest.wearers}
    if missing := [name for name in names if name.casefold() not in known]:
        raise click.ClickException(f"Session {number} has no card for {words.listed(missing)}. {NO_WEARERS}")
    players = [one for one in digest.wearers if one.name.casefold() in (wanted or known)]
    without_a_screen()
    paths = save_cards(folder, digest, players, "png" if png else "pdf", rated=rated)
    present.print_saved(paths, as_json=as_json)
