"""Reproduce the figures on the card of the tags' weights."""

from collections.abc import Sequence
from pathlib import Path

import click
import numpy as np
import polars as pl
from sklearn.metrics import roc_auc_score

from tools.ratings.agreement import agreement
from tools.ratings.data import SEED, Season, folder_argument
from tools.ratings.evaluate import held_out_ratings
from tools.ratings.tags import FAULTS, Tagged, fit_bounded, worth_table
from tools.ratings.weights import fit_without_each_fold, held_out
from touchline.core.arrays import Floats
from touchline.core.players.ratings.rating import from_standing
from touchline.core.players.ratings.tagged import GOAL, KINDS, OFF_TARGET, SLOTS, describe_tags, standings
from touchline.core.players.ratings.vectors import performances_of
from touchline.models.runner import load

SIGNS = np.array([-1.0 if key in FAULTS else 1.0 for key in KINDS])


def ratings_of(tagged: Tagged, tables: Sequence[Floats]) -> Floats:
    """Out of ten for each row of the line-ups, from the table that did not see the match."""
    sums = [
        standings(tally, tables[fold].__rmatmul__).sum(axis=1)
        for tally, fold in zip(tagged.tallies(), tagged.season.fold, strict=True)
    ]
    return np.array([10 * from_standing(one) for one in np.concatenate(sums)])


def likeness(season: Season, ratings: Floats, reference: Floats) -> str:
    table = season.lineups.with_columns(
        one=pl.Series(ratings), other=pl.Series(reference, nan_to_null=True)
    ).drop_nulls("other")
    best_stays = (pl.col("one").rank("ordinal", descending=True).get(pl.col("other").arg_max()) <= 3).alias(
        "stays"
    )
    sides = table.group_by("side").agg(best_stays, order=pl.corr("one", "other", method="spearman"))
    order, stays = (np.nanmean(sides["order"].to_numpy()), sides["stays"].to_numpy().mean())
    return f"order in the team {order:.2f} | the best stays in the top three {stays:.0%}"


@click.command(help=__doc__)
@folder_argument
def main(folder: Path) -> None:
    season = Season(folder)
    tagged, won, fold = Tagged.of(season), season.won, season.fold
    models, counts = fit_without_each_fold(tagged.counts(), won, fold, fit_bounded), tagged.counts()
    tables = [worth_table(model, tagged.usual_rates(fold != one)) for one, model in enumerate(models)]
    free = held_out(fit_without_each_fold(counts, won, fold), counts, fold)
    click.echo(f"Weights left free: AUC {roc_auc_score(won, free):.3f}")
    click.echo(f"Good less bad tags: AUC {roc_auc_score(won, counts @ np.repeat(SIGNS, SLOTS)):.3f}")

    full, luck = ratings_of(tagged, tables), np.random.default_rng(SEED).random(len(tagged.kind))
    for name, seen in {
        "Every tag": tagged,
        "No places": tagged.unplaced(),
        "Half missed": tagged.keeping(luck < 0.5),
        "Half missed, but no goal": tagged.keeping((luck < 0.5) | (tagged.kind == GOAL)),
        "Shots, and a fifth of the rest": tagged.keeping((luck < 0.2) | (tagged.kind <= OFF_TARGET)),
    }.items():
        ratings, auc = ratings_of(seen, tables), roc_auc_score(won, held_out(models, seen.counts(), fold))
        click.echo(
            f"{name}: {len(seen.kind) / len(won):.0f} tags | AUC {auc:.3f} | "
            f"{likeness(season, ratings, full)} | mean change {np.abs(ratings - full).mean():.2f} | "
            f"mean {ratings.mean():.2f} ± {ratings.std():.2f} | {agreement(season, ratings)}"
        )

    done = performances_of(season.events)
    playerank = held_out_ratings(season, done, done.vectors.astype(float))
    plain = np.bincount(tagged.row, SIGNS[tagged.kind], len(full)).astype(float)
    click.echo(f"Against PlayeRank: {likeness(season, full, playerank)}")
    click.echo(f"Good less bad tags against PlayeRank: {likeness(season, plain, playerank)}")
    table = season.lineups.with_columns(rating=pl.Series(full), third=(pl.col("minutes") // 30).clip(0, 2))
    for key in ("role", "third"):
        click.echo(table.group_by(key).agg(pl.col("rating").mean().round(2)).sort(key).rows())
    for kind, key in enumerate(KINDS):
        worth = load("tag_rating")(describe_tags(np.full(3, kind), np.array([np.nan, 0, 1])))[:, 0]
        click.echo(f"{key}: {worth[0]:.2f}; at their goal {worth[1]:.2f}, at ours {worth[2]:.2f}")


if __name__ == "__main__":
    main()
