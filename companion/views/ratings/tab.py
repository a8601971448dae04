"""How each player did."""

from touchline.companion.views.session.tab import Tab


class RatingsTab(Tab):
    title = "Ratings"
