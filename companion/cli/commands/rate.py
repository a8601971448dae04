"""`touchline rate`: PlayeRank, from files of match events."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from touchline.companion.cli.options import json_option
from touchline.companion.cli.output import console, print_json, print_table, warn

if TYPE_CHECKING:
    from touchline.core.players.ratings.careers import Career
    from touchline.core.players.ratings.playerank import Performance

SHARE = click.FloatRange(0, 1)
MOST_MATCHES_IN_A_TABLE = 40


@click.command()
@click.argument("events", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option("--rankings", "ranked", is_flag=True, help="The best players in each role.")
@click.option("--players", "summed", is_flag=True, help="Each player's form, steadiness and versatility.")
@click.option("--player", metavar="ID_OR_NAME", help="One player's matches in turn, with form.")
@click.option(
    "--top", type=click.IntRange(min=1), help="The most players to list.  [default: 10 in a role's table]"
)
@click.option(
    "--min-matches",
    type=click.IntRange(min=1),
    help="To be listed.  [default: 10, or fewer in a short season]",
)
@click.option("--goal-weight", type=SHARE, help="The share of a rating that goals decide.  [default: 0.1]")
@click.option(
    "--form-weight", type=SHARE, help="The share of form that the latest match decides.  [default: 0.2]"
)
@json_option
def command(
    events: tuple[Path, ...],
    ranked: bool,
    summed: bool,
    player: str | None,
    top: int | None,
    min_matches: int | None,
    goal_weight: float | None,
    form_weight: float | None,
    as_json: bool,
) -> None:
    """Rate outfield players from Wyscout's match events.

    EVENTS are JSON or Parquet files, or folders of them. Ratings run from 0 to 1, and are estimates.
    """
    from touchline.companion.reports.ratings_json import career_json, performance_json, rankings_json
    from touchline.core.players.ratings.careers import careers_of, rankings, regulars
    from touchline.core.players.ratings.form import FORM_BETA
    from touchline.core.players.ratings.playerank import GOAL_WEIGHT, rate_paths

    rated = rate_paths(events, GOAL_WEIGHT if goal_weight is None else goal_weight)
    for failure in rated.failures:
        warn(str(failure))
    performances, names = rated.performances, rated.names
    wanted = ranked or summed or player is not None
    matches = len({one.match for one in performances})
    if matches > MOST_MATCHES_IN_A_TABLE and not (wanted or as_json):
        warn(f"Rated {matches:,} matches. --player lists one player's, and --json gives every rating.")
        wanted = ranked = True
    careers = careers_of(performances, FORM_BETA if form_weight is None else form_weight) if wanted else []
    listed = regulars(careers, min_matches)
    hers = None if player is None else _find(player, careers, names)
    players = [hers] if hers else listed[:top]
    if as_json:
        shown = hers.performances if hers else performances
        result: dict[str, object] = {"ratings": [performance_json(one, names) for one in shown]}
        if ranked:
            result["rankings"] = rankings_json(rankings(listed), names, top)
        if summed or hers:
            result["players"] = [career_json(one, names) for one in players]
        print_json(result)
        return
    if not wanted:
        _print_matches(performances, names)
    if hers:
        rows = (
            (str(one.match), _roles(one), one.line, f"{one.rating:.3f}", f"{form:.3f}")
            for one, form in zip(hers.performances, hers.forms, strict=True)
        )
        print_table(("Match", "Roles", "Why", "Rating", "Form"), rows, text_columns=3)
        console().print()
    if summed or hers:
        _print_players(players, names)
    if ranked:
        _print_rankings(listed, names, top or 10)


def _find(text: str, careers: Sequence[Career], names: Mapping[int, str]) -> Career:
    text = text.strip().casefold()
    found = [one for one in careers if text in (str(one.player), names.get(one.player, "?").casefold())]
    found = found or [one for one in careers if text in names.get(one.player, "").casefold()]
    if not found:
        raise click.ClickException(f'No outfield player in these files is "{text}". --players lists them.')
    if len(found) > 1:
        choices = ", ".join(_who(one.player, names) for one in found[:8])
        raise click.ClickException(f'{len(found)} players fit "{text}", among them {choices}. Give an id.')
    return found[0]


def _who(player: int, names: Mapping[int, str]) -> str:
    return f"{names[player]} ({player})" if player in names else str(player)


def _roles(performance: Performance) -> str:
    return ", ".join(role.name for role in performance.roles)


def _print_matches(performances: Sequence[Performance], names: Mapping[int, str]) -> None:
    turn = {match: at for at, match in enumerate(dict.fromkeys(one.match for one in performances))}
    rows = [
        (str(one.match), str(one.team), _who(one.player, names), _roles(one), one.line, f"{one.rating:.3f}")
        for one in sorted(performances, key=lambda one: (turn[one.match], one.team, -one.rating))
    ]
    print_table(("Match", "Team", "Player", "Roles", "Why", "Rating"), rows, text_columns=5)


def _print_players(careers: Sequence[Career], names: Mapping[int, str]) -> None:
    rows = (
        (
            _who(one.player, names),
            next((role.name for role in one.role_shares), ""),
            str(one.matches),
            *(f"{figure:.3f}" for figure in (one.mean, one.forms[-1], one.deviation)),
            str(one.excellent),
            str(one.poor),
            f"{one.versatility:.2f}",
        )
        for one in careers
    )
    headers = (
        "Player",
        "Usual role",
        "Matches",
        "Mean",
        "Form",
        "Spread",
        "Excellent",
        "Poor",
        "Versatility",
    )
    print_table(headers, rows, text_columns=2)


def _print_rankings(careers: Sequence[Career], names: Mapping[int, str], top: int) -> None:
    from touchline.core.players.ratings.careers import rankings

    rows = (
        (
            role.name if rank == 1 else "",
            f"{rank:>2}. {_who(one.player, names)}",
            str(one.matches),
            f"{mean:.3f}",
            f"{one.forms[-1]:.3f}",
        )
        for role, players in rankings(careers).items()
        for rank, (one, mean) in enumerate(players[:top], start=1)
    )
    print_table(("Role", "Player", "Matches", "Mean in role", "Form"), rows, text_columns=2)
