"""Which key stands for which event and player, and the buttons that show it."""

import unicodedata
from collections.abc import Callable, Sequence
from string import ascii_uppercase

from PyQt6.QtCore import QRectF, QSize, Qt
from PyQt6.QtGui import QKeyEvent, QPaintEvent
from PyQt6.QtWidgets import QPushButton, QSizePolicy

from touchline.companion.views import theme
from touchline.companion.views.fonts import set_size
from touchline.companion.views.painting import paint_pill, paint_text, painting
from touchline.companion.views.widgets import set_role, tip
from touchline.core.players.tags import PLAYER_EVENTS, TEAM_EVENTS

SHIFT = "\N{UPWARDS WHITE ARROW}"
EVENT_KEYS = {
    event.key: key
    for event, key in zip(
        (*PLAYER_EVENTS, *TEAM_EVENTS), (*"1234567890V", "G", SHIFT + "G", "C", SHIFT + "C"), strict=True
    )
}
FREE_LETTERS = [letter for letter in ascii_uppercase if letter not in "CGVJKL"]
"""J, K and L drive the replay."""
ROOMY_PX = 44


def player_keys(names: Sequence[str]) -> list[str]:
    """Her initial if it is free, else a later letter of her name, else any. Past forty, some have none."""
    free, keys = list(FREE_LETTERS), [""] * len(names)
    spelt = [unicodedata.normalize("NFKD", name).upper() for name in names]
    for choices in ([name[:1] for name in spelt], spelt, [ascii_uppercase] * len(names)):
        for index, letters in enumerate(choices):
            if not keys[index] and (key := next((letter for letter in letters if letter in free), "")):
                free.remove(key)
                keys[index] = key
    shifted = (SHIFT + letter for letter in FREE_LETTERS)
    return [key or next(shifted, "") for key in keys]


def key_of(event: QKeyEvent) -> str:
    """As the buttons spell it. Caps Lock changes nothing, and a French keyboard's digits need Shift."""
    held = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
    if held & ~Qt.KeyboardModifier.ShiftModifier or not Qt.Key.Key_0 <= event.key() <= Qt.Key.Key_Z:
        return ""
    letter = chr(event.key())
    return SHIFT + letter if held and letter.isalpha() else letter


class KeyButton(QPushButton):
    """Grows to fill its place, so that a finger finds it, and shows its key before its name."""

    def __init__(self, name: str, key: str, hint: str, on_click: Callable[[], object]) -> None:
        super().__init__()
        self.name, self.key = name, key
        self.setAccessibleName(name)
        self.setToolTip(tip(hint))
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMaximumHeight(84)
        set_role(self, "normal")
        self.clicked.connect(lambda: on_click())

    def sizeHint(self) -> QSize:
        return QSize(60, 32)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        super().paintEvent(event)
        colours, roomy = theme.colours(), self.height() >= ROOMY_PX and self.width() > 140
        side_px, inset_px = (24, 10) if roomy else (18, 5)
        cap = QRectF(inset_px, (self.height() - side_px) / 2, side_px + 8 * (len(self.key) - 1), side_px)
        room = QRectF(self.rect()).adjusted(cap.right() + inset_px, 0, -3, 0)
        with painting(self) as painter:
            paint_pill(painter, cap, colours.accent if self.isChecked() else colours.hover, 4)
            set_size(painter, 13 if roomy else 11)
            paint_text(
                painter, cap, self.key, colours.on_accent if self.isChecked() else colours.muted, centred=True
            )
            set_size(painter, 15 if roomy else 12, bold=roomy)
            paint_text(painter, room, self.name, colours.text if self.isEnabled() else colours.muted)
