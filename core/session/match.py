"""Putting a match together from its play, pitch, periods and stints."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from touchline.core.arrays import Ints, joined_runs, mask_of, runs
from touchline.core.session.known import Known
from touchline.core.session.periods import attack_signs, find_periods
from touchline.core.session.pitch import Pitch
from touchline.core.session.play import LONGEST_BREAK_S, Play, declared_play, find_play
from touchline.core.session.session import Appearance, Period, Session
from touchline.core.session.squad import Squad
from touchline.core.session.stints import on_pitch
from touchline.core.session.survey import survey
from touchline.core.session.whistles import KickOff, find_kick_offs
from touchline.core.span import Span, covered, hull, total_s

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
    if not matches:
        return []
    running = squad.running.sum(axis=1)
    in_matches = running[covered([match.span for match in matches], squad.time_s)].sum()
    afterwards = running[squad.time_s > matches[-1].span.end_s].sum()
    one_drill_of_many = (
        total_s(match.span for match in matches) < SURE_PERIOD_S and afterwards > in_matches / 2
    )
    return [] if one_drill_of_many or in_matches < LEAST_SHARE_OF_RUNNING * running.sum() else matches


def declared_match(squad: Squad, spans: Sequence[Span], known: Known) -> Session:
    """The match that has the periods which the coach gave."""
    play = declared_play(squad, covered(spans, squad.time_s))
    pitch = _known_or(survey(squad, play), squad, play, known)
    return _match(squad, pitch, play, spans, find_kick_offs(squad, pitch, play))


def _plays(squad: Squad) -> list[tuple[Play, Pitch]]:
    """Each stretch of match play, with the pitch as measured from it."""
    found: list[tuple[Play, Pitch]] = []
    searchable = np.ones(len(squad), dtype=bool)
    while play := find_play(squad, searchable):
        searchable[max(0, play.passages[0, 0] - 120) : play.passages[-1, 1] + 120] = False
        measured = survey(squad, play)
        if not _like_a_pitch(measured, play):
            continue
        # With few vests, or a change of tactics, one half may look quite unlike the other.
        for index, (other, pitch) in enumerate(found):
            whole = replace(other, live=other.live | play.live)
            same_ground = abs(measured.centre.offset_of(pitch.centre)) < 0.3 * pitch.length_m
            same_size = 0.8 < measured.length_m / pitch.length_m < 1.25
            if same_ground and same_size and len(joined_runs(whole.live, LONGEST_BREAK_S)) == 1:
                found[index] = whole, survey(squad, whole)
                break
        else:
            found.append((play, measured))
    return found


def _candidates(squad: Squad, known: Known) -> Iterator[Session]:
    for play, measured in _plays(squad):
        pitch = _known_or(measured, squad, play, known)
        inside = pitch.depth_m(pitch.locate(squad.places_m, squad.origin)) > -2
        play = replace(play, live=play.live & ((squad.busy & inside).sum(axis=1) >= play.players / 2))
        if not play.live.any():
            continue
        kick_offs = find_kick_offs(squad, pitch, play)
        periods = find_periods(squad, pitch, play, kick_offs)
        if _is_match(play, periods, kick_offs):
            yield _match(squad, pitch, play, [squad.span(*rows) for rows in periods], kick_offs)


def _like_a_pitch(measured: Pitch, play: Play) -> bool:
    roomy = measured.length_m * measured.width_m / play.players > LEAST_ROOM_M2
    return roomy and 1.05 < measured.length_m / measured.width_m < 2.2


def _is_match(play: Play, periods: Ints, kick_offs: Sequence[KickOff]) -> bool:
    if not len(periods) or play.live[mask_of(periods, len(play.live))].mean() < LEAST_LIVE_SHARE:
        return False
    lengths_s = periods[:, 1] - periods[:, 0]
    kicked_off = np.isin(periods[:, 0], [kick_off.row for kick_off in kick_offs])
    proven = kicked_off | (lengths_s >= SURE_PERIOD_S)
    return bool(lengths_s[proven].sum() >= max(SHORTEST_MATCH_S, 0.4 * lengths_s.sum()))


def _known_or(measured: Pitch, squad: Squad, play: Play, known: Known) -> Pitch:
    span = squad.span(play.passages[0, 0], play.passages[-1, 1])
    return known.given_for(squad, span) or known.better_than(measured) or measured


def _match(
    squad: Squad, pitch: Pitch, play: Play, spans: Sequence[Span], kick_offs: Sequence[KickOff]
) -> Session:
    rows = squad.rows(spans)
    signs = attack_signs(squad, pitch, play, rows, kick_offs)
    periods = tuple(
        Period(span.start_s, span.end_s, (pitch.bearing_deg + (0 if sign > 0 else 180)) % 360)
        for span, sign in zip(spans, signs, strict=True)
    )
    on = [
        (start, on_pitch(squad.during(start, stop), pitch, play.during(start, stop))) for start, stop in rows
    ]
    appearances = tuple(
        Appearance(
            track, tuple(squad.span(*stint) for start, part in on for stint in start + runs(part[:, vest]))
        )
        for vest, track in enumerate(squad.tracks)
    )
    return Session("match", hull(periods), pitch, periods, appearances)
