"""A card for one player and her family. It shows and names nobody else."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from PyQt6.QtCore import QRectF

from touchline.companion import words
from touchline.companion.reports.digest import Digest
from touchline.companion.reports.headlines import Fact
from touchline.companion.views import theme
from touchline.companion.views.fonts import set_size
from touchline.companion.views.painting import side_by_side
from touchline.companion.views.reports.paper import A5, BODY_PX, GAP_PX, Paper, pdf, png
from touchline.companion.views.reports.parts import print_facts, print_masthead
from touchline.companion.views.reports.pitch import print_pitch
from touchline.companion.views.session import player_card
from touchline.companion.views.session.scope import Scope
from touchline.core.players.ratings.rating import MATCH_RATING, MOVEMENT_RATING
from touchline.core.players.season.shares import available_minutes
from touchline.core.saving import NotSaved, file_names, save
from touchline.core.tactics.labels import ROLE_NAMES

if TYPE_CHECKING:
    from touchline.core.analysis import PlayerResult

Kind = Literal["pdf", "png"]
TILE_PX = 62
NO_WEARERS = "A card is made only for a player who took part. Say who wore what first."
SHOWN_WITHOUT_A_VEST = {
    "save": "Saves",
    "set_up": "Shots set up",
    "won_ball": "Balls won",
    "good_pass": "Good passes",
    "dribble": "Players beaten",
    "clearance": "Clearances",
}


def card(digest: Digest, result: PlayerResult, kind: Kind = "pdf", *, rated: bool = False) -> bytes:
    if result not in digest.wearers:
        raise NotSaved(f"There is no card for {result.name}. {NO_WEARERS}")

    def paint(paper: Paper) -> None:
        _paint(paper, digest, result, rated)

    return png(paint, A5) if kind == "png" else pdf(digest.title, paint, A5)


def card_names(digest: Digest, kind: Kind) -> dict[PlayerResult, str]:
    """Each player's file is her own, whoever else is saved with her."""
    wearers = sorted(digest.wearers, key=lambda result: result.player.id if result.player else 0)
    names = zip(wearers, file_names(result.name for result in wearers), strict=True)
    return {result: f"{name} - {digest.file_stem}.{kind}" for result, name in names}


def save_cards(
    folder: Path,
    digest: Digest,
    players: Collection[PlayerResult],
    kind: Kind = "pdf",
    *,
    rated: bool = False,
    check: Callable[[], object] = lambda: None,
) -> list[Path]:
    """`check` is called before each, and may raise to stop."""
    if not players:
        raise NotSaved(NO_WEARERS)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise NotSaved(f"The folder {folder} cannot be made: {error.strerror}. Choose another.") from error
    names, paths = card_names(digest, kind), []
    for result in players:
        check()
        content = card(digest, result, kind, rated=rated)
        paths.append(folder / names[result])
        save(paths[-1], content)
    return paths


def _paint(paper: Paper, digest: Digest, result: PlayerResult, rated: bool) -> None:
    session, colours = digest.analysis.session, theme.colours()
    paper.numbered, quality = False, result.quality
    if quality:
        paper.foot = f"Measured by a GPS vest, with {quality.grade} signal."
    about = " · ".join(filter(None, (digest.title, digest.team)))
    print_masthead(paper, result.name, about, simulated=session.simulated)
    facts = [_time_played(digest, result), *(_running if result.stints else _tagged)(digest, result)]
    print_facts(paper, side_by_side(paper.take(TILE_PX), len(facts), 8), facts)
    remarks = _remarks(digest, result, rated)
    remarks_px = [paper.height_of(text, paper.room.width() - 24) + 32 for _, text in remarks]
    if result.stints:
        _paint_measured(paper, digest, result, sum(remarks_px) + 6 * len(remarks))
    else:
        paper.foot = "No vest was worn, so running was not measured."
        print_pitch(paper.painter, paper.take(0.78 * paper.room.width()), session, "Without a vest")
    for (title, text), height_px in zip(remarks, remarks_px, strict=True):
        area = paper.take(height_px, 6)
        paper.box(area, colours.selected)
        paper.text(
            QRectF(area.left() + 12, area.top() + 7, area.width() - 24, 16),
            title,
            bold=True,
            colour=colours.good,
        )
        paper.wrapped(area.adjusted(12, 24, -12, -8), text)


def _paint_measured(paper: Paper, digest: Digest, result: PlayerResult, remarks_px: float) -> None:
    session, scope = digest.analysis.session, Scope(digest.analysis)
    lists_px = 18 + player_card.lists_px(result)
    below_px = remarks_px + 28 + lists_px + 3 * GAP_PX
    role = (
        f"Mostly {ROLE_NAMES[result.role.role]}{'' if result.role.corrected else ', by estimate'}"
        if result.role
        else "Brighter is more time"
    )
    pitch_px = min(max(paper.room.height() - below_px, 1), 0.78 * paper.room.width())
    print_pitch(paper.painter, paper.take(pitch_px), session, role, result.heat)
    paper.text(paper.take(16, 4), player_card.stints_text(scope, result), 11, muted=True)
    player_card.paint_stints(paper.painter, paper.take(8), scope, result)
    titles = player_card.zones_title(), player_card.PEAKS_TITLE
    paints = player_card.paint_zone_list, player_card.paint_peak_list
    for area, title, paint in zip(side_by_side(paper.take(lists_px), 2, 40), titles, paints, strict=True):
        paper.text(QRectF(area.left(), area.top(), area.width(), 16), title, bold=True)
        set_size(paper.painter, BODY_PX)
        paint(paper.painter, area.adjusted(0, 18, 0, 0), result)


def _time_played(digest: Digest, result: PlayerResult) -> Fact:
    load, column = result.load, digest.analysis.players.index(result)
    goals = sum(outcome == "goal_for" and placed.column == column for outcome, placed in digest.outcomes)
    whole = f"of {available_minutes(digest.analysis.session):.0f}"
    return Fact(
        "Played" if digest.is_match else "Trained",
        f"{load.minutes:.0f} min",
        f"Scored {words.count(goals, 'goal')}" if goals else whole,
    )


def _tagged(digest: Digest, result: PlayerResult) -> list[Fact]:
    column = digest.analysis.players.index(result)
    hers = Counter(placed.tag.event for placed in digest.tags if placed.column == column)
    shown = ((title, hers[event]) for event, title in SHOWN_WITHOUT_A_VEST.items())
    return [Fact(title, str(times), "As tagged") for title, times in shown if times][:3]


def _running(digest: Digest, result: PlayerResult) -> list[Fact]:
    load = result.load
    return [
        Fact(
            "Distance", words.distance(load.distance_m), f"{words.figure(load.distance_m_per_min)} m a minute"
        ),
        Fact("Top speed", words.speed(load.top_speed_ms), "A personal best" * digest.is_fastest_yet(result)),
        Fact("Sprints", words.figure(load.sprints), f"{words.distance(load.fast_distance_m)} run fast"),
    ]


def _remarks(digest: Digest, result: PlayerResult, rated: bool) -> list[tuple[str, str]]:
    remarks = []
    if (share := digest.season_share(result)) and share.matches > 1:
        remarks.append(("The season so far", f"{share.minutes:,.0f} minutes in {share.matches} matches."))
    if rated and (ratings := digest.ratings_of(result)):
        for name, rating in ((MATCH_RATING, ratings.match), (MOVEMENT_RATING, ratings.movement)):
            if rating:
                remarks.append((f"{name}: {rating.out_of_ten} out of 10, an estimate", rating.line))
    return remarks
