"""Where everyone stood, on one clock and in pitch metres."""

from dataclasses import dataclass

from touchline.core.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Frames:
    """Positions in metres from the centre spot, attacking +x, +y to the left; NaN when off the pitch.

    Vests and provider tracking both become this, so they share every analysis.
    """

    time_s: Floats
    """(frames,) UTC seconds since 1970, rising. Breaks between periods have no frames."""
    period: Ints
    """(frames,) counted from 0."""
    names: tuple[str, ...]
    xy_m: Floats
    """(frames, players, 2)"""
    length_m: float
    width_m: float
    opponents_xy_m: Floats | None = None
    """(frames, opponents, 2)"""
    ball_xy_m: Floats | None = None
    """(frames, 2)"""
    possession: Floats | None = None
    """(frames,) 1 while we have the ball, -1 while they do, 0 while it is dead; NaN where nobody said."""
