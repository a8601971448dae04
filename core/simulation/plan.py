"""What to simulate. Every plan has defaults that make an ordinary day."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Literal, NamedTuple

import numpy as np

from touchline.core.errors import TouchlineError
from touchline.core.simulation.formations import FORMATS
from touchline.core.simulation.ground import Ground, Pitch
from touchline.core.simulation.motion import ADULT_TOP_MS

Age = Literal["adult", "youth", "child"]
DrillName = Literal["jog", "rondo", "sprints", "shuttles", "possession", "game", "cool down"]

TOP_SPEED_MS = {"adult": ADULT_TOP_MS, "youth": 7.5, "child": 6.2}
"""What a typical player reaches flat out."""


class PlanError(TouchlineError):
    """A plan that cannot be simulated."""


def require(holds: bool, rule: str) -> None:
    if not holds:
        raise PlanError(f"This day cannot be simulated: {rule}.")


@dataclass(frozen=True, kw_only=True)
class SessionPlan:
    ground: Ground = field(default_factory=Ground)
    size_m: tuple[float, float] | None = None
    """Length and width, if not the usual ones."""
    start_s: float = datetime(2026, 9, 12, 9, 30, tzinfo=UTC).timestamp()
    """The first kick-off or drill."""
    age: Age = "adult"

    def __post_init__(self) -> None:
        length_m, width_m = self.size_m or FORMATS[11].size_m
        require(15 <= width_m <= length_m <= 130, "a pitch's sides are 15 to 130 m, the longer given first")
        require(abs(self.ground.lat_deg) <= 89, "a ground's latitude is between -89 and 89")

    @property
    def top_speed_ms(self) -> float:
        return TOP_SPEED_MS[self.age]


@dataclass(frozen=True, kw_only=True)
class MatchPlan(SessionPlan):
    team_size: int = 11
    formation: str | None = None
    """One of the team size's usual formations; drawn at random if not given."""
    periods_min: tuple[float, ...] | None = None
    """From whistle to whistle; two halves of the usual length if not given."""
    half_time_min: float = 10
    short_break_min: float = 3
    ends_change: Literal["every period", "half time", "never"] = "every period"
    break_at: Literal["bench", "huddle", "changing room"] = "bench"
    """A break under 6 minutes is too short for the changing room, and is taken at the bench."""
    substitutes: int = 3
    unused_substitutes: int = 0
    """Further substitutes, who never come on."""
    rolling: bool = False
    """Whether changes go on all match, with players coming back on."""
    changes_at: Literal["both", "stoppages", "breaks"] = "both"
    keeper_has_vest: bool = False
    substitute_warm_up_m: float = 3
    """How far outside the touchline substitutes warm up."""
    injuries: int = 1
    """Stoppages of 1.5 to 3 minutes."""
    warm_up_min: float = 15
    warm_up_beside: bool = False
    """Whether the team warms up behind a goal, not in its own half."""
    cool_down_min: float = 4

    def __post_init__(self) -> None:
        super().__post_init__()
        require(5 <= self.team_size <= 11, "a team has 5 to 11 players")
        usual = FORMATS[self.team_size].formations
        require(self.formation in (None, *usual), f"choose a formation from {', '.join(usual)}")
        require(all(1 <= minutes <= 120 for minutes in self.minutes), "a period lasts 1 to 120 minutes")
        require(min(self.half_time_min, self.short_break_min) >= 1, "a break lasts a minute or more")
        require(0 <= self.substitutes < self.team_size, "there are fewer substitutes than starters")

    @property
    def pitch(self) -> Pitch:
        return Pitch.on(self.ground, self.size_m or FORMATS[self.team_size].size_m)

    @property
    def minutes(self) -> tuple[float, ...]:
        return self.periods_min or (FORMATS[self.team_size].half_min,) * 2

    @property
    def second_half(self) -> int:
        """The period that follows half time, which is the break nearest the middle of the match."""
        return int(np.argmin(abs(np.cumsum(self.minutes) - sum(self.minutes) / 2))) + 1

    def direction(self, period: int) -> int:
        """1 if the team attacks the way that it did first, else -1."""
        changes = {"every period": period, "half time": period >= self.second_half, "never": 0}
        return -1 if changes[self.ends_change] % 2 else 1


class Drill(NamedTuple):
    name: DrillName
    minutes: float
    rest_min: float = 2
    """The rest that follows, stretched if the walk to the next drill needs it."""


@dataclass(frozen=True, kw_only=True)
class TrainingPlan(SessionPlan):
    players: int = 14
    drills: tuple[Drill, ...] = (
        Drill("jog", 8),
        Drill("possession", 6),
        Drill("possession", 6, 3),
        Drill("shuttles", 5, 4),
        Drill("game", 8),
        Drill("game", 8),
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        require(1 <= self.players <= 21, "a training session has 1 to 21 players")
        require(
            min((drill.minutes for drill in self.drills), default=0) >= 1, "give drills of a minute or more"
        )
        has_game = any(drill.name == "game" for drill in self.drills)
        require(self.players >= 4 or not has_game, "a game needs four players")

    @property
    def pitch(self) -> Pitch:
        return Pitch.on(self.ground, self.size_m or FORMATS[11].size_m)


@dataclass(frozen=True, kw_only=True)
class Kit:
    """The bag of vests: their receivers, and what else happens to them."""

    rate_hz: float = 1
    doppler: bool = True
    error_scale: float = 1
    """1 is a cheap receiver under an open sky; 0 is a perfect one."""
    driven_home: int = 1
    """Players' vests that leave by car, still recording."""
    on_charger: int = 0
    """Extra vests that record all day in the clubhouse."""
    corner_walk: bool = False
    """Whether an extra vest is walked round the first pitch, its button pressed at each corner."""
    first_vest: int = 1
    """The number in the first vest's name."""

    def __post_init__(self) -> None:
        require(0.2 <= self.rate_hz <= 18, "receivers run at 0.2 to 18 Hz")
        require(self.error_scale >= 0, "the error scale cannot be negative")
