"""What is worth knowing at a break, as figures."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np

from touchline.core.analysis import Analysis, PlayerResult
from touchline.core.arrays import mean_where
from touchline.core.players.season.shares import Share, match_shares
from touchline.core.players.tags import Tag, outcomes, place_tags, score
from touchline.core.session.squad import RUNNING_MS
from touchline.core.span import total_s
from touchline.core.tactics.team import velocity_ms

FEWEST_FOR_SHAPE = 4.5
"""Vests on the pitch. With fewer, even the direction of attack is often wrong."""
FEWEST_FOR_MINUTES = 3.5
"""With fewer on the pitch, its lines are guessed so badly that minutes can be several out."""
SHORTEST_FOR_TREND_S = 15 * 60
WORN_S = 10
"""A vest that has run for less is a spare in the bag."""


@dataclass(frozen=True)
class BreakFigures:
    """Of all play so far. A figure is None where the vests cannot tell."""

    played_minutes: float
    shares: tuple[Share, ...]
    """Of those who have sat some of it out, least played first."""
    rough: bool
    furthest: PlayerResult | None
    fastest: PlayerResult | None
    distance_m_per_min: float | None
    running_change: float | None
    """In live play, from the first third of the latest period to its last: -0.1 is a tenth less."""
    trend_minutes: float
    """The length of such a third."""
    chances: tuple[int, int]
    """For and against, as tagged, with goals."""
    goals: tuple[int, int]
    in_their_half: float | None = None
    """The share of live play in which the team's centre was."""
    to_the_left: float | None = None
    """The same, left of the middle of the pitch."""
    length_m: float | None = None


def break_figures(
    analysis: Analysis, tags: Sequence[Tag], *, sure: bool, behind: Collection[str] = ()
) -> BreakFigures:
    """`behind` names vests whose logs stop early. Their wearers would seem to have played least."""
    whole = tuple(one for one in analysis.players if not set(one.vests) & set(behind))
    whole = tuple(one for one in whole if one.player or _worn(analysis, one))
    ran = [one for one in whole if one.load.distance_m]
    latest = analysis.frames.period == analysis.frames.period[-1]
    on_pitch = (~np.isnan(analysis.frames.xy_m[latest, :, 0])).sum(axis=1).mean()
    own = [one.tag for one in place_tags(analysis, tags)]
    ours = [outcome.endswith("_for") for outcome, _ in outcomes(own)]
    minutes = sum(one.load.minutes - one.minutes_by_hand for one in ran)
    figures = BreakFigures(
        total_s(analysis.session.periods) / 60,
        tuple(one for one in match_shares(replace(analysis, players=whole)) if _sat_out(one)),
        bool(on_pitch < FEWEST_FOR_MINUTES),
        max(ran, key=lambda one: one.load.distance_m or 0, default=None),
        max(ran, key=lambda one: one.load.top_speed_ms or 0, default=None),
        sum(one.load.distance_m or 0 for one in ran) / minutes if minutes else None,
        _running_change(analysis),
        analysis.session.periods[-1].duration_s / 180,
        (ours.count(True), ours.count(False)),
        score(own),
    )
    if not (sure and on_pitch >= FEWEST_FOR_SHAPE and analysis.shape and analysis.lineup):
        return figures
    series, live = analysis.shape.series, analysis.lineup.live
    live = live & ~np.isnan(series["centroid_x_m"])
    return replace(
        figures,
        in_their_half=float((series["centroid_x_m"][live] > 0).mean()),
        to_the_left=float((series["centroid_y_m"][live] > 0).mean()),
        length_m=analysis.shape.whole.means["length_m"],
    )


def _sat_out(share: Share) -> bool:
    return share.available_minutes - share.minutes >= 1


def _worn(analysis: Analysis, result: PlayerResult) -> bool:
    tracks = (one.track for one in analysis.session.appearances if one.track.key in result.vests)
    return sum(track.step_s[track.speed_ms > RUNNING_MS].sum() for track in tracks) >= WORN_S


def _running_change(analysis: Analysis) -> float | None:
    frames = analysis.frames
    rows = np.flatnonzero(frames.period == frames.period[-1])
    if len(rows) < SHORTEST_FOR_TREND_S or not analysis.lineup:
        return None
    speed_ms = np.abs(velocity_ms(frames))
    live = np.broadcast_to(analysis.lineup.live[:, None], speed_ms.shape)
    first, _, last = (
        mean_where(speed_ms[part].ravel(), live[part].ravel(), 0) for part in np.array_split(rows, 3)
    )
    return float(last / first - 1) if first > 0 and last > 0 else None
