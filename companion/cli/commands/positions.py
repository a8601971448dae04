"""`touchline positions`: the positions that suit each player in a sheet of skills."""

from pathlib import Path

import click

from touchline.companion.cli.options import json_option
from touchline.companion.cli.output import print_json, print_table, warn


@click.command()
@click.argument("table", type=click.Path(path_type=Path, readable=False))
@click.option(
    "--scale",
    type=click.IntRange(2, 100),
    help="What skills are marked out of. By default 5, 10, 20 or 100, as the marks show.",
)
@json_option
def command(table: Path, scale: int | None, as_json: bool) -> None:
    """Estimate which positions suit each player in a sheet of skills (CSV, XLSX or Parquet).

    It needs a Name column and any skills, such as Tackling, Vision, Crossing and Finishing.
    """
    from touchline.companion.words.positions import SURENESS, scale_sentence, with_chances
    from touchline.core.players.positions.estimate import estimate
    from touchline.core.players.positions.sheet import read_sheet

    sheet = read_sheet(table, scale)
    for note in (scale_sentence(sheet.scale), *sheet.notes):
        warn(note)
    players = list(zip(sheet.names, sheet.known.tolist(), estimate(sheet.inputs), strict=True))
    if as_json:
        entries = [
            {
                "name": name,
                "probabilities": {role: round(value, 4) for role, value in found.probabilities.items()},
                "positions": found.positions,
                "spreads": {role: round(value, 4) for role, value in found.spreads.items()},
                "sureness": found.sureness,
                "attributes_known": known,
            }
            for name, known, found in players
        ]
        print_json({"players": entries, "scale": sheet.scale, "unused_columns": sheet.unused})
        return
    rows = (
        (
            name,
            ", ".join(with_chances((role, found.probabilities[role]) for role in found.positions)),
            SURENESS[found.sureness],
            str(known),
        )
        for name, known, found in players
    )
    print_table(("Player", "Suits (an estimate)", "Sureness", "Attributes"), rows, text_columns=3)
