"""One player's season."""

from touchline.companion.views.page import Page
from touchline.companion.views.squad import SquadPage


class PlayerPage(Page):
    title, icon, under = "Player", "squad", SquadPage

    def load(self, player_id: int) -> None:
        raise NotImplementedError
