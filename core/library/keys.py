"""The club's key, and the library's identity. Both are in the database, and so in any backup of it."""

import hashlib
import re
import secrets
from dataclasses import dataclass, field

from touchline.core.errors import TouchlineError
from touchline.core.library.database import Database

KEY_SIZE = 32
PREFIX = "touchline-club-key-1:"


@dataclass(frozen=True)
class Keyring:
    library_id: bytes
    club_keys: tuple[bytes, ...] = field(repr=False)
    """Newest first."""


def keyring(database: Database) -> Keyring:
    """Made on first use."""
    with database.writing() as connection:
        connection.execute(
            "INSERT INTO library_identity SELECT ? WHERE NOT EXISTS (SELECT 1 FROM library_identity)",
            (secrets.token_bytes(8),),
        )
        connection.execute(
            "INSERT INTO club_keys (key) SELECT ? WHERE NOT EXISTS (SELECT 1 FROM club_keys)",
            (secrets.token_bytes(KEY_SIZE),),
        )
        keys = connection.execute("SELECT key FROM club_keys ORDER BY position DESC").fetchall()
        library_id = connection.execute("SELECT library_id FROM library_identity").fetchone()[0]
    return Keyring(library_id, tuple(row["key"] for row in keys))


def has_squad(database: Database) -> bool:
    with database.reading() as connection:
        return bool(connection.execute("SELECT 1 FROM players").fetchone())


def has_handed_out(database: Database, vest_id: str) -> bool:
    """Whether this library knows who wore the vest, as a coach's does and a technician's does not."""
    with database.reading() as connection:
        return bool(connection.execute("SELECT 1 FROM wearers WHERE vest = ?", (vest_id,)).fetchone())


def export_keys(database: Database) -> str:
    """Text for a second laptop. It opens the vests, but does not make that laptop their home."""
    return "".join(f"{PREFIX}{key.hex()}{_check(key)}\n" for key in keyring(database).club_keys)


def import_keys(database: Database, text: str, name: str) -> None:
    """The library's own keys are kept, so the vests that hold them still open."""
    found = re.findall(PREFIX + r"([0-9a-f]{64})([0-9a-f]{8})", text.lower())
    if not found or any(_check(bytes.fromhex(key)) != check for key, check in found):
        raise TouchlineError(
            f"{name}: this is not a club key, or it is damaged. "
            "Export it again on the first laptop with `touchline key export`."
        )
    with database.writing() as connection:
        connection.executemany(
            "INSERT OR REPLACE INTO club_keys (key) VALUES (?)",
            [(bytes.fromhex(key),) for key, _ in reversed(found)],
        )


def _check(key: bytes) -> str:
    return hashlib.sha256(key).hexdigest()[:8]
