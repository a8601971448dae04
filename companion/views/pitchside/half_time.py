"""Three facts at the break."""

from touchline.companion.views.page import Page


class HalfTimePage(Page):
    title, icon = "Half time", "pause"
