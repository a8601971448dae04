"""Time roles, Voronoi space and hull area on a simulated 90-minute match at 1 Hz, beside the peers.

Install each peer in an environment of its own: `floodlight`, and `unravelsports mplsoccer polars==1.35.*`.
"""

import json
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import click
import numpy as np

from tools.benchmarks import tactics_peers
from touchline.companion.cli.output import print_table
from touchline.core.frames import Frames
from touchline.core.simulation import MatchPlan, simulate
from touchline.core.tactics.detect import detect_lineup
from touchline.core.tactics.geometry import hull_area_m2, voronoi_area_m2
from touchline.core.tactics.shape import measure_shape
from touchline.core.tactics.team import points_of

SECONDS = 5400
PYTHON = click.Path(exists=True, dir_okay=False)


def two_teams() -> tuple[Frames, Frames]:
    """Eleven players each, the keeper first, and each attacking +x."""
    truth = simulate(MatchPlan(substitutes=0, injuries=0), seed=0).truth[0]
    frames = truth.frames
    assert frames.opponents_xy_m is not None
    rows = np.flatnonzero(np.diff(np.floor(frames.time_s), prepend=0))[:SECONDS]
    ours_m = frames.xy_m[rows][:, np.argsort([role != "GK" for role in truth.roles], kind="stable")]
    home = Frames(frames.time_s[rows], frames.period[rows], frames.names, ours_m, 105, 68)
    return home, replace(home, xy_m=-frames.opponents_xy_m[rows])


def our_jobs(home: Frames, away: Frames) -> dict[str, Callable[[], object]]:
    lineup = detect_lineup(home)
    return {
        "roles": lambda: (detect_lineup(home), detect_lineup(away)),
        "space": lambda: voronoi_area_m2(points_of(np.hstack([home.xy_m, -away.xy_m])), 105, 68),
        "hull": lambda: hull_area_m2(points_of(home.xy_m)),
        "all of shape": lambda: measure_shape(home, lineup),
    }


@click.command(help=__doc__)
@click.option("--floodlight", type=PYTHON, help="A Python that has floodlight.")
@click.option("--unravelsports", type=PYTHON, help="A Python that has unravelsports.")
def main(**pythons: str | None) -> None:
    home, away = two_teams()
    theirs_s: dict[str, tuple[str, float]] = {}
    with tempfile.TemporaryDirectory() as folder:
        match = Path(folder, "match.npz")
        np.savez(match, home=home.xy_m, away=-away.xy_m)
        for peer, python in pythons.items():
            if python:
                printed = subprocess.check_output([python, "-P", tactics_peers.__file__, peer, match])
                theirs_s |= {
                    name: (peer, time_s) for name, time_s in json.loads(printed.splitlines()[-1]).items()
                }
    rows = []
    for name, job in our_jobs(home, away).items():
        ours_s = tactics_peers.best_cpu_s(job)
        peer, time_s = theirs_s.get(name, ("", 0))
        compared = (f"{time_s:.2f}", f"{time_s / ours_s:.1f}") if peer else ("", "")
        rows.append((name, peer, f"{ours_s:.3f}", *compared))
    print_table(("Work", "Peer", "Ours, CPU s", "Theirs", "Times as fast"), rows, text_columns=2)


if __name__ == "__main__":
    main()
