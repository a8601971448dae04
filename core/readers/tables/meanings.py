"""What a column holds, from its name."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from touchline.core.readers.sheets import words

_AXES = {
    "lat": r"lat|latitud[eo]?|latitudine|breite|breitengrad",
    "lon": r"lon|lng|long|longitud[eo]?|longitudine|lange|langengrad",
}
_PLAIN_WORDS = (
    r"gps|gnss|raw|position|pos|deg|degrees?|decimal|dd|wgs84|e7|e|semicircles|n|s|w|north|east|in|text|unit"
)
_NOT_A_POSITION = r"acc\w*|err\w*|sd|std|sigma|dir\w*|ref|hem\w*|vel\w*|speed|g|start|end|home|min|max"
_PERSON = r"(player|athlete|wearer|jugadora?|joueu(r|se)|spieler(in)?|subject|participant)"

_MEANINGS = {
    "name": rf"{_PERSON} ?(display ?|full ?)?name|(display|full) ?name|nombre",
    "first name": rf"({_PERSON} )?first ?name",
    "last name": rf"({_PERSON} )?(last ?name|surname)",
    "player": rf"{_PERSON} ?(id|no|number)?|id {_PERSON}|jersey( number)?|shirt( number)?|dorsal",
    "device": r"(dev|device|vest|unit|tracker|sensor|tag|pod) ?(id|no|number|name|serial)?",
    "label": r"name|id|nom|nome",
    "team": r"team ?(id|name)?|equipo",
    "north": r"n ?s|lat\w* (dir|ref|hem)\w*",
    "east": r"e ?w|lo?ng?\w* (dir|ref|hem)\w*",
    "satellites": r"((no|num|number|n|gps) ?)?(of )?(sats?|satellites?|satelites|svs?)( (count|used))?",
    "hdop": r"(gps )?h ?dop",
    "pdop": r"(gps )?p ?dop",
    "status": r"(gps )?(fix( ?(type|quality|status))?|valid|status)",
    "course": r"(gps )?(course|cog|rumbo)( .*)?",
    "time": r"(.* )?(\w*time(stamps?)?|\w*date|utc|epoch|fecha|hora|tiempo|heure|temps|\w*zeit|datum)( .*)?"
    r"|(t|ts|data|ora|day|clock|seconds|secs|elapsed)( m?s)?",
    "speed": r"(.* )?(\w*speed|spd|vel|velocity|velocidade?|velocita|vitesse|geschwindigkeit|sog)( .*)?"
    r"|v( .*)?|km ?h|kph|mph|knots",
}
_NOT_THE_SPEED = r"zone|band|max\w*|top|avg|average|mean|vertical|angular|acc\w*|err\w*|x|y|z|north|east|down"
_NOT_THE_TIME = (
    r"zone|timezone|offset|birth|start|end|export\w*|created|updated?|upload\w*|split|lap|delta|diff"
)


@dataclass(frozen=True)
class Column:
    place: int
    title: str
    meaning: str
    label: str = ""
    """For a latitude or longitude, what else its name says: in a wide table, whose it is."""


def recognise(names: Sequence[str]) -> list[Column]:
    """The columns that mean something to Touchline, from left to right."""
    found = (_recognise(place, title) for place, title in enumerate(names) if 0 < len(title) <= 100)
    return [column for column in found if column]


def names_a_position(cells: Sequence[str]) -> bool:
    """Whether a row is a header with a latitude and a longitude."""
    names = [cell for cell in cells if not re.search(r"\d[.,]\d{3}", cell)]
    return len(cells) - len(names) < 2 and {"lat", "lon"} <= {column.meaning for column in recognise(names)}


def _recognise(place: int, title: str) -> Column | None:
    parts = words(title)
    for axis, pattern in _AXES.items():
        if _has(parts, f"(gps)?({pattern})") and not _has(parts, _NOT_A_POSITION):
            others = re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=L[ao]|Ln)|[(\[].*", " ", title))
            plain = f"(gps)?({pattern})|{_PLAIN_WORDS}"
            label = " ".join(other for other in others if not re.fullmatch(plain, "".join(words(other))))
            return Column(place, title, axis, label)
    bare = " ".join(words(re.sub(r"[(\[（].*", "", title)))  # noqa: RUF001
    for meaning, pattern in _MEANINGS.items():
        if re.fullmatch(pattern, bare) or re.fullmatch(pattern, " ".join(parts)):
            unwanted = {"speed": _NOT_THE_SPEED, "time": _NOT_THE_TIME}.get(meaning)
            return None if unwanted and _has(bare.split(), unwanted) else Column(place, title, meaning)
    return None


def _has(parts: Sequence[str], pattern: str) -> bool:
    return any(re.fullmatch(pattern, part) for part in parts)
