"""Tags as a table, each with its period and its place on the pitch."""

import cmath
from collections.abc import Callable, Sequence

from touchline.companion import words
from touchline.companion.reports.tables import Cell, Table
from touchline.core.analysis import Analysis
from touchline.core.clock import to_iso
from touchline.core.library.library import Library
from touchline.core.players.tags import PlacedTag, Tag, place_tags
from touchline.core.session.wearers import Player
from touchline.core.span import ALWAYS, Span

HEADERS = ("time", "event", "player", "team", "vest", "period", "x_m", "y_m")


def tags_table(library: Library, span: Span = ALWAYS, check: Callable[[], None] = lambda: None) -> Table:
    """A tag has a period and a place once its session is in the library. `check` may raise to stop."""
    store, teams = library.tags, {team.id: team.name for team in library.club.teams()}
    known: dict[int | None, tuple[Player | None, Sequence[Cell]]] = {}
    for summary in library.sessions():
        check()
        if summary.span.overlap_s(span) and (own := store.during(summary.span)):
            analysis = library.open(summary.id)
            known |= {one.tag.id: _in_session(analysis, one) for one in place_tags(analysis, own)}

    def row(tag: Tag) -> list[Cell]:
        wearer, place = known.get(tag.id, (None, (None, None, None)))
        player = tag.player or wearer
        team = teams.get(player.team_id if player else tag.team_id or 0)
        return [to_iso(tag.time_s), tag.event, player.name if player else None, team, tag.vest, *place]

    return Table("Tags", HEADERS, [row(tag) for tag in store.during(span)])


def imported(new: int, known: int) -> str:
    return f"Imported {words.count(new, 'tag')}" + (f"; {known:,} already in the library." if known else ".")


def _in_session(analysis: Analysis, placed: PlacedTag) -> tuple[Player | None, Sequence[Cell]]:
    is_match, place_m = analysis.session.kind == "match", placed.place_m
    period = int(analysis.frames.period[placed.frame]) + 1 if is_match else None
    x_m, y_m = (None, None) if cmath.isnan(place_m) else (round(place_m.real, 1), round(place_m.imag, 1))
    return None if placed.column is None else analysis.players[placed.column].player, (period, x_m, y_m)
