"""The cards of a player's page that come from models. Each loads by itself, so the page never waits."""

from __future__ import annotations

from typing import TYPE_CHECKING

from touchline.companion.views.desk import Desk
from touchline.companion.views.widgets import Section

if TYPE_CHECKING:
    from touchline.core.players.season import PlayerSeason
    from touchline.core.session.wearers import Player


class SuitedCard(Section):
    def __init__(self, desk: Desk) -> None:
        super().__init__("Suited positions", None)

    def load(self, player: Player) -> None:
        pass


class FormCard(Section):
    def __init__(self, desk: Desk) -> None:
        super().__init__("Form", None)

    def load(self, hers: PlayerSeason) -> None:
        pass

    def stop(self) -> None:
        pass
