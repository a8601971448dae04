"""What is not measured from play: pitches walked, given or remembered, and periods that were declared."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from touchline.core.geo import heading
from touchline.core.session.pitch import NotAPitch, Pitch
from touchline.core.session.session import Session
from touchline.core.session.squad import Squad
from touchline.core.span import ALWAYS, Span, covered
from touchline.core.tracks.track import Track

LONGEST_WALK_S = 15 * 60
SAME_CORNER_M = 6
SMALLEST_PITCH_M = 18
LEAST_SHARE_ON_PITCH = 0.25


@dataclass(frozen=True)
class Known:
    """What need not be guessed."""

    pitches: tuple[Pitch, ...] = ()
    """Remembered pitches, best first. One is used only where the play fits it."""
    given: tuple[tuple[Span, Pitch], ...] = ()
    """The pitch that the coach says was used at a time."""
    periods: tuple[Span, ...] = ()
    """Declares a match."""

    def given_for(self, squad: Squad, span: Span) -> Pitch | None:
        """Another team may be on the next pitch at the same time, so the squad must have run on this one."""
        candidates = (pitch for when, pitch in self.given if when.overlap_s(span))
        return next(
            (pitch for pitch in candidates if _share_on(pitch, squad, span) > LEAST_SHARE_ON_PITCH), None
        )

    def better_than(self, measured: Pitch) -> Pitch | None:
        """The same pitch, from its corners."""
        return next(
            (pitch for pitch in self.pitches if pitch.source != "tracks" and same_pitch(measured, pitch)),
            None,
        )

    def under(self, squad: Squad) -> Pitch | None:
        return next((pitch for pitch in self.pitches if _share_on(pitch, squad) > 0.6), None)


def check_pitch(pitch: Pitch, sessions: Sequence[Session]) -> None:
    """Refuse corners that none of the sessions was played within."""
    squads = (
        Squad.of([appearance.track for appearance in session.appearances], session.pitch.centre, session.span)
        for session in sessions
    )
    if sessions and not any(_share_on(pitch, squad) > LEAST_SHARE_ON_PITCH for squad in squads):
        away_m = min(abs(session.pitch.centre.offset_of(pitch.centre)) for session in sessions)
        raise NotAPitch(
            f"These corners are {away_m:,.0f} m from where the players ran. "
            "Check that they are of this pitch, and that latitude and longitude are not swapped."
        )


def walked_pitches(tracks: Iterable[Track]) -> Iterator[Pitch]:
    """Four button presses in a row at the corners of a rectangle, with a walk along its sides between."""
    for track in tracks:
        marks_s = np.sort(track.marks_s)
        if len(marks_s) < 4:
            continue
        origin = track.start
        marks_m = track.places_at(marks_s, origin)
        distinct = ~np.isnan(marks_m) & ~(np.abs(np.diff(marks_m, prepend=np.inf)) < SAME_CORNER_M)
        marks_s, marks_m = marks_s[distinct], marks_m[distinct]
        for first in range(len(marks_s) - 3):
            times_s, corners_m = marks_s[first : first + 4], marks_m[first : first + 4]
            walk = track.between(times_s[0], times_s[-1])
            direct = walk.speed_ms @ walk.step_s < 1.4 * np.abs(np.diff(corners_m)).sum()
            if direct and times_s[-1] - times_s[0] < LONGEST_WALK_S:
                with suppress(NotAPitch):
                    pitch = Pitch.from_corners(np.column_stack(origin.to_degrees(corners_m)), "walked")
                    if pitch.width_m >= SMALLEST_PITCH_M:
                        yield pitch


def same_pitch(one: Pitch, other: Pitch) -> bool:
    """Within the error of measuring from tracks. A small pitch marked across a bigger one is another."""
    return bool(
        abs(one.centre.offset_of(other.centre)) < 0.2 * other.width_m
        and abs((heading(one.bearing_deg) / heading(other.bearing_deg)).imag) < 0.35
        and abs(np.log(one.length_m / other.length_m)) < 0.2
        and abs(np.log(one.width_m / other.width_m)) < 0.2
    )


def _share_on(pitch: Pitch, squad: Squad, span: Span = ALWAYS) -> float:
    """How much of the squad's running was on this pitch, or of its walking if it never ran."""
    moving = squad.running if squad.running.any() else ~np.isnan(squad.places_m)
    running = moving & covered([span], squad.time_s)[:, None]
    depth_m = pitch.depth_m(pitch.locate(squad.places_m[running], squad.origin))
    return float((depth_m > -5).sum() / max(len(depth_m), 1))
