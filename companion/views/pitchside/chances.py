"""The team's shape before goals and chances."""

from touchline.companion.views.session.tab import Tab


class ChancesTab(Tab):
    title = "Chances"
    for_matches = True
