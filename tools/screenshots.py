"""Make the pictures in docs/images, from simulated data only: `python -m tools.screenshots`."""

import os
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageQt
from PyQt6.QtWidgets import QWidget

from touchline.companion.demo import Demo
from touchline.companion.views import theme
from touchline.companion.views.app import application
from touchline.companion.views.desk import Desk, Finders
from touchline.companion.views.session.overview import Overview
from touchline.companion.views.session.page import SessionPage
from touchline.companion.views.session.replay import Replay
from touchline.companion.views.session.wearers import WearersDialog
from touchline.companion.views.tactics.formation import FormationTab
from touchline.companion.views.value.momentum import MomentumTab
from touchline.companion.views.value.phases import PhasesTab
from touchline.companion.views.vests import VestsPage
from touchline.companion.views.window import Window

IMAGES = Path(__file__).parents[1] / "docs" / "images"
MOST_BYTES = 200_000
PATIENCE_S = 120


def wait_until(holds: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_S
    while not holds():
        if time.monotonic() > deadline:
            raise SystemExit("The demo never showed its session. Run `touchline demo` to see why.")
        application().processEvents()
        time.sleep(0.01)


def save(widget: QWidget, name: str) -> None:
    application().processEvents()
    path = IMAGES / f"{name}.png"
    picture: Image.Image = ImageQt.fromqpixmap(widget.grab())
    # Coarser levels keep the heat map small.
    picture.convert("RGB").point(lambda level: 5 * round(level / 5)).save(path, optimize=True)
    if path.stat().st_size > MOST_BYTES:
        raise SystemExit(f"{path} is over {MOST_BYTES:,} bytes.")


def photograph(window: Window) -> None:
    page = window.pages[SessionPage]
    assert isinstance(page, SessionPage)
    wait_until(lambda: page.analysis and not window.desk.workers.jobs)
    overview, replay, analysis = page.tabs[Overview], page.tabs[Replay], page.analysis
    assert isinstance(overview, Overview) and isinstance(replay, Replay) and analysis
    furthest = max(analysis.players, key=lambda result: result.load.distance_m or 0)
    overview.table.select(lambda result: result is furthest)
    save(window, "session")

    form = WearersDialog(page, window.desk, analysis, ())
    form.show()
    application().processEvents()
    for number, turn in enumerate(form.turns[:5], 1):
        turn.player.setEditText(f"Player {number}")
    form.hand_over(form.turns[3].vest).player.setEditText("Player 14")
    save(form, "who-wore-what")
    form.reject()

    for tab, name in (
        (FormationTab, "formation"),
        (MomentumTab, "momentum"),
        (PhasesTab, "on-and-off-the-ball"),
    ):
        page.show_tab(tab)
        wait_until(lambda: not window.desk.workers.jobs)
        application().processEvents()
        save(window, name)

    theme.apply(application(), theme.DARK)
    page.show_tab(Replay)
    replay.seek(900)
    save(window, "replay")

    theme.apply(application(), theme.LIGHT)
    window.go_to(VestsPage)
    window.resize(window.width(), 470)
    save(window, "vests")


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app, demo = application(), Demo()
    font = app.font()
    font.setFamilies(["Inter", font.family()])
    app.setFont(font)
    theme.apply(app, theme.LIGHT)
    IMAGES.mkdir(exist_ok=True)
    with TemporaryDirectory() as folder:
        window = Window(Desk(Path(folder), Finders(demo.plugged_in), demo))
        window.resize(1366, 704)
        window.show()
        window.desk.open()
        try:
            photograph(window)
        finally:
            window.close()
            window.desk.workers.join()


if __name__ == "__main__":
    main()
