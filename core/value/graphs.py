"""One graph for each frame, after Bekkers' GraphEPV, built for all frames at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from touchline.core.arrays import Bools
from touchline.core.value.features import EDGE_FEATURES, GLOBAL_FEATURES, NODE_FEATURES, Feature
from touchline.core.value.pressing import nearest
from touchline.core.value.scenes import Scenes

Adjacency = Literal["dense", "split_by_team", "dense_attackers", "dense_defenders", "delaunay"]
BallLinks = Literal["ball", "ball_carrier", "none"]
"""The ball is joined to every player, to the attacker nearest to it, or to nobody."""


@dataclass(frozen=True)
class Recipe:
    """The defaults are what `models/epv.onnx` is trained on and fed with."""

    adjacency: Adjacency = "dense"
    ball_links: BallLinks = "ball"
    node_features: tuple[Feature, ...] = NODE_FEATURES
    edge_features: tuple[Feature, ...] = EDGE_FEATURES
    global_features: tuple[Feature, ...] = GLOBAL_FEATURES


USUAL_RECIPE = Recipe()


class Graphs(NamedTuple):
    nodes: NDArray[np.float32]
    """(frames, nodes, features)"""
    edges: NDArray[np.float32]
    """(frames, nodes, nodes, features)"""
    adjacency: Bools
    """(frames, nodes, nodes). A node is joined to itself if it is present, and to nothing if not."""
    whole: NDArray[np.float32]
    """(frames, features)"""


def build_graphs(scenes: Scenes, recipe: Recipe = USUAL_RECIPE) -> Graphs:
    frames, nodes = scenes.points_m.shape
    return Graphs(
        _stacked(scenes, recipe.node_features, (frames, nodes)),
        _stacked(scenes, recipe.edge_features, (frames, nodes, nodes)),
        _adjacency(scenes, recipe),
        describe_whole(scenes, recipe),
    )


def describe_whole(scenes: Scenes, recipe: Recipe) -> NDArray[np.float32]:
    return _stacked(scenes, recipe.global_features, (len(scenes),))


def _stacked(scenes: Scenes, features: Sequence[Feature], shape: tuple[int, ...]) -> NDArray[np.float32]:
    with np.errstate(invalid="ignore"):
        columns = [np.broadcast_to(column, shape) for feature in features for column in feature(scenes)]
    stacked = np.stack(columns, axis=-1, dtype=np.float32)
    stacked[np.isnan(stacked)] = 0
    return stacked


def _adjacency(scenes: Scenes, recipe: Recipe) -> Bools:
    side, present = scenes.side, ~np.isnan(scenes.points_m)
    if recipe.adjacency == "delaunay":
        linked = _delaunay(scenes)
    else:
        rule = {
            "dense": side[:, None] * side != 0,
            "split_by_team": side[:, None] == side,
            "dense_attackers": side[:, None] + side == 2,
            "dense_defenders": side[:, None] + side == -2,
        }[recipe.adjacency]
        linked = np.tile(rule, (len(scenes), 1, 1))
    if recipe.ball_links == "ball_carrier":
        linked[np.arange(len(scenes)), 0, 1 + nearest(scenes.motion(1), scenes.motion(0))] = True
    linked[:, 0] |= recipe.ball_links == "ball"
    linked[:, :, 0] = linked[:, 0]
    return (linked | np.eye(len(side), dtype=bool)) & present[:, None] & present[:, :, None]


def _delaunay(scenes: Scenes) -> Bools:
    from scipy.spatial import Delaunay

    linked = np.zeros(scenes.gaps_m.shape, dtype=bool)
    for links, points_m in zip(linked, scenes.points_m, strict=True):
        players = np.flatnonzero(~np.isnan(points_m) & (scenes.side != 0))
        xy_m = np.column_stack([points_m.real, points_m.imag])[players]
        # "QJ" parts players who stand in a line or on one spot.
        groups = players[Delaunay(xy_m, qhull_options="QJ").simplices] if len(players) > 3 else players[None]
        links[groups[:, :, None], groups[:, None]] = True
    return linked
