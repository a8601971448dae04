"""Which of a vest's time is one player's: her sessions, and the rest of the time that she had it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import inf

from touchline.core.library.carry_on import SLACK_S
from touchline.core.library.database import Database
from touchline.core.library.logs import LogStore
from touchline.core.library.provided import ProvidedMatches
from touchline.core.library.recordings import Recording, Recordings
from touchline.core.session.wearers import Player
from touchline.core.span import ALWAYS, Span, apart_from, merged, within
from touchline.core.tracks.outings import LONGEST_PAUSE_S

WARM_UP_S = 30 * 60
"""So long before and after another wearer's session is hers, or half of the gap if that is less."""


@dataclass(frozen=True)
class Worn:
    vest: str
    spans: list[Span]
    recordings: list[Recording]
    """None for a provider's track."""


def worn_by(database: Database, player: Player) -> list[Worn]:
    """Unconfirmed time is not hers, unless the track has her name and nobody else has."""
    recordings: dict[str, list[Recording]] = defaultdict(list)
    for recording in Recordings(database, LogStore(database)).all():
        recordings[recording.vest].append(recording)
    hers: dict[str, list[Span]] = defaultdict(list)
    others: dict[str, list[Span]] = defaultdict(list)
    sessions: dict[str, list[Span]] = defaultdict(list)
    with database.reading() as connection:
        for row in connection.execute("SELECT * FROM wearers"):
            (hers if row["player_id"] == player.id else others)[row["vest"]].append(
                Span(row["start_s"], row["end_s"])
            )
        for vest, *span in connection.execute(
            "SELECT vest, start_s, end_s FROM session_vests JOIN sessions ON id = session_id"
        ):
            sessions[vest].append(Span(*span))
        names = [words(row[0]) for row in connection.execute("SELECT name FROM players")]
    if names.count(words(player.name)) == 1:
        for vest, span in _named(database, recordings, player.name):
            if not any(span.overlap_s(other) for other in others[vest]):
                hers[vest].append(span)
    found = []
    for vest, spans in hers.items():
        unconfirmed = (part for part in apart_from(sessions[vest], spans) if part.duration_s > SLACK_S)
        claims = merged([*others[vest], *unconfirmed])
        recorded = [extent(one) for one in recordings[vest]] or [ALWAYS]
        widened = merged(part for span in spans for part in _widened(span, recorded, claims))
        touched = [one for one in recordings[vest] if within(widened, extent(one))]
        found.append(Worn(vest, widened, touched))
    return found


def extent(recording: Recording) -> Span:
    """With its last fix inside."""
    return Span(recording.span.start_s, recording.span.end_s + 0.001)


def words(text: str) -> list[str]:
    """Without case or accents, and parted as in file names: `Zoë_K2` is zoe, k, 2."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    return re.findall(r"[^\W\d_]+|\d+", plain) or [text]


def mentions(text: str, name: str) -> bool:
    """Any part of a name will do, except an initial or a number."""
    ours, theirs = words(name), words(text)
    parts = {word for word in ours if len(word) > 2 and not word.isdigit()} | {"".join(ours)}
    return ours == theirs or bool(
        (parts - {"vest", "track"}) & {word for word in theirs if not word.isdigit()}
    )


def _named(database: Database, recordings: dict[str, list[Recording]], name: str) -> list[tuple[str, Span]]:
    provided, wanted = ProvidedMatches(database), words(name)
    ours = {one.name for same in recordings.values() for one in same}
    ours = {theirs for theirs in ours if words(theirs) == wanted}
    return [(vest, extent(one)) for vest, same in recordings.items() for one in same if one.name in ours] + [
        (f"{stored.key}/{column}", stored.span.padded(1))
        for stored in provided.all()[0]
        for column, theirs in enumerate(provided.names(stored.key))
        if words(theirs) == wanted
    ]


def _widened(worn: Span, recorded: Sequence[Span], claims: Sequence[Span]) -> list[Span]:
    """With the way there and home, as far as the vest stayed on and nobody else may have had it."""
    before_s = max((claim.end_s for claim in claims if claim.end_s <= worn.start_s), default=-inf)
    after_s = min((claim.start_s for claim in claims if claim.start_s >= worn.end_s), default=inf)
    free = Span(
        before_s + min(WARM_UP_S, (worn.start_s - before_s) / 2),
        after_s - min(WARM_UP_S, (after_s - worn.end_s) / 2),
    )
    near = [one for one in recorded if one.overlap_s(free)]
    ours = [one for one in near if one.overlap_s(worn) or not within(claims, one)]
    outings = merged(one.padded(LONGEST_PAUSE_S / 2) for one in ours)
    outings = [outing for outing in outings if outing.overlap_s(worn)]
    return [worn, *within((one for one in ours if within(outings, one)), free)]
