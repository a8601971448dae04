"""unravelsports' side of value.py. It runs in their own Python, and saves its times, inputs and answers."""

import sys
from typing import Any

import numpy as np

from tools.benchmarks.tactics_peers import as_kloppy, best_cpu_s


def main(match: Any, answer: str) -> None:
    from kloppy.domain import Point3D
    from unravel.soccer import KloppyPolarsDataset, PressingIntensity, SoccerGraphConverter

    tracking = as_kloppy(match["home"], match["away"])
    for frame, (x_m, y_m) in zip(tracking.frames, match["ball"].tolist(), strict=True):
        frame.ball_coordinates = Point3D(x_m, y_m, 0.0)
    dataset = KloppyPolarsDataset(tracking, add_smoothing=False, ball_carrier_threshold=200.0)
    dataset.add_dummy_labels(by=["frame_id"])
    dataset.add_graph_ids(by=["frame_id"])
    names = [player.player_id for team in tracking.metadata.teams for player in team.players] + ["ball"]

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
        answer,
        motion=np.stack([state.filter(id=name).select("x", "y", "vx", "vy").to_numpy() for name in names], 1),
        everyone=everyone,
        teams_above_2_ms=matrices(method="teams", ball_method="exclude", speed_threshold=2.0)[1],
        pressing_s=best_cpu_s(lambda: PressingIntensity(dataset).fit()),
        graphs_s=best_cpu_s(lambda: SoccerGraphConverter(dataset=dataset).to_graph_frames(), repeats=2),
    )


if __name__ == "__main__":
    main(np.load(sys.argv[1]), sys.argv[2])
