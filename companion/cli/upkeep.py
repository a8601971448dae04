"""Commands purge and back up too, for a library that the window never opens."""

from typing import TYPE_CHECKING

from touchline.companion.cli.output import warn
from touchline.core.errors import LibraryError

if TYPE_CHECKING:
    from touchline.core.library.library import Library


def tidy_up(library: "Library") -> None:
    """A failure here, as in a folder that may only be read, does not spoil what the command has done."""
    from touchline.core.library.privacy.upkeep import tidy

    try:
        tidy(library)
    except LibraryError as error:
        warn(f"The purge and the automatic backup were left undone. {error}")
