"""Ways to look at a simulated day."""

import numpy as np
import pymap3d

from touchline.core.simulation import Kit, MatchPlan

PERFECT = Kit(error_scale=0, rate_hz=2.5, driven_home=0)


def short_match(**options):
    brief = {"team_size": 7, "periods_min": (5, 5), "half_time_min": 3, "warm_up_min": 0, "cool_down_min": 0}
    return MatchPlan(**brief | options)


def metres(fixes, origin, bearing_deg):
    """Positions as x + iy, with x along the bearing and y to its left."""
    east, north, _ = pymap3d.geodetic2enu(fixes.lat_deg, fixes.lon_deg, 0, origin.lat_deg, origin.lon_deg, 0)
    sin, cos = np.sin(np.radians(bearing_deg)), np.cos(np.radians(bearing_deg))
    return east * sin + north * cos + 1j * (north * sin - east * cos)


def at(fixes, pitch, time_s):
    return np.interp(time_s, fixes.time_s, metres(fixes, pitch, pitch.bearing_deg))


def outside_m(points, pitch):
    """How far beyond the nearest line; negative on the pitch."""
    return np.maximum(abs(points.real) - pitch.length_m / 2, abs(points.imag) - pitch.width_m / 2)


def assert_vests_follow_frames(day):
    for session in day.truth:
        frames = session.frames
        for vest in (vest for vest in day.vests if vest.name in frames.names):
            true = frames.xy_m[:, frames.names.index(vest.name)] @ [1, 1j]
            for number, bearing_deg in enumerate(
                [period.attack_bearing_deg for period in session.periods] or [session.pitch.bearing_deg]
            ):
                on = (frames.period == number) & np.isfinite(true)
                seen = np.interp(frames.time_s[on], vest.time_s, metres(vest, session.pitch, bearing_deg))
                assert abs(seen - true[on]).max(initial=0) < 0.3
