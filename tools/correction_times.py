"""How long a stored match takes to open, and its results to follow each kind of correction.

python -m tools.correction_times [RATE_HZ]
"""

import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from touchline.core.analysis import Analysis
from touchline.core.library.library import Library
from touchline.core.simulation import Kit, MatchPlan, simulate, to_nmea
from touchline.core.span import Span

ROUNDS = 3


def corrections(library: Library, analysis: Analysis) -> dict[str, Callable[[], object]]:
    session, correct = analysis.session, library.corrections
    first, second = session.periods
    vest, player = min(session.vests), library.club.players()[0]
    longer = first.moved_to(first.padded(60))
    return {
        "Wearer": lambda: library.statements.set_wearer(vest, session.span, player),
        "Role": lambda: library.set_role(analysis.players[0], session.span, "ST"),
        "Stint": lambda: correct.set_stints(session, vest, [Span(first.start_s, first.start_s + 600)]),
        "Direction": lambda: correct.flip(session, 0),
        "Period": lambda: correct.set_periods(session, [longer, second]),
        "Kind": lambda: correct.set_kind(session, "training"),
        "Split": lambda: correct.split(session, first.end_s + 120),
        "Pitch": lambda: correct.set_pitch(session, replace(session.pitch, width_m=66, source="corners")),
    }


def measure(folder: Path, rate_hz: float = 1) -> dict[str, list[float]]:
    times_s: dict[str, list[float]] = defaultdict(list)

    @contextmanager
    def timed(name: str) -> Iterator[None]:
        start_s = time.process_time()
        yield
        times_s[name].append(time.process_time() - start_s)

    for fixes in simulate(MatchPlan(), seed=1, kit=Kit(rate_hz=rate_hz)).vests:
        (folder / f"{fixes.name}.nmea").write_bytes(to_nmea(fixes))
    library = Library(folder / "library")
    library.import_files(folder.glob("*.nmea"))
    library.club.add_player(library.club.add_team("Team"), "Player")
    library.refresh()
    for _ in range(ROUNDS):
        library.forget()
        with timed("Open"):
            analysis = library.open(library.sessions()[0].id)
        with timed("Show the timeline"):
            library.corrections.surroundings(analysis.session)
        for name, correct in corrections(library, analysis).items():
            with timed(name):
                with library.journal.step(name):
                    correct()
                library.open(library.refresh().session_ids[0])
            with timed(f"{name}, undone"):
                library.journal.undo()
                library.open(library.refresh().session_ids[0])
    return times_s


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for step, taken_s in measure(Path(scratch), *map(float, sys.argv[1:])).items():
            print(f"{step:20} {statistics.median(taken_s):.2f} s")
