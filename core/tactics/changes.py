"""When the formation changes.

As in SoccerCPD, a change is a lasting shift in the places' positions, whoever fills them. Such a shift is
only a candidate: teams also push up and drop off. It stands if different formations fit its two sides.
"""

from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise

import numpy as np

from touchline.core.arrays import Floats, Ints, Points
from touchline.core.tactics.features import completed, usual_offsets_m
from touchline.core.tactics.formations import formations_of
from touchline.core.tactics.labels import NO_ROLE, ROLES
from touchline.core.tactics.naming import (
    Fit,
    Namer,
    class_probabilities,
    fit_formations,
    log_prior,
    name_places,
)
from touchline.core.tactics.places import Places, by_place, find_places, standardised
from touchline.core.tactics.segments import shifts_in_mean, steady_runs, steady_states
from touchline.core.tactics.team import Team, block_means

SHORTEST_STRETCH_MIN = 5
SHAPE_SHIFT = 0.15
"""What a candidate must explain: minutes times a place's squared shift, in units of the team's spread."""
FORMATION_CHANGE = 1.5
"""How much likelier, as a logarithm, a change of formation must make the match."""
FULL_EVIDENCE_MIN = 15
CONTINUITY = 0.25
"""The weight of a player's earlier role, against 1 for the coach's word."""
LEAST_FRAMES, MOST_FRAMES = 10, 1000
LEAST_SHARE_IN_VESTS = 0.6


@dataclass(frozen=True, eq=False)
class Reading:
    """Some blocks, with their places and how those fit each formation, if they can be read."""

    blocks: slice
    places: Places | None = None
    fit: Fit | None = None
    other_evidence: Floats | float = 0
    """For each formation, from neighbours that differ only in the number of vests."""


def head_counts(team: Team) -> Ints:
    """The number of outfield players in each block, through the overlaps and gaps of substitutions."""
    counts = team.playing.sum(axis=1)
    scores = np.equal.outer(counts, np.arange(min(counts.max(), 10) + 1)) * team.minutes[:, None]
    scores[:, -1] += (counts > 10) * team.minutes
    return steady_states(scores[:, None], SHORTEST_STRETCH_MIN / 2)[:, 0]


def holders_tracks_m(team: Team, places: Places) -> Points:
    """(frames, places) in live play, each place being whoever holds it."""
    tracks_m = completed(by_place(team.outfield_m, places.held[team.block_of], places.count)[team.live])
    return tracks_m[:: len(tracks_m) // MOST_FRAMES + 1]


def read_stretches(team: Team, counts: Ints, team_size: int, namer: Namer) -> list[Reading]:
    """In order, covering every block."""
    reader = _Reader(team, counts, team_size, namer)
    pieces = [piece for blocks in steady_runs(counts) for piece in reader.candidates(blocks)]
    prior = log_prior(formations_of(team_size))
    evidence = np.array([reader.evidence(piece) for piece in pieces])
    shares = np.array([team.minutes[piece.blocks].sum() for piece in pieces]) / team.minutes.sum()
    states = steady_states((evidence + shares[:, None] * prior)[:, None], FORMATION_CHANGE)[:, 0]
    readings, before = [], None
    for run in steady_runs(states):
        alike, theirs = pieces[run], evidence[run]
        for same in steady_runs(counts[[piece.blocks.start for piece in alike]]):
            start, stop = alike[same.start].blocks.start, alike[same.stop - 1].blocks.stop
            fewer = counts[start] < counts[start - 1]
            reading = reader.read_after(before, start, stop) if before and fewer else reader.read(start, stop)
            before = replace(reading, other_evidence=theirs.sum(axis=0) - theirs[same].sum(axis=0))
            readings.append(before)
    return readings


class _Reader:
    def __init__(self, team: Team, counts: Ints, team_size: int, namer: Namer) -> None:
        self.team, self.counts, self.team_size, self.namer = team, counts, team_size, namer
        self.read = cache(self._read)

    def candidates(self, blocks: slice) -> list[Reading]:
        whole, part = self.read(blocks.start, blocks.stop), self.team.part(blocks)
        if not whole.places:
            return [whole]
        shape = by_place(standardised(part.outfield_m), whole.places.filled, whole.places.count)
        parts = np.hstack([shape.real, shape.imag])
        means = block_means(parts, ~np.isnan(parts) & part.live[:, None], part.edges)
        cuts = shifts_in_mean(means, part.minutes, SHAPE_SHIFT * whole.places.count, SHORTEST_STRETCH_MIN)
        edges = [blocks.start, *(blocks.start + cut for cut in cuts), blocks.stop]
        return [self.read(*pair) for pair in pairwise(edges)]

    def evidence(self, reading: Reading) -> Floats:
        """A few minutes may all be spent attacking, so they count for less."""
        if not reading.fit:
            return np.zeros(len(formations_of(self.team_size)))
        minutes = float(self.team.minutes[reading.blocks].sum())
        return reading.fit.log_likelihood * min(1, minutes / FULL_EVIDENCE_MIN)

    def read_after(self, before: Reading, start: int, stop: int) -> Reading:
        """When a vest goes, the rest tend to keep their roles. Without that, whoever is left at the front
        looks like a striker.
        """
        if not (before.places and before.fit):
            return self.read(start, stop)
        roles = name_places(before.fit, before.other_evidence).roles
        return self._read(start, stop, np.append(roles, NO_ROLE)[before.places.held[-1]])

    def _read(self, start: int, stop: int, roles_before: Ints | int = NO_ROLE) -> Reading:
        blocks, count = slice(start, stop), int(self.counts[start])
        part = self.team.part(blocks)
        if count < max(2, LEAST_SHARE_IN_VESTS * (self.team_size - 1)):
            return Reading(blocks)
        places = find_places(part, count)
        tracks_m = holders_tracks_m(part, places)
        if len(tracks_m) < LEAST_FRAMES:
            return Reading(blocks)
        told = np.zeros((count + 1, len(ROLES) + 1))  # the last row and column take the -1s
        for roles, weight in ((part.told, 1), (roles_before, CONTINUITY)):
            np.add.at(
                told, (places.held, np.asarray(roles)), weight * part.minutes[:, None] / part.minutes.sum()
            )
        probabilities = class_probabilities(tracks_m, self.team_size, self.namer.model)
        fit = fit_formations(
            probabilities, usual_offsets_m(tracks_m), self.team_size, self.namer, told[:-1, :-1]
        )
        return Reading(blocks, places, fit)
