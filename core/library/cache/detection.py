"""Keeping the stored sessions and figures up to date with the logs and with what the coach has said."""

import os
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from threading import Lock

from touchline.core.library.cache.analyses import NEARBY_S, Analyses, read_tracks
from touchline.core.library.cache.results import Results
from touchline.core.library.database import Database, locked
from touchline.core.library.raw.recordings import MissingLogs, Recording, Recordings, Stored
from touchline.core.library.said.carry_on import carry_on_wearers
from touchline.core.library.said.outlines import Outlines
from touchline.core.library.said.statements import Statements
from touchline.core.library.said.venues import Venues
from touchline.core.progress import Progress
from touchline.core.session.known import Known
from touchline.core.session.told import Findings
from touchline.core.span import Span, merged, within

CONTEXT_S = 6 * 3600
"""No session reaches further than this from a recording that feeds it."""


@dataclass(frozen=True)
class Refreshed:
    session_ids: tuple[int, ...]
    """Those that are new or may have changed, oldest first."""
    problems: tuple[str, ...]


@dataclass(frozen=True)
class _Day:
    source: object
    """Equal for the same parts of the same files."""
    findings: Findings
    problems: list[str]


class Detection:
    def __init__(self, database: Database, recordings: Recordings, analyses: Analyses) -> None:
        self._database, self._recordings, self._analyses = database, recordings, analyses
        self._results, self._venues = Results(database), Venues(database)
        self._statements, self._outlines = Statements(database), Outlines(database)
        self._last: _Day | None = None
        self._finding = Lock()

    def forget(self) -> None:
        self._last = None

    def refresh(self, progress: Progress) -> Refreshed:
        """One at a time, or a slow one would store its older findings over another's newer ones."""
        folder = self._database.folder
        with locked(folder, "refresh") if os.access(folder, os.W_OK) else nullcontext():
            return self._refresh(progress)

    def _refresh(self, progress: Progress) -> Refreshed:
        recordings = self._recordings.all()
        provided, problems = self._analyses.provided.all()
        stored = [*recordings, *provided]
        changes = merged(span.padded(NEARBY_S) for span in self._results.changes(stored))
        session_ids: list[int] = []
        for done, span in enumerate(changes):
            progress(done, len(changes))
            detected = self._detect(span, recordings, provided)
            session_ids += detected.session_ids
            problems += detected.problems
            self._results.mark_analysed([one for one in stored if span.holds(one.span)])
        outdated = self._results.without_figures()
        for done, session_id in enumerate(outdated):
            progress(done, len(outdated))
            try:
                self._analyses.store(session_id, self._analyses.session(session_id))
            except MissingLogs as error:
                problems.append(str(error))
        return Refreshed(tuple(dict.fromkeys(session_ids + outdated)), tuple(dict.fromkeys(problems)))

    def findings(self, span: Span) -> Findings:
        """What the logs round that time hold. The refresh after a correction there then has them at hand."""
        changed = merged(one.span.padded(NEARBY_S) for one in self._recordings.during(span))
        context = merged([span, *changed])[0].padded(CONTEXT_S)
        return self._day(context, self._recordings.during(context)).findings

    def prepare(self, span: Span) -> Findings:
        """Do the slow part of the next correction to a session in that time."""
        findings, context = self.findings(span), span.padded(CONTEXT_S)
        for session in findings.sessions(self._outlines.during(context), self._outlines.stints(context)):
            if session.span.overlap_s(span):
                self._analyses.remember(session)
        return findings

    def _day(self, context: Span, recordings: Sequence[Recording]) -> _Day:
        source = [(one.path, one.edition, within([one.span.padded(1)], context)) for one in recordings]
        with self._finding:
            known = Known(self._venues.pitches(), self._statements.given_pitches(context))
            if (last := self._last) and last.source == source:
                day = _Day(source, last.findings.knowing(known), last.problems)
            else:
                tracks, problems = read_tracks(recordings, context)
                day = _Day(source, Findings(tracks, known), problems)
                self._analyses.forget()
            self._last = day
            return day

    def _detect(
        self, changed: Span, recordings: Sequence[Recording], provided: Sequence[Stored]
    ) -> Refreshed:
        context = changed.padded(CONTEXT_S)
        day = self._day(context, [one for one in recordings if one.span.padded(1).overlap_s(context)])
        found = day.findings.sessions(self._outlines.during(context), self._outlines.stints(context))
        given, unread = self._analyses.provided.sessions(
            one for one in provided if one.span.padded(1).overlap_s(context)
        )
        if given:
            self._analyses.forget()
        found += given
        # A session that reaches out of the changed time is replaced whole, and so is any that it overlaps.
        span = next(
            span for span in merged([changed, *(one.span for one in found)]) if span.overlap_s(changed)
        )
        sessions = [session for session in found if session.span.overlap_s(span)]
        # A pitch measured from what the coach calls a match is not kept, as it would outlast an undo.
        measured = (one.pitch for one in day.findings.detected if one.span.overlap_s(span))
        self._venues.remember([*day.findings.walked, *measured])
        carry_on_wearers(self._database, sessions)
        session_ids = self._results.replace(span, sessions)
        for session_id, session in zip(session_ids, sessions, strict=True):
            self._analyses.store(session_id, self._analyses.remember(session))
        return Refreshed(tuple(session_ids), tuple(day.problems + unread))
