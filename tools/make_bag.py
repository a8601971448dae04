"""Write a bag of vest logs with its truth, from simulated play or round real tracking."""

import json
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
WHISTLE_S = 5
"""A period ends this long after the ball was last in play; the tracking runs on as players leave."""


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


def _trim(path: Points, size_m: tuple[float, float]) -> Points:
    """Tracking follows a substitute not yet on the pitch, and an injured player who has left it."""
    inside = (abs(path.real) <= size_m[0] / 2 - 1) & (abs(path.imag) <= size_m[1] / 2 - 1)
    inside[[0, -1]] = np.isfinite(path[[0, -1]])
    playing = np.maximum.accumulate(inside) & np.maximum.accumulate(inside[::-1])[::-1]
    return np.where(playing, path, NOWHERE)


def _squad(tracking: Table, players: Table, frames: Ints, team: str, size_m: tuple[float, float]) -> Points:
    """(frames, players) mended positions, the keeper first."""
    numbers = players["player"][np.lexsort([players["position"] != "GK", players["team"] != team])]
    paths = _paths(tracking, frames, team, numbers[: (players["team"] == team).sum()].tolist())
    return np.column_stack([_trim(_mend(path), size_m) for path in paths.T])


def metrica_play(folder: Path, team: str) -> Play:
    """One team's play from 2.5 Hz tables in the layout that docs/simulator.md gives."""
    tracking, state, players = (_read(folder, name) for name in ("frames", "frame_state", "players"))
    match, size_m = _read(folder, "matches"), _size_m(folder)
    rivals = "away" if team == "home" else "home"
    periods, entries_y = [], 0.0
    for period, turn in ((1, 1), (2, -1)):
        rows = (state["period"] == period) & (state["t_s"] >= match[f"kickoff_t_s_p{period}"][0] - STEP_S / 2)
        rows &= state["t_s"] <= state["t_s"][rows & state["ball_in_play"]].max() + WHISTLE_S
        frames = state["frame"][rows]
        forward = match[f"home_dir_p{period}"][0] * (1 if team == "home" else -1)
        squad, opponents = (_squad(tracking, players, frames, t, size_m) * forward for t in (team, rivals))
        ball = _paths(tracking, frames, "ball", [0])[:, 0] * forward
        periods.append(PeriodPlay(squad, opponents, ball, state["ball_in_play"][rows]))
        comes_on = np.isnan(squad[:-1]) & np.isfinite(squad[1:])
        entries_y += turn * squad[1:][comes_on].imag.sum()
    roles = ("GK", *[None] * (squad.shape[1] - 1))
    return Play(tuple(periods), roles, None, 1 if entries_y > 0 else -1, "real play by Metrica Sports")


def _size_m(folder: Path) -> tuple[float, float]:
    match = _read(folder, "matches")
    return float(match["pitch_length"][0]), float(match["pitch_width"][0])


def metrica_day(folder: Path, team: str, seed: int = 0, kit: Kit = USUAL_KIT, **options: Any) -> Day:
    """A simulated day round the real play of "home" or "away". The options are those of `MatchPlan`."""
    play = metrica_play(folder, team)
    minutes = tuple(len(period.squad) * STEP_S / 60 for period in play.periods)
    plan = MatchPlan(size_m=_size_m(folder), periods_min=minutes, **options)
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
