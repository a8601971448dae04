"""Every vest that the club has, plugged in or not, and how the table of them reads."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from touchline.companion import words
from touchline.companion.vests.facts import Identity, Status
from touchline.companion.vests.workshop.bench import Outcome
from touchline.companion.vests.workshop.package import is_outdated
from touchline.companion.vests.workshop.plugs import Plug
from touchline.core.library.raw.logs import KnownVest, LogStore


@dataclass(frozen=True)
class Member:
    """A vest, or a board on USB that has not said what it is."""

    name: str
    known: KnownVest | None
    last_fix_s: float | None
    seen: Outcome | None
    """None if it is not plugged in."""

    @property
    def vest_id(self) -> str | None:
        return self.known.vest_id if self.known else None

    @property
    def synced_s(self) -> float | None:
        return self.known.synced_s if self.known else None

    @property
    def card_free_kb(self) -> int | None:
        return self.known.card_free_kb if self.known else None

    @property
    def plug(self) -> Plug | None:
        return self.seen.plug if self.seen else None

    @property
    def identity(self) -> Identity | None:
        return self.seen.identity if self.seen else None

    @property
    def status(self) -> Status | None:
        return self.seen.status if self.seen else None

    @property
    def outdated(self) -> bool:
        return self.identity is not None and is_outdated(self.identity.firmware)

    @property
    def faults(self) -> dict[str, str]:
        """What to do, by part."""
        return self.status.faults() if self.status else {}

    @property
    def advice(self) -> list[str]:
        return [self.seen.text] if self.seen and not self.seen.ok else list(self.faults.values())

    @property
    def state(self) -> str:
        if self.seen is None:
            return "Not plugged in"
        if self.status is None:
            return "Blank or not a vest" if self.seen.silent else "No answer"
        if self.faults:
            return f"Check the {' and '.join(self.faults)}"
        return "Update available" if self.outdated else "Ready"


def fleet(store: LogStore, seen: Sequence[Outcome]) -> list[Member]:
    """Vests by label, then other boards. The library remembers each vest that it is shown."""
    present = {outcome.identity.vest_id: outcome for outcome in seen if outcome.identity}
    labels = {vest.vest_id: vest.label for vest in store.vests()}
    for vest_id, outcome in present.items():
        if labels.get(vest_id) != outcome.name:
            store.note_vest(vest_id, outcome.name)
        if outcome.identity and (status := outcome.status):
            store.note_health(vest_id, outcome.identity.firmware, status.battery_mv, status.card_free_kb)
    fixes_s = [(log.last_s, log.vest_id) for log in store.logs()]
    for vest_id, outcome in present.items():
        if outcome.status and outcome.status.last_fix_ms:
            fixes_s.append((outcome.status.last_fix_ms / 1000, vest_id))
    last_fix_s = {vest_id: time_s for time_s, vest_id in sorted(fixes_s)}
    vests = [
        Member(vest.label, vest, last_fix_s.get(vest.vest_id), present.get(vest.vest_id))
        for vest in sorted(store.vests(), key=lambda vest: words.in_counting_order(vest.label))
    ]
    return vests + [Member(one.name, None, None, one) for one in seen if not one.identity]


def _battery(member: Member) -> str:
    millivolts = member.known and member.known.battery_mv
    return f"{millivolts / 1000:.2f} V" if millivolts else words.UNKNOWN


def _card(member: Member) -> str:
    if member.status and member.status.card != "ok":
        return member.status.card.capitalize()
    if member.card_free_kb is None:
        return words.UNKNOWN
    free_mb = member.card_free_kb * 1024 / 1e6
    return f"{free_mb / 1000:.1f} GB free" if free_mb >= 1000 else f"{free_mb:.0f} MB free"


def _when(time_s: float | None) -> str:
    return words.UNKNOWN if time_s is None else words.day(time_s).partition(" ")[2]  # no weekday


CELLS: dict[str, Callable[[Member], str]] = {
    "Vest": lambda member: member.name,
    "State": lambda member: member.state,
    "Battery": _battery,
    "Card": _card,
    "Firmware": lambda member: (member.known and member.known.firmware) or words.UNKNOWN,
    "Rate": lambda member: f"{member.status.rate_hz} Hz" if member.status else words.UNKNOWN,
    "Last fix": lambda member: _when(member.last_fix_s),
    "Last sync": lambda member: _when(member.synced_s),
}
