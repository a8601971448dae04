"""How often the session detector meets its targets on simulated days.

    python -m tools.session_scenarios [--first-seed N] [--seeds N] [SCENARIO...]

Each seed plays a different match at a different place and bearing. The tests run a few of the same days.
"""

import argparse
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from touchline.core.analysis import Analysis, analyse
from touchline.core.geo import Place
from touchline.core.simulation import Day, Ground, Kit, MatchPlan, SessionTruth, combine, simulate

TARGETS = {"periods": 0, "whistle_s": 30, "bearing_deg": 5, "centre_m": 3, "size_pct": 6, "minutes": 1}
SEVENS: dict[str, Any] = {"team_size": 7, "age": "child", "rolling": True}


def ground(seed: int) -> Ground:
    return Ground(*np.random.default_rng(seed).uniform((-55, -179, 0), (60, 179, 360)))


def match(kit: Kit | None = None, **plan: Any) -> Callable[[int], Day]:
    return lambda seed: simulate(MatchPlan(ground=ground(seed), **plan), seed=seed, kit=kit or Kit())


def synced_at_half_time(seed: int) -> Day:
    day = match(break_at="huddle")(seed)
    return day.until(day.truth[0].periods[0].end_s + 180)


def vest_dies(seed: int) -> Day:
    day = match(team_size=9, age="youth")(seed)
    longest = max(day.truth[0].players, key=lambda player: player.minutes)
    return day.until(day.truth[0].periods[1].start_s + 400, longest.name)


def two_matches(seed: int) -> Day:
    """Under-11s across the pitch, then under-14s along it, in the same vests."""
    along = ground(seed)
    first = MatchPlan(ground=replace(along, bearing_deg=along.bearing_deg + 90), **SEVENS)
    return simulate(first, MatchPlan(ground=along, age="youth", start_s=first.start_s + 6300), seed=seed)


def neighbours(seed: int) -> Day:
    ours = MatchPlan(ground=ground(seed), **SEVENS)
    theirs = replace(ours, ground=ours.ground.moved(left_m=52), start_s=ours.start_s + 600)
    return combine(simulate(ours, seed=seed), simulate(theirs, seed=seed + 1000, kit=Kit(first_vest=21)))


SCENARIOS: dict[str, Callable[[int], Day]] = {
    "11-a-side": match(),
    "11-a-side, first half only": synced_at_half_time,
    "11-a-side, extra time, keeper in a vest": match(
        periods_min=(45, 45, 15, 15), break_at="changing room", keeper_has_vest=True
    ),
    "11-a-side, no Doppler, vests on a charger": match(
        Kit(doppler=False, on_charger=3), age="youth", unused_substitutes=1, warm_up_beside=True
    ),
    "9-a-side, warming up 1 m outside": match(team_size=9, age="youth", rolling=True, substitute_warm_up_m=1),
    "9-a-side, a vest dies": vest_dies,
    "8-a-side, thirds, same ends": match(
        team_size=8, age="child", periods_min=(20, 20, 20), ends_change="never", rolling=True
    ),
    "7-a-side, quarters": match(periods_min=(12,) * 4, ends_change="half time", half_time_min=5, **SEVENS),
    "7-a-side, neighbouring pitches": neighbours,
    "7- then 11-a-side on one recording": two_matches,
    "6-a-side, huddle on the pitch": match(team_size=6, break_at="huddle", keeper_has_vest=True),
    "5-a-side": match(team_size=5, age="child", rolling=True, substitutes=2),
}


def errors(day: Day) -> dict[str, float]:
    """The worst error of each kind over the day's matches."""
    analyses = analyse(day.vests)
    if [analysis.session.kind for analysis in analyses] != ["match"] * len(day.truth):
        return dict.fromkeys(TARGETS, np.inf)
    truths = sorted(day.truth, key=lambda truth: truth.periods[0].start_s)
    each = [_errors(analysis, truth) for analysis, truth in zip(analyses, truths, strict=True)]
    return {key: max(found[key] for found in each) for key in TARGETS}


def _errors(analysis: Analysis, truth: SessionTruth) -> dict[str, float]:
    pitch, real = analysis.session.pitch, truth.pitch
    periods = list(zip(analysis.session.periods, truth.periods, strict=False))
    turns_deg = np.array(
        [(found.attack_bearing_deg or 0) - true.attack_bearing_deg for found, true in periods]
    )
    minutes = {result.name: result.load.minutes for result in analysis.players}
    return {
        "periods": abs(len(analysis.session.periods) - len(truth.periods)),
        "whistle_s": max(max(abs(a.start_s - b.start_s), abs(a.end_s - b.end_s)) for a, b in periods),
        "bearing_deg": float(np.abs((turns_deg + 180) % 360 - 180).max()),
        "centre_m": abs(pitch.centre.offset_of(Place(real.lat_deg, real.lon_deg))),
        "size_pct": 100 * max(abs(pitch.length_m / real.length_m - 1), abs(pitch.width_m / real.width_m - 1)),
        "minutes": max(abs(minutes.get(player.name, np.inf) - player.minutes) for player in truth.players),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", help="parts of names")
    parser.add_argument("--first-seed", type=int, default=1000)
    parser.add_argument("--seeds", type=int, default=20)
    options = parser.parse_args()
    print("| Simulated day | All targets met | Missed |\n|---|---|---|")
    for name, day_of in SCENARIOS.items():
        if options.scenarios and not any(part in name for part in options.scenarios):
            continue
        seeds = range(options.first_seed, options.first_seed + options.seeds)
        found = {seed: errors(day_of(seed)) for seed in seeds}
        misses = {seed: [key for key in TARGETS if row[key] > TARGETS[key]] for seed, row in found.items()}
        missed = [
            f"seed {seed}: " + ", ".join(f"{key} {found[seed][key]:.1f}" for key in keys)
            for seed, keys in misses.items()
            if keys
        ]
        print(f"| {name} | {len(seeds) - len(missed)} of {len(seeds)} | {'; '.join(missed)} |", flush=True)


if __name__ == "__main__":
    main()
