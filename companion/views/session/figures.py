"""The columns of a session's table, and its headline facts."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QPainter

from touchline.companion.reports import words
from touchline.companion.views import theme
from touchline.companion.views.bars import paint_text, paint_zones, strip
from touchline.companion.views.session.scope import Scope
from touchline.companion.views.sessions import times
from touchline.companion.views.table import Column
from touchline.core.load.zones import KMH_PER_MS
from touchline.core.span import total_s
from touchline.core.tracks.quality import GRADES

if TYPE_CHECKING:
    from touchline.core.analysis import PlayerResult


def zone_names(boundaries_ms: Sequence[float]) -> list[str]:
    """In km/h."""
    kmh = [words.speed_figure(boundary).removesuffix(".0") for boundary in boundaries_ms]
    between = [f"{low}\N{EN DASH}{high}" for low, high in pairwise(kmh)]
    return [f"under {kmh[0]}", *between, f"over {kmh[-1]}"] if kmh else []


def _zones_text(result: PlayerResult) -> str:
    zones = zip(zone_names(result.boundaries_ms), result.load.zone_distance_m or (), strict=False)
    return "\n".join(f"{name} km/h: {words.figure(distance_m)} m" for name, distance_m in zones)


def _paint_zones(painter: QPainter, area: QRectF, result: PlayerResult) -> None:
    paint_zones(painter, strip(area), result.load.zone_distance_m or ())


def _grade(result: PlayerResult) -> str:
    return result.quality.grade.capitalize() if result.quality else words.UNKNOWN


def _paint_grade(painter: QPainter, area: QRectF, result: PlayerResult) -> None:
    colours = theme.colours()
    colour = {"Fair": colours.warning, "Poor": colours.bad}.get(_grade(result), colours.muted)
    paint_text(painter, area, _grade(result), colour)


def _top_kmh(result: PlayerResult) -> float | None:
    return result.load.top_speed_ms and result.load.top_speed_ms * KMH_PER_MS


RUNNING: list[Column[PlayerResult]] = [
    Column("Player", lambda one: one.name, tip=lambda one: one.name, stretch=True),
    Column.of_figure("Time\nmin", lambda one: one.load.minutes, about="In a match, only time on the pitch."),
    Column.of_figure("Distance\nm", lambda one: one.load.distance_m),
    Column.of_figure("Pace\nm/min", lambda one: one.load.distance_m_per_min),
    Column.of_figure(
        "Fast\nm", lambda one: one.load.fast_distance_m, about="Distance at fast-running speed."
    ),
    Column.of_figure(
        "Sprints", lambda one: one.load.sprints, about="Runs of a second or more in the top zone."
    ),
    Column.of_figure("Top\nkm/h", _top_kmh, 1, about="Top speed, in good reception only."),
]
POWER: list[Column[PlayerResult]] = [
    Column.of_figure("Bursts", lambda one: one.load.accelerations, about="Hard accelerations."),
    Column.of_figure("Brakes", lambda one: one.load.decelerations, about="Hard decelerations."),
    Column.of_figure(
        "Power\nW/kg", lambda one: one.load.mean_power_wkg, 1, about="Metabolic power: an estimate."
    ),
]
PAINTED: list[Column[PlayerResult]] = [
    Column(
        "Speed\nzones",
        _zones_text,
        lambda one: (one.load.zone_distance_m and one.load.zone_distance_m[-1]) or None,
        _zones_text,
        _paint_zones,
        about="Shares of the distance, slowest first.",
        width_px=80,
    ),
    Column(
        "Signal",
        _grade,
        lambda one: GRADES.index(one.quality.grade) if one.quality else None,
        lambda one: one.quality.reason if one.quality else "",
        _paint_grade,
        about="How far the figures can be relied on, over the whole session.",
    ),
]


def columns_for(players: Sequence[PlayerResult]) -> list[Column[PlayerResult]]:
    has_power = any(result.load.mean_power_wkg is not None for result in players)
    return RUNNING + (POWER if has_power else []) + PAINTED


class Fact(NamedTuple):
    title: str
    value: str
    detail: str


def headlines(scope: Scope) -> list[Fact]:
    players = scope.players

    def leader(
        title: str, figure: Callable[[PlayerResult], float | None], unit: str, digits: int = 0
    ) -> Fact:
        best = max(players, key=lambda result: figure(result) or 0)
        value = figure(best)
        if not value:
            return Fact(title, words.UNKNOWN, "Not measured")
        return Fact(title, f"{words.figure(value, digits)} {unit}", best.name)

    least = min(players, key=lambda result: result.load.minutes)
    tied = sum(round(result.load.minutes) == round(least.load.minutes) for result in players)
    return [
        Fact(
            "Played" if scope.is_match else "Lasted",
            f"{total_s(scope.spans) / 60:.0f} min",
            times(scope.span),
        ),
        leader("Furthest", lambda result: result.load.distance_m, "m"),
        leader("Fastest", _top_kmh, "km/h", 1),
        Fact("Played least", f"{least.load.minutes:.0f} min", f"{tied} players" if tied > 1 else least.name)
        if scope.is_match
        else leader("Most fast running", lambda result: result.load.fast_distance_m, "m"),
    ]
