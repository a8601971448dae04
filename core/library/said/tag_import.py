"""Tags from a file, matched to the library's teams and players."""

import unicodedata
from collections.abc import Sequence
from pathlib import Path

from touchline.core.formulas import unguarded
from touchline.core.library.club import Refused, Team, name_key
from touchline.core.library.library import Library
from touchline.core.players.tag_sheet import TagRow, read_tag_rows
from touchline.core.players.tags import Tag
from touchline.core.session.wearers import Player


def import_tags(library: Library, path: Path) -> tuple[int, int]:
    """How many were new, and how many already there. A row that cannot be right stops them all."""
    rows, teams = read_tag_rows(path), library.club.teams()
    players: dict[str, list[Player]] = {}
    for player in library.club.players():
        players.setdefault(_plain(player.name), []).append(player)
    tags = [_tag(row, teams, players, f"{path}: row {row.number}") for row in rows]
    new = library.tags.merge(tags)
    return new, len(tags) - new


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
            "Correct the name, or add the player on the Squad page. Nothing was imported."
        )
    if len(called) > 1:
        raise Refused(
            f"{where} names {row.player!r}, and {len(called)} players have that name. "
            "Give the team in a column named team. Nothing was imported."
        )
    return Tag(row.time_s, row.event, called[0], vest, called[0].team_id)
