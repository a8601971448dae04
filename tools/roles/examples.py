"""Training examples: windows of real play, mirrored, with GPS error and with vests missing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.random import Generator
from scipy.optimize import linear_sum_assignment

from tools.roles.tracking import Side
from touchline.core.arrays import Bools, Floats, Ints, Points
from touchline.core.tactics.changes import head_counts, holders_tracks_m
from touchline.core.tactics.features import describe, usual_offsets_m
from touchline.core.tactics.formations import USUAL_LENGTH_M, Formation, formations_of
from touchline.core.tactics.labels import NO_ROLE
from touchline.core.tactics.naming import CLASS_OF, MIRRORED
from touchline.core.tactics.places import find_places
from touchline.core.tactics.team import team_of

WINDOWS_PER_HALF = 24
RESTAGED_SCATTER_M = 2.2
SMALL_SIZES = [size for size in USUAL_LENGTH_M if size < 11]


@dataclass(frozen=True, eq=False)
class Examples:
    features: Floats
    classes: Ints
    match: Ints
    period: Ints
    team_size: Ints
    restaged: Bools
    """Real movement, but round the nominal positions of another formation."""


def make_examples(sides: Sequence[Side], matches: Sequence[str], rng: Generator) -> Examples:
    parts = []
    for side, period in product(sides, (0, 1)):
        for tracks_m, classes in windows(side.half(period), WINDOWS_PER_HALF, rng):
            variants = [(tracks_m, classes, 11, False)]
            for size in (11, int(rng.choice(SMALL_SIZES))):
                formation = formations_of(size)[rng.integers(len(formations_of(size)))]
                variants.append((*_restaged(tracks_m, formation, rng), size, True))
            for points_m, labels, size, restaged in variants:
                kept = _in_vests(len(labels), rng)
                for seen_m, named in ((points_m, labels), (points_m.conj(), MIRRORED[labels])):
                    facts = (matches.index(side.match), period, size, restaged)
                    about = (np.full(kept.sum(), fact) for fact in facts)
                    parts.append((describe(seen_m[:, kept], size), named[kept], *about))
    return Examples(*map(np.concatenate, zip(*parts, strict=True)))


def windows(
    half: Side, count: int, rng: Generator, least_share: float = 0.2
) -> Iterator[tuple[Points, Ints]]:
    """Positions by place, as the detector would give them to the model, with each place's class."""
    frames = len(half.frames.time_s)
    for _ in range(count):
        length = rng.integers(int(least_share * frames), frames + 1)
        start = rng.integers(frames - length + 1)
        window = half.outfield().during(slice(start, start + length)).with_gps_error(rng)
        team = team_of(window.frames, np.full(window.speed_ms.shape, NO_ROLE))
        if (head_counts(team) != 10).any():
            continue
        places = find_places(team, 10)
        players = [team.minutes @ (places.held == place) for place in range(10)]
        classes = np.array([CLASS_OF[half.roles[minutes.argmax()] or ""] for minutes in players])
        # A label is for a whole match, so after a reshuffle the labels may make no team at all.
        if _is_a_team(classes):
            yield holders_tracks_m(team, places), classes


def _is_a_team(classes: Ints) -> bool:
    balanced = sorted(classes) == sorted(MIRRORED[classes])
    return balanced and (classes == CLASS_OF["LB"]).sum() == 1 and (classes == CLASS_OF["CB"]).sum() >= 2


def _restaged(tracks_m: Points, formation: Formation, rng: Generator) -> tuple[Points, Ints]:
    """Each role of the formation moves as the real player who stood nearest to its spot."""
    usual_m = usual_offsets_m(tracks_m)
    _, players = linear_sum_assignment(np.abs(formation.spots_m[:, None] - usual_m) ** 2)
    scatter_m = rng.normal(0, RESTAGED_SCATTER_M, (len(players), 2)) @ np.array([1, 1j])
    moved_m = tracks_m[:, players] - usual_m[players] + formation.spots_m + scatter_m
    return moved_m, np.array([CLASS_OF[role] for role in formation.roles])


def _in_vests(players: int, rng: Generator) -> Bools:
    missing = rng.choice(4, p=[0.65, 0.22, 0.09, 0.04])
    return rng.permutation(players) >= min(missing, int(0.4 * players))
