"""The same work by other tools. This may run in their own Python, so it imports nothing of Touchline's."""

from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import Any

from tools.benchmarks.trial import Trial


def tracks_m(folder: Path) -> list[Any]:
    import numpy as np

    return [np.load(folder / f"{name}.npy") for name in ("home", "away", "ball")]


def read_sentences(trial: Trial) -> None:
    import pynmea2

    with trial.timed():
        for file in trial.source.iterdir():
            for line in file.read_text(errors="replace").splitlines():
                with suppress(ValueError, AttributeError):
                    sentence = pynmea2.parse(line)
                    _ = sentence.timestamp, sentence.latitude, sentence.longitude


def space(trial: Trial) -> None:
    from floodlight import Pitch
    from floodlight.models.space import DiscreteVoronoiModel

    pitch, teams = Pitch((-52.5, 52.5), (-34, 34), "m", "fixed", 105, 68), _floodlight_teams(trial)
    with trial.timed():
        model = DiscreteVoronoiModel(pitch, mesh="square", xpoints=105)
        model.fit(*teams)
        model.player_controls()


def hull(trial: Trial) -> None:
    from floodlight.models.geometry import ConvexHullModel

    home = _floodlight_teams(trial)[0]
    with trial.timed():
        model = ConvexHullModel()
        model.fit(home)
        model.convex_hull_area()


def roles(trial: Trial) -> None:
    from unravel.soccer import EFPI

    dataset = _unravel_dataset(trial)
    with trial.timed():
        EFPI(dataset).fit(every="frame")


def graphs(trial: Trial) -> None:
    from unravel.soccer import SoccerGraphConverter

    dataset = _unravel_dataset(trial)
    dataset.add_dummy_labels(by=["frame_id"])
    dataset.add_graph_ids(by=["frame_id"])
    with trial.timed():
        SoccerGraphConverter(dataset=dataset).to_graph_frames()


def pressing(trial: Trial) -> None:
    from unravel.soccer import PressingIntensity

    dataset = _unravel_dataset(trial)
    with trial.timed():
        PressingIntensity(dataset).fit()


def pressing_answers(trial: Trial) -> None:
    """Saves the motion that unravelsports works from, and its pressing for each pair."""
    import numpy as np
    from unravel.soccer import PressingIntensity

    dataset = _unravel_dataset(trial)
    names = [f"{team}{shirt}" for team in ("home", "away") for shirt in range(11)] + ["ball"]

    def matrices(**options: Any) -> tuple[Any, Any]:
        """Their frames, and (frames, pressers, targets) in the order of `names`, NaN where not given."""
        output = PressingIntensity(dataset).fit(**options).output
        chances = np.full((len(output), len(names), len(names)), np.nan)
        for matrix, row in zip(chances, output.iter_rows(named=True), strict=True):
            rows, columns = ([names.index(name) for name in row[axis]] for axis in ("rows", "columns"))
            matrix[np.ix_(rows, columns)] = row["probability_to_intercept"]
        return output["frame_id"].to_numpy(), chances.transpose(0, 2, 1)

    frames, everyone = matrices(method="full", ball_method="include")
    state = dataset.data.filter(dataset.data["frame_id"].is_in(frames.tolist())).sort("frame_id")
    np.savez(
        trial.source / "answers.npz",
        motion=np.stack([state.filter(id=name).select("x", "y", "vx", "vy").to_numpy() for name in names], 1),
        everyone=everyone,
        teams_above_2_ms=matrices(method="teams", ball_method="exclude", speed_threshold=2.0)[1],
    )


def _floodlight_teams(trial: Trial) -> list[Any]:
    from floodlight import XY

    return [XY(xy_m.reshape(len(xy_m), -1), framerate=1) for xy_m in tracks_m(trial.source)[:2]]


def _unravel_dataset(trial: Trial) -> Any:
    from unravel.soccer import KloppyPolarsDataset

    tracking = _as_kloppy(*tracks_m(trial.source))
    return KloppyPolarsDataset(tracking, add_smoothing=False, ball_carrier_threshold=200.0)


def _as_kloppy(home_m: Any, away_m: Any, ball_m: Any) -> Any:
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
            ball_coordinates=k.Point3D(*ball_m[second].tolist(), 0.0),
            players_data={
                player: k.PlayerData(k.Point(*xy_m))
                for player, xy_m in zip(teams[0].players + teams[1].players, everyone_m, strict=True)
            },
            other_data={},
            statistics=[],
        )
        for second, everyone_m in enumerate(
            home + away for home, away in zip(home_m.tolist(), away_m.tolist(), strict=True)
        )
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
