"""What happened on the ball, in Wyscout's vocabulary."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from enum import IntEnum, IntFlag, auto

import numpy as np
from numpy.typing import NDArray

from touchline.core.arrays import Bools, Ints

NOBODY = 0
"""The player of an event that has none."""
PERIODS = ("1H", "2H", "E1", "E2")
"""A shoot-out is no part of the play."""


class Action(IntEnum):
    """Wyscout's sub-event numbers. An offside has none, so it is given one."""

    AIR_DUEL = 10
    ATTACKING_DUEL = 11
    DEFENDING_DUEL = 12
    LOOSE_BALL_DUEL = 13
    FOUL = 20
    HAND_FOUL = 21
    LATE_CARD_FOUL = 22
    OUT_OF_GAME_FOUL = 23
    PROTEST = 24
    SIMULATION = 25
    TIME_WASTING = 26
    VIOLENT_FOUL = 27
    CORNER = 30
    FREE_KICK = 31
    FREE_KICK_CROSS = 32
    FREE_KICK_SHOT = 33
    GOAL_KICK = 34
    PENALTY = 35
    THROW_IN = 36
    LEAVING_LINE = 40
    BALL_OUT = 50
    WHISTLE = 51
    OFFSIDE = 60
    ACCELERATION = 70
    CLEARANCE = 71
    TOUCH = 72
    CROSS = 80
    HAND_PASS = 81
    HEAD_PASS = 82
    HIGH_PASS = 83
    LAUNCH = 84
    SIMPLE_PASS = 85
    SMART_PASS = 86
    REFLEX_SAVE = 90
    SAVE = 91
    SHOT = 100


DUELS, FOULS, PASSES, SAVES = (tuple(one for one in Action if one // 10 == family) for family in (1, 2, 8, 9))
SHOTS = (Action.SHOT, Action.FREE_KICK_SHOT, Action.PENALTY)


class Mark(IntFlag):
    """The tags that are read."""

    GOAL = auto()
    OWN_GOAL = auto()
    OPPORTUNITY = auto()
    ASSIST = auto()
    KEY_PASS = auto()
    TAKE_ON = auto()
    LOST = auto()
    WON = auto()
    THROUGH = auto()
    FEINT = auto()
    MISSED_BALL = auto()
    INTERCEPTION = auto()
    SLIDING_TACKLE = auto()
    RED_CARD = auto()
    YELLOW_CARD = auto()
    SECOND_YELLOW = auto()
    ACCURATE = auto()
    INACCURATE = auto()
    COUNTER_ATTACK = auto()
    DANGEROUS_LOSS = auto()
    BLOCKED = auto()


@dataclass(frozen=True, eq=False)
class Events:
    """A row for each event, in the order of play within each match."""

    id: Ints
    """Wyscout numbers events as it records them, so ids also put matches in order of date."""
    match: Ints
    team: Ints
    player: Ints
    period: NDArray[np.int8]
    """An index in `PERIODS`."""
    time_s: NDArray[np.float32]
    """From the start of the period."""
    action: NDArray[np.int8]
    marks: NDArray[np.int32]
    start: NDArray[np.complex64]
    """x + iy in percent of the pitch, from her own goal line and her left touchline."""
    end: NDArray[np.complex64]

    def __len__(self) -> int:
        return len(self.id)

    def take(self, rows: Bools | Ints | slice) -> "Events":
        return Events(*(getattr(self, field.name)[rows] for field in fields(self)))

    @staticmethod
    def joined(parts: Sequence["Events"]) -> "Events":
        return Events(
            *(np.concatenate([getattr(one, field.name) for one in parts]) for field in fields(Events))
        )

    def are(self, *actions: Action) -> Bools:
        wanted = np.zeros(max(Action) + 1, bool)
        wanted[list(actions)] = True
        return wanted[self.action]

    def marked(self, marks: Mark) -> Bools:
        """With any of these."""
        return np.asarray(self.marks & int(marks) != 0)

    @property
    def goals(self) -> Bools:
        """The beaten keeper's attempt has the mark too."""
        return self.marked(Mark.GOAL) & ~self.are(*SAVES)
