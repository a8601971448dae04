"""The team's shape, second by second and by period. The keeper is left out. docs/tactics.md defines each."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from touchline.core.arrays import NOWHERE, Bools, Floats, Ints, Points, centre_where, mean_where, ratio
from touchline.core.frames import Frames
from touchline.core.span import covered
from touchline.core.tactics.geometry import hull_area_m2, voronoi_area_m2
from touchline.core.tactics.labels import KEEPER, LINES
from touchline.core.tactics.lineup import Lineup
from touchline.core.tactics.team import frame_minutes, points_of, velocity_ms

LONGEST_LAG = 3
"""In frames."""
LEAST_FRAMES_IN_LINE = 120
LEAST_LEAD_S = 0.05
DRIFT_FRAMES, DRIFT_SHARE = 15, 0.8


@dataclass(frozen=True)
class PlayerShape:
    """In live play. A figure is None where it has no meaning, as for a lone striker's line."""

    space_m2: float | None
    line_sync: float | None
    """The correlation of her velocity with the mean of the rest of her line."""
    lead_s: float | None
    """How long before the rest of her line she moves; negative if she follows."""
    out_of_zone_min: float | None
    out_of_zone_share: float | None


@dataclass(frozen=True)
class Summary:
    means: Mapping[str, float | None]
    """Of each series, in live play."""
    players: tuple[PlayerShape, ...]
    leaders: Mapping[str, int | None]
    """For each line, the column of the player whom the others follow."""


@dataclass(frozen=True, eq=False)
class Shape:
    series: Mapping[str, Floats]
    """(frames,) each, with its unit in its name."""
    space_m2: Floats
    """(frames, players)"""
    out_of_zone: Bools
    """(frames, players) in live play."""
    whole: Summary
    by_period: tuple[Summary, ...]

    def drifters(self, frame: int) -> list[int]:
        """The columns of those who have been out of their zone for most of the last few frames."""
        lately = self.out_of_zone[max(frame - DRIFT_FRAMES + 1, 0) : frame + 1]
        return np.flatnonzero(lately.mean(axis=0) >= DRIFT_SHARE).tolist()


def measure_shape(frames: Frames, lineup: Lineup) -> Shape:
    points_m = np.where(lineup.role == KEEPER, NOWHERE, points_of(frames.xy_m))
    opponents_m = [] if frames.opponents_xy_m is None else [points_of(frames.opponents_xy_m)]
    series = _block(points_m) | _lines(points_m, lineup.line, frames.length_m)
    everyone_m2 = voronoi_area_m2(np.hstack([points_m, *opponents_m]), frames.length_m, frames.width_m)
    space_m2 = everyone_m2[:, : points_m.shape[1]]
    products = _products_with_line(velocity_ms(frames), lineup.line)
    minutes, away = frame_minutes(frames), _out_of_zone(frames, lineup)

    def summary(rows: Bools) -> Summary:
        rows = rows & lineup.live
        sync, lead_s = _coupling(products[:, rows], minutes[rows] * 60)
        placed = (lineup.held >= 0) & (lineup.filled >= 0) & rows[:, None]
        away_share = ratio(minutes @ (placed & away), minutes @ placed)
        away_min = away_share * (minutes @ placed)
        figures = zip(
            mean_where(space_m2, rows[:, None], axis=0), sync, lead_s, away_min, away_share, strict=True
        )
        return Summary(
            {name: _known(mean_where(values, rows, axis=0)) for name, values in series.items()},
            tuple(PlayerShape(*map(_known, row)) for row in figures),
            _leaders(lead_s, lineup.line[rows]),
        )

    periods = tuple(summary(frames.period == period) for period in range(frames.period.max() + 1))
    out_of_zone = away & (lineup.held >= 0) & (lineup.filled >= 0) & lineup.live[:, None]
    return Shape(series, space_m2, out_of_zone, summary(np.ones(len(points_m), dtype=bool)), periods)


def _known(value: Floats | float) -> float | None:
    return None if np.isnan(value) else float(value)


def _extent(values: Floats) -> Floats:
    return np.asarray(np.fmax.reduce(values, axis=1) - np.fmin.reduce(values, axis=1))


def _block(points_m: Points) -> dict[str, Floats]:
    seen = ~np.isnan(points_m)
    centre_m = centre_where(points_m, seen, axis=1)
    return {
        "centroid_x_m": centre_m.real,
        "centroid_y_m": centre_m.imag,
        "length_m": _extent(points_m.real),
        "width_m": _extent(points_m.imag),
        "area_m2": hull_area_m2(points_m),
        "stretch_m": mean_where(np.abs(points_m - centre_m[:, None]), seen, axis=1),
    }


def _lines(points_m: Points, line: Ints, length_m: float) -> dict[str, Floats]:
    members = [np.where(line == index, points_m, NOWHERE) for index in range(len(LINES))]
    defence_m, midfield_m, attack_m = (mean_where(one.real, ~np.isnan(one), axis=1) for one in members)
    series = {"back_line_m": defence_m + length_m / 2}
    for name, members_m in zip(LINES, members, strict=True):
        gaps_m = np.abs(np.diff(np.take_along_axis(members_m, members_m.imag.argsort(axis=1), axis=1)))
        series[f"within_{name}_m"] = mean_where(gaps_m, ~np.isnan(gaps_m), axis=1)
    return series | {
        "defence_to_midfield_m": midfield_m - defence_m,
        "midfield_to_attack_m": attack_m - midfield_m,
        "defence_to_attack_m": attack_m - defence_m,
    }


def _products_with_line(own_ms: Points, line: Ints) -> Floats:
    """(terms, frames, players): her speed squared, her line's, then their dot product at each lag."""
    theirs_ms = np.full(own_ms.shape, NOWHERE)
    for index in range(len(LINES)):
        member = (line == index) & ~np.isnan(own_ms)
        total_ms = np.where(member, own_ms, 0).sum(axis=1, keepdims=True)
        share = ratio(np.ones((len(line), 1)), member.sum(axis=1, keepdims=True) - 1)
        theirs_ms = np.where(member, (total_ms - own_ms) * share, theirs_ms)
    lags = range(-LONGEST_LAG, LONGEST_LAG + 1)
    dots = [(own_ms * np.roll(theirs_ms, -lag, axis=0).conj()).real for lag in lags]
    return np.array([np.abs(own_ms) ** 2, np.abs(theirs_ms) ** 2, *dots])


def _coupling(products: Floats, steps_s: Floats) -> tuple[Floats, Floats]:
    """Each player's correlation with her line, and the lag at which it peaks, refined by a parabola."""
    known = ~np.isnan(products.sum(axis=0))
    known &= known.sum(axis=0) >= LEAST_FRAMES_IN_LINE
    means = mean_where(products, known, axis=1)
    by_lag = ratio(means[2:], np.sqrt(means[0] * means[1]))
    peak = np.clip(by_lag.argmax(axis=0), 1, 2 * LONGEST_LAG - 1)
    before, at, after = (by_lag[peak + step, np.arange(len(peak))] for step in (-1, 0, 1))
    lag = peak - LONGEST_LAG + np.clip(ratio(after - before, 2 * (2 * at - before - after)), -1, 1)
    return by_lag[LONGEST_LAG], lag * mean_where(steps_s[:, None], known, axis=0)


def _out_of_zone(frames: Frames, lineup: Lineup) -> Bools:
    """When she fills another role than her own. Two strikers who trade sides are both still in their zone."""
    away = np.zeros(lineup.held.shape, dtype=bool)
    for stretch in lineup.stretches:
        if stretch.likeliest:
            rows, roles = covered([stretch.span], frames.time_s), np.array(stretch.likeliest.roles)
            away[rows] = roles[lineup.held[rows]] != roles[lineup.filled[rows]]
    return away


def _leaders(lead_s: Floats, line: Ints) -> dict[str, int | None]:
    """Of those who spent a third of the time in a line, the one who moves first."""
    leaders = {}
    for index, name in enumerate(LINES):
        leads_s = np.where(3 * (line == index).sum(axis=0) > len(line), np.nan_to_num(lead_s), 0)
        leaders[name] = int(leads_s.argmax()) if leads_s.max() >= LEAST_LEAD_S else None
    return leaders
