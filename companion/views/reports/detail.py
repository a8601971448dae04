"""The pages after the first. A section that has nothing to say leaves no trace."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QPainter

from touchline.companion import words
from touchline.companion.reports.digest import Digest, PeriodTotals
from touchline.companion.views.painting import side_by_side, strip
from touchline.companion.views.pitch.markings import around
from touchline.companion.views.pitch.still import paint_pitch
from touchline.companion.views.reports.paper import SMALL_PX, Paper
from touchline.companion.views.reports.pitch import print_team
from touchline.companion.views.reports.printed_table import ROW_PX, print_table
from touchline.companion.views.session.figures import MINUTES, NAME, ZONES
from touchline.companion.views.session.player_card import paint_stints
from touchline.companion.views.session.scope import Scope
from touchline.companion.views.table import Column
from touchline.companion.views.tactics.measures import MEASURES, Measure, mean_column
from touchline.companion.views.value.estimates import NOTE
from touchline.core.load.peaks import WINDOWS_MIN
from touchline.core.players.ratings.rating import MATCH_RATING, MOVEMENT_RATING, Rating
from touchline.core.players.tags import EVENTS, Outcome, PlacedTag

if TYPE_CHECKING:
    from touchline.core.analysis import PlayerResult

SHAPE = "back_line_m", "length_m", "width_m", "defence_to_attack_m"
MAPS_ACROSS, ZONES_ACROSS = 5, 7
Row = TypeVar("Row")


def _table(
    paper: Paper,
    title: str,
    remark: str,
    columns: list[Column[Row]],
    rows: Sequence[Row],
    *,
    wrap: bool = False,
) -> None:
    """A short one is not parted by a page's end."""
    if rows:
        paper.heading(title, remark, keep_px=40 + ROW_PX * (len(rows) if len(rows) <= 8 else 5))
        print_table(paper, columns, rows, wrap=wrap)
        paper.take(0, 8)


def goals_and_chances(paper: Paper, digest: Digest) -> None:
    columns: list[Column[tuple[Outcome, PlacedTag]]] = [
        Column("Minute", lambda one: str(one[1].frame // 60 + 1), right=True),
        Column("What", lambda one: EVENTS[one[0]].name, width_px=130),
        Column("Player", lambda one: _who(one[1]), stretch=True),
    ]
    goals, chances = (words.score(*digest.tally(kind)) for kind in ("goal", "chance"))
    remark = f"as tagged: goals {goals}, other chances {chances}"
    _table(paper, "Goals and chances", remark, columns, digest.outcomes)


def who_played_when(paper: Paper, digest: Digest) -> None:
    scope = Scope(digest.analysis)

    def paint(painter: QPainter, area: QRectF, result: PlayerResult) -> None:
        paint_stints(painter, strip(area, 8), scope, result)

    def season(result: PlayerResult) -> str:
        share = digest.season_share(result)
        return f"{share.minutes:,.0f} of {share.available_minutes:,.0f}" if share else words.UNKNOWN

    columns = [
        NAME,
        Column("Role, an estimate", lambda one: words.role(one.role.role if one.role else None)),
        Column(digest.times(scope.span), paint=paint, stretch=True),
        MINUTES,
    ]
    if any(result.minutes_by_hand for result in scope.players):
        columns.append(Column.of_figure("Without\na vest", lambda one: one.minutes_by_hand or None))
    if any(share.matches > 1 for share in digest.season):
        columns.append(Column("Season\nmin", season, right=True))
    _table(paper, "Who played when", "", columns, scope.players if digest.is_match else ())


def periods(paper: Paper, digest: Digest) -> None:
    columns: list[Column[PeriodTotals]] = [
        Column("Period" if digest.is_match else "Drill", lambda one: one.name, stretch=True),
        Column("When", lambda one: digest.times(one.span)),
        Column.of_figure("Time\nmin", lambda one: one.span.duration_s / 60),
        Column.of_figure("Players", lambda one: one.players),
        Column.of_figure("Pace\nm/min", lambda one: one.distance_m_per_min),
        Column.of_figure("Distance\nm", lambda one: one.distance_m),
        Column.of_figure("Fast\nm", lambda one: one.fast_distance_m),
        Column.of_figure("Sprints", lambda one: one.sprints),
    ]
    if story := digest.story:
        columns.append(
            Column(
                "Possession,\nan estimate", lambda one: words.share(story.possession(one.span)), right=True
            )
        )
    _table(paper, "By period" if digest.is_match else "By drill", "the whole squad", columns, digest.periods)


def running(paper: Paper, digest: Digest) -> None:
    def peak(window_min: int, result: PlayerResult) -> float | None:
        return next((one.distance_m_per_min for one in result.peaks if one.window_min == window_min), None)

    def zone(index: int, result: PlayerResult) -> float | None:
        return result.load.zone_distance_m[index] if result.load.zone_distance_m else None

    zones, rows = digest.analysis.zones, [result for result in digest.analysis.players if result.stints]
    names = words.zone_names(zones.boundaries)
    titles = [f"Zone {at + 1}\nm" if zones.relative else f"{name}\nm" for at, name in enumerate(names)]
    columns = [NAME, ZONES, *(Column.of_figure(title, partial(zone, at)) for at, title in enumerate(titles))]
    peaks = [Column.of_figure(f"Best {length} min\nm/min", partial(peak, length)) for length in WINDOWS_MIN]
    remark = (
        "zones are shares of each player's top speed" if zones.relative else f"zones in {words.speed_unit()}"
    )
    if len(names) <= 5:
        _table(paper, "Speed zones and hardest spells", remark, columns + peaks, rows)
    else:
        for first in range(2, len(columns), ZONES_ACROSS):
            _table(paper, "Speed zones", remark, [NAME, *columns[first : first + ZONES_ACROSS]], rows)
        _table(paper, "Hardest spells", "", [NAME, *peaks], rows)


def ratings(paper: Paper, digest: Digest) -> None:
    columns: list[Column[tuple[str, Rating]]] = [
        Column("Player", lambda one: one[0], width_px=120),
        Column("Out of 10", lambda one: one[1].out_of_ten, right=True),
        Column("Why", lambda one: one[1].line, stretch=True),
    ]
    for title, source, rated in (
        (MATCH_RATING, "the tags", [(one.name, one.match) for one in digest.ratings if one.match]),
        (MOVEMENT_RATING, "the vests", [(one.name, one.movement) for one in digest.ratings if one.movement]),
    ):
        _table(paper, title, f"an estimate from {source}; 5 is usual", columns, rated, wrap=True)


def shape(paper: Paper, digest: Digest) -> None:
    analysis = digest.analysis

    if analysis.shape and any(analysis.shape.whole.means[key] for key in SHAPE):
        names = ["Whole match", *words.period_names(analysis.session)]
        summaries = zip(names, (analysis.shape.whole, *analysis.shape.by_period), strict=True)
        columns = [Column[Measure]("Average in play", lambda one: one.title, stretch=True)]
        columns += [mean_column(name, summary.means) for name, summary in summaries]
        _table(paper, "Team shape", "", columns, [one for one in MEASURES if one.key in SHAPE])


def formations(paper: Paper, digest: Digest) -> None:
    clear = (
        [one for one in digest.analysis.lineup.stretches if one.formation] if digest.analysis.lineup else []
    )
    if len({one.formation for one in clear}) < 2:
        return
    paper.heading("Changes of formation", "estimates", keep_px=270)
    for first in range(0, len(clear), 2):
        for area, stretch in zip(side_by_side(paper.take(266), 2), clear[first : first + 2], strict=False):
            paper.text(
                QRectF(area.left(), area.top(), area.width(), 18), digest.times(stretch.span), muted=True
            )
            print_team(paper.painter, area.adjusted(0, 20, 0, 0), digest.analysis, stretch)


def heat_maps(paper: Paper, digest: Digest) -> None:
    session = digest.analysis.session
    mapped = [result for result in digest.analysis.players if result.heat is not None and result.heat.any()]
    view, width_px = around(session.pitch), side_by_side(paper.room, MAPS_ACROSS)[0].width()
    height_px = width_px * min(view.height() / view.width(), 1) + 18
    if mapped:
        remark = "brighter is more time" + "; attacking to the right" * digest.is_match
        paper.heading(
            "Where each player was", remark, keep_px=min(-(-len(mapped) // MAPS_ACROSS), 3) * (height_px + 8)
        )
    for first in range(0, len(mapped), MAPS_ACROSS):
        areas = side_by_side(paper.take(height_px, 8), MAPS_ACROSS)
        for area, result in zip(areas, mapped[first : first + MAPS_ACROSS], strict=False):
            paint_pitch(paper.painter, area.adjusted(0, 0, 0, -18), session.pitch, heat=result.heat)
            under = QRectF(area.left() + 2, area.bottom() - 17, area.width() - 4, 17)
            paper.text(under.adjusted(0, 0, -28 * bool(result.role), 0), result.name, 11)
            paper.text(under, result.role.role if result.role else "", SMALL_PX, muted=True, right=True)
    paper.take(0, 12)


def small_print(paper: Paper, digest: Digest) -> None:
    zones = digest.analysis.zones
    *_, fast, sprint = (
        f"{boundary:.0%} of a player's top speed" if zones.relative else words.speed(boundary)
        for boundary in (zones.boundaries[0], *zones.boundaries)
    )
    notes = [
        f"Fast running is above {fast}, and a sprint is a second or more above {sprint}."
        + " In a match, figures cover only time on the pitch." * digest.is_match,
        f"Momentum and possession: {NOTE[0].lower()}{NOTE[1:]}" * bool(digest.story),
        "No estimate has been tested on children." * (digest.is_match or bool(digest.ratings)),
        "Nobody played this: the players, their runs and the GPS error are made up."
        * digest.analysis.session.simulated,
        *(
            f"{result.name}: {result.quality.grade} signal. {result.quality.reason}"
            for result in digest.analysis.players
            if result.quality and result.quality.grade != "good"
        ),
    ]
    paper.heading("About these figures", keep_px=50)
    for note in filter(None, notes):
        paper.note(note, 3)


def _who(placed: PlacedTag) -> str:
    return placed.name and f"{placed.name}: {EVENTS[placed.tag.event].name.lower()}"


SECTIONS: tuple[Callable[[Paper, Digest], None], ...] = (
    goals_and_chances,
    who_played_when,
    periods,
    running,
    shape,
    formations,
    ratings,
    heat_maps,
    small_print,
)
