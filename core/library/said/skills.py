"""Players' skills cards."""

import sqlite3
from collections import defaultdict
from collections.abc import Mapping

from touchline.core.library.club import Refused
from touchline.core.library.database import Database
from touchline.core.players.positions.attributes import LABELS, RANGES, STEP_RANGE, TRAITS, Card


class Skills:
    def __init__(self, database: Database) -> None:
        self._database = database

    def cards(self, team_id: int) -> dict[int, Card]:
        """By player id, for those who have one."""
        found: dict[int, dict[str, dict[str, float]]] = defaultdict(lambda: {"rating": {}, "step": {}})
        with self._database.reading() as connection:
            for player_id, attribute, scale, value in connection.execute(
                "SELECT skills.* FROM skills JOIN players ON id = player_id WHERE team_id = ?", (team_id,)
            ):
                found[player_id][scale][attribute] = value
        return {player_id: Card(scales["rating"], scales["step"]) for player_id, scales in found.items()}

    def save(self, cards: Mapping[int, Card]) -> None:
        """Each takes the place of that player's card, all or none. An empty one removes hers."""
        for card in cards.values():
            _check(card)
        rows = [
            (player_id, attribute, scale, value)
            for player_id, card in cards.items()
            for scale, values in (("rating", card.ratings), ("step", card.steps))
            for attribute, value in values.items()
        ]
        try:
            with self._database.writing() as connection:
                connection.executemany("DELETE FROM skills WHERE player_id = ?", [(one,) for one in cards])
                connection.executemany("INSERT INTO skills VALUES (?, ?, ?, ?)", rows)
        except sqlite3.IntegrityError as error:
            raise Refused("That player is no longer in the library, so the card was not saved.") from error


def _check(card: Card) -> None:
    for name in card.known:
        stepped = name in card.steps
        if name not in LABELS or (stepped and (name in card.ratings or name in TRAITS)):
            raise Refused(f"A card cannot hold {name!r} in that way.")
        value, (low, high) = (card.steps[name], STEP_RANGE) if stepped else (card.ratings[name], RANGES[name])
        if not low <= value <= high:
            raise Refused(f"{LABELS[name]} cannot be {value:g}.")
