"""Vests know GPS time, and the computer's clock is checked against it at every contact."""

import time
from collections.abc import Iterable
from threading import Event

from touchline.companion.vests.client import connect
from touchline.companion.vests.facts import Identity, Status
from touchline.companion.vests.transport import Transport, VestError
from touchline.companion.vests.virtual.board import VirtualBoard
from touchline.core.library.database import Database
from touchline.core.library.keys import keyring
from touchline.core.library.said.tags import Tags

MOST_TRIED = 3


def note_clock(database: Database, identity: Identity, status: Status) -> bool:
    """Call it as the status arrives. False if the vest has had no fix, or is replaying another day."""
    if status.time_ms is None or identity.board == VirtualBoard.name:
        return False
    Tags(database).note_clock(time.time(), status.time_ms / 1000)
    return True


def check_clock(database: Database, transports: Iterable[Transport], cancel: Event) -> bool:
    """Ask vests for the time until one knows it. Pulls nothing."""
    keys = keyring(database)
    for transport in list(transports)[:MOST_TRIED]:
        try:
            with connect(transport, keys, cancel) as vest:
                if note_clock(database, vest.identity, vest.status()):
                    return True
        except VestError:
            continue  # another club's, or out of reach
    return False
