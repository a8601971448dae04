"""Which of a vest's time is one player's: her sessions, and the rest of the time that she had it."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from operator import attrgetter

from touchline.core.clock import DAY_S
from touchline.core.library.database import Database
from touchline.core.library.raw.logs import LogStore
from touchline.core.library.raw.provided import ProvidedMatches
from touchline.core.library.raw.recordings import Recording, Recordings
from touchline.core.library.said.carry_on import SLACK_S
from touchline.core.session.wearers import Player
from touchline.core.span import ALWAYS, Span, apart_from, merged, within
from touchline.core.tracks.outings import LONGEST_PAUSE_S

LONGEST_OUTING_S = 7 * DAY_S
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
    named = _named(database, recordings, player.name) if names.count(words(player.name)) == 1 else []
    for vest in hers.keys() - {vest for vest, spans in others.items() if spans}:
        # Such as "Zoe's watch", which she has worn and nobody else has.
        named += [
            (vest, extent(one))
            for one in recordings[vest]
            if {*words(player.name)} <= {*words(one.name)} and mentions(one.name, player.name)
        ]
    for vest, span in named:
        if not any(span.overlap_s(other) for other in others[vest]):
            hers[vest].append(span)
    found = []
    for vest, spans in hers.items():
        spans = merged(spans)
        unconfirmed = (part for one in sessions[vest] for part in apart_from([one], _touching(spans, one)))
        claims = merged([*others[vest], *(part for part in unconfirmed if part.duration_s > SLACK_S)])
        recorded = merged(map(extent, recordings[vest])) or [ALWAYS]
        widened = merged(part for span in spans for part in _widened(span, recorded, claims))
        found.append(
            Worn(vest, widened, [one for one in recordings[vest] if _touching(widened, extent(one))])
        )
    return found


def sessions_of(database: Database, worn: Sequence[Worn]) -> list[int]:
    query = """SELECT id FROM sessions JOIN session_vests ON session_id = id
               WHERE vest = ? AND start_s < ? AND end_s > ?"""
    with database.reading() as connection:
        times = ((one.vest, span.end_s, span.start_s) for one in worn for span in one.spans)
        return sorted({row[0] for values in times for row in connection.execute(query, values)})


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
    earlier = bisect_right(claims, worn.start_s, key=attrgetter("end_s"))
    later = bisect_left(claims, worn.end_s, key=attrgetter("start_s"))
    before_s = claims[earlier - 1].end_s if earlier else -inf
    after_s = claims[later].start_s if later < len(claims) else inf
    free = Span(
        before_s + min(WARM_UP_S, (worn.start_s - before_s) / 2),
        after_s - min(WARM_UP_S, (after_s - worn.end_s) / 2),
    )
    near = _touching(recorded, within([free], worn.padded(LONGEST_OUTING_S))[0])
    ours = [one for one in near if one.overlap_s(worn) or not _touching(claims, one)]
    outings = _touching(merged(one.padded(LONGEST_PAUSE_S / 2) for one in ours), worn)
    return [worn, *within((one for one in ours if _touching(outings, one)), free)]


def _touching(spans: Sequence[Span], span: Span) -> Sequence[Span]:
    """Of spans that are in order and apart, those that overlap it."""
    first = bisect_right(spans, span.start_s, key=attrgetter("end_s"))
    return spans[first : bisect_left(spans, span.end_s, key=attrgetter("start_s"))]
