"""Measure what docs/tags.md says of half time, on simulated matches.

python -m tools.pitchside
"""

import numpy as np

from touchline.core.session.known import Known
from touchline.core.session.so_far import match_so_far
from touchline.core.simulation import MatchPlan, simulate
from touchline.core.span import total_s
from touchline.core.tracks.outings import clean_tracks

SEEDS = range(200, 210)
FIRST_PERIODS = {
    "5 a side, 10 min": MatchPlan(team_size=5, age="child", periods_min=(10, 5), rolling=True, substitutes=2),
    "7 a side, 12 min": MatchPlan(team_size=7, age="child", periods_min=(12, 5), rolling=True),
    "11 a side, 35 min": MatchPlan(age="youth", periods_min=(35, 5)),
}


def minutes_at_the_first_break() -> None:
    for name, plan in FIRST_PERIODS.items():
        errors: dict[int, list[float]] = {0: [], 2: []}
        found = dict.fromkeys(errors, 0)
        for seed in SEEDS:
            day = simulate(plan, seed=seed)
            day = day.until(day.truth[0].periods[0].end_s + 60)
            truth = {one.name: one.minutes for one in day.truth[0].players}
            for missing, errors_min in errors.items():
                if so_far := match_so_far(clean_tracks(day.vests[missing:]), Known()):
                    found[missing] += 1
                    errors_min += [
                        abs(total_s(one.stints) / 60 - truth[one.track.name])
                        for one in so_far.session.appearances
                    ]
        for missing, errors_min in errors.items():
            print(
                f"{name}, {missing} vests missing: {found[missing]} of {len(SEEDS)} shown, "
                f"minutes out by {np.mean(errors_min):.1f} on average and {max(errors_min):.1f} at worst"
            )


if __name__ == "__main__":
    minutes_at_the_first_break()
