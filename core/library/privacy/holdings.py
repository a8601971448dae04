"""What erasing a player would take, to be shown before it is done."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from touchline.core.library.privacy.worn import worn_by
from touchline.core.session.wearers import Player

if TYPE_CHECKING:
    from touchline.core.library.library import Library


@dataclass(frozen=True)
class Holdings:
    sessions: int
    recordings: int
    vests: list[str]
    """The labels of those that may still hold a log of hers."""
    unconfirmed: int
    """Sessions, of her team or of none, with a vest whose wearer nobody has confirmed, and without her."""


def holdings(library: "Library", player: Player) -> Holdings:
    recordings = [one for worn in worn_by(library.database, player) for one in worn.recordings]
    hers = {outing.session_id for outing in library.history.outings(player)}
    doubtful = (
        one for one in library.sessions() if one.unconfirmed and one.team_id in (None, player.team_id)
    )
    vests = sorted({one.name for one in recordings if one.recording_id})
    return Holdings(len(hers), len(recordings), vests, sum(one.id not in hers for one in doubtful))
