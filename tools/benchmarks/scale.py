"""Time the window on a library made by `python -m tools.large_library`. Needs Linux or macOS.

Processor time stands beside the clock, which other programs inflate. The first step includes that of
starting Python. The longest block is the GUI thread's own processor time in one turn of its loop.
"""

import resource
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from touchline.companion.cli.output import print_table
from touchline.companion.views.app import TURN_S, application
from touchline.companion.views.desk import Desk, Finders
from touchline.companion.views.places import EVERY, LISTED, Place
from touchline.companion.views.window import Window
from touchline.companion.views.work import ignore

Step = Callable[[], object]


def timed(name: str, start: Step, is_done: Step, *, since_cpu_s: float | None = None) -> tuple[str, ...]:
    started_s, cpu_s = time.perf_counter(), time.process_time() if since_cpu_s is None else since_cpu_s
    blocks_s = [_block_s(start)]
    while not is_done():
        time.sleep(0.004)
        blocks_s.append(_block_s(application().processEvents))
    blocks_s.append(_block_s(application().processEvents))
    peak_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2 ** (
        20 if sys.platform == "darwin" else 10
    )
    seconds = (f"{time.process_time() - cpu_s:.2f}", f"{time.perf_counter() - started_s:.2f}")
    return name, *seconds, f"{1000 * max(blocks_s):.0f}", f"{peak_mb:.0f}"


def _block_s(step: Step) -> float:
    before_s = time.thread_time()
    step()
    return time.thread_time() - before_s


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    application()
    sys.setswitchinterval(TURN_S)
    desk = Desk(folder, Finders(list))
    window = Window(desk)
    window.resize(1366, 730)
    window.show()
    application().processEvents()

    def is_idle() -> bool:
        return not desk.workers.jobs

    rows = [
        timed("Sessions listed", desk.open, lambda: desk.contents.sessions, since_cpu_s=0),
        timed("Start-up refresh and imports", lambda: desk.read(_import_pages, ignore), is_idle),
        timed(
            "A player's season",
            lambda: desk.player_wanted.emit(desk.contents.players[0].id),
            lambda: getattr(window.page, "season", None),
        ),
        timed("Her form and positions", lambda: None, is_idle),
        timed("The newest session", lambda: desk.session_wanted.emit(desk.contents.sessions[0].id), is_idle),
    ]
    for place in (place for place in LISTED if place.title != "Workshop"):  # it looks at real ports
        rows.append(timed(f"{place.title} page", partial(_visit, window, place), is_idle))
    window.close()
    desk.workers.join()
    print_table(("Step", "Processor s", "Clock s", "Longest block ms", "Peak MB"), rows)


def _import_pages(library: object) -> object:
    """As `run_window` does."""
    return [place.kind() for place in EVERY]


def _visit(window: Window, place: Place) -> None:
    window.go_to(place.kind())


if __name__ == "__main__":
    main()
