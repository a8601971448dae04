"""A session's figures as tables. Units are in the headers, and no cell holds a place on Earth."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from touchline.companion import words
from touchline.companion.reports.tables import Cell, Table, write_table
from touchline.core.clock import to_text
from touchline.core.load.peaks import WINDOWS_MIN

if TYPE_CHECKING:
    from touchline.companion.reports.digest import Digest
    from touchline.core.analysis import Part, PlayerResult
    from touchline.core.span import Span

Record = dict[str, Cell]


def export_tables(path: Path, digest: Digest, only: str | None = None) -> None:
    """A workbook gets every table that has rows, and a CSV file the players', unless `only` names one."""
    tables = [_table(name, records(digest)) for name, records in TABLES.items() if only in (None, name)]
    write_table(path, tables[0], *(table for table in tables[1:] if table.rows))


def _table(name: str, records: list[Record]) -> Table:
    headers = list(dict.fromkeys(header for record in records for header in record))
    rows = [[_rounded(header, record.get(header)) for header in headers] for record in records]
    return Table(name.capitalize(), headers, rows)


def _rounded(header: str, cell: Cell) -> Cell:
    return round(cell, 1 if header.endswith(("_m", "_per_min")) else 2) if isinstance(cell, float) else cell


def _figures(part: PlayerResult | Part) -> Record:
    figures, peaks = asdict(part.load), {peak.window_min: peak.distance_m_per_min for peak in part.peaks}
    zones_m = enumerate(figures.pop("zone_distance_m") or (), start=1)
    return (
        figures
        | {f"top_speed_{words.speed_unit().replace('/', '')}": words.in_speed_unit(part.load.top_speed_ms)}
        | {f"zone_{number}_m": distance_m for number, distance_m in zones_m}
        | {f"best_{window_min}_min_m_per_min": peaks.get(window_min) for window_min in WINDOWS_MIN}
    )


def _span(digest: Digest, span: Span) -> Record:
    dated = digest.analysis.session.dated
    return {"start": to_text(span.start_s, dated=dated), "end": to_text(span.end_s, dated=dated)}


def _players(digest: Digest) -> list[Record]:
    session, records = digest.analysis.session, []
    for result in digest.analysis.players:
        share, season = digest.share(result), digest.season_share(result)
        boundaries_ms = enumerate(result.boundaries_ms, start=2)
        record: Record = {"player": result.name, "role": result.role.role if result.role else None}
        record |= _figures(result) | {f"zone_{number}_from_ms": speed for number, speed in boundaries_ms}
        record |= {
            "minutes_by_hand": result.minutes_by_hand,
            "even_share_minutes": share.even_minutes if share else None,
            "season_minutes": season.minutes if season else None,
            "season_even_share_minutes": season.even_minutes if season else None,
            "signal": result.quality.grade if result.quality else None,
            "wearer_confirmed": result.player is not None,
            "kind": session.kind,
            "simulated": session.simulated,
        }
        records.append(record | _span(digest, session.span))
    return records


def _periods(digest: Digest) -> list[Record]:
    return [
        {"player": result.name, "period": period.name, **_span(digest, period.span), **_figures(part)}
        for result in digest.analysis.players
        for period, part in zip(digest.periods, result.by_period, strict=False)
    ]


def _stints(digest: Digest) -> list[Record]:
    return [
        {"player": result.name, **_span(digest, stint), "minutes": stint.duration_s / 60}
        for result in digest.analysis.players
        for stint in result.stints
    ]


def _roles(digest: Digest) -> list[Record]:
    return [
        {"player": result.name, "role": spell.role, **_span(digest, spell), "minutes": spell.minutes}
        | {"probability": spell.probability, "corrected": spell.corrected}
        for result in digest.analysis.players
        for spell in result.spells
    ]


def _tags(digest: Digest) -> list[Record]:
    dated = digest.analysis.session.dated
    return [
        {"time": to_text(one.tag.time_s, dated=dated), "event": one.tag.event, "player": one.name}
        | {"x_m": one.place_m.real, "y_m": one.place_m.imag}
        for one in digest.tags
    ]


def _ratings(digest: Digest) -> list[Record]:
    return [
        {"player": one.name, "kind": kind, "out_of_ten": float(rating.out_of_ten), "why": rating.line}
        for one in digest.ratings
        for kind, rating in (("match", one.match), ("movement", one.movement))
        if rating
    ]


TABLES: dict[str, Callable[[Digest], list[Record]]] = {
    "players": _players,
    "periods": _periods,
    "stints": _stints,
    "roles": _roles,
    "tags": _tags,
    "ratings": _ratings,
}
