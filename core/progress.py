"""Watching long work."""

from collections.abc import Callable

Progress = Callable[[int, int], None]
"""Is told how many steps are done, and of how many. It may raise to stop the work, which loses nothing."""


def unwatched(done: int, total: int) -> None:
    pass
