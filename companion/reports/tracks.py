"""Tracks in metres from the centre spot: as a table, and in the Second Spectrum layout that kloppy loads."""

from __future__ import annotations

import json
import math
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np

from touchline.companion.reports.as_json import Json
from touchline.companion.reports.tables import Table, csv_bytes
from touchline.core.clock import to_datetime, to_text
from touchline.core.saving import NotSaved, save, saving

if TYPE_CHECKING:
    from touchline.companion.reports.digest import Digest
    from touchline.core.frames import Frames


def export_tracks(path: Path, digest: Digest) -> None:
    """A CSV file is the table alone. A ZIP archive has the table and kloppy's two files."""
    match path.suffix.lower():
        case ".csv":
            save(path, csv_bytes(_table(digest)))
        case ".zip":
            with saving(path) as file, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=3) as archive:
                archive.writestr("tracks.csv", csv_bytes(_table(digest)))
                archive.writestr("meta.json", json.dumps(_metadata(digest), indent=1))
                archive.writestr("tracks.jsonl", "\n".join(map(json.dumps, _frames(digest.analysis.frames))))
        case _:
            raise NotSaved(f"{path} was not written. End its name in .zip or .csv.")


def _table(digest: Digest) -> Table:
    frames, dated = digest.analysis.frames, digest.analysis.session.dated
    times, periods = (
        [to_text(time_s, dated=dated) for time_s in frames.time_s.tolist()],
        frames.period.tolist(),
    )
    seen = ~np.isnan(frames.xy_m[..., 0])
    places = zip(np.argwhere(seen).tolist(), frames.xy_m[seen].round(2).tolist(), strict=True)
    rows = [(times[row], periods[row] + 1, frames.names[column], *xy_m) for (row, column), xy_m in places]
    return Table("Tracks", ("time", "period", "player", "x_m", "y_m"), rows)


def _metadata(digest: Digest) -> Json:
    frames, session = digest.analysis.frames, digest.analysis.session
    day, (ours, theirs) = to_datetime(session.span.start_s), digest.tally("goal")
    periods = (np.flatnonzero(frames.period == period).tolist() for period in np.unique(frames.period))
    return {
        "ssiId": f"{'simulated-' * session.simulated}{session.kind}-{day:%Y%m%d-%H%M}",
        "description": "Us - Opponents",
        "year": day.year,
        "month": day.month,
        "day": day.day,
        "fps": 1,
        "pitchLength": round(frames.length_m, 2),
        "pitchWidth": round(frames.width_m, 2),
        "homeOptaId": "us",
        "awayOptaId": "opponents",
        "homeScore": ours,
        "awayScore": theirs,
        "periods": [
            {"number": number, "startFrameIdx": rows[0], "endFrameIdx": rows[-1]}
            for number, rows in enumerate(periods, start=1)
        ],
        "homePlayers": [
            {
                "optaId": str(column + 1),
                "number": column + 1,
                "name": name,
                "position": "SUB" if np.isnan(frames.xy_m[:60, column]).all() else "",
            }
            for column, name in enumerate(frames.names)
        ],
        "awayPlayers": [],
    }


def _frames(frames: Frames) -> Iterator[Json]:
    """With no opponents to go by, kloppy takes it that we attack -x first and change ends every period."""
    _, first_rows, period = np.unique(frames.period, return_index=True, return_inverse=True)
    xy_m = (frames.xy_m * np.where(period % 2, 1, -1)[:, None, None]).round(2)
    clock_s = (frames.time_s - frames.time_s[first_rows][period]).tolist()
    for row, places_m in enumerate(xy_m.tolist()):
        players = [
            {"playerId": str(number), "number": number, "xyz": (x_m, y_m, 0), "speed": None}
            for number, (x_m, y_m) in enumerate(places_m, start=1)
            if not math.isnan(x_m)
        ]
        yield {
            "period": int(period[row]) + 1,
            "frameIdx": row,
            "gameClock": clock_s[row],
            "homePlayers": players,
            "awayPlayers": [],
            "ball": {"xyz": None, "speed": None},
            "live": True,
            "lastTouch": None,
        }
