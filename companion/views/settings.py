"""The theme, the unit of speed, and a reminder of the keys."""

from dataclasses import replace
from importlib.metadata import version

from PyQt6.QtWidgets import QGridLayout

from touchline.companion import preferences
from touchline.companion.views import theme
from touchline.companion.views.app import application
from touchline.companion.views.cards import Section
from touchline.companion.views.desk import Desk
from touchline.companion.views.page import Page
from touchline.companion.views.widgets import GAP, Segments, column, label, row, scrolling

KEYS = (
    ("Tab, Shift+Tab", "Next or previous control"),
    ("Ctrl+1 to Ctrl+9", "The pages, from the top"),
    ("Ctrl+Page Down", "The next tab of a session"),
    ("Ctrl+Z, Ctrl+Y", "Undo or redo a correction"),
    ("Ctrl+O", "Import files"),
    ("Ctrl+Enter", "Press the button of a message"),
    ("Esc", "Dismiss a message, or go back"),
    ("Up, Down, Enter", "Choose and open a row of a table"),
    ("Ctrl+Left, Ctrl+Right", "Sort a table by another column"),
    ("Space", "Play or pause the replay"),
)


class SettingsPage(Page):
    title = "Settings"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.header.subtitle.setText("For you, on this computer")
        themes, units, now = (
            list(preferences.THEMES),
            list(preferences.SPEED_UNITS_PER_MS),
            preferences.current(),
        )
        self.theme = Segments("Theme", list(preferences.THEMES.values()))
        self.theme.choose(themes.index(now.theme))
        self.theme.chosen.connect(lambda index: self._choose(theme=themes[index]))
        self.speed_unit = Segments("Unit of speed", units)
        self.speed_unit.choose(units.index(now.speed_unit))
        self.speed_unit.chosen.connect(lambda index: self._choose(speed_unit=units[index]))
        keys = QGridLayout()
        keys.setHorizontalSpacing(28)
        keys.setVerticalSpacing(7)
        keys.setColumnStretch(1, 1)
        for place, (key, action) in enumerate(KEYS):
            keys.addWidget(label(key), place, 0)
            keys.addWidget(label(action, "muted"), place, 1)
        looks, speeds, reminder = (
            Section(
                "Theme",
                label("High contrast is the one for sunlight. Reports are always on white.", "muted"),
                row(self.theme, None),
            ),
            Section(
                "Speeds",
                label("On every page and in reports. Distances stay in metres.", "muted"),
                row(self.speed_unit, None),
            ),
            Section("Keys", label("On a Mac, Ctrl is the Command key.", "muted"), keys),
        )
        about = label(f"Touchline {version('touchline')}. Times are in this computer's time zone.", "caption")
        halves = row(gap=GAP)
        halves.addLayout(column(looks, speeds, about, None, gap=GAP), 1)
        halves.addLayout(column(reminder, None), 1)
        self.body.addWidget(scrolling(halves))

    def _choose(self, **changes: str) -> None:
        before = preferences.current()
        preferences.adopt(replace(before, **changes))
        if preferences.current().theme != before.theme:
            theme.follow_preferences(application())
        self.desk.changed.emit()
        self.desk.write(lambda library: preferences.save())
