"""The sidebar's entries. Pages are named as text, so that none is imported until it is wanted."""

from __future__ import annotations

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from touchline.companion.views.desk import Desk
    from touchline.companion.views.page import Page


@dataclass(frozen=True)
class Place:
    title: str
    icon: str
    page: str
    """Its module within this package, and its class."""

    def kind(self) -> type[Page]:
        kind: type[Page] = resolve_name(f"{__package__}.{self.page}")
        return kind

    def visit(self, desk: Desk) -> None:
        desk.page_wanted.emit(self.kind())

    def leads_to(self, kind: type[Page]) -> bool:
        return f"{kind.__module__}:{kind.__name__}" == f"{__package__}.{self.page}"


SESSIONS = Place("Sessions", "sessions", "sessions:SessionsPage")
VESTS = Place("Vests", "vests", "vests:VestsPage")
SQUAD = Place("Squad", "squad", "squad.page:SquadPage")
POSITIONS = Place("Positions", "positions", "positions.page:PositionsPage")
PRIVACY = Place("Privacy", "shield", "privacy.page:PrivacyPage")
SETTINGS = Place("Settings", "settings", "settings:SettingsPage")
GROUPS = {
    "": (SESSIONS, VESTS, SQUAD, Place("Season", "season", "season.page:SeasonPage")),
    "Match day": (
        Place("Tagging", "tag", "pitchside.tagging:TaggingPage"),
        Place("Half time", "stopwatch", "pitchside.half_time:HalfTimePage"),
    ),
    "Look deeper": (
        POSITIONS,
        Place("Compare", "compare", "tactics.compare:ComparePage"),
        Place("Heat map", "heat", "tactics.picture:PicturePage"),
    ),
    "Club": (
        Place("Workshop", "workshop", "workshop.page:WorkshopPage"),
        PRIVACY,
        SETTINGS,
    ),
}
LISTED = tuple(place for group in GROUPS.values() for place in group)
SESSION = Place("Session", "sessions", "session.page:SessionPage")
PLAYER = Place("Player", "squad", "season.player:PlayerPage")
EVERY = (SESSION, *LISTED, PLAYER)
