"""Where on Earth a pitch lies."""

from dataclasses import dataclass

import numpy as np
import pymap3d

from touchline.core.arrays import Floats
from touchline.core.simulation.motion import Points

CORNERS = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j])


@dataclass(frozen=True)
class Ground:
    """A centre spot, and the bearing of +x: the way that the team attacks first. +y is to its left."""

    lat_deg: float = 52.2
    lon_deg: float = -1.4
    bearing_deg: float = 35.0

    @property
    def heading(self) -> complex:
        """Multiplying by this turns ground metres into east + i north."""
        return complex(1j * np.exp(-1j * np.radians(self.bearing_deg)))

    def to_degrees(self, points: Points) -> tuple[Floats, Floats]:
        """Latitudes and longitudes of points in ground metres."""
        turned = points * self.heading
        lat_deg, lon_deg, _ = pymap3d.enu2geodetic(turned.real, turned.imag, 0, self.lat_deg, self.lon_deg, 0)
        return lat_deg, lon_deg

    def seen_from(self, other: "Ground", points: Points) -> Points:
        """Points in this ground's metres, in those of another nearby."""
        east, north, _ = pymap3d.geodetic2enu(self.lat_deg, self.lon_deg, 0, other.lat_deg, other.lon_deg, 0)
        return (points * self.heading + complex(east, north)) / other.heading

    def moved(self, *, along_m: float = 0, left_m: float = 0, turn_deg: float = 0) -> "Ground":
        """A neighbouring ground."""
        lat_deg, lon_deg = self.to_degrees(np.array(complex(along_m, left_m)))
        return Ground(float(lat_deg), float(lon_deg), (self.bearing_deg + turn_deg) % 360)


@dataclass(frozen=True, kw_only=True)
class Pitch(Ground):
    length_m: float
    width_m: float

    @classmethod
    def on(cls, ground: Ground, size_m: tuple[float, float]) -> "Pitch":
        return cls(ground.lat_deg, ground.lon_deg, ground.bearing_deg, length_m=size_m[0], width_m=size_m[1])

    @property
    def corners(self) -> Points:
        """In ground metres, anticlockwise."""
        return np.asarray((CORNERS.real * self.length_m + 1j * CORNERS.imag * self.width_m) / 2)

    def corners_deg(self) -> Floats:
        """Four rows of latitude and longitude."""
        return np.column_stack(self.to_degrees(self.corners))
