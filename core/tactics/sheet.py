"""The team as a coach would draw it: one player for each role, where she usually stood."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import linear_sum_assignment

from touchline.core.arrays import Bools, Ints, Points, centre_where
from touchline.core.frames import Frames
from touchline.core.span import Span, covered
from touchline.core.tactics.labels import KEEPER, ROLES
from touchline.core.tactics.lineup import Lineup
from touchline.core.tactics.team import points_of

IN_GOAL = 10
"""Stands for the keeper among the indexes of a formation's roles."""


@dataclass(frozen=True, eq=False)
class Sheet:
    players: Ints
    """Columns of the frames."""
    spots: Ints
    """Each one's index in the formation's roles; `IN_GOAL` or more if she has none."""
    roles: tuple[str, ...]
    lines: Ints
    holding: Bools
    """(frames, players) when she held that role."""
    mean_m: Points


def team_sheet(frames: Frames, lineup: Lineup, span: Span, wanted: int | None = None) -> Sheet:
    """For a time within one stretch. Each role shows whoever held it longest, or the player `wanted`."""
    during = covered([span], frames.time_s)[:, None]
    held = lineup.held
    if not (during & (held >= 0)).any():
        held = np.where(lineup.role >= 0, IN_GOAL + 1 + np.arange(len(frames.names)), -1)
    held = np.where(during, np.where(lineup.role == KEEPER, IN_GOAL, held), -1)
    spots = np.unique(held[held >= 0])
    counts = (held == spots[:, None, None]).sum(axis=1)
    if wanted is not None:
        counts[:, wanted] *= 2 * len(held)
    rows, players = linear_sum_assignment(counts, maximize=True)
    spots, players = (chosen[counts[rows, players] > 0] for chosen in (spots[rows], players))
    holding = held[:, players] == spots

    def usual(values: Ints) -> Ints:
        columns = zip(values[:, players].T, holding.T, strict=True)
        return np.array(
            [np.bincount(column[when] + 1).argmax() - 1 for column, when in columns], dtype=np.int64
        )

    counted = holding & (lineup.live[:, None] | ~holding[lineup.live].any(axis=0))
    mean_m = centre_where(points_of(frames.xy_m)[:, players], counted, axis=0)
    roles = tuple(ROLES[role] for role in usual(lineup.role))
    return Sheet(players, spots, roles, usual(lineup.line), holding, mean_m)
