"""Photograph the demo, which holds simulated data only: `python -m tools.screenshots`.

Without options it makes the pictures in docs/images. It needs no screen, and uses one if there is one.
"""

import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

import click
from PIL import Image, ImageQt
from PyQt6.QtCore import QSize
from PyQt6.QtWidgets import QWidget

from touchline.companion import preferences
from touchline.companion.demo import Demo
from touchline.companion.views import places, theme
from touchline.companion.views.app import application
from touchline.companion.views.desk import Desk, Finders
from touchline.companion.views.dialog import Dialog
from touchline.companion.views.pitchside.half_time import HalfTimePage
from touchline.companion.views.replay.tab import Replay
from touchline.companion.views.session.page import GROUPS, SessionPage
from touchline.companion.views.squad.enrolling import EnrolDialog
from touchline.companion.views.wearers.hand_out import ask_for_hand_out
from touchline.companion.views.widgets import Segments
from touchline.companion.views.window import Window

IMAGES = Path(__file__).parents[1] / "docs" / "images"
IN_THE_DOCS = {
    "match-overview": "session",
    "match-momentum": "momentum",
    "match-on-and-off-the-ball": "on-and-off-the-ball",
    "match-replay": "replay",
    "match-correct": "correct",
    "half-time": "half-time",
    "season": "season",
    "player": "player",
    "positions-line-up": "line-up",
    "vests": "vests",
    "who-wore-what": "who-wore-what",
}
SIZE = QSize(1366, 704)
"""What a screen of 1366 by 768 leaves under a title bar and over a task bar."""
SCALES = (1, 2)
MOST_BYTES = 200_000
PATIENCE_S = 900
QUIET_S = 0.15
REPLAY_AT_S = 3905

Scene = tuple[str, QWidget]


def wait_until(holds: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_S
    while not holds():
        if time.monotonic() > deadline:
            raise click.ClickException("The demo never came to rest. Run `touchline demo` to see why.")
        application().processEvents()
        time.sleep(0.005)


def settle(window: Window) -> None:
    """Until no work has been going on for a moment, since one job often leads to another."""
    busy_s = time.monotonic()

    def quiet() -> bool:
        nonlocal busy_s
        busy_s = time.monotonic() if window.desk.workers.jobs else busy_s
        return time.monotonic() - busy_s > QUIET_S

    wait_until(quiet)
    for toast in list(window.notices.toasts):
        window.notices.dismiss(toast)


@contextmanager
def opened(folder: Path, demo: Demo | None) -> Iterator[Window]:
    window = Window(Desk(folder, Finders(demo.plugged_in if demo else list), demo))
    window.resize(SIZE)
    window.show()
    window.desk.open()
    try:
        wait_until(lambda: demo is None or isinstance(window.page, SessionPage))
        settle(window)
        yield window
    finally:
        window.close()
        window.desk.workers.join()


def views(window: Window, title: str, *names: str) -> Iterator[Scene]:
    """What the page shows now, and behind each other button of the rows that have these names."""
    yield title, window
    settle(window)
    for segments in window.page.findChildren(Segments):
        if segments.isVisible() and segments.accessibleName() in names:
            first, *others = segments.buttons
            for other in others:
                other.click()
                yield f"{title} {other.text()}", window
            first.click()


def pages(window: Window, prefix: str = "") -> Iterator[Scene]:
    for place in places.LISTED:
        page = window.go_to(place.kind())
        if isinstance(page, HalfTimePage) and window.desk.demo:
            page.pull.click()
        yield from views(window, prefix + place.title, "View", "Table")


def tabs(window: Window) -> Iterator[Scene]:
    for kind in ("match", "training"):
        window.open_session(
            next(one.id for one in window.desk.contents.sessions if one.kind == kind and not one.unconfirmed)
        )
        settle(window)
        page = cast(SessionPage, window.page)
        for tab in chain(*GROUPS.values()):
            if kind == "match" or not tab.for_matches:
                page.show_tab(tab)
                if tab is Replay:
                    page.tab(Replay).seek(REPLAY_AT_S)
                yield from views(window, f"{kind} {tab.title}", "What to correct")


def dialogs(window: Window) -> Iterator[Scene]:
    desk = window.desk
    waiting = max(desk.contents.sessions, key=lambda one: one.unconfirmed)
    ways: dict[str, Callable[[], object]] = {
        "Who wore what": lambda: window.confirm_session(waiting.id),
        "Hand-out list": lambda: ask_for_hand_out(window, desk),
        "Add players": lambda: EnrolDialog(window, desk).open(),
    }
    for name, ask in ways.items():
        ask()
        settle(window)
        form = next(one for one in window.findChildren(Dialog) if one.isVisible())
        yield name, form
        form.reject()


def scenes(window: Window) -> Iterator[Scene]:
    yield from pages(window)
    yield from tabs(window)
    players = [
        one for one in window.desk.contents.players if window.desk.team and one.team_id == window.desk.team.id
    ]
    window.open_player(players[len(players) // 2].id)
    yield from views(window, "Player", "View")
    yield from dialogs(window)


def pictures(window: Window, shown: Iterator[Scene], only: str) -> Iterator[tuple[str, Image.Image]]:
    for title, widget in shown:
        if re.search(only, name := re.sub(r"\W+", "-", title.lower())):
            settle(window)
            if window.size() != SIZE:
                click.echo(
                    f"{name}: the window has grown to {window.width()} by {window.height()}.", err=True
                )
                window.resize(SIZE)
            yield name, ImageQt.fromqpixmap(widget.grab()).convert("RGB")


def use_theme(name: str) -> None:
    preferences.adopt(preferences.Preferences(theme=name))
    theme.follow_preferences(application())


def for_the_docs(library: Path) -> None:
    use_theme("light")
    with opened(library, Demo()) as window:
        for name, picture in pictures(window, scenes(window), f"^({'|'.join(IN_THE_DOCS)})$"):
            path = IMAGES / f"{IN_THE_DOCS[name]}.png"
            # Coarser levels keep the heat map small.
            picture.point(lambda level: 5 * round(level / 5)).save(path, optimize=True)
            if path.stat().st_size > MOST_BYTES:
                raise click.ClickException(f"{path} is over {MOST_BYTES:,} bytes.")


def for_review(library: Path, folder: Path, themes: tuple[str, ...], only: str) -> None:
    application()
    with TemporaryDirectory() as empty:
        for source, demo in ((Path(empty), None), (library, Demo())):
            with opened(source, demo) as window:
                for look in themes:
                    use_theme(look)
                    into = folder / f"{look}-{window.devicePixelRatio():g}x"
                    into.mkdir(parents=True, exist_ok=True)
                    for name, picture in pictures(
                        window, scenes(window) if demo else pages(window, "empty "), only
                    ):
                        picture.save(into / f"{name}.png", compress_level=1)


@click.command(help=__doc__)
@click.option(
    "--review",
    type=click.Path(file_okay=False, path_type=Path),
    help="Put every page and tab, full and empty, in this folder: in each theme, plain and at high DPI.",
)
@click.option(
    "--theme", "themes", type=click.Choice(list(theme.NAMED)), multiple=True, help="Only this theme."
)
@click.option("--scale", type=click.FloatRange(1, 4), help="Only at this many pixels to a point.")
@click.option("--only", default="", help="Only the pictures whose names match this regular expression.")
@click.option(
    "--library",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep the demo's library here, so that the next run need not simulate its weeks again.",
)
def main(
    review: Path | None, themes: tuple[str, ...], scale: float | None, only: str, library: Path | None
) -> None:
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with TemporaryDirectory() as scratch:
        library = library or Path(scratch)
        if review and scale is None:  # Qt fixes its scale when it starts, so each gets a process
            for each in SCALES:
                again = [*sys.argv[1:], f"--scale={each}", f"--library={library}"]
                subprocess.run([sys.executable, __file__, *again], check=True)
            return
        os.environ["QT_SCALE_FACTOR"] = f"{scale or 1:g}"
        if review:
            for_review(library, review, themes or tuple(theme.NAMED), only)
        else:
            for_the_docs(library)


if __name__ == "__main__":
    main()
