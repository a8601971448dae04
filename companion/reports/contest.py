"""A match with both teams tracked: as JSON, and second by second."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from touchline.companion.reports.timeline import cells, write_rows
from touchline.core.arrays import Bools, Floats, mean_where
from touchline.core.clock import to_text

if TYPE_CHECKING:
    from touchline.core.value.contest import Contest


def contest_json(contest: Contest) -> dict[str, Any]:
    """Means. A team's are over the seconds in which it had the ball, and a player's leave out dead balls."""
    possession, live = contest.possession, contest.possession != 0
    teams = {
        name: {
            "possession": _mean((possession == side) * 1.0, np.abs(possession) == 1),
            "epv": _mean(contest.goal, possession == side),
            "pressure_on_ball": _mean(contest.carrier_pressure, possession == side),
            "pressure_on_players": _mean(pressure, live[:, None]),
        }
        for name, side, pressure in (("us", 1, contest.pressure), ("them", -1, contest.opponents_pressure))
    }
    players = zip(contest.frames.names, contest.pressure.T, strict=True)
    return teams | {"players": [{"name": name, "pressure": _mean(series, live)} for name, series in players]}


def write_contest(path: Path, contest: Contest, *, dated: bool) -> None:
    """A row for each second, with an empty cell for what is unknown."""
    columns = {
        "possession": contest.possession,
        "epv": contest.goal,
        "shot": contest.shot,
        "pressure_on_ball": contest.carrier_pressure,
        "pressure_on_us": mean_where(contest.pressure, np.array(True), axis=1),
        "pressure_on_them": mean_where(contest.opponents_pressure, np.array(True), axis=1),
    }
    times = [to_text(time_s, dated=dated) for time_s in contest.time_s.tolist()]
    figures = (cells(series, 0 if name == "possession" else 5) for name, series in columns.items())
    write_rows(path, [("time", *columns), *zip(times, *figures, strict=True)])


def _mean(values: Floats, chosen: Bools) -> float | None:
    mean = float(mean_where(values.ravel(), np.broadcast_to(chosen, values.shape).ravel(), axis=0))
    return None if np.isnan(mean) else round(mean, 4)
