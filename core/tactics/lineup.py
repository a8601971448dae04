"""Who played where, and when."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from touchline.core.arrays import Bools, Ints
from touchline.core.span import Span, total_s, within
from touchline.core.tactics.formations import Formation
from touchline.core.tactics.labels import GROUP


@dataclass(frozen=True)
class Spell(Span):
    """One player's time in one role, within one stretch. It may run across a break."""

    role: str
    probability: float
    minutes: float
    corrected: bool = False
    """Whether the coach gave the role."""


@dataclass(frozen=True, eq=False)
class Stretch:
    """A time with one formation and one number of outfield players."""

    span: Span
    minutes: float
    likeliest: Formation | None = None
    """None with too few vests, or too little play, to try."""
    probability: float = 0
    clear: bool = False
    unfilled: tuple[str, ...] = ()
    """Roles that no vest plays: someone was sent off, or wears none."""

    @property
    def formation(self) -> str | None:
        """None if it is unclear."""
        return self.likeliest.name if self.likeliest and self.clear else None


@dataclass(frozen=True, eq=False)
class Lineup:
    team_size: int
    stretches: tuple[Stretch, ...]
    spells: tuple[tuple[Spell, ...], ...]
    """For each player of the frames, in time order."""
    role: Ints
    """(frames, players) her index in `ROLES`, or -1 off the pitch."""
    held: Ints
    """(frames, players) her index in the roles of that stretch's likeliest formation, or -1."""
    filled: Ints
    """The same, for the role that she fills at that instant."""
    line: Ints
    """(frames, players) her index in `LINES`, or -1."""
    live: Bools
    """(frames,) False in what look like stoppages."""

    @property
    def formation(self) -> str | None:
        """The one played longest, or None if most of the match is unclear."""
        minutes: dict[str | None, float] = {}
        for stretch in self.stretches:
            minutes[stretch.formation] = minutes.get(stretch.formation, 0) + stretch.minutes
        unclear = minutes.pop(None, 0)
        return max(minutes, key=minutes.__getitem__) if sum(minutes.values()) > unclear else None

    def stretches_in(self, span: Span) -> list[Stretch]:
        """Cut to that time."""
        return [replace(one, span=part) for one in self.stretches for part in within([one.span], span)]

    def main_stretch(self, span: Span) -> Stretch | None:
        """The longest in that time with the usual formation, or else with any. None if none can be read."""
        readable, usual = (one for one in self.stretches_in(span) if one.likeliest), self.formation
        return max(
            readable, key=lambda one: (one.formation == usual, one.clear, one.span.duration_s), default=None
        )


def spells_in(spells: Sequence[Spell], span: Span, periods: Sequence[Span]) -> list[Spell]:
    """Cut to that time."""
    return [
        replace(spell, start_s=part.start_s, end_s=part.end_s, minutes=played_s / 60)
        for spell in spells
        for part in within([spell], span)
        if (played_s := total_s(within(periods, part))) >= 1
    ]


def main_role(spells: Sequence[Spell]) -> Spell | None:
    """The role played longest, in the group of roles played longest, with all its spells made one."""

    def rank(spell: Spell) -> tuple[float, float]:
        in_group = sum(other.minutes for other in spells if GROUP[other.role] == GROUP[spell.role])
        return in_group, sum(other.minutes for other in spells if other.role == spell.role)

    if not spells:
        return None
    role = max(spells, key=rank).role
    chosen = [spell for spell in spells if spell.role == role]
    minutes = [spell.minutes for spell in chosen]
    return replace(
        chosen[0],
        end_s=chosen[-1].end_s,
        probability=float(np.average([spell.probability for spell in chosen], weights=minutes)),
        minutes=sum(minutes),
        corrected=any(spell.corrected for spell in chosen),
    )
