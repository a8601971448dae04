"""The peers' side of tactics.py. It runs in their own Python, and prints its CPU seconds as JSON."""

import json
import sys
import time
from collections.abc import Callable
from datetime import timedelta
from typing import Any

import numpy as np


def floodlight_jobs(home_m: Any, away_m: Any) -> dict[str, Callable[[], object]]:
    from floodlight import XY, Pitch
    from floodlight.models.geometry import ConvexHullModel
    from floodlight.models.space import DiscreteVoronoiModel

    home, away = (XY(xy_m.reshape(len(xy_m), -1), framerate=1) for xy_m in (home_m, away_m))
    pitch = Pitch((-52.5, 52.5), (-34, 34), "m", "fixed", 105, 68)

    def space() -> object:
        model = DiscreteVoronoiModel(pitch, mesh="square", xpoints=105)
        model.fit(home, away)
        return model.player_controls()

    def hull() -> object:
        model = ConvexHullModel()
        model.fit(home)
        return model.convex_hull_area()

    return {"space": space, "hull": hull}


def unravel_jobs(home_m: Any, away_m: Any) -> dict[str, Callable[[], object]]:
    from unravel.soccer import EFPI, KloppyPolarsDataset

    dataset = KloppyPolarsDataset(as_kloppy(home_m, away_m))
    return {"roles": lambda: EFPI(dataset).fit(every="frame")}


def as_kloppy(home_m: Any, away_m: Any) -> Any:
    from kloppy import domain as k

    teams = [k.Team(ground.value, ground.value, ground) for ground in (k.Ground.HOME, k.Ground.AWAY)]
    for team in teams:
        roles = [k.PositionType.Goalkeeper] + [k.PositionType.CentralMidfield] * 10
        team.players = [
            k.Player(f"{team.name}{shirt}", team, shirt, starting_position=role)
            for shirt, role in enumerate(roles)
        ]
    period = k.Period(1, timedelta(0), timedelta(seconds=len(home_m)))
    frames = [
        k.Frame(
            frame_id=second,
            period=period,
            timestamp=timedelta(seconds=second),
            ball_owning_team=teams[0],
            ball_state=k.BallState.ALIVE,
            ball_coordinates=k.Point3D(0.0, 0.0, 0.0),
            players_data={
                player: k.PlayerData(k.Point(*xy_m))
                for player, xy_m in zip(teams[0].players + teams[1].players, everyone_m, strict=True)
            },
            other_data={},
            statistics=[],
        )
        for second, everyone_m in enumerate(np.hstack([home_m, away_m]).tolist())
    ]
    system = k.SecondSpectrumCoordinateSystem(pitch_length=105, pitch_width=68)
    metadata = k.Metadata(
        teams=teams,
        periods=[period],
        pitch_dimensions=system.pitch_dimensions,
        coordinate_system=system,
        orientation=k.Orientation.STATIC_HOME_AWAY,
        flags=k.DatasetFlag.BALL_OWNING_TEAM | k.DatasetFlag.BALL_STATE,
        provider=k.Provider.OTHER,
        frame_rate=1,
        game_id="benchmark",
    )
    return k.TrackingDataset(frames, metadata)


def best_cpu_s(job: Callable[[], object], repeats: int = 3) -> float:
    times_s = []
    for _ in range(repeats):
        start_s = time.process_time()
        job()
        times_s.append(time.process_time() - start_s)
    return min(times_s)


if __name__ == "__main__":
    peer, match = sys.argv[1], np.load(sys.argv[2])
    jobs = {"floodlight": floodlight_jobs, "unravelsports": unravel_jobs}[peer](match["home"], match["away"])
    print(json.dumps({name: best_cpu_s(job) for name, job in jobs.items()}))
