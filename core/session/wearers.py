"""From vests to the people who wore them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from touchline.core.session.session import Appearance, Session
from touchline.core.span import Span, covered, total_s, within, without
from touchline.core.tracks.track import Track, spliced

SHORTEST_UNCLAIMED_S = 30


@dataclass(frozen=True)
class Player:
    id: int
    name: str
    team_id: int


@dataclass(frozen=True)
class Wearing:
    vest: str
    """A track's `key`."""
    span: Span
    player: Player


@dataclass(frozen=True, eq=False)
class Participant:
    """A player across every vest that she wore, or a vest for as long as its wearer is not known."""

    name: str
    player: Player | None
    vests: tuple[str, ...]
    track: Track
    stints: tuple[Span, ...]


def participants(session: Session, wearings: Iterable[Wearing]) -> list[Participant]:
    wearings = sorted(wearings, key=lambda wearing: wearing.span.start_s)
    worn: dict[Player, list[Appearance]] = defaultdict(list)
    unclaimed = []
    for appearance in session.appearances:
        track, left = appearance.track, appearance.stints
        own = [
            wearing
            for wearing in wearings
            if wearing.vest == track.key and wearing.span.overlap_s(session.span)
        ]
        for wearing in own:
            part = track.between(wearing.span.start_s, wearing.span.end_s)
            worn[wearing.player].append(Appearance(part, within(appearance.stints, wearing.span)))
            left = without(left, wearing.span)
        if not own or total_s(left) >= SHORTEST_UNCLAIMED_S:
            part = track.take(~covered([wearing.span for wearing in own], track.time_s))
            unclaimed.append(Participant(track.name, None, (track.key,), part, left))
    return [_joined(player, parts) for player, parts in worn.items()] + unclaimed


def _joined(player: Player, parts: list[Appearance]) -> Participant:
    stints = sorted((stint for part in parts for stint in part.stints), key=lambda stint: stint.start_s)
    vests = tuple(dict.fromkeys(part.track.key for part in parts))
    return Participant(player.name, player, vests, spliced([part.track for part in parts]), tuple(stints))
