"""Time the vest model on a simulated eleven-a-side match of 90 minutes, and on a short small one."""

import time
from collections.abc import Callable

import numpy as np

from touchline.companion.cli.output import print_table
from touchline.core.analysis import analyse
from touchline.core.simulation import MatchPlan, simulate
from touchline.core.value.forecast import forecaster_of
from touchline.core.value.vest.story import Story, tell_story

PLANS = {
    "11 a side, 90 min": MatchPlan(),
    "7 a side, 30 min": MatchPlan(team_size=7, age="child", periods_min=(15, 15)),
}


def cpu_ms(job: Callable[[], object]) -> float:
    start_s = time.process_time()
    job()
    return 1000 * (time.process_time() - start_s)


def timings_ms(plan: MatchPlan) -> dict[str, float]:
    analysis = analyse(simulate(plan).vests)[0]
    story, forecaster = tell_story(analysis), forecaster_of(analysis)
    assert story
    jobs: dict[str, Callable[[], object]] = {
        "Vest EPV, from the fixes": lambda: tell_story(analysis),
        "With and without the ball": story.phases,
        "Off-ball contribution": lambda: Story(analysis, story.value).contributions(),
        "Ghosts for one picture": lambda: forecaster.moves_m(600.5),
    }
    return {name: float(np.median([cpu_ms(job) for _ in range(3)])) for name, job in jobs.items()}


def main() -> None:
    columns = [timings_ms(plan) for plan in PLANS.values()]
    print_table(("CPU ms", *PLANS), ((job, *(f"{one[job]:.1f}" for one in columns)) for job in columns[0]))


if __name__ == "__main__":
    main()
