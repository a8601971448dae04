"""Ratings in a library, where each player's earlier sessions are known. All of it is slow the first time."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from math import inf

from touchline.core.analysis import Analysis
from touchline.core.library.library import Library
from touchline.core.library.raw.recordings import MissingLogs
from touchline.core.players.ratings.movement import RECENT, Movement, rate_movement
from touchline.core.players.ratings.rating import PastRating, Rating
from touchline.core.players.ratings.session import PlayerRatings, rate_session
from touchline.core.players.season.outings import Outing
from touchline.core.progress import Progress
from touchline.core.session.session import Kind
from touchline.core.session.wearers import Player
from touchline.core.span import ALWAYS, Span
from touchline.core.value.vest.story import Story

RATINGS_VERSION = 1
"""Raise this when a rating's method or model changes."""
LATEST = 10
"""Sessions of each kind in a history: form has all but forgotten those before."""


@dataclass(frozen=True)
class _Kept:
    match: Rating | None
    record: Movement | None


def ratings_of(
    library: Library, analysis: Analysis, story: Story | None = None, progress: Progress | None = None
) -> tuple[PlayerRatings, ...]:
    """With the session's tags, and with what each player did before it."""
    session, players = analysis.session, [one.player for one in analysis.players if one.player]
    earlier = library.history.of_players(players, Span(-inf, session.span.start_s))
    recent = {player: _latest(outings, session.kind, RECENT) for player, outings in earlier.items()}
    kept = _kept(library, [one for outings in recent.values() for one in outings], progress)
    history = {player.id: _records(outings, kept) for player, outings in recent.items()}
    return rate_session(analysis, library.tags.during(session.span), history, story)


def rating_history(
    library: Library,
    player: Player,
    span: Span = ALWAYS,
    progress: Progress | None = None,
    *,
    kinds: Iterable[Kind] = ("match", "training"),
) -> list[PastRating]:
    """Her last ten sessions of each kind that start within `span`, oldest first."""
    return squad_history(library, [player], span, progress, kinds=kinds)[player.id]


def squad_history(
    library: Library,
    players: Iterable[Player],
    span: Span = ALWAYS,
    progress: Progress | None = None,
    *,
    kinds: Iterable[Kind] = ("match", "training"),
) -> dict[int, list[PastRating]]:
    """`rating_history` by player id."""
    outings, kinds = library.history.of_players(players, Span(-inf, span.end_s)), tuple(kinds)
    shown = [
        (one, _latest([before for before in hers if before.start_s < one.start_s], kind, RECENT))
        for hers in outings.values()
        for kind in kinds
        for one in _latest(hers, kind, LATEST)
        if one.start_s >= span.start_s
    ]
    kept = _kept(library, [each for one, before in shown for each in (one, *before)], progress)
    found: dict[int, list[PastRating]] = {player.id: [] for player in outings}
    for one, before in sorted(shown, key=lambda pair: pair[0].start_s):
        if now := kept.get((one.session_id, one.player_id)):
            movement = rate_movement(now.record, _records(before, kept)) if now.record else None
            found[one.player_id].append(
                PastRating(one.session_id, one.start_s, one.kind, now.match, movement)
            )
    return found


def _latest(outings: Sequence[Outing], kind: Kind, count: int) -> list[Outing]:
    return [one for one in outings if one.kind == kind][-count:]


def _records(outings: Iterable[Outing], kept: Mapping[tuple[int, int], _Kept]) -> list[Movement]:
    found = (kept.get((one.session_id, one.player_id)) for one in outings)
    return [one.record for one in found if one and one.record]


def _kept(
    library: Library, outings: Iterable[Outing], progress: Progress | None
) -> dict[tuple[int, int], _Kept]:
    """By session and player. Sessions that are new or have changed are opened, and the rest are not."""
    editions = {number: _edition(library, number) for number in sorted({one.session_id for one in outings})}
    kept = _read(library, editions)
    missing = sorted(editions.keys() - {session_id for session_id, _ in kept})
    for done, session_id in enumerate(missing):
        if progress:
            progress(done, len(missing))
        try:
            analysis = library.open(session_id)
        except MissingLogs:
            continue
        _write(
            library,
            session_id,
            editions[session_id],
            rate_session(analysis, library.tags.during(analysis.session.span)),
        )
    return _read(library, editions) if missing else kept


def _edition(library: Library, session_id: int) -> str:
    """Changes with the session's layout, wearers, figures, roles and tags."""
    with library.database.reading() as connection:
        sessions = connection.execute(
            "SELECT start_s, end_s, layout FROM sessions WHERE id = ?", (session_id,)
        ).fetchall()
        figures = connection.execute("SELECT * FROM figures WHERE session_id = ?", (session_id,)).fetchall()
    tags = [tag for row in sessions for tag in library.tags.during(Span(row["start_s"], row["end_s"]))]
    made_from = (
        RATINGS_VERSION,
        [tuple(row) for row in (*sessions, *figures)],
        [(tag.time_s, tag.event, tag.player and tag.player.id, tag.vest) for tag in tags],
    )
    return hashlib.sha256(repr(made_from).encode()).hexdigest()


def _read(library: Library, editions: Mapping[int, str]) -> dict[tuple[int, int], _Kept]:
    with library.database.reading() as connection:
        rows = connection.execute(
            "SELECT * FROM rated WHERE session_id IN (SELECT value FROM json_each(?))",
            (json.dumps(list(editions)),),
        ).fetchall()
    return {
        (row["session_id"], row["player_id"]): _Kept(
            Rating(row["match_rating"], row["match_line"]) if row["match_line"] else None,
            Movement(**json.loads(row["movement"])) if row["movement"] else None,
        )
        for row in rows
        if row["edition"] == editions[row["session_id"]]
    }


def _write(library: Library, session_id: int, edition: str, ratings: Iterable[PlayerRatings]) -> None:
    rows = [
        (
            edition,
            one.match and one.match.value,
            one.match and one.match.line,
            one.record and json.dumps(asdict(one.record)),
            session_id,
            one.player.id,
        )
        for one in ratings
        if one.player
    ]
    with library.database.writing() as connection:
        connection.execute("DELETE FROM rated WHERE session_id = ?", (session_id,))
        # The session or the player may have been erased meanwhile.
        connection.executemany(
            """INSERT INTO rated SELECT sessions.id, players.id, ?, ?, ?, ? FROM sessions, players
               WHERE sessions.id = ? AND players.id = ?""",
            rows,
        )
