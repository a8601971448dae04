from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from touchline.companion.cli.commands.import_tracking import team_option
from touchline.companion.cli.options import json_option, paths_argument

if TYPE_CHECKING:
    from touchline.core.frames import Frames

MEASURES = {
    "possession": "Possession",
    "epv": "Chance of a goal in 10 s, with the ball (an estimate)",
    "pressure_on_ball": "Pressure on the player with the ball",
    "pressure_on_players": "Pressure on the average player",
}


@click.command("analyse-tracking")
@click.argument("provider")
@paths_argument
@team_option
@click.option(
    "--timeline",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE.csv",
    help="Write possession, value and pressing for each second.",
)
@json_option
def command(provider: str, paths: tuple[Path, ...], team: str, timeline: Path | None, as_json: bool) -> None:
    """Value and pressing from the tracking of both teams, without touching any library.

    PROVIDER is as for import-tracking, or "vests" with two folders: the home squad's, then the away squad's.
    """
    from touchline.companion.cli.output import print_json
    from touchline.companion.reports.contest import contest_json, write_contest
    from touchline.core.readers.providers import read_tracking
    from touchline.core.value.contest import contest_of

    if timeline and any(timeline.resolve().is_relative_to(path.resolve()) for path in paths):
        raise click.ClickException(f"{timeline} is among the files being read. Put the timeline elsewhere.")
    if provider.lower() == "vests":
        frames, dated = _joined(paths if team == "home" else paths[::-1])
    else:
        tracking = read_tracking(provider, paths, team)
        frames, dated = tracking.frames, tracking.dated
    contest = contest_of(frames)
    if timeline:
        write_contest(timeline, contest, dated=dated)
    (print_json if as_json else _print)(contest_json(contest))


def _joined(folders: Sequence[Path]) -> tuple[Frames, bool]:
    from touchline.companion.cli.output import warn
    from touchline.core.readers import read_paths
    from touchline.core.session.detect import find_sessions
    from touchline.core.session.known import Known
    from touchline.core.session.rivals import join_squads, rival_of
    from touchline.core.tracks.outings import clean_tracks

    if len(folders) != 2:
        raise click.ClickException("For vests, give two folders: one for each squad.")
    sessions = []
    for folder in folders:
        batch = read_paths([folder])
        for failure in batch.failures.values():
            warn(str(failure))
        recordings = (fixes for reading in batch.readings.values() for fixes in reading.tracks)
        sessions.append(find_sessions(clean_tracks(recordings), Known()))
    for ours in reversed(sessions[0]):
        if theirs := rival_of(ours, sessions[1]):
            return join_squads(ours, theirs), ours.dated
    raise click.ClickException(
        f"No match was found in which {folders[0]} played against {folders[1]}. "
        "Check each folder with touchline analyse."
    )


def _print(result: dict[str, Any]) -> None:
    from touchline.companion.cli.output import console, print_table
    from touchline.companion.words import UNKNOWN

    def percent(share: float | None) -> str:
        return UNKNOWN if share is None else f"{share:.1%}"

    rows = (
        (title, percent(result["us"][key]), percent(result["them"][key])) for key, title in MEASURES.items()
    )
    print_table(("", "Us", "Them"), rows)
    console().print()
    print_table(
        ("Player", "Pressure"), ((one["name"], percent(one["pressure"])) for one in result["players"])
    )
