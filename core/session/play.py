"""Telling match play from everything else that a squad does, at any size of pitch.

A team in a match is spread out, moves up and down as one, and keeps its order. A rondo stays put, a
warm-up is bunched or in lockstep, and a small-sided game with both teams in vests has no order.
"""

from dataclasses import dataclass, replace

import numpy as np

from touchline.core.arrays import (
    NOWHERE,
    Bools,
    Floats,
    Ints,
    centre_where,
    joined_runs,
    mask_of,
    mean_where,
    rolling_mean,
    runs,
    widened,
)
from touchline.core.session.squad import Squad, middle, spread_m

FEWEST_PLAYERS = 3
SHORTEST_LULL_S = 40
SHORTEST_HUDDLE_S = 20
LONGEST_STOPPAGE_S = 7 * 60
LOCKSTEP = 0.92
LONGEST_BREAK_S = 25 * 60
SHORTEST_SAMPLE_S = 150
"""A passage must be this long to show whether it is match play."""


@dataclass(frozen=True)
class Passage:
    """Running between two lulls, in rows of the squad's clock."""

    start: int
    stop: int
    players: float
    spread_m: float
    speed_ms: float
    centre_m: complex
    unison: float
    """The share of the players' movement that is the whole team's."""
    order: float
    """The share of their scatter about the team's centre that stays the same."""

    @property
    def duration_s(self) -> int:
        return self.stop - self.start

    @property
    def looks_like_a_match(self) -> bool:
        return (
            self.duration_s >= SHORTEST_SAMPLE_S
            and self.spread_m > 1 + 0.8 * min(self.players, 10)
            and 0.3 < self.unison < LOCKSTEP
            and self.order > 0.15
        )

    def is_exercise(self, main: "Passage") -> bool:
        """A warm-up or cool-down, which may run into the match with no huddle between."""
        long = self.duration_s >= SHORTEST_SAMPLE_S
        bunched = self.spread_m < (0.6 if long else 0.5) * main.spread_m
        with_the_bench = self.players > main.players + 1
        return bunched or (
            self.unison > LOCKSTEP and (long or with_the_bench or self.spread_m < 0.7 * main.spread_m)
        )

    def resembles(self, main: "Passage") -> bool:
        # A short passage may be one corner kick, so it is allowed further from the usual.
        slack = 1.0 if self.duration_s >= SHORTEST_SAMPLE_S else 1.6
        return (
            abs(np.log(self.spread_m / main.spread_m)) < 0.35 * slack
            and self.speed_ms > 0.6 * main.speed_ms
            and self.unison > 0.5 * main.unison / slack
            and self.order > 0.1
            and abs(self.centre_m - main.centre_m) < 1.5 * main.spread_m * slack**2
        )


@dataclass(frozen=True, eq=False)
class Play:
    """What may be one match."""

    live: Bools
    """The seconds in which the team was running about, spread over the pitch."""
    players: float
    spread_m: float

    @property
    def passages(self) -> Ints:
        return joined_runs(self.live, SHORTEST_LULL_S)

    def during(self, start: int, stop: int) -> "Play":
        return replace(self, live=self.live[start:stop])


def find_play(squad: Squad, searchable: Bools) -> Play | None:
    """The likeliest stretch of match play in the searchable seconds, with all that belongs to it."""
    team_m = _team_spread_m(squad)
    lively = _lively(squad) & searchable & (team_m > 3)
    passages = _described(squad, lively, team_m, joined_runs(lively, SHORTEST_LULL_S))
    candidates = [passage for passage in passages if passage.looks_like_a_match]
    if not candidates:
        return None
    main = max(candidates, key=lambda passage: passage.duration_s * passage.spread_m**2 * passage.speed_ms)
    live = lively & (squad.busy.sum(axis=1) >= 0.55 * main.players) & (team_m > 0.45 * main.spread_m)
    passages = _described(squad, live, team_m, joined_runs(live, SHORTEST_LULL_S))
    live &= _mask([passage for passage in passages if not passage.is_exercise(main)], len(squad))
    play = Play(live, main.players, main.spread_m)
    spells = [
        spell for spell in _described(squad, live, team_m, _spells(squad, play)) if spell.resembles(main)
    ]
    sure = _mask([spell for spell in spells if spell.duration_s >= SHORTEST_SAMPLE_S], len(squad))
    # A goal in the last minute leaves a short spell after its huddle.
    chosen = _mask(
        [spell for spell in spells if widened(sure, 120)[spell.start : spell.stop].any()], len(squad)
    )
    for start, stop in joined_runs(chosen, LONGEST_BREAK_S):
        if stop <= main.start or start >= main.stop:
            chosen[start:stop] = False
    return replace(play, live=live & chosen) if chosen.any() else None


def gathered(squad: Squad, play: Play) -> Bools:
    """Seconds in which nearly everyone is in one huddle, or indoors."""
    radius_m = float(np.clip(0.55 * play.spread_m, 5, 9))
    took_part = squad.busy[play.live].sum(axis=0) >= min(
        60, play.live.sum() / 10
    )  # spare vests stay in the bag
    places_m = np.where(took_part, squad.places_m, NOWHERE)
    apart = np.abs(places_m - middle(places_m)[:, None]) > radius_m
    huddle: Bools = apart.sum(axis=1) <= 0.3 * play.players
    return huddle


def declared_play(squad: Squad, during: Bools) -> Play:
    """The play within periods that the coach has given."""
    team_m = _team_spread_m(squad)
    live = _lively(squad) & during
    if not live.any():
        return Play(during, len(squad.tracks), 0.0)
    return Play(live, float(np.median(squad.busy[live].sum(axis=1))), float(np.nanmedian(team_m[live])))


def _lively(squad: Squad) -> Bools:
    players = squad.busy.sum(axis=1)
    lively: Bools = (players >= FEWEST_PLAYERS) & (squad.running.sum(axis=1) >= 0.2 * players)
    return lively


def _spells(squad: Squad, play: Play) -> Ints:
    """Passages joined across stoppages, which leaves them long enough to judge, and parted by huddles."""
    huddle, joined = gathered(squad, play), mask_of(play.passages, len(squad))
    for start, stop in runs(~joined):
        inner = start > 0 and stop < len(squad)
        joined[start:stop] = (
            inner and stop - start < LONGEST_STOPPAGE_S and huddle[start:stop].sum() < SHORTEST_HUDDLE_S
        )
    return runs(joined)


def _mask(passages: list[Passage], size: int) -> Bools:
    return mask_of(np.array([(passage.start, passage.stop) for passage in passages], dtype=np.int64), size)


def _team_spread_m(squad: Squad) -> Floats:
    return rolling_mean(spread_m(np.where(squad.busy, squad.places_m, NOWHERE)), 5)


def _described(squad: Squad, live: Bools, team_m: Floats, stretches: Ints) -> list[Passage]:
    found = []
    for start, stop in stretches:
        rows = start + np.flatnonzero(live[start:stop])
        if len(rows) < 4:
            continue
        busy, places_m, velocity_ms = squad.busy[rows], squad.places_m[rows], squad.velocity_ms[rows]
        centre_m = centre_where(places_m, busy, axis=1)
        relative_m = places_m - centre_m[:, None]
        usual_m = np.nan_to_num(centre_where(relative_m, busy, axis=0))
        team_ms = centre_where(velocity_ms, busy, axis=1)
        own_ms2 = mean_where(np.abs(velocity_ms) ** 2, busy, axis=1)
        found.append(
            Passage(
                int(start),
                int(stop),
                players=float(np.median(busy.sum(axis=1))),
                spread_m=float(np.median(team_m[rows])),
                speed_ms=float(squad.speed_ms[rows][busy].mean()),
                centre_m=complex(centre_m.mean()),
                unison=float((np.abs(team_ms) ** 2).sum() / max(own_ms2.sum(), 1)),
                order=float((np.abs(usual_m) ** 2 * busy).sum() / (np.abs(relative_m[busy]) ** 2).sum()),
            )
        )
    return found
