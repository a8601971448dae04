"""Virtual vests whose cards are kept in folders, so that a day is recorded only once."""

from pathlib import Path

from touchline.companion.vests.usb import SerialTransport
from touchline.companion.vests.virtual import VirtualVest

_plugged_in: list[VirtualVest] = []
"""A port lasts only as long as its vest."""


def save_card(vest: VirtualVest, cards: Path) -> None:
    (cards / vest.label).mkdir(parents=True)
    for name, content in vest.board.card.files.items():
        (cards / vest.label / name).write_bytes(content)


def plug_in(cards: Path) -> list[SerialTransport]:
    vests = [VirtualVest(card.name) for card in sorted(cards.iterdir())]
    for vest in vests:
        vest.board.card.files = {
            log.name: bytearray(log.read_bytes()) for log in (cards / vest.label).iterdir()
        }
        vest.restart()
    _plugged_in.extend(vests)
    return [SerialTransport(vest.url) for vest in vests]
