"""Pulling at a break, and reading the match so far."""

from collections.abc import Callable, Iterable
from threading import Event

from touchline.companion.vests.sync import Outcome, Progress, Result, sync
from touchline.companion.vests.transport import Transport
from touchline.companion.words import listed
from touchline.core.library.half_time import HalfTime, NoMatchYet, half_time
from touchline.core.library.library import Library

LOOKS = 2
"""A vest's radio wakes half a minute after its wearer stops running, so some miss the first look."""
INTO_THE_BREAK_S = 60
STOPPED = "Stopped before any vest had answered."
CHECK_LIGHTS = "Check that their lights show that they are recording."
NO_ANSWER = (
    "No vest answered. Each wakes its radio after half a minute of rest, or at a long press of its button. "
    "Gather the players near the computer, and sync again."
)


def pull_half_time(
    library: Library,
    find: Callable[[], Iterable[Transport]],
    team_id: int | None,
    on_progress: Callable[[Progress], None],
    cancel: Event,
) -> HalfTime:
    outcomes: list[Outcome] = []
    reached: set[str] = set()
    for _ in range(LOOKS):
        tried = {outcome.place for outcome in outcomes}
        new = [] if cancel.is_set() else [one for one in find() if one.place not in tried]
        outcomes += sync(library.database, new, on_progress=on_progress, cancel=cancel)
        reached = {one.vest_id for one in outcomes if one.result is Result.SYNCED and one.vest_id}
        if reached >= {vest.vest_id for vest in library.logs.vests()}:
            break
    if not reached:
        raise NoMatchYet(outcomes[0].message if outcomes else STOPPED if cancel.is_set() else NO_ANSWER)
    told_ms = [one.status.time_ms for one in outcomes if one.status and one.status.time_ms]
    try:
        return half_time(library, max(told_ms) / 1000 if told_ms else library.tags.now_s(), reached, team_id)
    except NoMatchYet as error:
        away = [vest.label for vest in library.logs.vests() if vest.vest_id not in reached]
        advice = f"Not reached: {listed(away)}. Bring them near, and sync again." if away else CHECK_LIGHTS
        raise NoMatchYet(f"{error} {advice}") from error


def past_half_time(library: Library) -> HalfTime:
    """The newest match as it stood at its break, for the demo, whose vests have played to the end."""
    newest = next((one for one in library.sessions() if one.kind == "match"), None)
    if newest is None:
        raise NoMatchYet("The virtual vests have not played their match yet. Try again in a few seconds.")
    periods = library.session(newest.id).periods
    return half_time(library, periods[(len(periods) - 1) // 2].end_s + INTO_THE_BREAK_S)
