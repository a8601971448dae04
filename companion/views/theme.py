"""The window's one visual language: named colours, and the style sheet made from them."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import asdict, dataclass, replace
from importlib.resources import files
from string import Template

import numpy as np
from PyQt6.QtCore import Qt
from PyQt6.QtGui import QColor, QPalette
from PyQt6.QtWidgets import QApplication

from touchline.companion import preferences
from touchline.companion.views import fonts, icons


@dataclass(frozen=True)
class Colours:
    """As #RRGGBB or #AARRGGBB. Each ramp changes steadily in lightness, so it reads without hue."""

    window: str
    surface: str
    hover: str
    selected: str
    line: str
    outline: str
    text: str
    muted: str
    highlight: str
    good: str
    warning: str
    warning_tint: str
    bad: str
    zones: tuple[str, ...]
    series: tuple[str, ...]
    """For lines and bars of different things. They stay apart in every common colour blindness."""
    focus: str = "#1F5FD6"
    sidebar: str = "#0F211B"
    sidebar_selected: str = "#21443A"
    sidebar_text: str = "#B4C7BF"
    accent: str = "#0B7F58"
    accent_hover: str = "#096B4A"
    on_accent: str = "#FFFFFF"
    pitch: str = "#14352D"
    pitch_stripe: str = "#173B32"
    pitch_line: str = "#8CD9EBE4"
    marker: str = "#F4F8F6"
    marker_chosen: str = "#5CD6FF"
    opponent: str = "#E8743B"
    ball: str = "#FFE14D"
    on_marker: str = "#0F211B"
    heat: tuple[str, ...] = ("#006A3D9A", "#A08A3F94", "#DCD4546E", "#F0F9973F", "#FFFCF0A0")


LIGHT = Colours(
    window="#F3F5F4",
    surface="#FFFFFF",
    hover="#EEF2F0",
    selected="#DDF1E8",
    line="#E1E6E4",
    outline="#BFC9C4",
    text="#15211C",
    muted="#5A6963",
    highlight="#0B7F58",
    good="#0B7350",
    warning="#8A5200",
    warning_tint="#FCEFD2",
    bad="#B3261E",
    zones=("#C5DFD5", "#72BBA8", "#2C8A99", "#2A5599", "#3A1D68"),
    series=("#0B7F58", "#E08A00", "#6C8EF5", "#3B3B3B"),
)
DARK = replace(
    LIGHT,
    window="#131917",
    surface="#1C2421",
    hover="#252F2B",
    selected="#1F4034",
    line="#2C3733",
    outline="#46544E",
    text="#E8EEEB",
    muted="#9BAAA3",
    highlight="#4FD1A1",
    good="#62D6A9",
    warning="#F2BE62",
    warning_tint="#3D3018",
    bad="#FF9489",
    zones=("#3D5658", "#2F8189", "#45B3A0", "#A5D86E", "#FDE94A"),
    series=("#4FD1A1", "#E8902B", "#6468DC", "#F0F0F0"),
    focus="#8AB8FF",
    sidebar="#0B1210",
)
CONTRAST = replace(
    LIGHT,
    window="#FFFFFF",
    hover="#E9E9E9",
    selected="#FFE680",
    line="#ADADAD",
    outline="#000000",
    text="#000000",
    muted="#262626",
    highlight="#00492F",
    good="#00492F",
    warning="#542F00",
    warning_tint="#FFE680",
    bad="#8C0000",
    zones=("#C4C4C4", "#5FB09B", "#1B7585", "#173C80", "#14002E"),
    series=("#00492F", "#B34700", "#0047B3", "#000000"),
    sidebar="#000000",
    sidebar_selected="#00492F",
    sidebar_text="#FFFFFF",
    accent="#00492F",
    accent_hover="#000000",
    pitch="#000000",
    pitch_stripe="#000000",
    pitch_line="#FFFFFFFF",
    marker="#FFFFFF",
    on_marker="#000000",
)
"""Black on white, which is what reads in sunlight. All text reaches a contrast of 7 to 1."""
NAMED = {"light": LIGHT, "dark": DARK, "contrast": CONTRAST}

_current = LIGHT
_on_paper = ContextVar("on_paper", default=False)


def colours() -> Colours:
    """Read them when painting, so that a change of theme shows at once."""
    return LIGHT if _on_paper.get() else _current


def pixel_ratio() -> float:
    """Qt leaves the width of a cosmetic pen in the screen's own pixels."""
    screen = None if _on_paper.get() else QApplication.primaryScreen()
    return screen.devicePixelRatio() if screen else 1


@contextmanager
def on_paper() -> Iterator[None]:
    """Within it, this thread paints in the light theme, whatever the window shows."""
    token = _on_paper.set(True)
    try:
        yield
    finally:
        _on_paper.reset(token)


def ramp(stops: tuple[str, ...], steps: int) -> list[QColor]:
    channels = np.array([QColor(stop).getRgb() for stop in stops]).T
    at, stops_at = np.linspace(0, 1, steps), np.linspace(0, 1, len(stops))
    mixed = np.column_stack([np.interp(at, stops_at, channel) for channel in channels])
    return [QColor(*rgba) for rgba in mixed.round().astype(int).tolist()]


def set_up(application: QApplication) -> None:
    application.setStyle("Fusion")
    application.setFont(fonts.typeface())
    if hints := application.styleHints():
        hints.colorSchemeChanged.connect(lambda scheme: follow_preferences(application, scheme))
    follow_preferences(application)


def follow_preferences(application: QApplication, scheme: Qt.ColorScheme | None = None) -> None:
    hints = application.styleHints()
    system = DARK if (scheme or (hints and hints.colorScheme())) == Qt.ColorScheme.Dark else LIGHT
    apply(application, NAMED.get(preferences.current().theme, system))


def apply(application: QApplication, chosen: Colours) -> None:
    global _current
    _current = chosen
    role = QPalette.ColorRole
    palette = QPalette(QColor(chosen.surface), QColor(chosen.window))
    for colour, roles in (
        (chosen.text, (role.WindowText, role.Text, role.ButtonText, role.HighlightedText)),
        (chosen.surface, (role.Base,)),
        (chosen.hover, (role.AlternateBase,)),
        (chosen.muted, (role.PlaceholderText,)),
        (chosen.selected, (role.Highlight,)),
        (chosen.highlight, (role.Accent, role.Link)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    application.setStyleSheet("")  # replacing one sheet with another directly is four times slower
    application.setPalette(palette)
    sheet = Template(files(__package__).joinpath("style.qss").read_text("utf-8"))
    application.setStyleSheet(sheet.substitute(asdict(chosen), icons=icons.FOLDER.as_posix()))
