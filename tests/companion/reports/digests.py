"""A small match and a training session with awkward names, analysed once."""

import io
from dataclasses import replace
from functools import cache

from pypdf import PdfReader

from tests.days import small_match
from touchline.companion.reports.digest import gather_all
from touchline.core.analysis import analyse
from touchline.core.players.tags import Tag, place_tags
from touchline.core.session.wearers import Player
from touchline.core.simulation import Drill, Kit, TrainingPlan, simulate

NAMES = ("=1+1", "<b>Zoë</b>", "../x", "CON", "Ximena", "ximena")


def with_wearers(analysis, names):
    """The vests that are left over stay unconfirmed."""
    players = list(analysis.players)
    for index, name in enumerate(names):
        players[index] = replace(players[index], name=name, player=Player(index + 1, name, 1))
    frames = replace(analysis.frames, names=tuple(one.name for one in players))
    return replace(analysis, players=tuple(players), frames=frames)


@cache
def match():
    (analysis,) = analyse(small_match().vests)
    analysis = with_wearers(analysis, NAMES)
    start_s, scorer = analysis.session.periods[0].start_s, analysis.players[1].player
    tags = [
        Tag(start_s + 100, "goal", scorer),
        Tag(start_s + 300, "chance_against"),
        Tag(start_s + 500, "goal_for"),
    ]
    return replace(gather_all(analysis), team="Under 11", tags=place_tags(analysis, tags))


@cache
def training():
    plan = TrainingPlan(players=3, drills=(Drill("jog", 7), Drill("shuttles", 6, 4)))
    (analysis,) = analyse(simulate(plan, kit=Kit(driven_home=0)).vests)
    return gather_all(with_wearers(analysis, NAMES[:3]))


def pages(content):
    """Each page's text."""
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(content)).pages]
