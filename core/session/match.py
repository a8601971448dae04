"""Putting a match together from its play, pitch, periods and stints."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from touchline.core.arrays import Ints, mask_of, runs
from touchline.core.session.known import Known
from touchline.core.session.periods import attack_signs, find_periods
from touchline.core.session.pitch import Pitch
from touchline.core.session.play import Play, declared_play, find_play
from touchline.core.session.session import Appearance, Period, Session
from touchline.core.session.squad import Squad
from touchline.core.session.stints import on_pitch
from touchline.core.session.survey import survey
from touchline.core.session.whistles import KickOff, find_kick_offs
from touchline.core.span import Span, covered, hull

SHORTEST_MATCH_S = 6 * 60
SURE_PERIOD_S = 25 * 60
"""Unbroken match play for this long needs no kick-off to prove it."""
LEAST_LIVE_SHARE = 0.3
LEAST_ROOM_M2 = 160
"""For each vest in play. Five-a-side gives 250; a warm-up, or a game with both teams in vests, gives less."""
LEAST_SHARE_OF_RUNNING = 0.35
"""With less, it is the game at the end of training."""


def find_matches(squad: Squad, known: Known) -> list[Session]:
    matches = sorted(_candidates(squad, known), key=lambda match: match.span.start_s)
    in_matches = covered([match.span for match in matches], squad.time_s)
    return matches if squad.running[in_matches].sum() >= LEAST_SHARE_OF_RUNNING * squad.running.sum() else []


def declared_match(squad: Squad, spans: Sequence[Span], known: Known) -> Session:
    """The match that has the periods which the coach gave."""
    play = declared_play(squad, covered(spans, squad.time_s))
    pitch = _pitch_of(squad, play, known)
    return _match(squad, pitch, play, spans, find_kick_offs(squad, pitch, play))


def _candidates(squad: Squad, known: Known) -> Iterator[Session]:
    searchable = np.ones(len(squad), dtype=bool)
    while play := find_play(squad, searchable):
        first, last = play.passages[0, 0], play.passages[-1, 1]
        searchable[max(0, first - 120) : last + 120] = False
        pitch = _pitch_of(squad, play, known)
        inside = pitch.depth_m(pitch.locate(squad.places_m, squad.origin)) > -2
        play = replace(play, live=play.live & ((squad.busy & inside).sum(axis=1) >= play.players / 2))
        if not play.live.any():
            continue
        kick_offs = find_kick_offs(squad, pitch, play)
        periods = find_periods(squad, pitch, play, kick_offs)
        if _is_match(play, pitch, periods, kick_offs):
            yield _match(squad, pitch, play, [squad.span(*rows) for rows in periods], kick_offs)


def _is_match(play: Play, pitch: Pitch, periods: Ints, kick_offs: Sequence[KickOff]) -> bool:
    if not len(periods) or play.live[mask_of(periods, len(play.live))].mean() < LEAST_LIVE_SHARE:
        return False
    roomy = pitch.length_m * pitch.width_m / play.players > LEAST_ROOM_M2
    if not roomy or not 1.05 < pitch.length_m / pitch.width_m < 2.2:
        return False
    lengths_s = periods[:, 1] - periods[:, 0]
    kicked_off = np.isin(periods[:, 0], [kick_off.row for kick_off in kick_offs])
    proven = kicked_off | (lengths_s >= SURE_PERIOD_S)
    return bool(lengths_s[proven].sum() >= max(SHORTEST_MATCH_S, 0.4 * lengths_s.sum()))


def _pitch_of(squad: Squad, play: Play, known: Known) -> Pitch:
    if given := known.given_for(squad, squad.span(play.passages[0, 0], play.passages[-1, 1])):
        return given
    measured = survey(squad, play)
    return known.better_than(measured) or measured


def _match(
    squad: Squad, pitch: Pitch, play: Play, spans: Sequence[Span], kick_offs: Sequence[KickOff]
) -> Session:
    rows = squad.rows(spans)
    signs = attack_signs(squad, pitch, play, rows, kick_offs)
    periods = tuple(
        Period(span.start_s, span.end_s, (pitch.bearing_deg + (0 if sign > 0 else 180)) % 360)
        for span, sign in zip(spans, signs, strict=True)
    )
    on = [(start, on_pitch(squad, pitch, play, slice(start, stop))) for start, stop in rows]
    appearances = tuple(
        Appearance(
            track, tuple(squad.span(*stint) for start, part in on for stint in start + runs(part[:, vest]))
        )
        for vest, track in enumerate(squad.tracks)
    )
    return Session("match", hull(periods), pitch, periods, appearances)
