"""Periods as a person types them."""

from collections.abc import Iterable, Sequence
from datetime import datetime, time
from itertools import pairwise

from touchline.core.clock import DAY_S, EPOCH, to_text
from touchline.core.errors import TouchlineError
from touchline.core.session.session import Session
from touchline.core.span import Span

LONGEST_PERIOD_S = 4 * 3600


class BadPeriod(TouchlineError):
    """A period that cannot be read, or cannot be right."""


def parse_periods(texts: Iterable[str]) -> tuple[Span, ...]:
    """Each is START/END in ISO 8601, in UTC unless it names a zone.

    An END without a date is the next such time after START. A START without one is placed on the first
    day of 1970, and later moved to the day of the tracks.
    """
    periods = [_parse(text) for text in texts]
    if periods and periods[0].start_s < 2 * DAY_S:  # the second half may start after midnight
        periods = [
            _days_later(period, round((periods[0].start_s - period.start_s) / DAY_S)) for period in periods
        ]
    periods.sort(key=lambda period: period.start_s)
    if any(one.overlap_s(other) for one, other in pairwise(periods)):
        raise BadPeriod("Two of the periods overlap. Check their times.")
    return tuple(periods)


def check_periods(periods: Sequence[Span], sessions: Sequence[Session]) -> None:
    """Refuse a period in which nobody played, which is most often one given in local time."""
    for period in periods:
        if not any(_starts_a_period(period, session) for session in sessions if session.kind == "match"):
            played = ", ".join(_described(session.span, dated=session.dated) for session in sessions)
            raise BadPeriod(
                f"Nobody played during {_described(period, dated=period.start_s > 2 * DAY_S)}. "
                f"The tracks show {'play during ' + played if sessions else 'no play at all'}. "
                "Times are UTC unless they name a zone, as in 12:02+02:00."
            )


def _starts_a_period(period: Span, session: Session) -> bool:
    """The day counts only if both have one."""
    apart_s = [round(period.start_s) - round(one.start_s) for one in session.periods]
    if session.dated and period.start_s > 2 * DAY_S:
        return 0 in apart_s
    return any(seconds % DAY_S == 0 for seconds in apart_s)


def _described(span: Span, *, dated: bool) -> str:
    return f"{to_text(span.start_s, dated=dated)}/{to_text(span.end_s, dated=dated)}"


def on_the_day(period: Span, first: Span, around_s: float) -> Span:
    """Moved by the whole days that bring the first period nearest to that time."""
    return _days_later(period, round((around_s - first.start_s) / DAY_S))


def _days_later(period: Span, days: int) -> Span:
    return Span(period.start_s + days * DAY_S, period.end_s + days * DAY_S)


def _parse(text: str) -> Span:
    try:
        start_text, end_text = (part.strip().upper() for part in text.split("/"))
        start = _moment(start_text, EPOCH)
        end = _moment(end_text, start)
    except ValueError as error:
        raise BadPeriod(
            f"The period {text!r} cannot be read. Write it as 2026-10-17T10:02:00Z/2026-10-17T10:49:00Z."
        ) from error
    length_s = (end - start).total_seconds()
    length_s = length_s % DAY_S if _is_time_of_day(end_text) else length_s
    if not 1 <= length_s <= LONGEST_PERIOD_S:
        raise BadPeriod(
            f"The period {text!r} must end after it starts, and within {LONGEST_PERIOD_S // 3600} hours."
        )
    return Span(start.timestamp(), start.timestamp() + length_s)


def _moment(text: str, like: datetime) -> datetime:
    """Takes a missing date or zone from `like`."""
    if _is_time_of_day(text):
        moment = datetime.combine(like.date(), time.fromisoformat("0" * (text[1:2] == ":") + text))
    else:
        moment = datetime.fromisoformat(text)
    return moment.replace(tzinfo=moment.tzinfo or like.tzinfo)


def _is_time_of_day(text: str) -> bool:
    return ":" in text[:3]
