"""The columns of a session's table, for the screen and for paper."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Protocol, TypeVar

from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QPainter

from touchline.companion import words
from touchline.companion.views import theme
from touchline.companion.views.painting import paint_text, paint_zones, strip
from touchline.companion.views.season.shares import paint_share
from touchline.companion.views.table import Column
from touchline.companion.words.season import STANDING
from touchline.core.tracks.quality import GRADES

if TYPE_CHECKING:
    from touchline.companion.reports.digest import Digest
    from touchline.core.analysis import PlayerResult
    from touchline.core.load.running import Load
    from touchline.core.players.season.shares import Share

SHARE_PX = 84


def _zones_text(result: PlayerResult) -> str:
    zones = zip(words.zone_names(result.boundaries_ms), result.load.zone_distance_m or (), strict=False)
    return "\n".join(f"{name} {words.speed_unit()}: {words.figure(metres)} m" for name, metres in zones)


def _paint_zones(painter: QPainter, area: QRectF, result: PlayerResult) -> None:
    paint_zones(painter, strip(area), result.load.zone_distance_m or ())


def _grade(result: PlayerResult) -> str:
    return result.quality.grade.capitalize() if result.quality else words.UNKNOWN


def _paint_grade(painter: QPainter, area: QRectF, result: PlayerResult) -> None:
    colours = theme.colours()
    colour = {"Fair": colours.warning, "Poor": colours.bad}.get(_grade(result), colours.muted)
    paint_text(painter, area, _grade(result), colour, right=True)


NAME: Column[PlayerResult] = Column("Player", lambda one: one.name, tip=lambda one: one.name, stretch=True)
MINUTES: Column[PlayerResult] = Column.of_figure(
    "Time\nmin", lambda one: one.load.minutes, about="In a match, only time on the pitch."
)
POWER: list[Column[PlayerResult]] = [
    Column.of_figure("Bursts", lambda one: one.load.accelerations, about="Hard accelerations."),
    Column.of_figure("Brakes", lambda one: one.load.decelerations, about="Hard decelerations."),
    Column.of_figure(
        "Power\nW/kg", lambda one: one.load.mean_power_wkg, 1, about="Metabolic power: an estimate."
    ),
]
ZONES: Column[PlayerResult] = Column(
    "Speed\nzones",
    _zones_text,
    lambda one: (one.load.zone_distance_m and one.load.zone_distance_m[-1]) or None,
    _zones_text,
    _paint_zones,
    about="Shares of the distance, slowest first.",
    width_px=80,
)
SIGNAL: Column[PlayerResult] = Column(
    "Signal",
    _grade,
    lambda one: GRADES.index(one.quality.grade) if one.quality else None,
    lambda one: one.quality.reason if one.quality else "",
    _paint_grade,
    about="How far the figures can be relied on, over the whole session.",
    right=True,
)


class Runner(Protocol):
    @property
    def load(self) -> Load: ...


SomeRunner = TypeVar("SomeRunner", bound=Runner)


def running_columns() -> list[Column[SomeRunner]]:
    return [
        Column.of_figure("Distance\nm", lambda one: one.load.distance_m),
        Column.of_figure("Pace\nm/min", lambda one: one.load.distance_m_per_min, about="Metres a minute."),
        Column.of_figure(
            "Fast\nm", lambda one: one.load.fast_distance_m, about="Distance at fast-running speed."
        ),
        Column.of_figure(
            "Sprints", lambda one: one.load.sprints, about="Runs of a second or more in the top zone."
        ),
        Column.of_figure(
            f"Top\n{words.speed_unit()}",
            lambda one: words.in_speed_unit(one.load.top_speed_ms),
            1,
            about="Top speed, in good reception only.",
        ),
    ]


def share_columns(digest: Digest) -> list[Column[PlayerResult]]:
    """The season's is there once a second match has made it differ."""
    columns = [_share_column("Fair share\nthis match", digest.share)] if digest.is_match else []
    if digest.is_match and any(share.matches > 1 for share in digest.season):
        columns.append(_share_column("Fair share\nseason", digest.season_share))
    return columns


def power_columns(players: Sequence[PlayerResult]) -> list[Column[PlayerResult]]:
    return POWER if any(result.load.mean_power_wkg is not None for result in players) else []


def columns_for(
    players: Sequence[PlayerResult], shares: Sequence[Column[PlayerResult]] = ()
) -> list[Column[PlayerResult]]:
    """Fair shares take the room of the speed zones."""
    zones = [] if shares else [ZONES]
    return [NAME, MINUTES, *shares, *running_columns(), *power_columns(players), *zones, SIGNAL]


def _share_column(title: str, share_of: Callable[[PlayerResult], Share | None]) -> Column[PlayerResult]:
    def text(result: PlayerResult) -> str:
        if not ((share := share_of(result)) and share.standing):
            return "Say who wore this vest to count it in the season."
        matches = f" in {share.matches} matches" * (share.matches > 1)
        return (
            f"{STANDING[share.standing]}: {share.minutes:.0f} min{matches}, "
            f"where an even share is {share.even_minutes:.0f}."
        )

    def paint(painter: QPainter, area: QRectF, result: PlayerResult) -> None:
        if share := share_of(result):
            paint_share(painter, area, share)

    return Column(
        title,
        text,
        lambda result: share.of_even if (share := share_of(result)) else None,
        text,
        paint,
        about="Minutes played. The mark is an even share among those who came.",
        width_px=SHARE_PX,
    )
