"""Speed zones."""

import math
from dataclasses import dataclass
from itertools import pairwise

from touchline.core.errors import TouchlineError

KMH_PER_MS = 3.6
MOST_BOUNDARIES = 12
FASTEST_BOUNDARY_MS = 12
LOWEST_CREDIBLE_TOP_MS = 4.5
"""Someone never seen going faster than this has not yet shown her top speed."""


class BadZones(TouchlineError):
    """Text that is neither a preset nor a list of speeds."""


@dataclass(frozen=True)
class Zones:
    """Boundaries, slowest first. Fast running is above the last but one, and sprinting above the last."""

    name: str
    boundaries: tuple[float, ...]
    """In m/s, or as shares of her own top speed if `relative`."""
    relative: bool = False

    @property
    def text(self) -> str:
        """What `parse_zones` reads back."""
        return self.name if self.name in PRESETS else ",".join(map(str, self.boundaries))

    def boundaries_ms(self, top_speed_ms: float | None) -> tuple[float, ...]:
        scale = max(top_speed_ms or 0, LOWEST_CREDIBLE_TOP_MS) if self.relative else 1
        return tuple(boundary * scale for boundary in self.boundaries)


def _from_kmh(name: str, *boundaries_kmh: float) -> Zones:
    return Zones(name, tuple(boundary / KMH_PER_MS for boundary in boundaries_kmh))


PRESETS = {
    zones.name: zones
    for zones in (
        _from_kmh("youth", 7, 13, 18),
        _from_kmh("women", 7, 13, 19, 23),
        _from_kmh("men", 7, 15, 20, 25),
        Zones("personal", (0.25, 0.45, 0.6, 0.8), relative=True),
    )
}
DEFAULT_ZONES = PRESETS["youth"]


def parse_zones(text: str) -> Zones:
    """A preset's name, or boundaries in m/s such as `2,4,5.5` or `2; 4; 5,5`."""
    if preset := PRESETS.get(text.strip().lower()):
        return preset
    parts = text.replace(",", ".").split(";") if ";" in text else text.replace(",", " ").split()
    try:
        boundaries = tuple(float(part) for part in parts)
    except ValueError:
        boundaries = ()
    if not boundaries or not all(map(math.isfinite, boundaries)):
        raise BadZones(
            f"{text!r} names no speed zones. Give {', '.join(PRESETS)}, or speeds in m/s such as 2,4,5.5."
        )
    if max(boundaries) > FASTEST_BOUNDARY_MS:
        raise BadZones(f"Nobody runs at {max(boundaries):g} m/s. If that is km/h, divide it by 3.6.")
    if len(boundaries) > MOST_BOUNDARIES or any(low >= high for low, high in pairwise((0, *boundaries))):
        raise BadZones(f"Give at most {MOST_BOUNDARIES} speeds above zero, slowest first, such as 2,4,5.5.")
    return Zones("custom", boundaries)
