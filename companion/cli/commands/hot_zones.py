"""`touchline hot-zones`: the hottest zones of a heat map that is only a picture."""

from pathlib import Path

import click

from touchline.companion.cli.options import json_option
from touchline.companion.cli.output import console, print_json, print_table

ATTACKS = {"right": 1 + 0j, "left": -1 + 0j, "up": -1j, "down": 1j}


@click.command()
@click.argument("image", type=click.Path(path_type=Path, readable=False))
@click.option(
    "-n", "--count", type=click.IntRange(min=1), default=4, show_default=True, help="The most zones to give."
)
@click.option(
    "--corner",
    "corners",
    type=(click.IntRange(-100_000, 100_000),) * 2,
    multiple=True,
    metavar="X Y",
    help="A corner of the pitch, in pixels. Give all four and --attack to get the role.",
)
@click.option("--attack", type=click.Choice(list(ATTACKS), case_sensitive=False), help="The way of attack.")
@click.option(
    "--team-size", type=click.IntRange(3, 11), default=11, show_default=True, help="Keeper included."
)
@json_option
def command(
    image: Path,
    count: int,
    corners: tuple[tuple[int, int], ...],
    attack: str | None,
    team_size: int,
    as_json: bool,
) -> None:
    """Find the hottest zones in a picture of a heat map, in pixels from its top left."""
    import numpy as np

    from touchline.core.tactics.labels import ROLE_NAMES
    from touchline.core.tactics.picture import find_hot_zones, place_on_pitch, read_picture

    if len(corners) != (4 if attack else 0):
        raise click.UsageError("The role needs --attack and four of --corner. Give all of them, or none.")
    outline = np.array([complex(*corner) for corner in corners])
    found = find_hot_zones(read_picture(image), count, outline if attack else None)
    zones, centroid = [_pixel(zone) for zone in found.zones], _pixel(found.centroid)
    role, chance = None, None
    if attack:
        role, chance = place_on_pitch(found.centroid, outline, ATTACKS[attack], team_size).roles[0]
    if as_json:
        probability = chance and round(chance, 2)
        print_json({"zones": zones, "centroid": centroid, "role": role, "role_probability": probability})
        return
    rows = [*enumerate(zones, start=1), ("Centroid", centroid)]
    print_table(["Zone", "x", "y"], ([str(name), str(x), str(y)] for name, (x, y) in rows))
    if role:
        console().print(f"\nLikeliest role: {ROLE_NAMES[role]} ({chance:.0%}), an estimate.")


def _pixel(point: complex) -> list[int]:
    return [round(point.real), round(point.imag)]
