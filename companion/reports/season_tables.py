"""A season as tables for a spreadsheet or a script. The units are SI, and named in the headers."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from touchline.companion.reports.tables import Cell, Table
from touchline.core.clock import to_iso

if TYPE_CHECKING:
    from touchline.core.players.season.totals import PlayerSeason, TeamSeason


def season_tables(players: Sequence[PlayerSeason]) -> list[Table]:
    return [
        make(players) for make in (shares_table, attendance_table, weeks_table, sessions_table, roles_table)
    ]


def shares_table(players: Sequence[PlayerSeason]) -> Table:
    headers = "matches minutes minutes_by_hand available_minutes even_minutes standing"
    rows = [(one, [getattr(one.share, name) for name in headers.split()]) for one in players]
    return _table("Fair share", headers, rows)


def attendance_table(players: Sequence[PlayerSeason]) -> Table:
    rows = [
        (one, [match.attended, match.held, training.attended, training.held])
        for one in players
        for match, training in [(one.attendance("match"), one.attendance("training"))]
    ]
    return _table("Attendance", "matches_attended matches_held training_attended training_held", rows)


def weeks_table(players: Sequence[PlayerSeason]) -> Table:
    figures = "sessions minutes distance_m fast_distance_m usual_minutes usual_distance_m against_usual"
    rows = [
        (one, [str(week.monday), *(getattr(week, name) for name in figures.split())])
        for one in players
        for week in one.weeks
    ]
    return _table("Weeks", f"monday {figures}", rows)


def sessions_table(players: Sequence[PlayerSeason]) -> Table:
    figures = "minutes distance_m distance_m_per_min fast_distance_m sprints top_speed_ms"
    rows = [
        (
            one,
            [
                to_iso(round(outing.start_s)),
                outing.kind,
                outing.role,
                *(getattr(outing.load, name) for name in figures.split()),
            ],
        )
        for one in players
        for outing in one.outings
    ]
    return _table("Sessions", f"start kind role {figures}", rows)


def roles_table(players: Sequence[PlayerSeason]) -> Table:
    return _table(
        "Roles", "role minutes", [(one, pair) for one in players for pair in one.role_minutes.items()]
    )


def _table(title: str, headers: str, rows: Sequence[tuple[PlayerSeason, Sequence[Cell]]]) -> Table:
    return Table(
        title,
        ["name", *headers.split(), "simulated"],
        [[one.player.name, *map(_rounded, cells), one.simulated] for one, cells in rows],
    )


def _rounded(cell: Cell) -> Cell:
    return round(cell, 2) if isinstance(cell, float) else cell


def season_json(team_name: str, season: TeamSeason) -> dict[str, object]:
    tables = {
        table.title.lower().replace(" ", "_"): [
            dict(zip(table.headers, row, strict=True)) for row in table.rows
        ]
        for table in season_tables(season.players)
    }
    return {"team": team_name, "name": season.season.name, "simulated": season.simulated, **tables}
