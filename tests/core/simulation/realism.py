"""Measures of how a team moves, for simulated and real play alike.

`python -m tests.core.simulation.realism METRICA_FOLDER PLOT.png` prints and plots them side by side.
"""

import sys
from pathlib import Path

import numpy as np

from tools.make_bag import metrica_play
from touchline.core.arrays import runs
from touchline.core.simulation import MatchPlan
from touchline.core.simulation.motion import STEP_S, steps_in
from touchline.core.simulation.play import simulate_play


def simulated(seed):
    return simulate_play(MatchPlan(periods_min=(47, 48), formation="4-4-2"), np.random.default_rng(seed))


def outfield(play):
    """Positions, velocities and whether the ball is live, at each step."""
    position = np.concatenate([period.squad[1:, 1:] for period in play.periods])
    velocity = np.concatenate([np.diff(period.squad[:, 1:], axis=0) for period in play.periods]) / STEP_S
    return position, velocity, np.concatenate([period.in_play[1:] for period in play.periods])


def kick_offs(play):
    """For each restart after a goal: the stoppage, and the team's time under 0.5 m/s in its last 30 s."""
    position, velocity, live = outfield(play)
    opponents = np.concatenate([period.opponents[1:] for period in play.periods])
    standing = np.nanmean(abs(velocity), axis=1) < 0.5
    return STEP_S * np.array(
        [
            (end - start, standing[end - steps_in(30) : end].sum())
            for start, end in runs(~live)
            if steps_in(30) < end - start and end < len(live)
            if np.nanmax(position[end].real) < 2.5 and np.nanmin(opponents[end].real) > -2.5
        ]
    ).reshape(-1, 2)


def measure(play):
    position, velocity, live = outfield(play)
    speed = abs(velocity[np.isfinite(velocity)])
    regulars = np.isfinite(velocity).mean(axis=0) > 0.6
    shape, placed = position[live], position[np.isfinite(position)]
    centroid = np.nanmean(shape, axis=1)
    shared = np.mean(abs(np.nanmean(velocity, axis=1)) ** 2) / np.mean(speed**2)
    held_ms = abs(velocity[1:, regulars] + velocity[:-1, regulars]) / 2
    stoppage_s, standing_s = kick_offs(play).mean(axis=0)
    return {
        "Distance, m per minute": speed.mean() * 60,
        "Median speed, m/s": np.median(speed),
        "90th percentile of speed, m/s": np.percentile(speed, 90),
        "99th percentile of speed, m/s": np.percentile(speed, 99),
        "Mean top speed, m/s": np.nanmax(held_ms, axis=0).mean(),
        "Distance above 5.5 m/s, %": 100 * speed[speed > 5.5].sum() / speed.sum(),
        "99th percentile of acceleration, m/s²": np.nanpercentile(abs(np.diff(velocity, axis=0)), 99)
        / STEP_S,
        "Team length, m": np.mean(np.nanmax(shape.real, axis=1) - np.nanmin(shape.real, axis=1)),
        "Team width, m": np.mean(np.nanmax(shape.imag, axis=1) - np.nanmin(shape.imag, axis=1)),
        "Centroid's deviation along the pitch, m": centroid.real.std(),
        "Centroid's deviation across the pitch, m": centroid.imag.std(),
        "Squared speed shared with the centroid, %": 100 * shared,
        "Time within 2 m of a touchline or beyond, %": 100 * np.mean(abs(placed.imag) > 32),
        "Time within 10 m of a goal line or beyond, %": 100 * np.mean(abs(placed.real) > 42.5),
        "Time beyond a touchline, %": 100 * np.mean(abs(placed.imag) > 34),
        "Ball dead, %": 100 * np.mean(~live),
        "Stoppages": len(runs(~live)),
        "Goal to kick-off, s": stoppage_s,
        "Standing before that kick-off, s": standing_s,
    }


def plot(plays, path):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(15, 3.3 * len(plays)), layout="constrained")
    rows = figure.subplots(len(plays), 3, sharex="col", sharey="col")
    for (name, play), (pitch, centre, speeds) in zip(plays.items(), rows, strict=True):
        position, velocity, _ = outfield(play)
        pitch.plot(position.real[::2].ravel(), position.imag[::2].ravel(), ",", alpha=0.4)
        pitch.set(title=f"{name}: positions, m", aspect=1)
        centroid = np.nanmean(position[: steps_in(1800)], axis=1)
        centre.plot(np.arange(len(centroid)) * STEP_S / 60, np.c_[centroid.real, centroid.imag])
        centre.set(title="Centroid along and across, m", xlabel="Minutes")
        speeds.hist(abs(velocity[np.isfinite(velocity)]), np.arange(0, 10, 0.2), density=True, log=True)
        speeds.set(title="Speed, m/s")
    figure.savefig(path)


if __name__ == "__main__":
    real = {team: metrica_play(Path(sys.argv[1]), team) for team in ("home", "away")}
    ours = [simulated(seed) for seed in range(100, 110)]
    columns = [measure(play) for play in [*real.values(), *ours]]
    for name in columns[0]:
        home, away, *rest = (column[name] for column in columns)
        print(
            f"| {name} | {home:.3g} | {away:.3g} | {np.mean(rest):.3g} | {min(rest):.3g} to {max(rest):.3g} |"
        )
    plot({f"Real, {team}": play for team, play in real.items()} | {"Simulated": ours[0]}, sys.argv[2])
