"""Features through the window: from the click until the result has been painted.

Nothing is imported ahead of time, so that the window pays for each import as it does for a coach.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial, wraps
from itertools import chain
from typing import TYPE_CHECKING, cast

from tools.benchmarks.api import corrections
from tools.benchmarks.trial import Script, Trial

if TYPE_CHECKING:
    from tools.benchmarks.driver import Driver
    from touchline.companion.vests.transport import Transport

    Steps = Callable[[Driver], None]

FRAMES = 60


def _from_launch(steps: Steps) -> Script:
    """Times the whole process, up to the end of the steps."""

    def timed(driver: Driver) -> None:
        steps(driver)
        driver.trial.note("seconds", driver.trial.clock_s())

    return _driven(wraps(steps)(timed))


def _at_rest(steps: Steps) -> Script:
    """Starts once the window has nothing left to do."""

    def rested(driver: Driver) -> None:
        driver.until(lambda: not driver.desk.workers.jobs)
        steps(driver)

    return _driven(wraps(steps)(rested))


def _on_the_match(steps: Steps) -> Script:
    """Times the steps, from the match's overview."""

    def timed(driver: Driver) -> None:
        driver.open_session()
        with driver.trial.timed():
            steps(driver)

    return _at_rest(wraps(steps)(timed))


def _driven(steps: Steps) -> Script:
    @wraps(steps)
    def script(trial: Trial) -> None:
        from tools.benchmarks.driver import drive

        drive(trial, trial.source if (trial.source / "library.sqlite").exists() else trial.out, steps)

    return script


@_from_launch
def start(driver: Driver) -> None:
    driver.until(driver.window.isVisible)


@_from_launch
def open_library(driver: Driver) -> None:
    driver.until(lambda: driver.desk.contents.sessions)


def demo(trial: Trial) -> None:
    from tools.benchmarks.driver import drive
    from touchline.companion.demo import Demo

    def watch(driver: Driver) -> None:
        driver.until_session()
        trial.note("seconds", trial.clock_s())
        driver.rest()  # the earlier weeks are simulated behind it

    drive(trial, trial.out, watch, Demo())


@_at_rest
def sync(driver: Driver) -> None:
    def plug_in(library: object) -> Sequence[Transport]:
        from tools.benchmarks.vests import plug_in

        return plug_in(driver.trial.source)

    driver.go_to("Vests")
    ports = driver.read(plug_in)
    with driver.trial.timed():
        driver.ports += ports
        driver.until(lambda: driver.desk.contents.sessions)
        driver.open_session()


@_at_rest
def import_files(driver: Driver) -> None:
    with driver.trial.timed():
        driver.window.importer.start([driver.trial.source])
        driver.until_session()
        driver.rest()


@_at_rest
def open_session(driver: Driver) -> None:
    with driver.trial.timed():
        driver.window.open_session(1)
        driver.until_session()
    driver.rest()


@_at_rest
def correct(driver: Driver) -> None:
    driver.open_session()
    driver.show_tab("Correct")
    for correction in driver.read(corrections):
        with driver.trial.timed():
            driver.desk.change(correction, undo="correct")
            driver.rest()
        driver.desk.undo()
        driver.rest()


@_on_the_match
def tactics(driver: Driver) -> None:
    driver.show_tab("Formation")
    driver.show_tab("Shape")


@_on_the_match
def methods(driver: Driver) -> None:
    driver.show_tab("Details")


@_on_the_match
def value(driver: Driver) -> None:
    driver.show_tab("Momentum")


@_on_the_match
def off_ball(driver: Driver) -> None:
    driver.show_tab("On and off the ball")


@_on_the_match
def ratings(driver: Driver) -> None:
    driver.show_tab("Ratings")


@_at_rest
def replay(driver: Driver) -> None:
    from PyQt6.QtCore import QCoreApplication
    from PyQt6.QtWidgets import QPushButton

    from touchline.companion.views.replay.layers import LAYERS

    driver.open_session()
    tab = driver.show_tab("Replay")
    for switch in tab.findChildren(QPushButton):
        if switch.text() in LAYERS and not switch.isChecked():
            switch.click()
    with driver.trial.timed():
        for step in range(FRAMES):
            tab.seek(300 + step / 4)
            QCoreApplication.processEvents()


@_on_the_match
def report(driver: Driver) -> None:
    driver.share("Coach's report")
    driver.save_to(driver.trial.out / "report.pdf")


@_on_the_match
def cards(driver: Driver) -> None:
    driver.share("Player cards")
    driver.press("Save…")
    driver.save_to(driver.trial.out)


@_on_the_match
def export_tables(driver: Driver) -> None:
    driver.share("All tables")
    driver.save_to(driver.trial.out / "match.xlsx")


@_on_the_match
def export_tracks(driver: Driver) -> None:
    driver.share("Tracks")
    driver.save_to(driver.trial.out / "tracks.zip")


@_at_rest
def line_up(driver: Driver) -> None:
    with driver.trial.timed():
        driver.go_to("Positions")


def _choose_a_player(driver: Driver) -> None:
    from touchline.companion.views.privacy.page import OnePlayer

    driver.go_to("Privacy")
    driver.shown(OnePlayer).player.setCurrentIndex(0)


@_at_rest
def export_player(driver: Driver) -> None:
    _choose_a_player(driver)
    with driver.trial.timed():
        driver.press("Export…")
        driver.press("Export…")
        driver.save_to(driver.trial.out / "player.zip")


@_at_rest
def erase(driver: Driver) -> None:
    from PyQt6.QtWidgets import QCheckBox

    _choose_a_player(driver)
    players = len(driver.desk.contents.players)
    with driver.trial.timed():
        driver.press("Erase…")
        driver.shown(QCheckBox).click()
        driver.press("Erase for good")
    assert len(driver.desk.contents.players) < players


@_at_rest
def back_up(driver: Driver) -> None:
    driver.go_to("Privacy")
    with driver.trial.timed():
        driver.press("Back up…")
        driver.save_to(driver.trial.out / "club.touchline-backup")


@_at_rest
def team_season(driver: Driver) -> None:
    with driver.trial.timed():
        driver.go_to("Season")


@_at_rest
def player_season(driver: Driver) -> None:
    with driver.trial.timed():
        driver.window.open_player(driver.desk.contents.players[0].id)
        driver.until(lambda: getattr(driver.window.page, "season", None))
    driver.rest()


def _tour(driver: Driver, wait: Callable[[], object]) -> None:
    from touchline.companion.views import places
    from touchline.companion.views.session.page import GROUPS, SessionPage

    window, contents = driver.window, driver.desk.contents
    visits: list[Callable[[], object]] = [partial(window.go_to, place.kind()) for place in places.LISTED]
    visits += [partial(window.open_player, contents.players[0].id)]
    for visit in visits:
        with driver.trial.timed():
            visit()
            wait()
    window.open_session(contents.sessions[0].id)
    driver.until_session()
    for tab in chain(*GROUPS.values()):
        if contents.sessions[0].kind == "match" or not tab.for_matches:
            with driver.trial.timed():
                cast(SessionPage, window.page).show_tab(tab)
                wait()


@_at_rest
def tour(driver: Driver) -> None:
    _tour(driver, driver.rest)


@_at_rest
def library_tour(driver: Driver) -> None:
    driver.desk.noticed.disconnect(driver.hear)  # the Compare page finds that the older logs are empty
    _tour(driver, driver.rest)


@_at_rest
def busy_tour(driver: Driver) -> None:
    """Every page and tab in quick succession, while the match is analysed again and again."""

    def analyse_again() -> None:
        def analyse(library: object) -> None:
            from touchline.core.analysis import analyse
            from touchline.core.readers import read_paths

            readings = read_paths([driver.trial.source / "logs"]).readings.values()
            analyse(fixes for reading in readings for fixes in reading.tracks)

        driver.desk.read(analyse, lambda nothing: analyse_again())

    analyse_again()
    _tour(driver, lambda: driver.until(lambda: len(driver.desk.workers.jobs) <= 1))
