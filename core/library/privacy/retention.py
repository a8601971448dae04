"""How long the library keeps what."""

from dataclasses import dataclass

from touchline.core.errors import TouchlineError
from touchline.core.library.database import Database

MOST_AWAY_DAYS = 365
MOST_SESSION_YEARS = 20


@dataclass(frozen=True)
class Retention:
    away_days: int = 30
    """Positions away from every venue go so long after they reached the library."""
    session_years: int | None = None
    """Whole recordings go at this age, though not before `away_days`. None keeps them."""

    def __post_init__(self) -> None:
        if not 1 <= self.away_days <= MOST_AWAY_DAYS:
            raise TouchlineError(f"Positions away from the venue can be kept for 1 to {MOST_AWAY_DAYS} days.")
        if self.session_years is not None and not 1 <= self.session_years <= MOST_SESSION_YEARS:
            raise TouchlineError(
                f"Sessions can be kept for 1 to {MOST_SESSION_YEARS} years, or until erased."
            )


def retention(database: Database) -> Retention:
    with database.reading() as connection:
        return Retention(*connection.execute("SELECT away_days, session_years FROM retention").fetchone())


def set_retention(database: Database, wanted: Retention) -> None:
    with database.writing() as connection:
        query = "UPDATE retention SET away_days = ?, session_years = ?"
        connection.execute(query, (wanted.away_days, wanted.session_years))
