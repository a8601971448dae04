"""What the columns of a sheet of skills mean, by the names that coaches and the FIFA data give them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from touchline.core.players.positions.attributes import ATTRIBUTES, LABELS
from touchline.core.readers.reading import UnreadableFile
from touchline.core.readers.sheets import words

NAME, SURNAME, WORK_RATES, TOP_SPEED, DISTANCE_RATE = "name", "surname", "work_rates", "speed", "distance"
SCALES = (5, 10, 20, 100)

_FIFA_GROUPS = {
    "attacking": "crossing finishing heading_accuracy short_passing volleys",
    "skill": "dribbling curve fk_accuracy long_passing ball_control",
    "movement": "acceleration sprint_speed agility reactions balance",
    "power": "shot_power jumping stamina strength long_shots",
    "mentality": "aggression interceptions positioning vision penalties composure",
    "defending": "marking_awareness standing_tackle sliding_tackle",
    "goalkeeping": "gk_diving gk_handling gk_kicking gk_positioning gk_reflexes",
}
_OTHER_NAMES = {
    NAME: "name, player name, short name, full name, long name, player, first name, forename, nickname, "
    "names, players, players name, child, childs name, child name, athlete, player id, sofifa id, id",
    SURNAME: "surname, last name, family name",
    WORK_RATES: "work rate, work rates",
    TOP_SPEED: "top speed, max speed, maximum speed",
    DISTANCE_RATE: "distance per minute, distance per min, metres per minute, meters per minute, "
    "distance min, m min",
    "crossing": "crosses, cross",
    "finishing": "shooting, shoot, shot, shots, finish, sho",
    "heading_accuracy": "headers, header",
    "short_passing": "passing, pass, passes, short pass, pas",
    "long_passing": "long balls, long ball, long pass, long passes",
    "dribbling": "dribble, dribbles, dri",
    "interceptions": "interception, intercepting",
    "fk_accuracy": "free kick accuracy",
    "ball_control": "first touch, touch, control",
    "sprint_speed": "speed, sprinting, sprint, pac",
    "stamina": "endurance, fitness",
    "strength": "physic, physical, physicality, phy",
    "positioning": "attack position, attacking positioning, off the ball",
    "marking_awareness": "defending marking, defensive awareness",
    "standing_tackle": "tackle, tackles, defending, defence, defense, def",
    "gk_diving": "diving",
    "gk_handling": "handling",
    "gk_reflexes": "reflexes, keeping, in goal, goalkeeper, keeper, goalie, gk, shot stopping",
    "overall": "overall rating",
    "left_foot": "preferred foot, foot, strong foot, best foot, dominant foot, footed",
}
_SCALE = re.compile(r"(?:\b[01] *(?:-|\u2013|to) *|/ *|\bout of )(\d+)\b", re.I)
UNITS = {"cm", "m", "in", "inches", "kg", "lb", "lbs", "km", "h", "kmh", "kph", "mph", "s", "ms", "min"}
_FILLERS = {"skill", "skills", "ability", "rating", "score", "mark"}


def _key(text: str) -> str:
    return "".join(words(text))


def _spellings() -> list[tuple[str, str]]:
    """Most exact first: the FIFA files have a summary `dribbling` as well as `skill_dribbling`."""
    return [
        *(
            (f"{group} {name.removeprefix('gk_')}", name)
            for group, names in _FIFA_GROUPS.items()
            for name in names.split()
        ),
        *((name, name) for name in ATTRIBUTES),
        *((label, name) for name, label in LABELS.items()),
        *((other, name) for name, others in _OTHER_NAMES.items() for other in others.split(", ")),
    ]


_MEANINGS = {_key(text): (rank, name) for rank, (text, name) in reversed(list(enumerate(_spellings())))}


@dataclass(frozen=True)
class Column:
    place: int
    title: str
    meaning: str
    rank: int
    """Of two columns with one meaning, the lower is read."""
    scale: int | None
    """The top of the scale, if the title gives it."""
    units: frozenset[str]


def is_header(cells: Sequence[str]) -> bool:
    meanings = {column.meaning for column in _recognised(cells)}
    return NAME in meanings and bool(meanings - {NAME, SURNAME})


def columns_of(titles: Sequence[str]) -> dict[str, Column]:
    """By meaning, in the sheet's order."""
    chosen: dict[str, Column] = {}
    for column in sorted(_recognised(titles), key=lambda column: column.rank):
        first = chosen.setdefault(column.meaning, column)
        if first is not column and first.rank == column.rank:
            raise UnreadableFile(
                f"columns {first.place + 1} and {column.place + 1} are both {column.title!r}. "
                "Remove or rename one."
            )
    return dict(sorted(chosen.items(), key=lambda item: item[1].place))


def _recognised(titles: Sequence[str]) -> list[Column]:
    columns = []
    for place, title in enumerate(titles):
        bare = _SCALE.sub("", title[:200])
        parts = words(re.sub(r"[(\[].*", "", bare))
        while parts and "".join(parts) not in _MEANINGS and parts[-1] in UNITS | _FILLERS:
            parts.pop()
        found = _MEANINGS.get("".join(parts))
        if found and not (found[1] == NAME and _FILLERS.intersection(words(title))):  # "Player rating"
            scale = _SCALE.search(title)
            units = frozenset(UNITS.intersection(words(title)))
            columns.append(Column(place, title, found[1], found[0], int(scale[1]) if scale else None, units))
    if titles and not titles[0] and len(columns) > 1 and NAME not in (one.meaning for one in columns):
        columns.insert(0, Column(0, "Name", NAME, 0, None, frozenset()))  # a grid's corner is left empty
    return columns
