"""Where each player might play."""

from touchline.companion.views.page import Page


class PositionsPage(Page):
    title, icon = "Positions", "squad"
