"""The team's formation and shape with the ball, and without it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from touchline.core.analysis import Analysis
from touchline.core.arrays import Bools, mean_where
from touchline.core.frames import Frames
from touchline.core.span import Span, covered
from touchline.core.tactics.changes import MOST_FRAMES
from touchline.core.tactics.detect import LEAST_PROBABILITY, USUAL_NAMER
from touchline.core.tactics.features import completed, usual_offsets_m
from touchline.core.tactics.labels import KEEPER
from touchline.core.tactics.lineup import Lineup, Stretch
from touchline.core.tactics.naming import class_probabilities, fit_formations, name_places
from touchline.core.tactics.places import by_place
from touchline.core.tactics.sheet import IN_GOAL, Sheet, team_sheet
from touchline.core.tactics.team import points_of

LEAST_PHASE_S = 60


@dataclass(frozen=True, eq=False)
class Phase:
    shape: Mapping[str, float]
    """The mean of each series of `Shape` that has one."""
    sheet: Sheet | None = None
    formation: str | None = None
    """None if it is unclear. This and the sheet are of the longest stretch."""


def read_phase(analysis: Analysis, span: Span, phase: Bools) -> Phase:
    """`phase` marks the match's frames with the ball, or those without."""
    frames, lineup, shape = analysis.frames, analysis.lineup, analysis.shape
    rows = phase & covered([span], frames.time_s)
    if not (lineup and shape) or rows.sum() < LEAST_PHASE_S:
        return Phase({})
    means = {name: float(mean_where(values, rows, axis=0)) for name, values in shape.series.items()}
    known = {name: mean for name, mean in means.items() if not np.isnan(mean)}
    stretch = max(lineup.stretches_in(span), key=lambda one: covered([one.span], frames.time_s[rows]).sum())
    lineup = replace(lineup, live=rows & covered([stretch.span], frames.time_s))
    return Phase(known, *_named(frames, lineup, stretch, team_sheet(frames, lineup, stretch.span)))


def _named(frames: Frames, lineup: Lineup, stretch: Stretch, sheet: Sheet) -> tuple[Sheet, str | None]:
    """The match's own places, named afresh from these frames. The players keep their roles."""
    outfield = sheet.spots < IN_GOAL
    if not stretch.formation or not outfield.any():
        return sheet, None
    held = np.where(lineup.role == KEEPER, -1, lineup.held)[lineup.live]
    tracks_m = completed(
        by_place(points_of(frames.xy_m[lineup.live]), held, IN_GOAL)[:, sheet.spots[outfield]]
    )
    if len(tracks_m) < LEAST_PHASE_S:
        return sheet, None
    tracks_m = tracks_m[:: len(tracks_m) // MOST_FRAMES + 1]
    chances = class_probabilities(tracks_m, lineup.team_size, USUAL_NAMER.model)
    names = name_places(fit_formations(chances, usual_offsets_m(tracks_m), lineup.team_size, USUAL_NAMER))
    if names.probability < LEAST_PROBABILITY:
        return sheet, None
    lines = sheet.lines.copy()
    lines[outfield] = np.array(names.formation.lines)[names.spots]
    return replace(sheet, lines=lines), names.formation.name
