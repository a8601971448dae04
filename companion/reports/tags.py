"""Tags as a table, out of a library and into one."""

import cmath
import unicodedata
from collections.abc import Callable, Sequence
from pathlib import Path

from touchline.companion.reports import words
from touchline.companion.reports.tables import Cell, Table, unguarded
from touchline.core.analysis import Analysis
from touchline.core.clock import to_iso
from touchline.core.library.club import Refused, Team, name_key
from touchline.core.library.library import Library
from touchline.core.players.tags import PlacedTag, Tag, place_tags
from touchline.core.readers.tags import TagRow, read_tag_rows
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


def import_tags(library: Library, path: Path) -> tuple[int, int]:
    """How many were new, and how many already there. A row that cannot be right stops them all."""
    rows, teams = read_tag_rows(path), library.club.teams()
    players: dict[str, list[Player]] = {}
    for player in library.club.players():
        players.setdefault(_plain(player.name), []).append(player)
    tags = [_tag(row, teams, players, f"{path}: row {row.number}") for row in rows]
    new = library.tags.merge(tags)
    return new, len(tags) - new


def imported(new: int, known: int) -> str:
    return f"Imported {words.count(new, 'tag')}" + (f"; {known:,} already in the library." if known else ".")


def _in_session(analysis: Analysis, placed: PlacedTag) -> tuple[Player | None, Sequence[Cell]]:
    is_match, place_m = analysis.session.kind == "match", placed.place_m
    period = int(analysis.frames.period[placed.frame]) + 1 if is_match else None
    x_m, y_m = (None, None) if cmath.isnan(place_m) else (round(place_m.real, 1), round(place_m.imag, 1))
    return None if placed.column is None else analysis.players[placed.column].player, (period, x_m, y_m)


def _plain(name: str) -> str:
    return name_key(unicodedata.normalize("NFKC", unguarded(name)))


def _tag(row: TagRow, teams: Sequence[Team], players: dict[str, list[Player]], where: str) -> Tag:
    team_id = next((team.id for team in teams if _plain(team.name) == _plain(row.team)), None)
    vest = unguarded(row.vest) or None
    if not row.player:
        return Tag(row.time_s, row.event, vest=vest, team_id=team_id)
    called = [one for one in players.get(_plain(row.player), ()) if team_id in (None, one.team_id)]
    called = [one for one in called if one.name == unguarded(row.player)] or called
    if not called:
        raise Refused(
            f"{where} names {row.player[:40]!r}, who is not in {row.team if team_id else 'any squad'}. "
            "Correct the name, or add her on the Squad page. Nothing was imported."
        )
    if len(called) > 1:
        raise Refused(
            f"{where} names {row.player!r}, and {len(called)} players have that name. "
            "Give her team in a column named team. Nothing was imported."
        )
    return Tag(row.time_s, row.event, called[0], vest, called[0].team_id)
