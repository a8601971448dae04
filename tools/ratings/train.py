"""Train PlayeRank's weights and role detector, and the weights of tags, and write them as ONNX."""

from collections.abc import Sequence
from pathlib import Path

import click
import numpy as np
from onnx import TensorProto, helper, numpy_helper

from tools.ratings import roles
from tools.ratings.data import SEED, Season, folder_argument
from tools.ratings.tags import Tagged, fit_bounded, worth_table
from tools.ratings.weights import Linear, fit_tuned, to_unit_range
from touchline.core.arrays import Floats
from touchline.core.players.ratings.roles import EVENT_ROLES
from touchline.core.players.ratings.tagged import KINDS, describe_tags
from touchline.core.players.ratings.vectors import FEATURES, performances_of

ROOT = Path(__file__).resolve().parents[2]
Step = tuple[str, Sequence[str], str, dict[str, int]]
"""An operator, its inputs, its output and its attributes."""


def as_onnx(
    steps: Sequence[Step], width: int, answer_shape: Sequence[int], **constants: Floats | list[int]
) -> bytes:
    """From "input" to "output"."""
    arrays = {
        name: np.asarray(one, np.int64 if isinstance(one, list) else np.float32)
        for name, one in constants.items()
    }
    graph = helper.make_graph(
        [
            helper.make_node(operator, inputs, [output], None, None, None, None, **more)
            for operator, inputs, output, more in steps
        ],
        "ratings",
        [helper.make_tensor_value_info("input", TensorProto.FLOAT, [None, width])],
        [helper.make_tensor_value_info("output", TensorProto.FLOAT, [None, *answer_shape])],
        [numpy_helper.from_array(array, name) for name, array in arrays.items()],
    )
    return bytes(
        helper.make_model(
            graph, ir_version=9, opset_imports=[helper.make_opsetid("", 18)]
        ).SerializeToString()
    )


def linear_onnx(matrix: Floats, bias: float = 0) -> bytes:
    steps: list[Step] = [("Gemm", ["input", "matrix", "bias"], "output", {})]
    return as_onnx(steps, len(matrix), matrix.shape[1:], matrix=matrix, bias=np.array([bias]))


def save(name: str, onnx: bytes, made_up: Floats, answers: Floats) -> None:
    (ROOT / "models" / f"{name}.onnx").write_bytes(onnx)
    np.savez_compressed(
        ROOT / "tests" / "models" / f"{name}.npz", input_0=made_up.astype(np.float32), output=answers
    )
    click.echo(f"Wrote models/{name}.onnx")


def save_weights(fitted: Linear) -> None:
    made_up = np.random.default_rng(SEED).poisson(0.3, (20, len(FEATURES))).astype(float)
    save(
        "playerank", linear_onnx(fitted.weights[:, None], fitted.intercept), made_up, fitted(made_up)[:, None]
    )


def save_roles(centres: Floats) -> None:
    fits = [roles.cluster(centres, count) for count in roles.CANDIDATES]
    best = max(fits, key=lambda fitted: roles.silhouette(centres, fitted))
    if best.n_clusters != len(EVENT_ROLES):
        raise click.ClickException(f"The silhouette chose {best.n_clusters} roles. Name them in EVENT_ROLES.")
    centroids = roles.in_role_order(best.cluster_centers_)
    for role, centroid in zip(EVENT_ROLES, centroids, strict=True):
        click.echo(f"{role.name}: {centroid.round()}")
    members, shares = roles.stand_ins(centres, centroids)
    # Both answers are a weighted mean of distances: to the centroid alone, and to the members.
    points = np.stack([np.broadcast_to(centroids[:, None], members.shape), members])
    steps: list[Step] = [
        ("Reshape", ["input", "shape"], "place", {}),
        ("Sub", ["place", "points"], "offsets", {}),
        ("ReduceL2", ["offsets", "last"], "distances", {"keepdims": 0}),
        ("Mul", ["distances", "shares"], "weighted", {}),
        ("ReduceSum", ["weighted", "last"], "output", {"keepdims": 0}),
    ]
    onnx = as_onnx(
        steps, 2, points.shape[:2], shape=[-1, 1, 1, 1, 2], last=[-1], points=points, shares=shares
    )
    made_up = np.random.default_rng(SEED).uniform(0, 100, (20, 2))
    answers = (np.linalg.norm(made_up[:, None, None, None] - points, axis=-1) * shares).sum(axis=-1)
    save("playerank_roles", onnx, made_up, answers)


def save_tags(tagged: Tagged) -> None:
    season = tagged.season
    fitted = fit_tuned(tagged.counts(), season.won, season.fold, fit_bounded)
    table = worth_table(fitted, tagged.usual_rates(season.fold >= 0))
    made_up = describe_tags(np.repeat(np.arange(len(KINDS)), 3), np.tile([0.1, 0.6, np.nan], len(KINDS)))
    save("tag_rating", linear_onnx(table), made_up, made_up @ table)


@click.command(help=__doc__)
@folder_argument
def main(folder: Path) -> None:
    season = Season(folder)
    done = performances_of(season.events)
    vectors = done.vectors.astype(float)
    counts = season.by_side(season.side_of(done.match, done.team), vectors)
    save_weights(to_unit_range(fit_tuned(counts, season.won, season.fold), vectors))
    save_tags(Tagged.of(season))
    save_roles(roles.centres_of(done))


if __name__ == "__main__":
    main()
