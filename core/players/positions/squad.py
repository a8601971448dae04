"""A team's cards, joined with what its vests measured and the roles that were detected."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from touchline.core.arrays import Floats
from touchline.core.players.positions.attributes import FROM_VEST, Card, as_inputs, steps_in_squad
from touchline.core.players.positions.estimate import Suitability, estimate
from touchline.core.players.season.outings import Outing, distance_m_per_min, minutes_by_role, top_speed_ms
from touchline.core.tactics.labels import GROUP

if TYPE_CHECKING:
    from touchline.core.session.wearers import Player

TRIED_MINUTES = 10


@dataclass(frozen=True)
class Member:
    player: Player
    card: Card
    """As the coach gave it. Empty if she has none."""
    measured: Mapping[str, float]
    """Pace and stamina from her vest, as steps within the squad."""
    suitability: Suitability | None
    """None without a card: pace alone says too little."""
    role_minutes: Mapping[str, float]
    """Most first."""
    minutes_by_hand: float = 0

    @property
    def described(self) -> Card:
        """What the coach says of pace or stamina wins."""
        return self.card.over(Card(steps=self.measured))

    @property
    def usual_position(self) -> str | None:
        """Where she has played most, or else where she is likeliest to."""
        return next(iter(self.role_minutes or (self.suitability.positions if self.suitability else ())), None)

    @property
    def untried(self) -> tuple[str, ...]:
        """Positions that suit her and that she has hardly played. None can be named until roles are detected.

        Roles of one group count as one, since a small team has no separate holding midfielder or winger.
        """
        if not self.suitability or not self.role_minutes:
            return ()
        # Keepers seldom wear a vest, so minutes entered by hand may have been in goal.
        played = [*self.role_minutes.items(), ("GK", self.minutes_by_hand)]
        return tuple(
            position
            for position in self.suitability.positions
            if sum(minutes for role, minutes in played if GROUP[role] == GROUP[position]) < TRIED_MINUTES
        )


def members_of(history: Mapping[Player, Sequence[Outing]], cards: Mapping[int, Card]) -> list[Member]:
    """`cards` is by player id."""
    players, outings = list(history), list(history.values())
    measured = [
        {name: step for name, step in zip(FROM_VEST, steps, strict=True) if not np.isnan(step)}
        for steps in steps_in_squad(_running(outings)).tolist()
    ]
    described = {
        player.id: cards[player.id].over(Card(steps=steps))
        for player, steps in zip(players, measured, strict=True)
        if player.id in cards
    }
    estimates = dict(zip(described, estimate(as_inputs(described.values())), strict=True))
    return [
        Member(
            player,
            cards.get(player.id, Card()),
            steps,
            estimates.get(player.id),
            minutes_by_role(hers),
            sum(outing.minutes_by_hand for outing in hers),
        )
        for player, steps, hers in zip(players, measured, outings, strict=True)
    ]


def _running(outings: Sequence[Sequence[Outing]]) -> Floats:
    rows = [(top_speed_ms(hers), distance_m_per_min(hers)) for hers in outings]
    return np.array(rows, np.float64).reshape(-1, len(FROM_VEST))
