"""Putting right what was detected."""

from touchline.companion.views.session.tab import Tab


class CorrectTab(Tab):
    title = "Correct"
