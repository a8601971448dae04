"""The second at which a period starts, and the second at which it ends."""

from dataclasses import dataclass

import numpy as np

from touchline.core.arrays import NOWHERE, mean_where, rolling_mean, row_quantile, runs
from touchline.core.session.pitch import Pitch
from touchline.core.session.play import Play, gathered
from touchline.core.session.squad import Squad, middle, spread_m

STANDING_MS, MOVING_MS = 0.7, 0.85
LONGEST_FINAL_STOPPAGE_S = 28
LONGEST_SET_PIECE_S = 90


@dataclass(frozen=True)
class KickOff:
    row: int
    attack: int
    """+1 if towards the pitch's +x end, else -1."""
    stood_s: int
    """How long they had been waiting."""


def find_kick_offs(squad: Squad, pitch: Pitch, play: Play) -> list[KickOff]:
    """Moments when the team stood lined up in one half, and then set off."""
    located_m = pitch.locate(squad.places_m, squad.origin)
    inside = pitch.depth_m(located_m) > 1.5
    located_m = np.where(inside, located_m, NOWHERE)
    speed_ms = mean_where(squad.speed_ms, inside, axis=1)
    before_ms, after_ms = np.roll(rolling_mean(speed_ms, 5), 3), np.roll(rolling_mean(speed_ms, 13), -7)
    attack = np.where(middle(located_m).real < 0, 1, -1)
    forward_m = located_m.real * attack[:, None]
    front_m, back_m = row_quantile(forward_m, 0.85), row_quantile(forward_m, 0.15)
    lined_up = (
        (inside.sum(axis=1) >= 0.7 * play.players)
        & (spread_m(located_m) > 0.38 * play.spread_m)
        & (front_m < 3 + 0.03 * pitch.length_m)
        & (front_m > -4 - 0.12 * pitch.length_m)
        & (back_m < -0.07 * pitch.length_m)
    )
    surge_ms = after_ms - before_ms
    setting_off = lined_up & (before_ms < STANDING_MS) & (after_ms > MOVING_MS) & (surge_ms > 0.35)
    rows = (start + int(np.argmax(surge_ms[start:stop])) for start, stop in runs(setting_off))
    waiting = lined_up & (speed_ms < STANDING_MS)
    return [KickOff(int(row), int(attack[row]), int(waiting[max(0, row - 15) : row].sum())) for row in rows]


def final_whistle(squad: Squad, play: Play, last_live: int) -> int:
    """The whistle comes after the last running, and before the team heads for its huddle.

    Those who jog off look live, and a ball that went out just before the whistle does not.
    """
    ahead = slice(last_live, last_live + 300)
    # A team that defends a last corner is as bunched as in a huddle, but not for as long, and it still runs.
    running = squad.running[ahead].sum(axis=1) >= max(2, 0.2 * play.players)
    last_action = last_live + int(np.flatnonzero(np.r_[True, running[:LONGEST_SET_PIECE_S]])[-1])
    huddles = last_live + runs(gathered(squad, play)[ahead] & ~running)
    huddle = huddles[huddles[:, 1] >= np.minimum(huddles[:, 0] + 45, len(squad)), 0]
    if not len(huddle) or np.isnan(meeting_m := middle(squad.places_m[huddle[:1]])[0]):
        return min(last_live + LONGEST_FINAL_STOPPAGE_S // 3, len(squad))
    first = max(0, last_live - 60)
    towards_m = meeting_m - squad.places_m[first : huddle[0]]
    was_on = squad.busy[first : last_live + 1].mean(axis=0) > 0.3
    far = (np.abs(towards_m) > 0.7 * play.spread_m) & was_on
    closing_ms = (squad.velocity_ms[first : huddle[0]] * np.exp(-1j * np.angle(towards_m))).real
    heading_there = closing_ms > np.maximum(0.5, 0.8 * np.abs(squad.velocity_ms[first : huddle[0]]))
    # Dawdlers say nothing, so ask only while a fair part of the team is still far away.
    still_playing = (far.sum(axis=1) >= 0.5 * play.players) & (
        mean_where(heading_there * 1.0, far, axis=1) < 0.6
    )
    set_off = first + (int(np.flatnonzero(still_playing)[-1]) if still_playing.any() else 0)
    return int(np.clip(set_off, last_live - 30, last_action + LONGEST_FINAL_STOPPAGE_S))
