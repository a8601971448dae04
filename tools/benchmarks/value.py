"""Time graphs and pressing on a simulated match beside unravelsports, and check that the pressing agrees.

Install the peer in an environment of its own: `unravelsports mplsoccer polars==1.35.*`.
"""

import subprocess
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import click
import numpy as np

from tools.benchmarks.tactics_peers import best_cpu_s
from touchline.companion.cli.output import print_table
from touchline.core.frames import Frames
from touchline.core.simulation import MatchPlan, simulate
from touchline.core.tactics.team import points_of
from touchline.core.value.contest import CHUNK, contest_of, each_second
from touchline.core.value.graphs import Recipe, build_graphs
from touchline.core.value.motion import Motion, ball_motion, player_motion
from touchline.core.value.pressing import Pressing
from touchline.core.value.scenes import scenes_of

ROOT = Path(__file__).resolve().parents[2]
SECONDS = 2000


def first_seconds(match: Frames) -> Frames:
    """A frame a second, with the ball ours throughout."""
    assert match.opponents_xy_m is not None and match.ball_xy_m is not None
    rows = each_second(match)[:SECONDS]
    time_s, period = np.arange(SECONDS, dtype=float), match.period[rows]
    others = match.opponents_xy_m[rows], match.ball_xy_m[rows], np.ones(SECONDS)
    return Frames(time_s, period, match.names, match.xy_m[rows], match.length_m, match.width_m, *others)


def graphs(frames: Frames) -> None:
    scenes = scenes_of(frames, np.ones(SECONDS), np.arange(SECONDS))
    for chunk in scenes.chunks(CHUNK):
        build_graphs(chunk, Recipe("split_by_team"))


def pressing(frames: Frames) -> None:
    assert frames.opponents_xy_m is not None
    ours, theirs = (player_motion(frames.time_s, xy_m) for xy_m in (frames.xy_m, frames.opponents_xy_m))
    Pressing().on_each(theirs, ours, ball_motion(frames.time_s, frames.ball_xy_m))


def ask_peer(python: str, frames: Frames) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        match, answer = Path(folder, "match.npz"), Path(folder, "answer.npz")
        tracks: dict[str, Any] = {
            "home": frames.xy_m,
            "away": frames.opponents_xy_m,
            "ball": frames.ball_xy_m,
        }
        np.savez(match, **tracks)
        subprocess.check_output([python, "-m", "tools.benchmarks.value_peer", match, answer], cwd=ROOT)
        with np.load(answer) as arrays:
            return dict(arrays)


def largest_difference(answer: Any) -> float:
    """From their own velocities. They leave out everyone's pressing of herself."""
    everyone = Motion(points_of(answer["motion"][..., :2]), points_of(answer["motion"][..., 2:]))
    others = ~np.eye(everyone.points_m.shape[1], dtype=bool)
    pairs = ((Pressing(), "everyone"), (Pressing(slowest_ms=2), "teams_above_2_ms"))
    return max(
        float(np.nanmax(abs(ours.pairs(everyone, everyone) - answer[name])[:, others]))
        for ours, name in pairs
    )


@click.command(help=__doc__)
@click.option("--unravelsports", type=click.Path(exists=True, dir_okay=False), help="A Python that has it.")
@click.option("--save", is_flag=True, help="Keep a few of its answers for the tests.")
def main(unravelsports: str | None, save: bool) -> None:
    match = simulate(MatchPlan(substitutes=0, injuries=0), seed=0).truth[0].frames
    frames = first_seconds(match)
    answer = ask_peer(unravelsports, frames) if unravelsports else {}
    rows = []
    for job in (graphs, pressing):
        ours_s, theirs_s = best_cpu_s(partial(job, frames)), float(answer.get(f"{job.__name__}_s", np.nan))
        rows.append(
            (
                job.__name__,
                *(f"{figure:,.0f}" for figure in (SECONDS / ours_s, SECONDS / theirs_s, theirs_s / ours_s)),
            )
        )
    print_table(("Work", "Ours, frames a CPU second", "Theirs", "Times as fast"), rows)
    click.echo(f"Value and pressing for a whole match: {best_cpu_s(partial(contest_of, match)):.2f} CPU s")
    if answer:
        click.echo(f"Largest difference in a pair's pressing: {largest_difference(answer):.1e}")
    if answer and save:
        few = {name: values[100::400] for name, values in answer.items() if values.ndim}
        np.savez_compressed(ROOT / "tests/core/value/unravelsports.npz", **few)


if __name__ == "__main__":
    main()
