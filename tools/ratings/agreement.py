"""How far a rating tells the same story in a player's, or a team's, odd and even matches."""

import polars as pl

from tools.ratings.data import Season
from touchline.core.arrays import Floats

LEAST_MINUTES = 45
LEAST_MATCHES = 20


def agreement(season: Season, ratings: Floats) -> str:
    """From a rating for each row of the line-ups: Spearman's correlations of means over alternate matches."""
    table = (
        season.lineups.with_columns(
            rating=pl.Series(ratings, nan_to_null=True), won=season.won[season.lineups["side"].to_numpy()]
        )
        .filter(pl.col("role") != "GK", pl.col("minutes") >= LEAST_MINUTES)
        .drop_nulls("rating")
    )
    players = _halves(table, "player_id", pl.col("role").first())
    within_line = players.with_columns(pl.col("odd", "even") - pl.col("odd", "even").mean().over("role"))
    sides = table.group_by("team_id", "date_utc").agg(pl.col("rating", "won").mean())
    teams = _halves(sides, "team_id", pl.col("won").gather_every(2, 1).mean())
    return (
        f"{len(players)} players {_spearman(players, 'even'):.2f} | "
        f"within a line {_spearman(within_line, 'even'):.2f} | "
        f"{len(teams)} teams, with wins in the other matches {_spearman(teams, 'won'):.2f}"
    )


def _halves(table: pl.DataFrame, key: str, also: pl.Expr) -> pl.DataFrame:
    odd, even = (pl.col("rating").gather_every(2, offset).mean() for offset in (0, 1))
    regular = table.filter(pl.len().over(key) >= LEAST_MATCHES)
    return regular.sort("date_utc").group_by(key).agg(also, odd=odd, even=even)


def _spearman(table: pl.DataFrame, other: str) -> float:
    return float(table.select(pl.corr("odd", other, method="spearman")).item())
