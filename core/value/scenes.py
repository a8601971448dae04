"""Frames as the team in possession sees them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Self

import numpy as np

from touchline.core.arrays import NOWHERE, Bools, Floats, Ints, Points
from touchline.core.frames import Frames
from touchline.core.value.ball import earlier_m, on_standard_pitch
from touchline.core.value.motion import Motion, ball_motion, player_motion

LONGEST_SPELL_S = 30.0


@dataclass(frozen=True, eq=False)
class Scenes:
    """On the standard pitch, with the team in possession attacking +x.

    The nodes are the ball, then the attackers, then as many defenders. An absent one is at NaN.
    """

    points_m: Points
    """(frames, nodes)"""
    velocity_ms: Points
    before_m: Points
    """(frames, lags): the ball's earlier places."""
    held_s: Floats
    """How long the team has had the ball."""

    def __len__(self) -> int:
        return len(self.points_m)

    @cached_property
    def side(self) -> Ints:
        """(nodes,) 0 for the ball, 1 for an attacker and -1 for a defender."""
        return np.repeat([0, 1, -1], [1, *[self.points_m.shape[1] // 2] * 2])

    @cached_property
    def offsets_m(self) -> Points:
        """(frames, nodes, nodes): from each node to each other."""
        points_m = self.points_m.astype(np.complex64)
        return np.asarray(points_m[:, None] - points_m[:, :, None])

    @cached_property
    def gaps_m(self) -> Floats:
        return np.abs(self.offsets_m)

    @property
    def ball_m(self) -> Points:
        return self.points_m[:, 0]

    def motion(self, side: int) -> Motion:
        return Motion(self.points_m[:, self.side == side], self.velocity_ms[:, self.side == side])

    def take(self, rows: Bools | Ints | slice) -> Self:
        return replace(self, **{field.name: getattr(self, field.name)[rows] for field in fields(self)})

    def chunks(self, size: int) -> Iterator[Self]:
        """A whole match's edges would take a gigabyte."""
        return (self.take(slice(start, start + size)) for start in range(0, len(self), size))

    def mirrored(self, rows: Bools) -> Self:
        """With left and right exchanged in these rows."""
        series = {name: getattr(self, name) for name in ("points_m", "velocity_ms", "before_m")}
        return replace(
            self, **{name: np.where(rows[:, None], one.conj(), one) for name, one in series.items()}
        )


def scenes_of(
    frames: Frames, holder: Floats, rows: Ints, teams: tuple[Motion, Motion] | None = None
) -> Scenes:
    """Some rows of frames that have opponents. `holder` is as `Frames.possession`, and 1 or -1 in `rows`.

    `teams` gives the players' motion in just those rows, where it is already known.
    """
    assert frames.opponents_xy_m is not None
    time_s, turn = frames.time_s, holder[rows, None]
    teams = teams or (
        player_motion(time_s, frames.xy_m).take(rows),
        player_motion(time_s, frames.opponents_xy_m).take(rows),
    )
    ball = ball_motion(time_s, frames.ball_xy_m)
    size = max(int((~np.isnan(team.points_m)).sum(axis=1).max(initial=1)) for team in teams)

    def turned(*parts: Points) -> Points:
        return on_standard_pitch(np.hstack(parts) * turn, frames.length_m, frames.width_m)

    points_m, velocity_ms = (
        turned(of_ball, np.where(turn > 0, ours, theirs), np.where(turn > 0, theirs, ours))
        for of_ball, ours, theirs in zip(
            ball.take(rows), *(_packed(team, size) for team in teams), strict=True
        )
    )
    before_m = turned(earlier_m(time_s, ball.points_m[:, 0], time_s[rows]))
    won_s = np.maximum.accumulate(np.where(np.diff(holder, prepend=np.nan) != 0, time_s, -np.inf))
    return Scenes(points_m, velocity_ms, before_m, np.minimum(time_s - won_s, LONGEST_SPELL_S)[rows])


def joined(parts: Sequence[Scenes]) -> Scenes:
    """One after another, whatever the sizes of their teams."""
    size = max(part.points_m.shape[1] for part in parts) // 2
    nodes = [
        list(
            map(
                np.hstack, zip(part.motion(0), *(_packed(part.motion(n), size) for n in (1, -1)), strict=True)
            )
        )
        for part in parts
    ]
    points_m, velocity_ms = map(np.concatenate, zip(*nodes, strict=True))
    before_m, held_s = (
        np.vstack([part.before_m for part in parts]),
        np.hstack([part.held_s for part in parts]),
    )
    return Scenes(points_m, velocity_ms, before_m, held_s)


def _packed(team: Motion, size: int) -> Motion:
    """In `size` columns, since substitutes would double the number of edges."""
    padded = [np.hstack([series, np.full((len(series), size), NOWHERE)]) for series in team]
    order = np.argsort(np.isnan(padded[0]), axis=1, kind="stable")[:, :size]
    return Motion(*(np.take_along_axis(series, order, axis=1) for series in padded))
