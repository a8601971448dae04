"""The coach's word on roles, which is kept by vest and time, as corrections for one session's players."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from touchline.core.session.wearers import Player, Wearing
from touchline.core.span import Span, within, without


@dataclass(frozen=True)
class Worn:
    vest: str
    span: Span


@dataclass(frozen=True)
class ToldRole(Worn):
    """Whoever wore that vest then played this role."""

    role: str


@dataclass(frozen=True)
class Correction:
    player: int
    """Her column of the frames."""
    span: Span
    role: str


def worn_by(
    player: Player | None, vests: Sequence[str], wearings: Sequence[Wearing], span: Span
) -> list[Worn]:
    """When, within `span`, she wore which vest. With no player, when the vest's wearer is not known."""
    if player:
        hers = (wearing for wearing in wearings if wearing.player == player)
        return [Worn(wearing.vest, part) for wearing in hers for part in within([wearing.span], span)]
    unclaimed: tuple[Span, ...] = (span,)
    for wearing in wearings:
        if wearing.vest in vests:
            unclaimed = without(unclaimed, wearing.span)
    return [Worn(vest, part) for vest in vests for part in unclaimed]


def corrections_for(player: int, worn: Iterable[Worn], told: Sequence[ToldRole]) -> list[Correction]:
    return [
        Correction(player, part, one.role)
        for wear in worn
        for one in told
        if one.vest == wear.vest
        for part in within([one.span], wear.span)
    ]
