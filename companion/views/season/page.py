"""A team's season."""

from touchline.companion.views.page import Page


class SeasonPage(Page):
    title, icon = "Season", "sessions"
