"""What was detected about a session, as JSON. Positions stay in the logs alone."""

import json
from collections.abc import Sequence
from dataclasses import asdict, astuple
from typing import Any

from touchline.core.geo import Place
from touchline.core.session.pitch import Pitch
from touchline.core.session.session import Appearance, Period, Session
from touchline.core.span import Span, covered
from touchline.core.tracks.track import Track, spliced


def pitch_to_json(pitch: Pitch) -> str:
    return json.dumps(asdict(pitch))


def pitch_from_json(text: str) -> Pitch:
    fields: dict[str, Any] = json.loads(text)
    return Pitch(Place(**fields.pop("centre")), **fields)


def layout_to_json(session: Session) -> str:
    vests = [
        {
            "key": appearance.track.key,
            "at_venue": [astuple(span) for span in appearance.track.stretches],
            "stints": [astuple(stint) for stint in appearance.stints],
        }
        for appearance in session.appearances
    ]
    return json.dumps(
        {
            "kind": session.kind,
            "span": astuple(session.span),
            "pitch": pitch_to_json(session.pitch),
            "periods": [astuple(period) for period in session.periods],
            "vests": vests,
        }
    )


def session_from_json(text: str, tracks: Sequence[Track]) -> Session:
    """The session again, with the parts of `tracks` that were at its venue."""
    layout = json.loads(text)
    appearances = []
    for vest in layout["vests"]:
        at_venue = [Span(*span).padded(0.001) for span in vest["at_venue"]]
        parts = [track.take(covered(at_venue, track.time_s)) for track in tracks if track.key == vest["key"]]
        if parts := [part for part in parts if len(part)]:
            appearances.append(Appearance(spliced(parts), tuple(Span(*stint) for stint in vest["stints"])))
    periods = tuple(Period(*period) for period in layout["periods"])
    return Session(
        layout["kind"], Span(*layout["span"]), pitch_from_json(layout["pitch"]), periods, tuple(appearances)
    )


def pitch_of(text: str) -> Pitch:
    return pitch_from_json(json.loads(text)["pitch"])
