"""Measuring the pitch from where the players went."""

import numpy as np

from touchline.core.arrays import Bools, Floats, Points, rolling_mean, widened
from touchline.core.geo import Place, bearing_of, heading
from touchline.core.session.pitch import Pitch, PitchSource
from touchline.core.session.play import Play
from touchline.core.session.squad import Squad
from touchline.core.session.stints import on_pitch

SPELL_S = 60
AT_GOAL_LINE, AT_TOUCHLINE = 0.2, 0.3
"""The share of such spells in which someone gets to each line: for a corner or a cross, or a throw-in."""
PAST_TOUCHLINE_M = 1.4
PAST_GOAL_LINE_M = (20, 50), (1.45, 0.1)
"""How far GPS error carries those moments past the line, by half length: a short pitch's is reached more."""


def survey(squad: Squad, play: Play) -> Pitch:
    """The rectangle whose lines the players keep coming up to, and seldom cross.

    The first guess uses only those who move with the team, and the bulk of their positions, so that neither
    the bench nor a substitute warming up can widen it. Later rounds use the edges of whoever was on.
    """
    rows = play.passages[0, 0], play.passages[-1, 1]
    squad, play = squad.during(*rows), play.during(*rows)
    near_play = widened(play.live, 20)[:, None]
    following = (squad.in_step(301) > 0.4) & squad.busy & near_play
    if not following.any():
        following = ~np.isnan(squad.places_m) & near_play
    pitch = _rough(squad.origin, squad.places_m[following])
    for _ in range(2):
        on = on_pitch(squad, pitch, play, count_heads=False)
        settled = rolling_mean(on, 61) > 0.999
        keeping = _keepers(pitch.locate(squad.places_m, squad.origin), on, pitch)
        chosen = settled & ~keeping & near_play & ~np.isnan(squad.places_m)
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


def _long_axis(places_m: Points) -> complex:
    return complex(np.exp(0.5j * np.angle(((places_m - places_m.mean()) ** 2).sum())))


def _rough(origin: Place, places_m: Points) -> Pitch:
    along = _long_axis(places_m)
    turned_m = places_m / along
    low, high = np.quantile(np.column_stack([turned_m.real, turned_m.imag]), [0.02, 0.98], axis=0)
    centre_m, half_m = complex(*(low + high)) / 2, complex(*(high - low) * (1.2, 1.15)) / 2
    return _rectangle(origin, along, centre_m - half_m, centre_m + half_m, "tracks")


def _fine(origin: Place, places_m: Points, guess: Pitch) -> Pitch:
    """`places_m` has a row a second, NaN for those who are off. The true bearing gives the tightest fit."""
    turns = heading(guess.bearing_deg + np.arange(-16.0, 17.0))
    sizes_m = np.array(
        [np.subtract(*_corners_m(places_m * along.conjugate(), SPELL_S // 2)) for along in turns]
    )
    areas_m2 = sizes_m.real * sizes_m.imag
    along = complex(np.exp(1j * np.angle(turns @ np.exp(-100 * areas_m2 / areas_m2.min() + 100))))
    return _rectangle(origin, along, *_corners_m(places_m / along, SPELL_S), "tracks")


def _corners_m(turned_m: Points, spell_s: int) -> tuple[complex, complex]:
    """Each spell counts once, so one player who waits on the line with a drifting fix does not move it."""

    def reach_m(outward_m: Floats, share: float) -> float:
        furthest_m = np.fmax.reduceat(outward_m, np.arange(0, len(outward_m), spell_s))
        ordered_m = np.sort(np.fmax.reduce(furthest_m, axis=1))
        return float(ordered_m[-max(2, round(share * len(ordered_m))) :].mean())

    low_m, high_m = (
        side
        * complex(reach_m(side * turned_m.real, AT_GOAL_LINE), reach_m(side * turned_m.imag, AT_TOUCHLINE))
        for side in (-1, 1)
    )
    past_m = complex(np.interp((high_m - low_m).real / 2, *PAST_GOAL_LINE_M), PAST_TOUCHLINE_M)
    return low_m + past_m, high_m - past_m


def _keepers(located_m: Points, on: Bools, pitch: Pitch) -> Bools:
    """A keeper stays near her line for so long that GPS error alone would carry her well past it."""
    deep = np.where(on, np.abs(located_m.real) > 0.3 * pitch.length_m, np.nan)
    return rolling_mean(deep, 301) > 0.7


def _rectangle(origin: Place, along: complex, low_m: complex, high_m: complex, source: PitchSource) -> Pitch:
    size_m = high_m - low_m
    centre = origin.shifted((low_m + high_m) / 2 * along)
    return Pitch(centre, bearing_of(along) % 180, max(size_m.real, 1.0), max(size_m.imag, 1.0), source)
