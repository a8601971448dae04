"""The window's one visual language: named colours, and the style sheet made from them."""

from dataclasses import asdict, dataclass, replace
from importlib.resources import files
from string import Template

import numpy as np
from PyQt6.QtCore import Qt
from PyQt6.QtGui import QColor, QFont, QPalette
from PyQt6.QtWidgets import QApplication

from touchline.companion.views import icons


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
    sidebar="#0B1210",
)

_current = LIGHT


def colours() -> Colours:
    """Read them when painting, so that a change of theme shows at once."""
    return _current


def ramp(stops: tuple[str, ...], steps: int) -> list[QColor]:
    channels = np.array([QColor(stop).getRgb() for stop in stops]).T
    at, stops_at = np.linspace(0, 1, steps), np.linspace(0, 1, len(stops))
    mixed = np.column_stack([np.interp(at, stops_at, channel) for channel in channels])
    return [QColor(*rgba) for rgba in mixed.round().astype(int).tolist()]


def follow_system(application: QApplication) -> None:
    def adopt(scheme: Qt.ColorScheme) -> None:
        apply(application, DARK if scheme == Qt.ColorScheme.Dark else LIGHT)

    application.setStyle("Fusion")
    font = application.font()
    font.setFeature(QFont.Tag("tnum"), 1)  # digits of one width, so that columns of figures line up
    application.setFont(font)
    if hints := application.styleHints():
        hints.colorSchemeChanged.connect(adopt)
        adopt(hints.colorScheme())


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
    application.setPalette(palette)
    sheet = Template(files(__package__).joinpath("style.qss").read_text("utf-8"))
    application.setStyleSheet(sheet.substitute(asdict(chosen), icons=icons.FOLDER.as_posix()))
