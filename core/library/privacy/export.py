"""All that the library holds of one player, and of nobody else, as a ZIP file for her family."""

import csv
import io
import json
import sqlite3
from pathlib import Path
from typing import TYPE_CHECKING
from zipfile import ZIP_DEFLATED, ZipFile

from touchline.core.clock import to_datetime, to_iso
from touchline.core.library.database import columns
from touchline.core.library.privacy.tables import ABOUT_THE_WEARER
from touchline.core.library.privacy.worn import sessions_of, worn_by
from touchline.core.library.raw.recordings import MissingLogs
from touchline.core.progress import Progress, unwatched
from touchline.core.saving import writing_outside
from touchline.core.session.pitch import Pitch
from touchline.core.session.wearers import Player, Wearing, participants
from touchline.core.span import Span, within
from touchline.core.tracks.track import Track, spliced

if TYPE_CHECKING:
    from touchline.core.library.library import Library

NOT_HERS = {"player_id", "vest", "id", "team_id", "computer_s"}
"""A row's `vest` may be a team-mate's, and have her name."""
ABOUT = """This is what the club's Touchline library holds of one player.

player.json   Name and team, and every record about the player: when they wore a vest, their figures in each
              session, and what the coach noted. Times are in UTC.
sessions.csv  Her figures, one row for each session.
tracks/       Where they were in each session: x_m along the pitch and y_m across it, from the centre spot.

It holds nobody else's data, and nothing from away from the venue. Figures that come from GPS are estimates.
"""
FIGURES = ("minutes", "distance_m", "fast_distance_m", "top_speed_ms", "role")


def export_player(
    library: "Library",
    player: Player,
    path: Path,
    *,
    coordinates: bool = False,
    progress: Progress = unwatched,
) -> list[str]:
    """Gives a message for each session whose log could not be read."""
    problems = []
    worn = worn_by(library.database, player)
    wearings = [Wearing(one.vest, span, player) for one in worn for span in one.spans]
    session_ids = sessions_of(library.database, worn)
    with library.database.reading() as connection:
        records, figures = _records(connection, player, wearings), _figures(connection, player)
        team = connection.execute("SELECT name FROM teams WHERE id = ?", (player.team_id,)).fetchone()[0]
    with (
        writing_outside(library.database.folder, path) as unfinished,
        ZipFile(unfinished, "w", ZIP_DEFLATED) as out,
    ):
        out.writestr("README.txt", ABOUT)
        about = {"name": player.name, "team": team, **records}
        out.writestr("player.json", json.dumps(about, ensure_ascii=False, indent=1))
        out.writestr("sessions.csv", _csv([("start", "kind", *FIGURES), *figures]))
        for done, session_id in enumerate(session_ids):
            progress(done, len(session_ids))
            try:
                session = library.session(session_id)
            except MissingLogs as error:
                problems.append(str(error))
                continue
            tracks = [one.track for one in participants(session, wearings) if one.player and len(one.track)]
            if tracks:
                when = to_datetime(session.span.start_s)
                name = f"tracks/{when:%Y-%m-%d %H%M} {session.kind} {session_id}.csv"
                out.writestr(name, _track_csv(spliced(tracks), session.pitch, coordinates))
    return problems


def _figures(connection: sqlite3.Connection, player: Player) -> list[tuple[object, ...]]:
    rows = connection.execute(
        f"""SELECT start_s, kind, figures.{", figures.".join(FIGURES)}
            FROM figures JOIN sessions ON id = session_id WHERE player_id = ? ORDER BY start_s""",
        (player.id,),
    )
    return [
        (to_iso(row[0]), *(round(one, 2) if isinstance(one, float) else one for one in row[1:]))
        for row in rows
    ]


def _records(connection: sqlite3.Connection, player: Player, wearings: list[Wearing]) -> dict[str, object]:
    """Her rows of every table, by the same rules as erasure."""
    records: dict[str, object] = {}
    for table, names in columns(connection).items():
        rows = []
        if "player_id" in names and table != "player_tokens":
            query = f"SELECT * FROM {table} WHERE player_id = ?"
            rows += [dict(row) for row in connection.execute(query, (player.id,))]
        if table in ABOUT_THE_WEARER:
            rows += [row for wearing in wearings for row in _while_worn(connection, table, wearing)]
        if rows:
            records[table] = [_plain(row) for row in rows]
    return records


def _while_worn(connection: sqlite3.Connection, table: str, wearing: Wearing) -> list[dict[str, object]]:
    found = []
    for row in map(dict, connection.execute(f"SELECT * FROM {table} WHERE vest = ?", (wearing.vest,))):
        if row.get("player_id") is not None:
            continue
        if "time_s" in row:
            found += [row] if wearing.span.start_s <= row["time_s"] < wearing.span.end_s else []
        else:
            parts = within([Span(row["start_s"], row["end_s"])], wearing.span)
            found += [row | {"start_s": part.start_s, "end_s": part.end_s} for part in parts]
    return found


def _plain(row: dict[str, object]) -> dict[str, object]:
    plain: dict[str, object] = {}
    for name, value in row.items():
        if name in ("time_s", "start_s", "end_s", "saved_s") and isinstance(value, float):
            plain[name.removesuffix("_s")] = to_iso(value)
        elif name not in NOT_HERS:
            plain[name] = value.hex() if isinstance(value, bytes) else value
    return plain


def _track_csv(track: Track, pitch: Pitch, coordinates: bool) -> str:
    track = track.take(track.measured)
    located_m = pitch.locate(pitch.centre.to_metres(track.lat_deg, track.lon_deg), pitch.centre)
    series = {
        "x_m": located_m.real.round(2),
        "y_m": located_m.imag.round(2),
        "speed_ms": track.speed_ms.round(2),
    }
    if coordinates and pitch.source != "provider":
        series |= {"latitude": track.lat_deg.round(7), "longitude": track.lon_deg.round(7)}
    rows = zip(
        map(to_iso, track.time_s.tolist()), *(values.tolist() for values in series.values()), strict=True
    )
    return _csv([("time", *series), *rows])


def _csv(rows: list[tuple[object, ...]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()
