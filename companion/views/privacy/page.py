"""Export, erasure, retention and backups."""

from touchline.companion.views.page import Page


class PrivacyPage(Page):
    title, icon = "Privacy", "squad"
