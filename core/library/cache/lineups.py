"""The stored roles and formations of matches. They hold no names and no positions."""

import hashlib
import io
import json
from collections.abc import Sequence
from dataclasses import astuple

import numpy as np

from touchline.core.frames import Frames
from touchline.core.library.database import Database
from touchline.core.span import Span
from touchline.core.tactics.formations import formations_of
from touchline.core.tactics.lineup import Lineup, Spell, Stretch
from touchline.core.tactics.told import ToldRole

INDICES = ("role", "held", "filled", "line")


class Lineups:
    def __init__(self, database: Database) -> None:
        self._database = database

    def find(self, frames: Frames, roles: Sequence[ToldRole]) -> Lineup | None:
        with self._database.reading() as connection:
            query = "SELECT spells, arrays FROM lineups WHERE digest = ?"
            row = connection.execute(query, (_digest(frames, roles),)).fetchone()
        if row is None:
            return None
        team_size, stretches, spells = json.loads(row["spells"])
        formations = formations_of(team_size)
        with np.load(io.BytesIO(row["arrays"])) as arrays:
            return Lineup(
                team_size,
                tuple(
                    Stretch(
                        Span(*span), minutes, formations[at] if at >= 0 else None, chance, clear, (*gaps,)
                    )
                    for span, minutes, at, chance, clear, gaps in stretches
                ),
                tuple(tuple(Spell(*spell) for spell in hers) for hers in spells),
                live=arrays["live"],
                **{name: arrays[name].astype(np.int64) for name in INDICES},
            )

    def keep(self, session_id: int, frames: Frames, roles: Sequence[ToldRole], lineup: Lineup) -> None:
        formations = formations_of(lineup.team_size)
        stretches = [
            (astuple(one.span), one.minutes, at, one.probability, one.clear, one.unfilled)
            for one in lineup.stretches
            for at in [formations.index(one.likeliest) if one.likeliest else -1]
        ]
        spells = [[astuple(spell) for spell in hers] for hers in lineup.spells]
        arrays = io.BytesIO()
        np.savez_compressed(
            arrays, live=lineup.live, **{name: getattr(lineup, name).astype(np.int8) for name in INDICES}
        )
        text = json.dumps([lineup.team_size, stretches, spells])
        with self._database.writing() as connection:
            connection.execute(
                "INSERT OR REPLACE INTO lineups SELECT id, ?, ?, ? FROM sessions WHERE id = ?",
                (_digest(frames, roles), text, arrays.getvalue(), session_id),
            )


def _digest(frames: Frames, roles: Sequence[ToldRole]) -> bytes:
    """To the metre, since cleaning a longer or shorter part of a log moves the last digits."""
    places_m = np.nan_to_num(frames.xy_m, nan=9999).round().astype(np.int16)
    facts = repr((frames.length_m, frames.width_m, sorted(map(astuple, roles)))).encode()
    return hashlib.sha256(
        facts + frames.time_s.tobytes() + frames.period.tobytes() + places_m.tobytes()
    ).digest()
