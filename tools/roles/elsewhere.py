"""Check the shipped role model on play unlike its training data: simulated, continuous and broadcast."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path

import click
import numpy as np
import polars as pl

from tools.make_bag import metrica_day
from tools.roles.learners import SEED
from tools.roles.scores import detected, score, summary
from tools.roles.tracking import ROLE_OF, Side
from touchline.companion.cli.output import print_table
from touchline.core.analysis import analyse
from touchline.core.arrays import NOWHERE
from touchline.core.frames import Frames
from touchline.core.simulation import MatchPlan, simulate
from touchline.core.simulation.formations import FORMATS
from touchline.core.tactics.detect import USUAL_NAMER
from touchline.core.tactics.features import completed
from touchline.core.tactics.labels import GROUP

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
SEEDS = range(100, 104)


def simulated_rows() -> Iterator[tuple[str, ...]]:
    """From raw fixes, so finding the pitch, the periods and the stints is tested too."""
    for size in (5, 7, 8, 9):
        roles, formations = [], []
        for formation, seed in product(FORMATS[size].formations, SEEDS):
            plan = MatchPlan(
                team_size=size, age="youth", formation=formation, rolling=True, keeper_has_vest=seed % 2 == 1
            )
            day = simulate(plan, seed=seed)
            match = next((one for one in analyse(day.vests) if one.lineup), None)
            found = {one.name: one.role.role for one in (match.players if match else ()) if one.role}
            played = (one for one in day.truth[0].players if one.role and one.minutes)
            roles += [GROUP.get(found.get(one.name, "")) == GROUP[one.role or ""] for one in played]
            formations.append(bool(match and match.lineup and match.lineup.formation == formation))
        yield f"{size} a side", f"{sum(roles)} of {len(roles)}", f"{sum(formations)} of {len(formations)}"


def print_continuous(folder: Path) -> None:
    """It has no labels, so each role is shown beside the player's mean position."""
    for team in ("home", "away"):
        for match in analyse(metrica_day(folder, team).vests):
            if match.lineup:
                click.echo(
                    f"\n{team}: {[(one.formation, round(one.minutes)) for one in match.lineup.stretches]}"
                )
                rows = (
                    (
                        ", ".join(f"{spell.role} {spell.minutes:.0f}" for spell in one.spells),
                        f"{x_m:.0f}",
                        f"{y_m:.0f}",
                    )
                    for one in match.players
                    if one.mean_position_m
                    for x_m, y_m in [one.mean_position_m]
                )
                print_table(("Roles and minutes", "x", "y"), rows)


def broadcast_sides(folder: Path, home_attacks: int) -> Iterator[Side]:
    """First-half starters at 1 Hz, while most are in shot. The others keep their usual offsets."""
    tracking = pl.read_parquet(folder / "frames.parquet").filter(pl.col("t_s") % 1 < 0.05, period=1)
    for team, turn in (("home", home_attacks), ("away", -home_attacks)):
        squad = pl.read_parquet(folder / "players.parquet").filter(
            pl.col("position") != "GK", "starter", team=team
        )
        squad = squad.sort("player")
        rows = tracking.filter(pl.col("t_s") < squad["minutes"].to_numpy().min() * 60).join(
            squad, on="player"
        )
        time_s, frame = np.unique(rows["t_s"].to_numpy().astype(float), return_inverse=True)
        points_m = np.full((len(time_s), len(squad)), NOWHERE)
        columns = np.searchsorted(squad["player"].to_numpy(), rows["player"].to_numpy())
        points_m[frame, columns] = turn * (rows["x"].to_numpy() + 1j * rows["y"].to_numpy())
        time_s, points_m = time_s[(~np.isnan(points_m)).mean(axis=1) > 0.5], completed(points_m)
        xy_m = np.stack([points_m.real, points_m.imag], axis=-1)
        frames = Frames(time_s, np.zeros(len(time_s), dtype=np.int64), ("",) * len(squad), xy_m, 105, 68)
        roles = tuple(ROLE_OF[label] for label in squad["position"])
        yield Side("", team, frames, roles, squad["starter"].to_numpy(), np.full(points_m.shape, np.nan))


@click.command(help=__doc__)
@click.option("--metrica", type=FOLDER, help="Metrica Sports' sample game 1.")
@click.option("--broadcast", type=FOLDER, help="SkillCorner's match 2417.")
@click.option("--simulated/--no-simulated", default=True)
def main(metrica: Path | None, broadcast: Path | None, simulated: bool) -> None:
    if simulated:
        print_table(("Simulated", "Right role", "Right formation"), simulated_rows())
    if metrica:
        print_continuous(metrica)
    if broadcast:
        rng = np.random.default_rng(SEED)
        sides = [side.with_gps_error(rng) for side in broadcast_sides(broadcast, home_attacks=-1)]
        roles, back_lines = summary([score(side, detected(side, USUAL_NAMER)) for side in sides])
        click.echo(f"\nBroadcast match: right role {roles}, right number of centre backs {back_lines}")


if __name__ == "__main__":
    main()
