"""Work that a running vest does over its own link: status, label and rate, and the self-test."""

import re

from touchline.companion.vests.transport import VestError
from touchline.companion.vests.workshop.bench import Task, Work
from touchline.core.errors import TouchlineError
from touchline.core.library.club import Club
from touchline.core.library.database import Database
from touchline.core.library.raw.logs import LogStore

RECEIVER_FOUND_WITHIN_MS = 15_000


def look(task: Task) -> str:
    with task.vest() as vest:
        task.status = vest.status()
    return "it answers."


def self_test(task: Task) -> str:
    task.say("Testing")
    with task.vest() as vest:
        # A vest that has just started is still searching for its receiver's baud rate.
        status = vest.status()
        while not status.good_sentences and status.uptime_ms < RECEIVER_FOUND_WITHIN_MS:
            task.pause(0.5)
            status = vest.status()
        task.parts = vest.self_test()
        task.status = vest.status()
    if faults := {part: advice for part, advice in task.parts.items() if advice}:
        raise VestError(f"failed the self-test ({', '.join(faults)}). {' '.join(faults.values())}")
    return "passed the self-test."


def configuring(database: Database, *, label: str | None = None, rate_hz: int | None = None) -> Work:
    if label and any(_words(label) & _words(player.name) for player in Club(database).players()):
        raise TouchlineError(
            "That label holds a player's name, and any phone nearby can read a vest's label. "
            "Use a number or a colour."
        )

    def configure(task: Task) -> str:
        task.say("Saving")
        with task.vest() as vest:
            vest.configure(label=label, rate_hz=rate_hz)
            task.status = vest.status()
            LogStore(database).note_vest(vest.identity.vest_id, vest.identity.label)
        return f"saved. It records at {task.status.rate_hz} Hz."

    return configure


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]{3,}", text.casefold()))
