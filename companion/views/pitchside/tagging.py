"""Tagging at the side of the pitch."""

from touchline.companion.views.page import Page


class TaggingPage(Page):
    title, icon = "Tag", "play"
