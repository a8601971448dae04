"""Measure what docs/tags.md says of half time and the replay, on simulated matches.

python -m tools.pitchside
"""

import os
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from touchline.core.library.library import Library
from touchline.core.players.tags import PLAYER_EVENTS, Tag
from touchline.core.session.known import Known
from touchline.core.session.so_far import match_so_far
from touchline.core.simulation import MatchPlan, simulate, to_nmea
from touchline.core.span import total_s
from touchline.core.tracks.outings import clean_tracks

SEEDS = range(200, 210)
FIRST_PERIODS = {
    "5 a side, 10 min": MatchPlan(team_size=5, age="child", periods_min=(10, 5), rolling=True, substitutes=2),
    "7 a side, 12 min": MatchPlan(team_size=7, age="child", periods_min=(12, 5), rolling=True),
    "11 a side, 35 min": MatchPlan(age="youth", periods_min=(35, 5)),
}
FRAMES = 300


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


def replay_frames(folder: Path) -> None:
    from PyQt6.QtWidgets import QPushButton

    from touchline.companion.views.app import application
    from touchline.companion.views.desk import Desk, Finders
    from touchline.companion.views.session.layers import LAYERS
    from touchline.companion.views.session.replay import Replay
    from touchline.companion.views.session.scope import Scope

    for fixes in simulate(MatchPlan()).vests:
        (folder / f"{fixes.name}.nmea").write_bytes(to_nmea(fixes))
    library = Library(folder / "library")
    library.import_files(list(folder.glob("*.nmea")))
    analysis = library.open(library.refresh().session_ids[0])
    vest = analysis.players[0].vests[0]
    library.tags.merge(
        Tag(time_s, PLAYER_EVENTS[at % len(PLAYER_EVENTS)].key, vest=vest)
        for at, time_s in enumerate(analysis.frames.time_s[::15].tolist())
    )
    app, desk = application(), Desk(folder / "library", Finders(list))
    replay = Replay(desk)
    replay.show_scope(Scope(analysis), None)
    replay.show()
    while desk.workers.jobs:
        app.processEvents()
    for switch in replay.findChildren(QPushButton):
        if switch.text() in LAYERS and not switch.isChecked():
            switch.click()
    for size in ((1150, 570), (1700, 950)):
        replay.resize(*size)
        costs_ms = []
        for step in range(FRAMES + 1):
            started_s = time.thread_time()
            replay.seek(900 + step / 4)
            app.processEvents()
            costs_ms.append(1000 * (time.thread_time() - started_s))
        median, worst = np.quantile(costs_ms[1:], [0.5, 0.99])
        print(
            f"Replay at {size}, scale {replay.devicePixelRatioF():g}: {median:.1f} ms, 99% in {worst:.1f} ms"
        )


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with TemporaryDirectory() as scratch:
        replay_frames(Path(scratch))
    minutes_at_the_first_break()
