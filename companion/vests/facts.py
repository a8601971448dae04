"""What a vest says of itself."""

import json
from dataclasses import dataclass, fields
from typing import Any, TypeVar

from touchline.companion.vests.transport import VestError

Fact = TypeVar("Fact", "Identity", "Status")


@dataclass(frozen=True)
class Identity:
    protocol: int
    vest_id: str
    label: str
    firmware: str
    board: str
    key_id: str | None
    """A fingerprint of its key; None until its first USB sync."""


@dataclass(frozen=True)
class Status:
    """Holds no position, so it may go into a support bundle."""

    state: str
    """What the light shows: searching, recording, low battery or fault."""
    time_ms: int | None
    """GPS time now, since 1970; None if there has been no fix since power-on."""
    last_fix_ms: int | None
    uptime_ms: int
    reset_cause: str
    rate_hz: int
    home: str | None
    """The id of the library whose copies let it free its logs."""
    battery_mv: int | None
    battery_low: bool
    card: str
    """ok, missing, full or failing."""
    card_free_kb: int | None
    card_total_kb: int | None
    lost_blocks: int
    """Dropped since power-on, because the card was out of order for too long."""
    receiver_silent: bool
    baud: int
    measured_rate_hz: int | None
    satellites: int | None
    good_sentences: int
    damaged_sentences: int
    radio_on: bool
    button_down: bool
    button_presses: int
    errors: int
    last_error: str | None

    def faults(self) -> dict[str, str]:
        """What is wrong and what to do, by part."""
        faults = {}
        if self.card != "ok":
            faults["card"] = CARD_ADVICE.get(self.card, CARD_ADVICE["failing"])
        elif self.card_free_kb == 0:  # the vest itself finds out only when it next records
            faults["card"] = CARD_ADVICE["full"]
        elif self.lost_blocks:
            faults["card"] = "Its card was out of order for a while, and some positions were lost. Reseat it."
        if self.receiver_silent:
            faults["receiver"] = "Its GPS receiver is silent. Check the receiver's four wires."
        elif self.measured_rate_hz not in (None, self.rate_hz):
            faults["receiver"] = (
                f"Its GPS receiver runs at {self.measured_rate_hz} Hz, not {self.rate_hz} Hz. "
                "Set a rate that it supports, or check the wire to its RX pin."
            )
        if self.battery_low:
            faults["battery"] = "Its battery is low. Charge it."
        return faults


CARD_ADVICE = {
    "missing": "Its card is missing or unreadable. Put in a card formatted as FAT32.",
    "full": "Its card is full. Sync it with its home library, and it will make room.",
    "failing": "Its card is failing. Rescue the logs with `touchline recover`, and replace the card.",
}


def diagnose(status: Status, tried: dict[str, Any]) -> dict[str, str | None]:
    """Stricter than `faults`, for the workbench. `tried` is what the vest found on trying its parts."""
    checks = {
        "card": (tried.get("card"), CARD_ADVICE["failing"]),
        "receiver": (
            status.good_sentences > 10 * status.damaged_sentences or status.good_sentences > 1000,
            "Little or nothing readable has come from its GPS receiver. Check the receiver's four wires.",
        ),
        "battery": (status.battery_mv, "Its battery cannot be measured. Check the switch and the divider."),
        "button": (not status.button_down, "Its button is held down. Free it, or check its wires."),
        "radio": (
            tried.get("radio"),
            "Its Bluetooth radio does not start. Flash it again, or change the board.",
        ),
        "flash": (tried.get("flash"), "Its flash cannot keep settings. Flash it again, or change the board."),
        "firmware": (
            not status.errors and status.reset_cause != "watchdog",
            f"Its firmware met an error ({status.last_error or 'watchdog'}). Update the firmware.",
        ),
    }
    return {part: None if passed else advice for part, (passed, advice) in checks.items()} | status.faults()


@dataclass(frozen=True)
class VestLog:
    vest_id: str
    """Of the vest that recorded it, which is another if the card was moved."""
    recording_id: str
    size: int
    recording: bool
    verified_at_home: bool


def parse_object(body: bytes) -> dict[str, Any]:
    try:
        return dict(json.loads(body))
    except (ValueError, TypeError) as error:
        raise garbled() from error


def parse(kind: type[Fact], body: bytes) -> Fact:
    """Fields that later firmware adds are ignored."""
    values = parse_object(body)
    if not all(isinstance(values.get(field.name), field.type) for field in fields(kind)):  # type: ignore[arg-type]
        raise garbled()
    known: dict[str, Any] = {field.name: values.get(field.name) for field in fields(kind)}
    return kind(**known)


def garbled() -> VestError:
    return VestError("its answer made no sense. Update Touchline and the vest's firmware.")
