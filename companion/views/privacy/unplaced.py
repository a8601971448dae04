"""Recordings in which no venue was found: a list with no map, and a line that leads to it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from touchline.companion import words
from touchline.companion.views.cards import Card, EmptyState, Section
from touchline.companion.views.desk import Desk, Notice
from touchline.companion.views.dialog import ConfirmDialog
from touchline.companion.views.places import PRIVACY
from touchline.companion.views.table import Column, Table
from touchline.companion.views.widgets import Line, button, label, named, row

if TYPE_CHECKING:
    from touchline.core.library.library import Library, Refreshed
    from touchline.core.library.privacy.unplaced import Unplaced

WORTH_A_WORD_S = 10 * 60
"""A vest that was on for less than this was only being tried."""
ABOUT = (
    "No football was found in these: most likely a vest was left on in a bag or at home. "
    "They are never shown on a map. If one was a session, say so before it is deleted."
)
NONE = "One appears here when a vest was left on with no football."


def _find(library: Library) -> list[Unplaced]:
    from touchline.core.library.privacy.unplaced import unplaced

    return unplaced(library)


def _vests(found: Unplaced) -> str:
    return ", ".join(found.names) if len(found.names) < 3 else words.count(len(found.names), "vest")


class UnplacedList(Section):
    def __init__(self, desk: Desk) -> None:
        columns: list[Column[Unplaced]] = [
            Column(
                "Day", lambda one: words.day(one.span.start_s), lambda one: one.span.start_s, width_px=130
            ),
            Column("From", lambda one: words.clock(one.span.start_s)),
            Column("To", lambda one: words.clock(one.span.end_s)),
            Column("Vests", _vests, tip=lambda one: ", ".join(one.names), stretch=True),
            Column("Deleted on", lambda one: words.day(one.purge_s), lambda one: one.purge_s, width_px=130),
        ]
        self.table = named(Table(columns, descending=True), "Recordings with no venue")
        self._about = label(ABOUT, "muted", wrap=True)
        self._none = EmptyState("shield", "None at the moment", NONE)
        self._buttons = [button("Delete now…", self._delete), button("This was a session", self._keep)]
        super().__init__(
            "Recordings with no venue", self._about, self.table, self._none, actions=self._buttons
        )
        self._desk = desk
        self._show([])

    def fill(self) -> None:
        self._desk.read(_find, self._show, key=self)

    def _show(self, found: list[Unplaced]) -> None:
        chosen = self.table.current
        self.table.fill(found, lambda one: chosen is not None and one.span == chosen.span)
        self._none.setHidden(bool(found))
        for part in (self._about, self.table, *self._buttons):
            part.setVisible(bool(found))

    def _keep(self) -> None:
        found, desk = self.table.current, self._desk

        def keep(library: Library) -> None:
            from touchline.core.library.privacy.unplaced import keep_as_session

            if found:
                keep_as_session(library, found)

        def kept(nothing: None, refreshed: Refreshed) -> None:
            new = [
                one.id
                for one in desk.contents.sessions
                if found and one.span.overlap_s(found.span) and one.id in refreshed.session_ids
            ]
            action = ("Open", lambda: desk.session_wanted.emit(new[0])) if new else None
            desk.notify(Notice("It is now among the sessions.", "good", action))

        desk.change(keep, kept, undo="keep a recording as a session")

    def _delete(self) -> None:
        found = self.table.current
        if not found:
            return

        def delete(library: Library) -> None:
            from touchline.core.library.privacy.unplaced import delete_now

            delete_now(library, found)

        intro = (
            f"What {_vests(found)} recorded on {words.day(found.span.start_s)} away from the club's pitches "
            "is deleted. This cannot be undone."
        )
        ConfirmDialog(self, self._desk, "Delete this recording", intro, "Delete", delete).open()


class UnplacedLine(Card):
    """Hidden while there is nothing to say."""

    def __init__(self, desk: Desk) -> None:
        self.text = Line()
        line = row(self.text, button("Check", lambda: PRIVACY.visit(desk), "quiet"))
        line.setStretch(0, 1)
        super().__init__(line, padding=6)
        self._desk = desk
        self.hide()
        desk.changed.connect(self._fill)
        if desk.contents.vests or desk.contents.sessions:
            self._fill()

    def _fill(self) -> None:
        self._desk.read(_find, self._show, failed=lambda message: None, key=self)

    def _show(self, found: list[Unplaced]) -> None:
        if found := [one for one in found if one.span.duration_s >= WORTH_A_WORD_S]:
            self.text.setText(
                f"Missing a session? No football was found in {words.count(len(found), 'recording')}"
                f"{', the latest' if len(found) > 1 else ''} from {words.day(found[0].span.start_s)}."
            )
        self.setVisible(bool(found))
