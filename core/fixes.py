"""What a receiver reported, before any cleaning."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from touchline.core.arrays import Bools, Floats, Ints

SERIES = ("time_s", "lat_deg", "lon_deg", "speed_ms", "course_deg", "satellites", "hdop")


@dataclass(frozen=True, eq=False)
class Fixes:
    """One device's valid timed positions, in the order recorded. What it did not report is NaN."""

    name: str
    time_s: Floats
    """UTC seconds since 1970, or since the first midnight if not `dated`."""
    lat_deg: Floats
    lon_deg: Floats
    speed_ms: Floats
    """The receiver's own (Doppler) speed."""
    course_deg: Floats
    """Clockwise from north."""
    satellites: Floats
    hdop: Floats
    marks_s: Floats = field(default_factory=lambda: np.empty(0))
    """When the button was pressed, on the clock of `time_s`."""
    dated: bool = True
    """False if the file gives only a time of day."""
    device: str | None = None
    """The vest's id, if the file has one. Recordings of one device belong together."""

    @classmethod
    def of(
        cls,
        name: str,
        time_s: ArrayLike,
        lat_deg: ArrayLike,
        lon_deg: ArrayLike,
        *,
        speed_ms: ArrayLike = np.nan,
        course_deg: ArrayLike = np.nan,
        satellites: ArrayLike = np.nan,
        hdop: ArrayLike = np.nan,
        marks_s: ArrayLike = (),
        dated: bool = True,
        device: str | None = None,
    ) -> Self:
        """Build from whichever series a source has."""
        given = (time_s, lat_deg, lon_deg, speed_ms, course_deg, satellites, hdop)
        series = {
            key: np.broadcast_to(np.asarray(values, dtype=np.float64), np.shape(time_s))
            for key, values in zip(SERIES, given, strict=True)
        }
        return cls(name, **series, marks_s=np.asarray(marks_s, dtype=np.float64), dated=dated, device=device)

    def __len__(self) -> int:
        return len(self.time_s)

    @property
    def key(self) -> str:
        """What the coach's statements about this vest are tied to."""
        return self.device or self.name

    def take(self, which: Bools | Ints | slice) -> Self:
        """The chosen fixes, with all the marks."""
        return replace(self, **{key: getattr(self, key)[which] for key in SERIES})


def concatenated(parts: Sequence[Fixes]) -> Fixes:
    """One after another, under the name of the first."""
    series: dict[str, Any] = {
        key: np.concatenate([getattr(part, key) for part in parts]) for key in (*SERIES, "marks_s")
    }
    return replace(parts[0], **series)
