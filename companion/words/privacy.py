"""Erasure, retention and backups in words, the same in the window and on the command line."""

from __future__ import annotations

from typing import TYPE_CHECKING

from touchline.companion.words import clock, count, day

if TYPE_CHECKING:
    from touchline.core.library.backups.restore import Restored
    from touchline.core.library.privacy.holdings import Holdings
    from touchline.core.library.privacy.purge import Loss
    from touchline.core.library.privacy.retention import Retention


def moment(time_s: float) -> str:
    return f"{day(time_s)}, {clock(time_s)}"


def holdings_lines(held: Holdings) -> list[str]:
    """The second line, if any, is a warning."""
    lines = [
        f"This removes the name, the figures of {count(held.sessions, 'session')}, the player's part of "
        f"{count(held.recordings, 'recording')}, and all tags and notes, from the library and its automatic "
        "backups. Team-mates keep theirs."
    ]
    if held.unconfirmed:
        lines.append(
            f"In {count(held.unconfirmed, 'other session')}, nobody has said who wore some of the vests. "
            "Those tracks stay. If one may be this player's, confirm the wearers first."
        )
    return lines


def erased_line(held: Holdings) -> str:
    vests = f" Sync {', '.join(held.vests)} to clear {'it' if len(held.vests) == 1 else 'them'} too."
    return (
        f"The player has been erased.{vests if held.vests else ''} "
        "Replace any backup files with a new one, and delete reports and files that you imported."
    )


def retention_line(kept: Retention) -> str:
    sessions = f"for {count(kept.session_years, 'year')}" if kept.session_years else "until they are erased"
    return (
        f"Positions away from a venue are deleted {count(kept.away_days, 'day')} after they arrive. "
        f"Sessions are kept {sessions}."
    )


def loss_line(loss: Loss) -> str:
    """Empty if nothing would go."""
    parts = [count(loss.sessions, "old session")] if loss.sessions else []
    parts += (
        [f"any positions away from a venue in {count(loss.recordings, 'recording')}"]
        if loss.recordings
        else []
    )
    return f"This deletes {' and '.join(parts)} now, for good." if parts else ""


def restored_line(restored: Restored) -> str:
    if restored.made_s is None:
        return "There was no backup, so the library was rebuilt from its logs. Enter the squad again."
    return f"Restored the backup of {moment(restored.made_s)}. Logs that have come since were kept."
