"""Features through the Python API. Imports count in the memory, but not in the time."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from tools.benchmarks.trial import Trial

if TYPE_CHECKING:
    from pathlib import Path

    from touchline.core.analysis import Analysis
    from touchline.core.frames import Frames
    from touchline.core.library.library import Library

PITCH_M = 105, 68


def _library(folder: Path) -> Library:
    from touchline.core.library.library import Library

    return Library(folder)


def _match(trial: Trial) -> tuple[Library, Analysis]:
    library = _library(trial.source)
    return library, library.open(1)


def sync(trial: Trial) -> None:
    from tools.benchmarks.vests import plug_in
    from touchline.companion.vests.sync import sync

    library, ports = _library(trial.out), plug_in(trial.source)
    with trial.timed():
        sync(library.database, ports)
        library.open(library.refresh().session_ids[0])


def sync_command(trial: Trial) -> None:
    """The whole of `touchline sync` and `touchline sessions 1`, in the process that holds the vests."""
    from tools.benchmarks.vests import plug_in
    from touchline.companion.cli import main

    ports = [f"--port={port.place}" for port in plug_in(trial.source)]
    for command in (["sync", *ports], ["sessions", "1"]):
        main([*command, f"--library={trial.out}"], standalone_mode=False)


def import_files(trial: Trial) -> None:
    library = _library(trial.out)
    with trial.timed():
        library.import_files([trial.source])
        library.open(library.refresh().session_ids[0])


def analyse(trial: Trial) -> None:
    from touchline.core.analysis import analyse
    from touchline.core.readers import read_paths

    with trial.timed():
        readings = read_paths([trial.source]).readings.values()
        assert analyse(fixes for reading in readings for fixes in reading.tracks)


def open_session(trial: Trial) -> None:
    library = _library(trial.source)
    with trial.timed():
        library.open(1)


def corrections(library: Library) -> list[Callable[[Library], object]]:
    """One of each kind."""
    from touchline.core.span import Span

    analysis = library.open(1)
    session, (first, second) = analysis.session, analysis.session.periods
    vest, player = min(session.vests), library.club.players()[1]
    narrower = replace(session.pitch, width_m=session.pitch.width_m - 2, source="corners")
    return [
        lambda it: it.statements.set_wearer(vest, session.span, player),
        lambda it: it.set_role(analysis.players[0], session.span, "ST"),
        lambda it: it.corrections.set_stints(session, vest, [Span(first.start_s, first.start_s + 300)]),
        lambda it: it.corrections.flip(session, 0),
        lambda it: it.corrections.set_periods(session, [first.moved_to(first.padded(60)), second]),
        lambda it: it.corrections.set_kind(session, "training"),
        lambda it: it.corrections.split(session, first.end_s + 120),
        lambda it: it.corrections.set_pitch(session, narrower),
    ]


def correct(trial: Trial) -> None:
    library = _library(trial.source)
    library.corrections.surroundings(library.session(1))
    for correction in corrections(library):
        with trial.timed():
            with library.journal.step("correct"):
                correction(library)
            library.open(library.refresh().session_ids[0])
        library.journal.undo()
        library.refresh()


def tactics(trial: Trial) -> None:
    from touchline.core.tactics.detect import detect_lineup
    from touchline.core.tactics.shape import measure_shape

    frames = _match(trial)[1].frames
    with trial.timed():
        measure_shape(frames, detect_lineup(frames))


def value(trial: Trial) -> None:
    from touchline.core.value.vest.story import tell_story

    analysis = _match(trial)[1]
    with trial.timed():
        assert tell_story(analysis)


def off_ball(trial: Trial) -> None:
    from touchline.core.value.vest.story import tell_story

    analysis = _match(trial)[1]
    with trial.timed():
        story = tell_story(analysis)
        assert story and story.phases() and story.contributions()


def ratings(trial: Trial) -> None:
    from touchline.core.library.cache.ratings import ratings_of

    library, analysis = _match(trial)
    with trial.timed():
        ratings_of(library, analysis)


def report(trial: Trial) -> None:
    from touchline.companion.reports.digest import gather_all
    from touchline.companion.views.reports.coach import coach_report
    from touchline.companion.views.reports.paper import without_a_screen

    library, analysis = _match(trial)
    without_a_screen()
    with trial.timed():
        coach_report([gather_all(analysis, library)])


def cards(trial: Trial) -> None:
    from touchline.companion.reports.digest import gather
    from touchline.companion.views.reports.card import save_cards
    from touchline.companion.views.reports.paper import without_a_screen

    library, analysis = _match(trial)
    without_a_screen()
    with trial.timed():
        digest = gather(analysis, library)
        save_cards(trial.out, digest, digest.wearers)


def export_tables(trial: Trial) -> None:
    from touchline.companion.reports.digest import gather_all
    from touchline.companion.reports.exports import export_tables

    library, analysis = _match(trial)
    with trial.timed():
        export_tables(trial.out / "match.xlsx", gather_all(analysis, library))


def export_tracks(trial: Trial) -> None:
    from touchline.companion.reports.digest import gather
    from touchline.companion.reports.tracks import export_tracks

    library, analysis = _match(trial)
    with trial.timed():
        export_tracks(trial.out / "tracks.zip", gather(analysis, library))


def export_player(trial: Trial) -> None:
    from touchline.core.library.privacy.export import export_player

    library = _library(trial.source)
    with trial.timed():
        export_player(library, library.club.players()[0], trial.out / "player.zip")


def back_up(trial: Trial) -> None:
    from touchline.core.library.backups.backup import back_up

    library = _library(trial.source)
    with trial.timed():
        back_up(library.database, trial.out / "club.touchline-backup")


def restore(trial: Trial) -> None:
    from touchline.core.library.backups.backup import back_up
    from touchline.core.library.backups.restore import restore

    back_up(_library(trial.source).database, trial.out / "club.touchline-backup")
    with trial.timed():
        restore(trial.out / "restored", trial.out / "club.touchline-backup")
        _library(trial.out / "restored").refresh()


def erase(trial: Trial) -> None:
    from touchline.core.library.privacy.erasure import erase

    library = _library(trial.source)
    with trial.timed():
        erase(library, library.club.players()[0])
        library.refresh()


def open_library(trial: Trial) -> None:
    from touchline.core.library.library import Library

    with trial.timed():
        Library(trial.source).sessions()


def team_season(trial: Trial) -> None:
    library = _library(trial.source)
    with trial.timed():
        library.history.team_season(library.club.teams()[0].id)


def player_season(trial: Trial) -> None:
    library = _library(trial.source)
    with trial.timed():
        library.history.player_season(library.club.players()[0])


def positions(trial: Trial) -> None:
    from touchline.core.players.positions.estimate import estimate
    from touchline.core.players.positions.sheet import read_sheet

    with trial.timed():
        estimate(read_sheet(trial.source / "skills.csv").inputs)


def rate(trial: Trial) -> None:
    from touchline.core.players.ratings.playerank import rate_paths

    with trial.timed():
        assert rate_paths([trial.source]).performances


def simulate(trial: Trial) -> None:
    from touchline.core.simulation import MatchPlan, simulate, to_nmea

    with trial.timed():
        for fixes in simulate(MatchPlan()).vests:
            to_nmea(fixes)


def tracking(folder: Path) -> Frames:
    """The ball is ours throughout."""
    import numpy as np

    from tools.benchmarks.peers import tracks_m
    from touchline.core.frames import Frames

    home_m, away_m, ball_m = tracks_m(folder)
    time_s, ones = np.arange(len(home_m), dtype=float), np.ones(len(home_m))
    names = tuple(map(str, range(home_m.shape[1])))
    return Frames(time_s, ones.astype(int), names, home_m, *PITCH_M, away_m, ball_m, ones)


def roles(trial: Trial) -> None:
    from touchline.core.tactics.detect import detect_lineup

    home = tracking(trial.source)
    assert home.opponents_xy_m is not None
    with trial.timed():
        for xy_m in (home.xy_m, -home.opponents_xy_m):
            detect_lineup(replace(home, xy_m=xy_m, opponents_xy_m=None, ball_xy_m=None))


def space(trial: Trial) -> None:
    import numpy as np

    from touchline.core.tactics.geometry import voronoi_area_m2
    from touchline.core.tactics.team import points_of

    frames = tracking(trial.source)
    assert frames.opponents_xy_m is not None
    with trial.timed():
        voronoi_area_m2(points_of(np.hstack([frames.xy_m, frames.opponents_xy_m])), *PITCH_M)


def hull(trial: Trial) -> None:
    from touchline.core.tactics.geometry import hull_area_m2
    from touchline.core.tactics.team import points_of

    frames = tracking(trial.source)
    with trial.timed():
        hull_area_m2(points_of(frames.xy_m))


def graphs(trial: Trial) -> None:
    import numpy as np

    from touchline.core.value.contest import CHUNK
    from touchline.core.value.graphs import Recipe, build_graphs
    from touchline.core.value.scenes import scenes_of

    frames = tracking(trial.source)
    rows = np.arange(len(frames.time_s))
    with trial.timed():
        for chunk in scenes_of(frames, np.ones(len(rows)), rows).chunks(CHUNK):
            build_graphs(chunk, Recipe("split_by_team"))


def pressing(trial: Trial) -> None:
    from touchline.core.value.motion import ball_motion, player_motion
    from touchline.core.value.pressing import Pressing

    frames = tracking(trial.source)
    assert frames.opponents_xy_m is not None
    with trial.timed():
        ours, theirs = (player_motion(frames.time_s, xy_m) for xy_m in (frames.xy_m, frames.opponents_xy_m))
        Pressing().on_each(theirs, ours, ball_motion(frames.time_s, frames.ball_xy_m))


def contest(trial: Trial) -> None:
    from touchline.core.value.contest import contest_of

    frames = tracking(trial.source)
    with trial.timed():
        contest_of(frames)
