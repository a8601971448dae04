"""Measuring the pitch from where the players went."""

import numpy as np

from touchline.core.arrays import Bools, Floats, Points, centre_where, ratio, rolling_mean, widened
from touchline.core.geo import Place, bearing_of
from touchline.core.session.pitch import Pitch, PitchSource
from touchline.core.session.play import Play
from touchline.core.session.squad import Squad
from touchline.core.session.stints import on_pitch

USUAL_SHAPE = 1.53
"""Length over width. Pitches of every size keep near it."""


def survey(squad: Squad, play: Play) -> Pitch:
    """The rectangle whose lines the players keep coming up to, and seldom cross.

    The first guess uses only those who move with the team, and the bulk of their positions, so that neither
    the bench nor a substitute warming up can widen it. Later rounds use the edges of whoever was on.
    """
    near_play = widened(play.live, 20)[:, None]
    following = _following(squad) & near_play
    if not following.any():
        following = ~np.isnan(squad.places_m) & near_play
    pitch = _rough(squad.origin, squad.places_m[following])
    for _ in range(2):
        on = on_pitch(squad, pitch, play, np.ones(len(squad), dtype=bool))
        settled = rolling_mean(on, 61) > 0.999
        chosen = settled & near_play & ~np.isnan(squad.places_m)
        if chosen.any(axis=1).sum() > 120:
            pitch = _fine(squad.origin, np.where(chosen, squad.places_m, np.nan)[chosen.any(axis=1)], pitch)
    return pitch


def ground_covered(squad: Squad) -> Pitch:
    """A frame for the maps of a session that has no known pitch."""
    places_m = squad.places_m[squad.busy if squad.busy.any() else ~np.isnan(squad.places_m)]
    along = _long_axis(places_m)
    turned_m = places_m / along
    low, high = np.quantile(np.column_stack([turned_m.real, turned_m.imag]), [0.002, 0.998], axis=0)
    return _rectangle(squad.origin, along, complex(*low) - 3 - 3j, complex(*high) + 3 + 3j, "area")


def _following(squad: Squad) -> Bools:
    """Who is going up and down with the others, over five minutes."""
    velocity_ms = np.where(squad.busy, squad.velocity_ms, 0)
    others_ms = velocity_ms.sum(axis=1, keepdims=True) - velocity_ms
    agreement = rolling_mean((velocity_ms * others_ms.conj()).real, 301)
    scale = np.sqrt(
        np.abs(rolling_mean(np.abs(velocity_ms) ** 2, 301) * rolling_mean(np.abs(others_ms) ** 2, 301))
    )
    return (ratio(agreement, scale) > 0.4) & squad.busy


def _long_axis(places_m: Points) -> complex:
    return complex(np.exp(0.5j * np.angle(((places_m - places_m.mean()) ** 2).sum())))


def _rough(origin: Place, places_m: Points) -> Pitch:
    along = _long_axis(places_m)
    turned_m = places_m / along
    low, high = np.quantile(np.column_stack([turned_m.real, turned_m.imag]), [0.02, 0.98], axis=0)
    centre_m, half_m = complex(*(low + high)) / 2, complex(*(high - low) * (1.2, 1.15)) / 2
    return _rectangle(origin, along, centre_m - half_m, centre_m + half_m, "tracks")


def _fine(origin: Place, places_m: Points, guess: Pitch) -> Pitch:
    """`places_m` has a row a second, NaN for those who are off."""
    turns = np.exp(1j * np.radians(90 - guess.bearing_deg + np.arange(-16, 16.1, 1)))
    # Only the outermost players of each second can mark a line.
    centre_m = centre_where(places_m, ~np.isnan(places_m), axis=1).mean()
    located_m = guess.locate(places_m, origin)
    outer = guess.depth_m(located_m) < 0.25 * guess.width_m
    outer &= True
    edges = np.array([_edges_m(places_m[::2] / along) for along in turns])
    areas = (edges[:, 1] - edges[:, 0]) * (edges[:, 3] - edges[:, 2])
    weights = np.exp(-(areas / areas.min() - 1) / 0.01)
    along = complex(np.exp(1j * np.angle((turns * weights).sum())))
    left, right, bottom, top = _edges_m(places_m / along)
    return _rectangle(origin, along, complex(left, bottom), complex(right, top), "tracks")


QX, QY = 0.996, 0.99


def _edges_m(turned_m: Points) -> Floats:
    x, y = turned_m.real, turned_m.imag
    return np.array(
        [
            np.quantile(np.nanmin(x, axis=1), 1 - QX),
            np.quantile(np.nanmax(x, axis=1), QX),
            np.quantile(np.nanmin(y, axis=1), 1 - QY),
            np.quantile(np.nanmax(y, axis=1), QY),
        ]
    )


def _rectangle(origin: Place, along: complex, low_m: complex, high_m: complex, source: PitchSource) -> Pitch:
    size_m = high_m - low_m
    centre = origin.shifted((low_m + high_m) / 2 * along)
    return Pitch(centre, bearing_of(along) % 180, max(size_m.real, 1.0), max(size_m.imag, 1.0), source)
