"""PlayeRank's roles: k-means on centres of performance, with k chosen by silhouette."""

import numpy as np
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_score

from tools.ratings.data import SEED
from touchline.core.arrays import Floats
from touchline.core.players.ratings.vectors import Performances

FEWEST_EVENTS = 11
CANDIDATES = range(3, 16)
"""Two clusters only tell left from right."""
SILHOUETTE_SAMPLE = 10_000
STAND_INS = 48
"""A cluster's members are summed up by this many weighted points, so that the model holds no data."""


def centres_of(done: Performances) -> Floats:
    centres = done.centre[done.events >= FEWEST_EVENTS]
    return np.column_stack([centres.real, centres.imag])


def cluster(centres: Floats, count: int) -> KMeans:
    return KMeans(count, n_init=5, random_state=SEED).fit(centres)


def silhouette(centres: Floats, fitted: KMeans) -> float:
    labels = fitted.predict(centres)
    return float(silhouette_score(centres, labels, sample_size=SILHOUETTE_SAMPLE, random_state=SEED))


def in_role_order(centroids: Floats) -> Floats:
    """As `EVENT_ROLES`: lines of two, three and three from the back, each from left to right."""
    lines = np.split(centroids[np.argsort(centroids[:, 0])], [2, 5])
    return np.concatenate([line[np.argsort(line[:, 1])] for line in lines])


def stand_ins(centres: Floats, centroids: Floats) -> tuple[Floats, Floats]:
    """(clusters, `STAND_INS`, 2) points, and the share of its cluster that each stands for."""
    own = np.linalg.norm(centres[:, None] - centroids, axis=2).argmin(axis=1)
    fits = [cluster(centres[own == one], STAND_INS) for one in range(len(centroids))]
    shares = [np.bincount(fit.labels_) / len(fit.labels_) for fit in fits]
    return np.array([fit.cluster_centers_ for fit in fits]), np.array(shares)
