"""Write a bag of vest logs with its truth, from simulated play or round real tracking."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

import click
import numpy as np
import pyarrow.parquet as parquet
from numpy.typing import NDArray

from touchline.core.arrays import Ints
from touchline.core.errors import TouchlineError
from touchline.core.simulation import Day, Ground, Kit, MatchPlan, simulate, to_nmea
from touchline.core.simulation.day import USUAL_KIT
from touchline.core.simulation.motion import NOWHERE, STEP_S, Points
from touchline.core.simulation.play import PeriodPlay, Play

Table = dict[str, NDArray[Any]]

IMPOSSIBLE_MS = 10.5


def _read(folder: Path, name: str) -> Table:
    table = parquet.read_table(folder / f"{name}.parquet")
    return {column: table[column].to_numpy() for column in table.column_names}


def _mend(path: Points) -> Points:
    """Give each impossible step its neighbours' velocity, and spread the distance lost over a minute."""
    seen = np.isfinite(path)
    steps = np.diff(path[seen])
    sound = abs(steps) <= IMPOSSIBLE_MS * STEP_S
    if sound.all():
        return path
    index = np.arange(len(steps))
    mended = np.interp(index, index[sound], steps[sound])
    window = np.hanning(min(round(60 / STEP_S), len(steps)))
    mended += np.convolve(steps - mended, window / window.sum(), "same")
    path = path.copy()
    path[seen] = path[seen][0] + np.concatenate([[0], np.cumsum(mended)])
    return path


def _paths(tracking: Table, frames: Ints, team: str, numbers: list[int]) -> Points:
    """(frames, numbers) positions."""
    paths = np.full((len(frames), len(numbers)), NOWHERE)
    of_team = (tracking["team"] == team) & np.isin(tracking["frame"], frames)
    for column, number in enumerate(numbers):
        rows = of_team & (tracking["player"] == number)
        paths[np.searchsorted(frames, tracking["frame"][rows]), column] = (
            tracking["x"][rows] + 1j * tracking["y"][rows]
        )
    return paths


def metrica_play(folder: Path, team: str) -> Play:
    """One team's play from 2.5 Hz tables in the layout that docs/simulator.md gives."""
    tracking, state, players, match = (
        _read(folder, n) for n in ("frames", "frame_state", "players", "matches")
    )
    rivals = "away" if team == "home" else "home"
    keepers_first = np.argsort(players["position"] != "GK", kind="stable")
    numbers = {
        t: players["player"][keepers_first][players["team"][keepers_first] == t].tolist()
        for t in (team, rivals)
    }
    periods, entries = [], []
    for period in (1, 2):
        rows = (state["period"] == period) & (state["t_s"] >= match[f"kickoff_t_s_p{period}"][0] - STEP_S / 2)
        frames = state["frame"][rows]
        forward = match[f"home_dir_p{period}"][0] * (1 if team == "home" else -1)
        squad, opponents = (
            np.apply_along_axis(_mend, 0, _paths(tracking, frames, side, numbers[side])) * forward
            for side in numbers
        )
        ball = _paths(tracking, frames, "ball", [0])[:, 0] * forward
        periods.append(PeriodPlay(squad, opponents, ball, state["ball_in_play"][rows]))
        comes_on = np.isnan(squad[:-1]) & np.isfinite(squad[1:])
        entries.append(squad[1:][comes_on].imag.sum() * (1 if period == 1 else -1))
    roles = ("GK", *[None] * (len(numbers[team]) - 1))
    return Play(tuple(periods), roles, None, 1 if sum(entries) > 0 else -1, "real play by Metrica Sports")


def metrica_day(folder: Path, team: str, seed: int = 0, kit: Kit = USUAL_KIT, **options: Any) -> Day:
    """A simulated day round the real play of "home" or "away". The options are those of `MatchPlan`."""
    play, match = metrica_play(folder, team), _read(folder, "matches")
    plan = replace(
        MatchPlan(**options),
        size_m=(float(match["pitch_length"][0]), float(match["pitch_width"][0])),
        periods_min=tuple(len(period.squad) * STEP_S / 60 for period in play.periods),
    )
    return simulate(plan, seed=seed, kit=kit, play=play)


def write_bag(day: Day, folder: Path) -> None:
    """Write vests/*.nmea, and the first session's corners.csv and truth.json."""
    (folder / "vests").mkdir(parents=True)
    for vest in day.vests:
        (folder / "vests" / f"{vest.name}.nmea").write_bytes(to_nmea(vest))
    session = day.truth[0]
    np.savetxt(
        folder / "corners.csv",
        session.pitch.corners_deg(),
        "%.7f",
        ",",
        header="latitude,longitude",
        comments="",
    )
    truth = {
        "label": day.label,
        "has_speed": bool(np.isfinite(day.vests[0].speed_ms).any()),
        **session.as_json(),
    }
    (folder / "truth.json").write_text(json.dumps(truth, indent=1), encoding="utf-8")


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--metrica", type=click.Path(exists=True, file_okay=False, path_type=Path), help="Real tracking."
)
@click.option("--team", type=click.Choice(["home", "away"]), default="away", help="Of the real tracking.")
@click.option("--team-size", default=11, help="Of simulated play.")
@click.option("--age", type=click.Choice(["adult", "youth", "child"]), default="adult")
@click.option("--rolling", is_flag=True, help="Rolling substitutions, in simulated play.")
@click.option("--ground", type=(float, float, float), metavar="LAT LON BEARING")
@click.option("--rate-hz", default=1.0)
@click.option("--doppler/--no-doppler", default=True)
@click.option("--seed", type=click.IntRange(min=0), default=0)
def main(
    folder: Path,
    metrica: Path | None,
    team: str,
    ground: tuple[float, float, float] | None,
    rate_hz: float,
    doppler: bool,
    seed: int,
    **options: Any,
) -> None:
    if folder.exists() and any(folder.iterdir()):
        raise click.ClickException(f"{folder} is not empty. Name a new folder.")
    try:
        kit, options["ground"] = Kit(rate_hz=rate_hz, doppler=doppler), Ground(*ground or ())
        if metrica:
            day = metrica_day(metrica, team, seed, kit, **options)
        else:
            day = simulate(MatchPlan(**options), seed=seed, kit=kit)
        write_bag(day, folder)
    except (TouchlineError, OSError) as error:
        raise click.ClickException(str(error)) from error
    click.echo(f"{day.label}: {len(day.vests)} vests in {folder}")


if __name__ == "__main__":
    main()
