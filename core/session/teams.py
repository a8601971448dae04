"""Parting teams that were at one venue at the same time."""

import numpy as np

from touchline.core.arrays import Bools, Ints, centre_where, ratio
from touchline.core.session.play import FEWEST_PLAYERS
from touchline.core.session.squad import Squad, middle

IN_STEP = 0.3
"""Team-mates' velocities correlate at about 0.6, and those of players in different games at 0."""
SAME_PITCH_M = 20


def split_teams(squad: Squad) -> list[Squad]:
    """Groups that moved together on separate ground. Those who never ran join the group they stayed near."""
    centres_m = centre_where(squad.places_m, squad.running, axis=0)
    teams: list[Ints] = []
    for group in _connected(_in_step(squad)):
        if len(group) < FEWEST_PLAYERS:
            continue
        centre_m = centres_m[group].mean()
        near = [
            index for index, team in enumerate(teams) if abs(centres_m[team].mean() - centre_m) < SAME_PITCH_M
        ]
        if near:
            teams[near[0]] = np.r_[teams[near[0]], group]
        else:
            teams.append(group)
    if len(teams) < 2:
        return [squad]
    # A substitute is with her own team in its warm-up and huddles, wherever its bench is.
    apart_m = np.array([nearness_m(squad, team) for team in teams])
    team_of = apart_m.argmin(axis=0)
    for index, team in enumerate(teams):
        team_of[team] = index
    return [squad.only(np.flatnonzero(team_of == index)) for index in range(len(teams))]


def _in_step(squad: Squad) -> Bools:
    velocity_ms = np.where(squad.busy, squad.velocity_ms, 0)
    busy = squad.busy.astype(float)
    energy = (np.abs(velocity_ms) ** 2).T @ busy
    correlation = ratio((velocity_ms.conj().T @ velocity_ms).real, np.sqrt(energy * energy.T))
    in_step: Bools = (correlation > IN_STEP) & (busy.T @ busy > 300)
    return in_step


def _connected(linked: Bools) -> list[Ints]:
    reach = linked | np.eye(len(linked), dtype=bool)
    for _ in range(len(linked).bit_length()):
        reach = reach @ reach
    return [np.flatnonzero(row) for row in np.unique(reach, axis=0)[::-1]]


def nearness_m(squad: Squad, team: Ints) -> list[float]:
    apart_m = np.abs(squad.places_m - middle(squad.places_m[:, team])[:, None])
    return [
        float(np.quantile(seen, 0.2)) if len(seen := column[~np.isnan(column)]) else np.inf
        for column in apart_m.T
    ]
