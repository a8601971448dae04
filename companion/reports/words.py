"""How results are put into words, the same in the window and on the command line."""

from touchline.core.clock import to_datetime
from touchline.core.load.zones import KMH_PER_MS
from touchline.core.session.pitch import Pitch
from touchline.core.session.session import Session
from touchline.core.tactics.labels import ROLE_NAMES
from touchline.core.tactics.lineup import Stretch

UNKNOWN = "\N{EN DASH}"
PHASES = ("With the ball", "Without the ball")

_ORDINALS = ("First", "Second", "Third", "Fourth")
_PITCH_SOURCES = {
    "corners": "from its corners",
    "walked": "walked with a vest",
    "tracks": "estimated from the tracks",
    "provider": "from the tracking provider",
}


def figure(value: float | None, digits: int = 0) -> str:
    return UNKNOWN if value is None else f"{value:,.{digits}f}"


def kmh(speed_ms: float | None) -> str:
    return figure(None if speed_ms is None else speed_ms * KMH_PER_MS, 1)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def clock(time_s: float, *, dated: bool = True) -> str:
    """Local time, or the file's own where it has no date."""
    moment = to_datetime(time_s)
    return f"{moment.astimezone() if dated else moment:%H:%M}"


def day(time_s: float) -> str:
    moment = to_datetime(time_s).astimezone()
    return f"{moment:%a} {moment.day} {moment:%b %Y}"


def pitch_line(pitch: Pitch) -> str:
    size = f"{pitch.length_m:.0f} \N{MULTIPLICATION SIGN} {pitch.width_m:.0f} m"
    return (
        f"Ground covered: {size}"
        if pitch.source == "area"
        else f"Pitch {size}, {_PITCH_SOURCES[pitch.source]}"
    )


def formation(stretch: Stretch) -> str:
    if not stretch.formation:
        return "unclear"
    missing = ", ".join(ROLE_NAMES[role] for role in stretch.unfilled)
    return f"{stretch.formation}, with no vest at {missing}" if missing else stretch.formation


def chance(probability: float) -> str:
    """No estimate is shown as certain."""
    return f"{min(probability, 0.99):.0%}" if probability >= 0.01 else "<1%"


def share(part: float | None) -> str:
    return UNKNOWN if part is None else f"{part:.0%}"


def signed(value: float) -> str:
    return f"{value:+z.2f}".replace("-", "\N{MINUS SIGN}")


def played(seconds: int) -> str:
    """The replay's clock."""
    return f"{seconds // 60}:{seconds % 60:02}"


def rough_formation(name: str | None) -> str:
    return f"about {name}" if name else "no clear formation"


def period_names(session: Session) -> list[str]:
    lengths_s = [period.duration_s for period in session.periods]
    if session.kind == "training":
        return [f"Drill {number}" for number in range(1, len(lengths_s) + 1)]
    if len(lengths_s) == 4 and max(lengths_s[2:]) < 0.6 * min(lengths_s[:2]):
        return ["First half", "Second half", "Extra time 1", "Extra time 2"]
    if part := {2: "half", 3: "third", 4: "quarter"}.get(len(lengths_s)):
        return [f"{ordinal} {part}" for ordinal in _ORDINALS[: len(lengths_s)]]
    return [f"Period {number}" for number in range(1, len(lengths_s) + 1)]
