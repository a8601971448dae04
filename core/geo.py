"""Degrees to metres and back, over the few hundred metres of a venue."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from pymap3d import rcurve

from touchline.core.arrays import Floats, Points


def _metres_per_degree(lat_deg: ArrayLike) -> tuple[Floats, Floats]:
    """East and north, on the WGS84 ellipsoid."""
    return np.radians(rcurve.parallel(lat_deg)), np.radians(rcurve.meridian(lat_deg))


def offset_m(from_lat: ArrayLike, from_lon: ArrayLike, lat_deg: ArrayLike, lon_deg: ArrayLike) -> Points:
    """How far east + i north the second place lies from the first."""
    east, north = _metres_per_degree(from_lat)
    east_m: Floats = east * _wrapped(np.subtract(lon_deg, from_lon))
    north_m: Floats = north * np.subtract(lat_deg, from_lat)
    return east_m + 1j * north_m


def moved(lat_deg: ArrayLike, lon_deg: ArrayLike, by_m: Points | complex) -> tuple[Floats, Floats]:
    """The inverse of `offset_m`."""
    east, north = _metres_per_degree(lat_deg)
    return np.add(lat_deg, by_m.imag / north), _wrapped(np.add(lon_deg, by_m.real / east))


def heading(bearing_deg: ArrayLike) -> Points:
    """The unit vector, east + i north, of a bearing clockwise from north."""
    return 1j * np.exp(-1j * np.radians(bearing_deg))


def bearing_of(direction: complex) -> float:
    return float((90 - np.degrees(np.angle(direction))) % 360)


def _wrapped(degrees: Floats) -> Floats:
    return (degrees + 180) % 360 - 180


@dataclass(frozen=True)
class Place:
    """A point on the globe, and the origin of a flat map around it."""

    lat_deg: float
    lon_deg: float

    def to_metres(self, lat_deg: ArrayLike, lon_deg: ArrayLike) -> Points:
        return offset_m(self.lat_deg, self.lon_deg, lat_deg, lon_deg)

    def to_degrees(self, points_m: Points | complex) -> tuple[Floats, Floats]:
        return moved(self.lat_deg, self.lon_deg, points_m)

    def shifted(self, by_m: complex) -> "Place":
        lat_deg, lon_deg = self.to_degrees(by_m)
        return Place(float(lat_deg), float(lon_deg))

    def offset_of(self, other: "Place") -> complex:
        return complex(self.to_metres(other.lat_deg, other.lon_deg))
