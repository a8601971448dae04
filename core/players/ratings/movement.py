"""The movement rating: her running, positioning and off-ball play, against her line and her own usual.

It says how she moved, and nothing of what she did with the ball.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import log, sqrt
from statistics import fmean

import numpy as np

from touchline.core.analysis import Analysis
from touchline.core.arrays import NOWHERE, mean_where
from touchline.core.players.ratings.rating import LEAST_MINUTES, Rating, Reason, rating_from
from touchline.core.session.session import Kind
from touchline.core.tactics.labels import KEEPER, LINES
from touchline.core.tactics.team import points_of
from touchline.core.value.vest.contribution import usual_spots_m
from touchline.core.value.vest.story import Story

RECENT, LEAST_HISTORY = 6, 2
"""Sessions of the same kind that make her usual."""
LEAST_OTHERS = 2
FARTHEST = 2.5
"""In standard deviations, so that one odd figure cannot make a rating."""
DOUBT_MINUTES = 15
"""A short spell moves a rating less."""


@dataclass(frozen=True)
class Measure:
    weight: float
    spread: float
    """A usual difference between two players, on the measure's own scale."""
    more: str
    less: str


MEASURES = {
    "distance": Measure(0.5, 0.07, "covering more ground", "covering less ground"),
    "fast": Measure(0.35, 0.3, "more fast running", "less fast running"),
    "place": Measure(0.35, 0.15, "holding position better", "straying further out of position"),
    # The least weight, since nothing exists to check it against.
    "off_ball": Measure(0.2, 0.06, "more useful runs off the ball", "less useful runs off the ball"),
}
COMPANY = {
    None: "the others",
    "defence": "other defenders",
    "midfield": "other midfielders",
    "attack": "other forwards",
}


@dataclass(frozen=True)
class Movement:
    """One player in one session. Both maps are by the keys of `MEASURES`, and lack what was not measured."""

    kind: Kind
    line: str | None
    minutes: float
    hers: Mapping[str, float]
    others: Mapping[str, float]
    """Of those in her line, leaning on the rest of the team where they are few."""
    company: str
    """Who they are, in words."""


def measure_movement(analysis: Analysis, story: Story | None) -> list[Movement | None]:
    """For each player. None for a keeper, whose running says little, and without enough time in a vest."""
    figures = _figures(analysis, story)
    lines = {column: _line(analysis, column) for column in figures}
    minutes = [one.load.minutes - one.minutes_by_hand for one in analysis.players]
    found: list[Movement | None] = [None] * len(analysis.players)
    for column, hers in figures.items():
        line, others = lines[column], {}
        for key in hers:
            rest = [at for at in figures if at != column and key in figures[at]]
            if len(rest) >= LEAST_OTHERS:
                # The whole team counts as one more player of her line.
                usual = fmean(minutes[at] for at in rest)
                weights = [minutes[at] * (1 / len(rest) + (lines[at] == line)) / usual for at in rest]
                others[key] = fmean([figures[at][key] for at in rest], weights)
        company = COMPANY[line if list(lines.values()).count(line) > 1 else None]
        found[column] = Movement(analysis.session.kind, line, minutes[column], hers, others, company)
    return found


def rate_movement(now: Movement, before: Sequence[Movement]) -> Rating | None:
    """`before` is oldest first. None if there is nobody and nothing to compare her with."""
    before = [one for one in before if one.kind == now.kind][-RECENT:]
    in_line = [one for one in before if one.line == now.line]
    before = in_line if len(in_line) >= LEAST_HISTORY else before
    sureness, reasons = sqrt(now.minutes / (now.minutes + DOUBT_MINUTES)), []
    for key, figure in now.hers.items():
        measure, leads = MEASURES[key], {}
        if key in now.others:
            leads[now.company] = figure - now.others[key]
        if (usual := _usual(key, now, before)) is not None:
            leads["usual"] = figure - usual
        if leads:
            lead = fmean(np.clip(one / measure.spread, -FARTHEST, FARTHEST) for one in leads.values())
            than = max(leads, key=lambda name: lead * leads[name])
            words = measure.more if lead > 0 else measure.less
            reasons.append(Reason(sureness * measure.weight * lead, words, than))
    return rating_from(reasons) if reasons else None


def _usual(key: str, now: Movement, before: Sequence[Movement]) -> float | None:
    """The drills decide how much anyone runs in training, so there her usual is her lead over the group."""
    if now.kind == "training" and key in now.others:
        figures = [one.hers[key] - one.others[key] + now.others[key] for one in before if key in one.others]
    else:
        figures = [one.hers[key] for one in before if key in one.hers]
    return fmean(figures) if len(figures) >= LEAST_HISTORY else None


def _figures(analysis: Analysis, story: Story | None) -> dict[int, dict[str, float]]:
    """By column. Running and positioning are logarithms, so that a difference means the same at any age."""
    frames, lineup, found = analysis.frames, analysis.lineup, dict[int, dict[str, float]]()
    strays_m = np.full(len(frames.names), np.nan)
    if lineup:
        points_m = np.where(lineup.role == KEEPER, NOWHERE, points_of(frames.xy_m))
        enough = (~np.isnan(points_m)).sum(axis=1) > LEAST_OTHERS
        away_m = np.abs(points_m - usual_spots_m(frames, lineup, points_m))
        strays_m = mean_where(away_m, (lineup.live & enough)[:, None], axis=0)
    added = story.contributions() if story else [None] * len(frames.names)
    for column, (result, stray_m, adds) in enumerate(zip(analysis.players, strays_m, added, strict=False)):
        load, minutes = result.load, result.load.minutes - result.minutes_by_hand
        in_goal = sum(spell.minutes for spell in result.spells if spell.role == "GK")
        if (
            minutes < LEAST_MINUTES
            or in_goal > minutes / 2
            or not (load.distance_m_per_min and load.distance_m)
        ):
            continue
        found[column] = hers = {}
        # Time in goal would pass for idleness.
        if in_goal < minutes / 10:
            hers["distance"] = log(load.distance_m_per_min)
            if load.fast_distance_m is not None:
                hers["fast"] = log(1 + load.fast_distance_m / load.distance_m * load.distance_m_per_min)
        if stray_m > 0:
            hers["place"] = -log(stray_m / frames.length_m)
        if adds:
            hers["off_ball"] = adds.total
    return found


def _line(analysis: Analysis, column: int) -> str | None:
    if not analysis.lineup:
        return None
    lines = analysis.lineup.line[:, column]
    return LINES[np.bincount(lines[lines >= 0]).argmax()] if (lines >= 0).any() else None
