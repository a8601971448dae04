"""The pitches that the club has played on."""

from collections.abc import Iterable

from touchline.core.library.cache.layout import pitch_from_json, pitch_to_json
from touchline.core.library.database import Database
from touchline.core.session.known import same_pitch
from touchline.core.session.pitch import Pitch

TRUST = {"corners": 3, "walked": 2, "tracks": 1}


class Venues:
    def __init__(self, database: Database) -> None:
        self._database = database

    def pitches(self) -> tuple[Pitch, ...]:
        """The most trusted first, and of those the largest."""
        with self._database.reading() as connection:
            found = [pitch_from_json(row["pitch"]) for row in connection.execute("SELECT pitch FROM venues")]
        return tuple(sorted(found, key=lambda pitch: (TRUST[pitch.source], pitch.length_m), reverse=True))

    def remember(self, pitches: Iterable[Pitch]) -> None:
        """Each replaces an earlier measurement of the same pitch, unless that one is more trusted."""
        with self._database.writing() as connection:
            for pitch in (pitch for pitch in pitches if pitch.source in TRUST):
                known = {
                    row["id"]: pitch_from_json(row["pitch"])
                    for row in connection.execute("SELECT * FROM venues")
                }
                same = next((number for number, other in known.items() if same_pitch(pitch, other)), None)
                if same is None or TRUST[pitch.source] >= TRUST[known[same].source]:
                    connection.execute(
                        "INSERT OR REPLACE INTO venues VALUES (?, ?)", (same, pitch_to_json(pitch))
                    )

    def forget(self, pitch: Pitch) -> None:
        with self._database.writing() as connection:
            connection.execute("DELETE FROM venues WHERE pitch = ?", (pitch_to_json(pitch),))
