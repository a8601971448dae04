"""Keeping sessions as they are for those who stay. With fewer vests, a match would be found differently."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from touchline.core.library.club import Refused
from touchline.core.library.privacy.worn import Worn, sessions_of
from touchline.core.library.raw.recordings import MissingLogs
from touchline.core.library.said.outlines import Outlines
from touchline.core.session.session import Session
from touchline.core.session.told import Outline

if TYPE_CHECKING:
    from touchline.core.library.library import Library

FEW_VESTS = 3
"""Training in more than these is found again without one of them."""


def hold_sessions(library: "Library", worn: Sequence[Worn]) -> None:
    """Store what was found of her sessions, as if the coach had said it."""
    for session_id in sessions_of(library.database, worn):
        with suppress(MissingLogs, Refused):
            session = library.session(session_id)
            if session.pitch.source != "provider" and len(session.vests) > 1:
                _hold(library, session)


def _hold(library: "Library", session: Session) -> None:
    outlines = Outlines(library.database)
    said = [one for one in outlines.during(session.span) if one.claims(session)]
    if session.kind == "match":
        library.statements.set_pitch(session, session.pitch)
        if not any(one.periods for one in said):
            library.corrections.set_periods(session, session.periods)
    elif len(session.vests) <= FEW_VESTS and not said:
        outlines.exchange([], [Outline(session.vests, session.span)])
