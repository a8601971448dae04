"""A made-up run as a receiver would report it, and ways to read logs back."""

from dataclasses import dataclass
from datetime import UTC, datetime
from functools import reduce
from operator import xor

import numpy as np

from touchline.core.library.raw.logs import LogStore
from touchline.core.readers import tlog

START_S = datetime(2026, 10, 17, 9, 30, tzinfo=UTC).timestamp()


def line(body):
    return f"${body}*{reduce(xor, body.encode(), 0):02X}\r\n".encode()


@dataclass
class Run:
    time_s: np.ndarray
    lat_deg: np.ndarray
    lon_deg: np.ndarray
    speed_ms: np.ndarray
    course_deg: np.ndarray

    def instants(self):
        columns = (self.time_s, self.lat_deg, self.lon_deg, self.speed_ms, self.course_deg)
        for time_s, lat, lon, speed, course in zip(*(column.tolist() for column in columns), strict=True):
            moment = datetime.fromtimestamp(round(time_s, 3), UTC)
            stamp = f"{moment:%H%M%S.%f}"[:-3]
            place = f"{_angle(lat, 2)},{'NS'[lat < 0]},{_angle(lon, 3)},{'EW'[lon < 0]}"
            yield line(f"GNGGA,{stamp},{place},1,11,0.9,61.0,M,50.1,M,,") + line(
                f"GNRMC,{stamp},A,{place},{speed * 3600 / 1852:.2f},{course:.1f},{moment:%d%m%y},,,A"
            )

    @property
    def nmea(self):
        return b"".join(self.instants())


def _angle(degrees, digits):
    whole, minutes = divmod(round(abs(degrees) * 6_000_000), 6_000_000)
    return f"{whole:0{digits}}{minutes / 100_000:08.5f}"


def run(seconds, *, rate_hz=1, start_s=START_S, seed=0, speed_ms=None, lat_deg=-36.8, lon_deg=174.7):
    """Sprints and turns with half a metre of noise. `speed_ms` is a number, or one for each fix."""
    random, count = np.random.default_rng(seed), round(seconds * rate_hz)
    speed = random.uniform(0, 9, count) if speed_ms is None else np.broadcast_to(speed_ms, count)
    course = random.uniform(0, 359.9, count)
    heading = np.array([np.cos(np.radians(course)), np.sin(np.radians(course))])
    north_m, east_m = np.cumsum(heading * speed / rate_hz, axis=1) + random.normal(0, 0.5, (2, count))
    lon = lon_deg + east_m / 111_320 / np.cos(np.radians(lat_deg))
    return Run(start_s + np.arange(count) / rate_hz, lat_deg + north_m / 111_320, lon, speed, course)


def times_in(logs):
    """The sorted times of all the fixes in these logs' bytes."""
    found = [each.fixes("log").time_s for data in logs for each in tlog.recordings(data)]
    return np.sort(np.concatenate([[], *found]))


def stored_times(database):
    return times_in(log.path.read_bytes() for log in LogStore(database).logs())


def assert_same_times(found, expected):
    np.testing.assert_allclose(found, expected, rtol=0, atol=0.001)
