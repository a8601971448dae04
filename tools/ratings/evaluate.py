"""Reproduce the figures on the cards of PlayeRank's weights and role detector."""

from collections.abc import Callable
from pathlib import Path

import click
import numpy as np
import polars as pl
from sklearn.metrics import accuracy_score, f1_score, roc_auc_score

from tools.ratings import rivals, roles
from tools.ratings.agreement import agreement
from tools.ratings.data import SEED, Season, folder_argument
from tools.ratings.weights import fit_without_each_fold, held_out, to_unit_range
from touchline.core.arrays import Bools, Floats
from touchline.core.events import Mark
from touchline.core.players.ratings.playerank import feature_weights, with_goals
from touchline.core.players.ratings.roles import EVENT_ROLES, detect_roles
from touchline.core.players.ratings.vectors import (
    COLUMNS,
    FEATURES,
    PAPER_COUNTS,
    Count,
    Performances,
    appearances,
    performances_of,
)

DESIGNED_ON = ("england", "italy")
"""The features were drawn up on these alone."""


def columns(wanted: Callable[[Count], bool]) -> Bools:
    return np.array([wanted(count) for count, _ in COLUMNS])


def without_assists(vectors: Floats) -> Floats:
    """An assist becomes a key pass. Merely dropped, it would show as a shot with no key pass."""
    assists, merged = columns(lambda count: count.mark == Mark.ASSIST), vectors.copy()
    merged[:, columns(lambda count: count.mark == Mark.KEY_PASS)] += vectors[:, assists]
    merged[:, assists] = 0
    return merged


def report_outcomes(season: Season, counts: Floats) -> None:
    unplaced, no_shots = (
        columns(lambda count: count in PAPER_COUNTS),
        columns(lambda count: count.theme != "shots"),
    )
    fresh = ~np.repeat(season.matches["competition"].is_in(DESIGNED_ON).to_numpy(), 2)
    for name, chosen in {
        "All": counts,
        "Without assists": without_assists(counts),
        "Without assists or shots": without_assists(counts)[:, no_shots],
        "No places": counts[:, unplaced],
        "No places, without assists": without_assists(counts)[:, unplaced],
        "Assists and shots on target alone": counts[
            :, [FEATURES.index("any assist"), FEATURES.index("shot accurate")]
        ],
        "Shots on target alone": counts[:, [FEATURES.index("shot accurate")]],
    }.items():
        scores, won = (
            held_out(fit_without_each_fold(chosen, season.won, season.fold), chosen, season.fold),
            season.won,
        )
        draws = np.random.default_rng(SEED).integers(len(won) // 2, size=(100, len(won) // 2))
        spread = np.std(
            [roc_auc_score(*(one.reshape(-1, 2)[draw].ravel() for one in (won, scores))) for draw in draws]
        )
        click.echo(
            f"{name}: AUC {roc_auc_score(won, scores):.3f} ± {spread:.3f}, "
            f"other competitions {roc_auc_score(won[fresh], scores[fresh]):.3f}, "
            f"weighted F1 {f1_score(won, scores > 0, average='weighted'):.2f}, "
            f"accuracy {accuracy_score(won, scores > 0):.2f}"
        )
    click.echo(f"Always 'no win': accuracy {1 - season.won.mean():.2f}")


def held_out_ratings(season: Season, done: Performances, vectors: Floats) -> Floats:
    """For each row of the line-ups, from weights that did not see the match."""
    side = season.side_of(done.match, done.team)
    fold = season.fold[side]
    models = fit_without_each_fold(season.by_side(side, vectors), season.won, season.fold)
    # Each fold's range hangs on two extreme performances, so all are put on the first one's mean and spread.
    scale, scaled = to_unit_range(models[0], vectors)(vectors), np.zeros(len(fold))
    for one, model in enumerate(models):
        seen, unseen = model(vectors[fold != one]), model(vectors[fold == one])
        scaled[fold == one] = scale.mean() + scale.std() * (unseen - seen.mean()) / seen.std()
    return season.in_lineups(done.match, done.player, with_goals(scaled, done.goals))


def report_agreement(season: Season, done: Performances) -> None:
    events = season.events.take(rivals.on_the_ball(season.events))
    keys, row = appearances(events)
    side, vectors = season.side_of(keys[:, 0], keys[:, 1]), done.vectors.astype(float)

    def rival(ratings: Floats) -> Floats:
        return season.in_lineups(keys[:, 0], keys[:, 2], ratings)

    for name, ratings in {
        "PlayeRank": held_out_ratings(season, done, vectors),
        "PlayeRank without assists": held_out_ratings(season, done, without_assists(vectors)),
        "Flow Centrality": rival(rivals.flow_centrality(events, row, side)),
        "Pass Shot Value": rival(rivals.pass_shot_value(events, row, side, season.fold[side])),
        "Number of events": season.in_lineups(done.match, done.player, done.events.astype(float)),
        "Goals": season.in_lineups(done.match, done.player, done.goals.astype(float)),
    }.items():
        click.echo(f"{name}: {agreement(season, ratings)}")


def report_roles(season: Season, done: Performances) -> None:
    centres, enough = roles.centres_of(done), done.events >= roles.FEWEST_EVENTS
    test = season.fold[season.side_of(done.match, done.team)][enough] < 2
    for count in (2, *roles.CANDIDATES):
        score = roles.silhouette(centres[test], roles.cluster(centres[~test], count))
        click.echo(f"k = {count}: silhouette on held-out matches {score:.3f}")
    own, counts_in = detect_roles(done.centre[enough])
    table = pl.DataFrame({"player_id": done.player[enough], "own": own}).join(
        season.table("players").select(pl.col("player_id").cast(pl.Int64), "role"), on="player_id"
    )
    click.echo(f"{len(own)} performances, {(counts_in.sum(axis=1) > 1).mean():.1%} hybrid")
    for at, role in enumerate(EVENT_ROLES):
        listed = table.filter(own=at)["role"].value_counts(normalize=True, sort=True).rows()
        click.echo(
            f"{role.name}: {np.mean(own == at):.0%}; listed as "
            + ", ".join(f"{name} {share:.0%}" for name, share in listed)
        )


@click.command(help=__doc__)
@folder_argument
def main(folder: Path) -> None:
    season = Season(folder)
    done = performances_of(season.events)
    click.echo(
        f"{len(season.matches)} matches, {len(done.match)} performances, most goals {done.goals.max()}"
    )
    report_outcomes(season, season.by_side(season.side_of(done.match, done.team), done.vectors.astype(float)))
    report_agreement(season, done)
    report_roles(season, done)
    weights = sorted(feature_weights().items(), key=lambda pair: -pair[1])
    click.echo(", ".join(f"{name} {weight:+.3f}" for name, weight in weights[:8] + weights[-8:]))


if __name__ == "__main__":
    main()
