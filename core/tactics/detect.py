"""Roles and formations from our own players' positions alone."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from touchline.core.arrays import Floats, Ints, centre_where
from touchline.core.frames import Frames
from touchline.core.span import Span, covered
from touchline.core.tactics.changes import Reading, head_counts, read_stretches
from touchline.core.tactics.formations import team_size_of
from touchline.core.tactics.labels import KEEPER, NO_ROLE, ROLES, USUAL_LINE
from touchline.core.tactics.lineup import Lineup, Spell, Stretch
from touchline.core.tactics.naming import Namer, name_places
from touchline.core.tactics.nearest import role_probabilities_at
from touchline.core.tactics.places import NO_PLACE
from touchline.core.tactics.segments import steady_runs
from touchline.core.tactics.team import Team, frame_minutes, team_of
from touchline.core.tactics.told import Correction

LEAST_PROBABILITY = 0.2
LEAST_ORDER = 0.2
"""Of time in their own places, from 0 for chance to 1. Below it, players are following the ball."""
USUAL_NAMER = Namer()
_LINE_OF_ROLE = np.array([USUAL_LINE.get(role, -1) for role in ROLES] + [-1])


class _Cast(NamedTuple):
    """The (frames, players) arrays of one stretch."""

    role: Ints
    probability: Floats
    held: Ints
    filled: Ints
    line: Ints


def detect_lineup(
    frames: Frames, corrections: Iterable[Correction] = (), namer: Namer = USUAL_NAMER
) -> Lineup:
    """For a match, whose frames may be a second apart or sparse.

    A correction always stands, and the other roles and the formation are fitted round it.
    """
    told = np.full(frames.xy_m.shape[:2], NO_ROLE)
    for correction in corrections:
        told[covered([correction.span], frames.time_s), correction.player] = ROLES.index(correction.role)
    team = team_of(frames, told)
    counts = head_counts(team)
    # Not the most ever on: substitutes who join in for a few minutes do not make it a bigger game.
    team_size = team_size_of(int(np.quantile(counts[team.block_of], 0.75)), frames.length_m)
    readings = read_stretches(team, np.minimum(counts, team_size - 1), team_size, namer)
    stretches, casts = zip(*(_cast(frames, team, team_size, reading) for reading in readings), strict=True)
    role, probability, held, filled, line = map(np.concatenate, zip(*casts, strict=True))
    in_goal = team.in_goal[team.block_of]
    role, probability = np.where(in_goal > 0, KEEPER, role), probability + in_goal
    corrected = (told != NO_ROLE) & (team.playing[team.block_of] | (in_goal > 0))
    line = np.where(corrected & (told != role), _LINE_OF_ROLE[told], line)
    role, probability = np.where(corrected, told, role), np.where(corrected, 1, probability)
    spells = tuple(
        _spells(frames, stretches, *columns)
        for columns in zip(role.T, probability.T, corrected.T, strict=True)
    )
    return Lineup(team_size, stretches, spells, role, held, filled, line, team.live)


def _cast(frames: Frames, team: Team, team_size: int, reading: Reading) -> tuple[Stretch, _Cast]:
    rows, part, places = team.rows(reading.blocks), team.part(reading.blocks), reading.places
    span, minutes = _span(frames, rows), float(frame_minutes(frames)[rows].sum())
    if not (places and reading.fit):
        return Stretch(span, minutes), _cast_alone(frames, part, team_size)
    names = name_places(reading.fit, reading.other_evidence)
    formation, roles, held = names.formation, names.roles, places.held[part.block_of]
    counted = (places.filled != NO_PLACE) & part.live[:, None]
    order = ((places.filled == held)[counted].mean() * places.count - 1) / (places.count - 1)
    clear = names.probability >= LEAST_PROBABILITY and order >= LEAST_ORDER
    unfilled = tuple(np.delete(formation.roles, names.spots).tolist())
    spots = np.append(names.spots, NO_PLACE)
    return Stretch(span, minutes, formation, names.probability, bool(clear), unfilled), _Cast(
        np.append(roles, NO_ROLE)[held],
        np.append(names.role_probabilities[np.arange(len(roles)), roles], 0)[held],
        spots[held],
        spots[places.filled],
        np.append(formation.lines, -1)[spots[held]],
    )


def _cast_alone(frames: Frames, part: Team, team_size: int) -> _Cast:
    """With no shape to read, each player is named from her own mean position."""
    playing = part.playing[part.block_of]
    means_m = np.nan_to_num(centre_where(part.outfield_m, playing, axis=0))
    chances = role_probabilities_at(means_m, frames.length_m, frames.width_m, team_size)
    role, nowhere = np.where(playing, chances.argmax(axis=1), NO_ROLE), np.full(playing.shape, NO_PLACE)
    return _Cast(role, playing * chances.max(axis=1), nowhere, nowhere, _LINE_OF_ROLE[role])


def _span(frames: Frames, rows: slice) -> Span:
    return Span(float(frames.time_s[rows.start]), float(np.floor(frames.time_s[rows.stop - 1])) + 1)


def _spells(
    frames: Frames, stretches: Iterable[Stretch], role: Ints, probability: Floats, corrected: Ints
) -> tuple[Spell, ...]:
    stretch_of = np.searchsorted([stretch.span.start_s for stretch in stretches], frames.time_s, "right")
    minutes, spells = frame_minutes(frames), []
    for rows in steady_runs((stretch_of * 2 + corrected) * (len(ROLES) + 1) + role):
        if role[rows.start] != NO_ROLE:
            span = _span(frames, rows)
            figures = float(probability[rows].mean()), float(minutes[rows].sum())
            spells.append(
                Spell(
                    span.start_s, span.end_s, ROLES[role[rows.start]], *figures, bool(corrected[rows.start])
                )
            )
    return tuple(spells)
