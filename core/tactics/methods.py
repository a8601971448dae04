"""The three ways to place a player of "Comparing Tactical Analysis Methods in Women's Soccer Using
Positioning Data from Electronic Performance and Tracking Systems" (2024), and its comparison of them.
"""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
from scipy.ndimage import gaussian_filter
from scipy.optimize import linear_sum_assignment

from touchline.core.arrays import NOWHERE, Bools, Floats, Ints, Points, centre_where
from touchline.core.frames import Frames
from touchline.core.tactics.formations import FULL_PITCH_M, Formation, formations_of
from touchline.core.tactics.labels import LINES
from touchline.core.tactics.lineup import Lineup, Stretch
from touchline.core.tactics.places import standardised
from touchline.core.tactics.sheet import IN_GOAL, team_sheet
from touchline.core.tactics.team import points_of, velocity_ms

Clustering = Literal["k-means", "gmm", "dbscan"]
CLUSTERINGS: tuple[Clustering, ...] = get_args(Clustering)

STANDING_MS = 2.0
"""The paper's 0.20 m between samples, at 10 Hz."""
ZONES = 4
ZONE_RADIUS_M, CELLS_IN_RADIUS = 5.0, 5
DISAGREEMENT_M = 6.0
"""On a full pitch. The paper singles out a player whose two distances differ by 6.5 m."""
SEED = 42
MOST_CLUSTERED = 12_000


@dataclass(frozen=True)
class Scheme:
    """The formation and roles that one method would give."""

    formation: Formation
    roles: tuple[str | None, ...]


@dataclass(frozen=True, eq=False)
class Comparison:
    """Arrays by method are in the order clustering, centroid, densest zones."""

    players: Ints
    """Columns of the frames: for each role, whoever held it longest."""
    roles: tuple[str, ...]
    lines: Ints
    nominal_m: Points
    placed_m: Points
    """(methods, players); nowhere if a method cannot place her."""
    schemes: tuple[Scheme, ...]
    tolerance_m: float

    @property
    def distance_m(self) -> Floats:
        """(methods, players) from the nominal position."""
        return np.abs(self.placed_m - self.nominal_m)

    @property
    def totals_m(self) -> dict[str, Floats]:
        """The foot of the paper's table: (methods,) each, over the players that a method placed."""
        distance_m = np.ma.masked_invalid(self.distance_m)
        totals = {
            "Sum": distance_m.sum(axis=1),
            "Mean": distance_m.mean(axis=1),
            "SD": distance_m.std(axis=1, ddof=1),
        }
        return {name: values.filled(np.nan) for name, values in totals.items()}

    @property
    def flagged(self) -> Bools:
        """Whether her centroid and her densest zones disagree on how near her nominal position she is.

        Clusters belong to no one player, so they have no say.
        """
        _, by_centroid_m, by_zones_m = self.distance_m
        return np.asarray(np.abs(by_zones_m - by_centroid_m) > self.tolerance_m)

    @property
    def line_centroids_m(self) -> Points:
        """(methods, lines)"""
        return centre_where(self.placed_m[:, None], np.equal.outer(range(len(LINES)), self.lines), axis=2)

    @property
    def team_centroid_m(self) -> Points:
        """(methods,)"""
        return centroids_m(self.placed_m.T)


def compare_methods(
    frames: Frames, lineup: Lineup, stretch: Stretch, clustering: Clustering = "k-means", zones: int = ZONES
) -> Comparison | None:
    """Each player is taken while she held her role. None if the stretch has no formation to compare with."""
    formation, sheet = stretch.likeliest, team_sheet(frames, lineup, stretch.span)
    outfield = sheet.spots < IN_GOAL
    if not (formation and outfield.any()):
        return None
    players, spots = sheet.players[outfield], sheet.spots[outfield]
    points_m = np.where(sheet.holding[:, outfield], points_of(frames.xy_m)[:, players], NOWHERE)
    speed_ms, scale = np.abs(velocity_ms(frames))[:, players], frames.length_m / FULL_PITCH_M[0]
    by_zones_m = densest_zones_m(points_m, speed_ms, zones, ZONE_RADIUS_M * scale)
    placed_m = np.array([cluster_centres_m(points_m, clustering), centroids_m(points_m), by_zones_m])
    return Comparison(
        players,
        tuple(formation.roles[spot] for spot in spots),
        np.array(formation.lines)[spots],
        formation.spots_on(frames.length_m, frames.width_m)[spots],
        placed_m,
        tuple(closest_scheme(one_m, lineup.team_size) for one_m in placed_m),
        DISAGREEMENT_M * scale,
    )


def closest_scheme(
    placed_m: Points, team_size: int, rescale: Callable[[Points], Points] = standardised
) -> Scheme:
    """Match one point a player with the nominal positions of whichever formation lies closest."""
    known = np.flatnonzero(~np.isnan(placed_m))
    fits = []
    for formation in formations_of(team_size):
        costs = np.abs(rescale(placed_m[known])[:, None] - rescale(formation.spots_m)) ** 2
        rows, spots = linear_sum_assignment(costs)
        named = dict(zip(known.tolist(), (formation.roles[spot] for spot in spots), strict=True))
        fits.append(
            (costs[rows, spots].sum(), Scheme(formation, tuple(map(named.get, range(len(placed_m))))))
        )
    return min(fits, key=lambda fit: fit[0])[1]


def centroids_m(points_m: Points) -> Points:
    """Each column's mean."""
    return centre_where(points_m, ~np.isnan(points_m), axis=0)


def densest_zones_m(
    points_m: Points, speed_ms: Floats, zones: int = ZONES, radius_m: float = ZONE_RADIUS_M
) -> Points:
    """For each player of (frames, players), the centroid of her densest zones while she is on the move."""
    moving = (speed_ms >= STANDING_MS) & ~np.isnan(points_m)
    return np.array(
        [
            _zones(track_m[kept], zones, radius_m).mean() if kept.any() else NOWHERE
            for track_m, kept in zip(points_m.T, moving.T, strict=True)
        ]
    )


def _zones(points_m: Points, zones: int, radius_m: float) -> Points:
    """The densest spot, then the densest that is a radius clear of it, and so on."""
    cell_m = radius_m / CELLS_IN_RADIUS
    cells = np.round(points_m / cell_m)
    corner = complex(cells.real.min(), cells.imag.min())
    x, y = (cells - corner).real.astype(int), (cells - corner).imag.astype(int)
    counts = np.zeros((x.max() + 1, y.max() + 1))
    np.add.at(counts, (x, y), 1)
    density = gaussian_filter(counts, CELLS_IN_RADIUS / 2, mode="constant")[x, y]
    found: list[complex] = []
    while len(found) < zones and density.any():
        found.append(cells[density.argmax()])
        density[np.abs(cells - found[-1]) <= CELLS_IN_RADIUS] = 0
    return np.asarray(np.array(found) * cell_m)


def cluster_centres_m(points_m: Points, clustering: Clustering = "k-means") -> Points:
    """Everyone's positions pooled and clustered. Each cluster goes to the player who is in it most."""
    players = points_m.shape[1]
    thinned_m = points_m[:: points_m.size // MOST_CLUSTERED + 1]
    seen = ~np.isnan(thinned_m)
    pooled_m, owners, centres_m = thinned_m[seen], np.nonzero(seen)[1], np.full(players, NOWHERE)
    if len(pooled_m) < 10 * players:
        return centres_m
    labels = _clusters(np.column_stack([pooled_m.real, pooled_m.imag]), players, clustering)
    members = np.equal.outer(np.unique(labels[labels >= 0]), labels)
    shared = members.astype(float) @ np.equal.outer(owners, range(players))
    clusters, matched = linear_sum_assignment(shared, maximize=True)
    centres_m[matched] = centre_where(pooled_m, members[clusters], axis=1)
    return centres_m


def _clusters(xy_m: Floats, count: int, clustering: Clustering) -> Ints:
    from sklearn.cluster import DBSCAN, KMeans
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.mixture import GaussianMixture
    from sklearn.neighbors import KDTree

    if clustering == "dbscan":
        # The paper gives no radius. This one makes the densest fifth of the points cores.
        neighbours = max(5, len(xy_m) // (20 * count))
        reach_m = np.quantile(KDTree(xy_m).query(xy_m, neighbours)[0][:, -1], 0.2)
        clusterer = DBSCAN(max(reach_m, 0.1), min_samples=neighbours)
    else:
        clusterer = (KMeans if clustering == "k-means" else GaussianMixture)(count, random_state=SEED)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        return np.asarray(clusterer.fit_predict(xy_m), dtype=np.int64)
