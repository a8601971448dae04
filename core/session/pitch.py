"""A rectangle on the globe."""

from dataclasses import dataclass
from typing import Literal, Self

import numpy as np

from touchline.core.arrays import Floats, Points
from touchline.core.errors import TouchlineError
from touchline.core.geo import Place, bearing_of, heading

SHORTEST_SIDE_M, LONGEST_SIDE_M = 8, 150

PitchSource = Literal["corners", "walked", "tracks", "area", "provider"]
"""Where a pitch came from. An `area` is only the ground that a training session covered, and a
`provider`'s has a size but no real place."""


class NotAPitch(TouchlineError):
    """Corners that do not outline a pitch."""


@dataclass(frozen=True)
class Pitch:
    centre: Place
    bearing_deg: float
    """Of the pitch's own +x axis, along its length."""
    length_m: float
    width_m: float
    source: PitchSource

    @classmethod
    def from_corners(cls, corners_deg: Floats, source: PitchSource = "corners") -> Self:
        """The nearest rectangle to four (latitude, longitude) rows in any order."""
        origin = Place(*map(float, corners_deg[0]))
        corners_m = origin.to_metres(corners_deg[:, 0], corners_deg[:, 1])
        centre_m = complex(corners_m.mean())
        a, b, c, d = around = (corners_m - centre_m)[np.argsort(np.angle(corners_m - centre_m))]
        across, along = sorted(((b - a + c - d) / 2, (d - a + c - b) / 2), key=abs)
        if not SHORTEST_SIDE_M <= abs(across) <= abs(along) <= LONGEST_SIDE_M:
            raise NotAPitch(
                f"These corners outline {abs(along):,.0f} by {abs(across):,.0f} m, which is no pitch. "
                "Check each latitude and longitude."
            )
        # The two diagonals of a rectangle are equal and halve each other.
        if np.ptp(np.abs(around)) > max(4, 0.08 * abs(along)) or abs(a + c) > max(4, 0.08 * abs(along)):
            raise NotAPitch("These corners are far from a rectangle. Check each latitude and longitude.")
        return cls(
            origin.shifted(centre_m), bearing_of(along) % 180, float(abs(along)), float(abs(across)), source
        )

    @property
    def corners_deg(self) -> Floats:
        corners_m = (
            np.array([-1, 1, 1, -1]) * self.length_m / 2 + np.array([-1j, -1j, 1j, 1j]) * self.width_m / 2
        )
        return np.column_stack(self.centre.to_degrees(corners_m * heading(self.bearing_deg)))

    def reversed_by(self, attack_bearing_deg: float) -> bool:
        """Whether a team attacking that way plays towards this pitch's -x end."""
        return bool(np.cos(np.radians(attack_bearing_deg - self.bearing_deg)) < 0)

    def locate(self, places_m: Points, origin: Place) -> Points:
        """East + i north of `origin`, as x + iy from the centre spot."""
        return (places_m - origin.offset_of(self.centre)) * heading(self.bearing_deg).conj()

    def depth_m(self, on_pitch_m: Points) -> Floats:
        """How far inside the nearest line each located point is; negative outside."""
        return np.minimum(
            self.length_m / 2 - np.abs(on_pitch_m.real), self.width_m / 2 - np.abs(on_pitch_m.imag)
        )
