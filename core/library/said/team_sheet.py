"""A squad as people have it: a sheet with a heading row, or names copied out of a message."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import polars as pl

from touchline.core.library.club import LONGEST_NAME, Listed, Standing, name_key
from touchline.core.readers.files import naming, read_content
from touchline.core.readers.reading import UnreadableFile
from touchline.core.readers.sheets import Table, read_tables, tidy, words
from touchline.core.readers.text import as_utf8

MOST_BYTES = 2_000_000
MOST_PLAYERS = 1000

_HEADINGS = {
    "name": "name names player players playername playersname playernames fullname child childname "
    "childsname athlete nombre jugador jugadora nom joueur joueuse naam speler spieler spielerin nome",
    "first": "first firstname forename givenname playerfirstname vorname prenom voornaam",
    "last": "last lastname surname familyname playerlastname playersurname nachname apellido apellidos "
    "cognome achternaam",
    "team": "team teamname squad equipo equipe mannschaft squadra",
    "standing": "status standing",
}
_MEANINGS = {heading: meaning for meaning, headings in _HEADINGS.items() for heading in headings.split()}
_STANDINGS: dict[str, Standing] = {"trial": "trialist", "guest": "trialist", "left": "left", "former": "left"}
_LIST_MARK = re.compile(r"^(?:[-*•·]\s+|•|#?\d{1,3}\s*[.):]\s*|#?\d{1,3}\s+(?:-\s+)?)")
_FOOTER = re.compile(
    r"(?:sub|grand )?totals?\b|(?:sum|count|average)[\W\d]*$|(?:exported|generated|printed) ", re.I
)
_NO_HEADING = (
    "no column is headed Name, Player or First name. Add such a heading above the names, "
    "or copy the names and paste them."
)


def read_team_sheet(path: Path, team: str) -> list[Listed]:
    """`team` is for the players whose row names none."""
    with naming(path.name):
        data = read_content(path, MOST_BYTES)
        if (found := _from_tables(data, team)) is not None:
            return _sound(found)
        if data.startswith((b"PK", b"PAR1")) or re.search(rb"[,;\t|\x00-\x08]", text := as_utf8(data)):
            raise UnreadableFile(_NO_HEADING)
        return _sound(_from_lines(text.decode().splitlines(), team))


def read_pasted(text: str, team: str) -> list[Listed]:
    with naming("The list"):
        if len(data := text.encode(errors="replace")) > MOST_BYTES:
            raise UnreadableFile("it is far too long for a squad. Paste only the names.")
        lines = text.strip().splitlines()
        if len(lines) == 1 and "\t" not in text:
            lines = re.split("[,;]", lines[0])
        # The mark says which encoding it is, so that none is guessed.
        found = _from_tables(b"\xef\xbb\xbf" + data, team) if "\n" in text.strip() else None
        return _sound(_from_lines(lines, team) if found is None else found)


def _meaning(cell: str) -> str | None:
    return _MEANINGS.get("".join(words(re.sub(r"\(.*?\)", "", cell))))


def _heads_names(cells: Sequence[str]) -> bool:
    return any(_meaning(cell) in ("name", "first") for cell in cells)


def _from_tables(data: bytes, team: str) -> list[Listed] | None:
    """A title such as "Players" looks like a heading, so a row of several headings is looked for first."""
    if wide := read_tables(data, lambda cells: _heads_names(cells) and sum(map(bool, cells)) > 1):
        tables = wide
    elif not (tables := read_tables(data, _heads_names)):
        return None
    elif tables[0].format == "csv" and len(tables[0].heading.names) == 1:
        # With one column, a comma is part of a name.
        return _from_lines(as_utf8(data).decode().splitlines()[tables[0].heading.rows :], team)
    return [one for table in tables for one in _rows(table, table.sheet if tables[1:] else team)]


def _rows(table: Table, team: str) -> Iterator[Listed]:
    places = {
        meaning: at
        for at, name in reversed(list(enumerate(table.heading.names)))
        if (meaning := _meaning(name))
    }
    columns = dict(zip(places, map(tidy, table.columns(list(places.values()))), strict=True))
    for row in pl.DataFrame(columns).fill_null("").iter_rows(named=True):
        if name := _whole_name(row.get("first", ""), row.get("name", ""), row.get("last", "")):
            said = row.get("standing", "").casefold()
            standing: Standing = next(
                (one for start, one in _STANDINGS.items() if said.startswith(start)), "member"
            )
            yield Listed(name, row.get("team") or team, standing)


def _whole_name(first: str, name: str, last: str) -> str:
    """Beside a first name, "Name" can be the surname or all of it."""
    if first and last:
        return f"{first} {last}"
    if (first or last).casefold() in name.casefold().split():
        return name
    return " ".join(part for part in (first, name, last) if part)


def _from_lines(lines: Sequence[str], team: str) -> list[Listed]:
    """Of cells copied from a sheet, the first two of plain words are taken for the name."""
    names = []
    for line in tidy(pl.Series([line.replace("\t", "|") for line in lines], dtype=pl.String)).drop_nulls():
        cells = [cell.strip(' "') for cell in line.split("|")]
        if cells[1:]:
            cells = [cell for cell in cells if cell and not re.search(r"[\d@]", cell)][:2]
        names.append(_LIST_MARK.sub("", " ".join(cells)).rstrip(",; "))
    return [Listed(name, team) for name in names if not name.endswith(":")]


def _sound(found: list[Listed]) -> list[Listed]:
    """Without repeated headings, footers and rules."""
    found = [
        one
        for one in found
        if re.search(r"[^\W_]", one.name)
        and not _FOOTER.match(one.name)
        and not all(map(_meaning, [one.name] if _meaning(one.name) else _halves(one.name)))
    ]
    if not found:
        raise UnreadableFile("it holds no names. Give one on each line.")
    if len(found) > MOST_PLAYERS:
        raise UnreadableFile(f"it has over {MOST_PLAYERS:,} rows. Give one team at a time.")
    if long := next(
        (text for one in found for text in (one.name, one.team) if len(text) > LONGEST_NAME), None
    ):
        raise UnreadableFile(f"{long[:30]!r}… is too long for a name. Give one name on each line.")
    return found


def _halves(name: str) -> list[str]:
    """Of "First name Last name", which is what a repeated heading row makes."""
    return re.split(r"(?<=name) ", name_key(name), maxsplit=1) if "name " in name_key(name) else [name]
