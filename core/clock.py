"""Times are UTC seconds since 1970 inside, and ISO 8601 with `Z` outside."""

from datetime import UTC, datetime, timedelta

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
DAY_S = 86_400


def to_datetime(time_s: float) -> datetime:
    """The moment in UTC, to the millisecond."""
    return EPOCH + timedelta(milliseconds=round(time_s * 1000))


def to_local(time_s: float) -> datetime:
    """The moment on this computer's clock. Windows knows no zone before 1970, where undated tracks lie."""
    zone = to_datetime(max(time_s, 2 * DAY_S)).astimezone().tzinfo
    return to_datetime(time_s).astimezone(zone)


def from_local(reading_s: float) -> float:
    """UTC seconds, from what this computer's clock would have read."""
    near_s = max(reading_s, 2 * DAY_S)
    return reading_s + round(to_datetime(near_s).replace(tzinfo=None).timestamp() - near_s)


def to_iso(time_s: float) -> str:
    moment = to_datetime(time_s)
    return moment.isoformat(timespec="milliseconds" if moment.microsecond else "seconds").replace(
        "+00:00", "Z"
    )


def to_text(time_s: float, *, dated: bool) -> str:
    """Only the time of day where that is all that is known."""
    return to_iso(time_s) if dated else to_iso(time_s).partition("T")[2].removesuffix("Z")
