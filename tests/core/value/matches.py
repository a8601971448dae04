"""Simulated matches with both teams in sight."""

from dataclasses import replace
from functools import cache

import numpy as np

from tests.days import small_match
from touchline.core.simulation import Ground, Kit, MatchPlan, simulate
from touchline.core.simulation.play import PeriodPlay, Play, simulate_play


@cache
def two_squads(seed=0, **options):
    """The days of two bags of vests, which are the two sides of one match."""
    usual = {"team_size": 7, "age": "youth", "periods_min": (12, 12), "half_time_min": 6, "warm_up_min": 3}
    plan = MatchPlan(**usual | {"substitutes": 1, "injuries": 0} | options)
    play = simulate_play(plan, np.random.default_rng(seed))
    periods = tuple(PeriodPlay(-one.opponents, -one.squad, -one.ball, one.in_play) for one in play.periods)
    theirs = Play(periods, ("GK", *[None] * (plan.team_size - 1)), None, play.bench_side)
    other_way = replace(plan, ground=Ground(bearing_deg=plan.ground.bearing_deg + 180))
    return (
        simulate(plan, seed=seed, play=play),
        simulate(other_way, seed=seed + 100, kit=Kit(first_vest=21), play=theirs),
    )


def tracked(seconds, periods=1):
    """The start of each period, as true frames at 2.5 Hz with opponents and the ball."""
    frames = small_match().truth[0].frames
    rows = (np.searchsorted(frames.period, range(periods))[:, None] + np.arange(round(seconds * 2.5))).ravel()
    series = ("time_s", "period", "xy_m", "opponents_xy_m", "ball_xy_m")
    return replace(frames, **{name: getattr(frames, name)[rows] for name in series})


def write_metrica(frames, folder):
    """Metrica's two CSV files at 25 Hz, with us at home, attacking to the left in the second period."""
    folder.mkdir(exist_ok=True)
    ticks = np.arange(len(frames.time_s) * 10 - 9)
    period = frames.period[ticks // 10]
    paths = folder / "home.csv", folder / "away.csv"
    for path, xy_m in zip(paths, (frames.xy_m, frames.opponents_xy_m), strict=True):
        xy = np.hstack([xy_m, frames.ball_xy_m[:, None]]) / [frames.length_m, -frames.width_m]
        xy = 0.5 + xy * (1 - 2 * frames.period)[:, None, None]
        cells = [np.interp(ticks / 10, np.arange(len(xy)), column) for column in xy.reshape(len(xy), -1).T]
        shirts = range(1, xy_m.shape[1] + 1)
        header = (
            f",,,{f'{path.stem.title()},,' * len(shirts)},\n"
            f",,,{''.join(f'{shirt},,' for shirt in shirts)},\n"
            f"Period,Frame,Time [s],{''.join(f'Player{shirt},,' for shirt in shirts)}Ball,"
        )
        table = np.column_stack([period + 1, ticks + 1, (ticks + 1) / 25, *cells])
        np.savetxt(path, table, ["%d", "%d"] + ["%.5f"] * (len(cells) + 1), ",", header=header, comments="")
        path.write_text(path.read_text().replace("nan", "NaN"))
    return paths
