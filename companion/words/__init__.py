"""How results are put into words, the same in the window and on the command line."""

import re
from collections.abc import Sequence
from itertools import pairwise

from touchline.companion import preferences
from touchline.core.clock import to_datetime, to_local
from touchline.core.session.pitch import Pitch
from touchline.core.session.session import Session
from touchline.core.span import Span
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
    return UNKNOWN if value is None else f"{value:z,.{digits}f}".replace("-", "\N{MINUS SIGN}")


def speed_unit() -> str:
    return preferences.current().speed_unit


def in_speed_unit(speed_ms: float | None) -> float | None:
    return None if speed_ms is None else speed_ms * preferences.current().speed_per_ms


def from_speed_unit(speed: float) -> float:
    """In m/s."""
    return speed / preferences.current().speed_per_ms


def speed_figure(speed_ms: float | None) -> str:
    return figure(in_speed_unit(speed_ms), 1)


def speed(speed_ms: float | None) -> str:
    return UNKNOWN if speed_ms is None else f"{speed_figure(speed_ms)} {speed_unit()}"


def zone_names(boundaries_ms: Sequence[float]) -> list[str]:
    """In the unit of speed, which they do not name."""
    speeds = [speed_figure(boundary).removesuffix(".0") for boundary in boundaries_ms]
    between = [f"{low}\N{EN DASH}{high}" for low, high in pairwise(speeds)]
    return [f"under {speeds[0]}", *between, f"over {speeds[-1]}"] if speeds else []


def distance(distance_m: float | None) -> str:
    if distance_m is None:
        return UNKNOWN
    return f"{distance_m:.0f} m" if distance_m < 999.5 else f"{distance_m / 1000:.1f} km"


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def clock(time_s: float, *, dated: bool = True) -> str:
    """Local time, or the file's own where it has no date."""
    return f"{(to_local if dated else to_datetime)(time_s):%H:%M}"


def times(span: Span, *, dated: bool = True) -> str:
    return f"{clock(span.start_s, dated=dated)}\N{EN DASH}{clock(span.end_s, dated=dated)}"


def day(time_s: float) -> str:
    moment = to_local(time_s)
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


def signed(value: float | None, digits: int = 0) -> str:
    return "+" * (round(value or 0, digits) > 0) + figure(value, digits)


def role(code: str | None) -> str:
    return ROLE_NAMES[code].capitalize() if code else UNKNOWN


def score(ours: int, theirs: int) -> str:
    return f"{ours}\N{EN DASH}{theirs}"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def some(items: Sequence[str], most: int, rest: str = "more") -> str:
    """A long list is cut short, but never by only one."""
    return listed(items if len(items) <= most + 1 else [*items[:most], f"{len(items) - most} {rest}"])


def in_counting_order(text: str) -> str:
    """So that vest-2 comes before vest-10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(8), text.casefold())


def duration(length_s: float) -> str:
    minutes, seconds = divmod(round(length_s), 60)
    return f"{minutes:,} min {seconds} s" if minutes else f"{seconds} s"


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
