"""What really happened, to score an analysis against."""

from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

import numpy as np

from touchline.core.arrays import Bools, runs
from touchline.core.clock import to_iso
from touchline.core.frames import Frames
from touchline.core.simulation.ground import Pitch
from touchline.core.simulation.motion import STEP_S

FAST_MS = 5.5


class PeriodTruth(NamedTuple):
    start_s: float
    end_s: float
    attack_bearing_deg: float


class DrillTruth(NamedTuple):
    name: str
    start_s: float
    end_s: float


class Incident(NamedTuple):
    time_s: float
    event: str
    """As it would be tagged."""
    name: str | None
    """Among the frames' names, or None for the opponents."""


@dataclass(frozen=True)
class PlayerTruth:
    """Figures for the time on the pitch in a match, or from the first drill to the last in training."""

    name: str
    role: str | None
    """The one played longest."""
    stints: tuple[tuple[float, float], ...]
    """Start and end. A break ends a stint."""
    minutes: float
    distance_m: float
    top_speed_ms: float
    fast_distance_m: float
    """Above `FAST_MS`."""


@dataclass(frozen=True, eq=False)
class SessionTruth:
    kind: Literal["match", "training"]
    pitch: Pitch
    frames: Frames
    """The whole session and everyone in it, whatever was recorded."""
    roles: tuple[str | None, ...]
    """For each of the frames' names."""
    formation: str | None = None
    periods: tuple[PeriodTruth, ...] = ()
    drills: tuple[DrillTruth, ...] = ()
    in_play: Bools | None = None
    """(frames,) whether the ball is live."""
    incidents: tuple[Incident, ...] = ()
    players: tuple[PlayerTruth, ...] = ()
    """Those with a vest, by its name."""

    def recorded(self, last_fix_s: dict[str, float]) -> "SessionTruth":
        """The session as far as these vests' logs go."""
        wearers = sorted(last_fix_s.keys() & self.frames.names)
        end_s = max((last_fix_s[name] for name in wearers), default=-np.inf)
        return replace(
            self,
            periods=tuple(p._replace(end_s=min(p.end_s, end_s)) for p in self.periods if p.start_s < end_s),
            drills=tuple(d._replace(end_s=min(d.end_s, end_s)) for d in self.drills if d.start_s < end_s),
            players=tuple(self._player(name, last_fix_s[name]) for name in wearers),
        )

    def _player(self, name: str, last_fix_s: float) -> PlayerTruth:
        frames, player = self.frames, self.frames.names.index(name)
        step_m = np.hypot(*np.diff(frames.xy_m[:, player], axis=0).T)
        counts = np.isfinite(step_m) & (np.diff(frames.period) == 0) & (frames.time_s[1:] <= last_fix_s)
        step_m = np.where(counts, step_m, 0)
        return PlayerTruth(
            name,
            self.roles[player],
            stints=tuple((start, end) for start, end in frames.time_s[runs(counts)].tolist()),
            minutes=float(counts.sum() * STEP_S / 60),
            distance_m=float(step_m.sum()),
            top_speed_ms=float((step_m[1:] + step_m[:-1]).max() / (2 * STEP_S)),
            fast_distance_m=float(step_m[step_m > FAST_MS * STEP_S].sum()),
        )

    def as_json(self) -> dict[str, Any]:
        """With the field names of `touchline analyse --json`."""
        pitch = self.pitch
        figures = ("minutes", "distance_m", "top_speed_ms", "fast_distance_m")
        return {
            "kind": self.kind,
            "pitch": {
                "lat": pitch.lat_deg,
                "lon": pitch.lon_deg,
                "length_m": pitch.length_m,
                "width_m": pitch.width_m,
            },
            "periods": [
                {"start": to_iso(start), "end": to_iso(end), "attack_bearing_deg": bearing}
                for start, end, bearing in self.periods
            ],
            "drills": [
                {"name": name, "start": to_iso(start), "end": to_iso(end)} for name, start, end in self.drills
            ],
            "formation": self.formation,
            "players": [
                {"name": player.name, "role": player.role}
                | {key: round(getattr(player, key), 2) for key in figures}
                for player in self.players
            ],
        }
