"""Printing analysed sessions."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING

from touchline.companion import words
from touchline.companion.cli.output import console, print_json, print_table, warn
from touchline.companion.cli.upkeep import tidy_up
from touchline.companion.reports.as_json import Json, session_json
from touchline.companion.reports.story import story_json, story_lines
from touchline.core.analysis import Analysis
from touchline.core.clock import to_iso
from touchline.core.saving import NotSaved, save

if TYPE_CHECKING:
    from touchline.companion.reports.digest import Digest
    from touchline.core.library.library import Library
    from touchline.core.session.summary import SessionSummary
    from touchline.core.value.vest.story import Story

NO_SESSION = "No match or training was found: nobody ran about in one place for long enough."


def print_analyses(
    analyses: Sequence[Analysis], stories: Sequence[Story | None] = (), *, as_json: bool, **more: object
) -> None:
    """`stories` has one for each analysis, or none at all. `more` adds fields to the JSON."""
    if as_json:
        sessions = [session_json(analysis) for analysis in analyses]
        for session, story in zip(sessions, stories, strict=False):
            session["value_estimates"] = story and story_json(story)
        print_json({"sessions": sessions, **more})
        return
    for analysis, story in zip_longest(analyses, stories):
        _print_heading(analysis)
        _print_players(analysis)
        if story:
            _print_story(story)
    if not analyses:
        console().print(NO_SESSION)


def refreshed_summaries(library: Library) -> list[SessionSummary]:
    """Bring the library up to date, and give the sessions that this touched."""
    refreshed = library.refresh()
    for problem in refreshed.problems:
        warn(problem)
    tidy_up(library)
    return [summary for summary in library.sessions() if summary.id in refreshed.session_ids]


def refreshed_library(folder: Path) -> Library:
    from touchline.core.library.library import Library

    library = Library(folder)
    refreshed_summaries(library)
    return library


def check_report_name(path: Path) -> None:
    """So that a forgotten name never makes a report take the place of a log."""
    if path.suffix.lower() != ".pdf":
        raise NotSaved(f"{path} was not written: a report is a PDF. End its name in .pdf.")


def write_report(path: Path, digests: Sequence[Digest]) -> None:
    from touchline.companion.views.reports.coach import coach_report
    from touchline.companion.views.reports.paper import without_a_screen

    if not digests:
        raise NotSaved(f"{path} was not written. {NO_SESSION}")
    without_a_screen()
    save(path, coach_report(digests))


def print_saved(paths: Sequence[Path], *, as_json: bool) -> None:
    if as_json:
        print_json({"files": [str(path) for path in paths]})
    else:
        console().print(*(f"Saved {path}" for path in paths), sep="\n")


def summary_json(summary: SessionSummary) -> Json:
    times = {"start": to_iso(summary.span.start_s), "end": to_iso(summary.span.end_s)}
    facts = {"vests": summary.vests, "team": summary.team, "simulated": summary.simulated}
    return {"number": summary.id, "kind": summary.kind, **times, **facts}


def print_summaries(summaries: Sequence[SessionSummary]) -> None:
    rows = [
        (
            str(summary.id),
            f"{words.day(summary.span.start_s)}, {words.clock(summary.span.start_s)}",
            f"simulated {summary.kind}" if summary.simulated else summary.kind,
            summary.team or words.UNKNOWN,
            words.figure(summary.span.duration_s / 60),
            str(summary.vests),
        )
        for summary in summaries
    ]
    if rows:
        print_table(("Number", "When", "Kind", "Team", "Minutes", "Vests"), rows, text_columns=4)


def _print_heading(analysis: Analysis) -> None:
    session, out = analysis.session, console()

    def times(start_s: float, end_s: float) -> str:
        return " to ".join(words.clock(time_s, dated=session.dated) for time_s in (start_s, end_s))

    kind = f"simulated {session.kind}" if session.simulated else session.kind
    date = f"{words.day(session.span.start_s)}, " if session.dated else ""
    out.print(f"{kind.capitalize()}, {date}{times(session.span.start_s, session.span.end_s)}", style="bold")
    out.print(f"{words.pitch_line(session.pitch)}. Speed zones: {analysis.zones.text}.")
    for name, period in zip(words.period_names(session), session.periods, strict=True):
        out.print(f"{name}: {times(period.start_s, period.end_s)} ({period.duration_s / 60:.0f} min)")
    if analysis.lineup:
        for stretch in analysis.lineup.stretches:
            when = times(stretch.span.start_s, stretch.span.end_s)
            out.print(f"Formation, {when} (an estimate): {words.formation(stretch)}")
    out.print()


def _print_players(analysis: Analysis) -> None:
    named = ("Player", "Role") if analysis.lineup else ("Player",)
    print_table(
        (*named, "Minutes", "Metres", "m/min", "Fast m", "Sprints", f"Top {words.speed_unit()}", "Signal"),
        (
            (
                *(result.name, result.role.role if result.role else words.UNKNOWN)[: len(named)],
                words.figure(result.load.minutes),
                words.figure(result.load.distance_m),
                words.figure(result.load.distance_m_per_min),
                words.figure(result.load.fast_distance_m),
                words.figure(result.load.sprints),
                words.speed_figure(result.load.top_speed_ms),
                result.quality.grade if result.quality else words.UNKNOWN,
            )
            for result in analysis.players
        ),
        text_columns=len(named),
    )
    for result in analysis.players:
        if result.quality and result.quality.grade != "good":
            console().print(f"{result.name}: {result.quality.reason}")
    console().print()


def _print_story(story: Story) -> None:
    out = console()
    out.print("Estimates from our players' movement, by a model of adult professionals", style="bold")
    out.print(*story_lines(story), "", sep="\n")
    players = zip(story.analysis.frames.names, story.contributions(), strict=True)
    print_table(
        ("Off the ball, goals an hour", "Attack", "Defence"),
        (
            (name, words.signed(adds.attack, 2), words.signed(adds.defence, 2))
            for name, adds in players
            if adds
        ),
    )
    out.print()
