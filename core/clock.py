"""Times are UTC seconds since 1970 inside, and ISO 8601 with `Z` outside."""

from datetime import UTC, datetime, timedelta

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
DAY_S = 86_400


def to_datetime(time_s: float) -> datetime:
    """The moment in UTC, to the millisecond."""
    return EPOCH + timedelta(milliseconds=round(time_s * 1000))


def to_iso(time_s: float) -> str:
    moment = to_datetime(time_s)
    return moment.isoformat(timespec="milliseconds" if moment.microsecond else "seconds").replace(
        "+00:00", "Z"
    )


def to_text(time_s: float, *, dated: bool) -> str:
    """Only the time of day where that is all that is known."""
    return to_iso(time_s) if dated else to_iso(time_s).partition("T")[2].removesuffix("Z")
