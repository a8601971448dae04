import shutil

import pytest

from tests.days import small_match, write_vests
from touchline.core.clock import DAY_S
from touchline.core.library.cache.ratings import rating_history, ratings_of
from touchline.core.library.library import Library
from touchline.core.players.tags import Tag
from touchline.core.simulation import Drill, TrainingPlan, simulate


@pytest.fixture(scope="module")
def stocked(tmp_path_factory):
    """Three training sessions and then a match, with every wearer known."""
    folder, match = tmp_path_factory.mktemp("rated"), small_match()
    start_s, drills = match.vests[0].time_s[0], (Drill("jog", 8), Drill("game", 12))
    days = [
        simulate(TrainingPlan(start_s=start_s - days * DAY_S, players=6, drills=drills), seed=days)
        for days in (6, 4, 2)
    ]
    library = Library(folder / "library")
    library.import_files([write_vests(day, folder / str(turn)) for turn, day in enumerate([*days, match])])
    library.refresh()
    team = library.club.add_team("Under 12")
    players = [library.club.add_player(team, name) for name in "ABCDEFG"]
    for summary in library.sessions():
        session = library.open(summary.id).session
        for vest, player in zip(sorted(one.track.key for one in session.appearances), players, strict=False):
            library.statements.set_wearer(vest, session.span, player)
    library.refresh()
    return folder / "library"


@pytest.fixture
def library(stocked, tmp_path):
    return Library(shutil.copytree(stocked, tmp_path / "library"))


def opened_for(library, player, **options):
    opened = []
    return rating_history(library, player, progress=lambda done, total: opened.append(done), **options), len(
        opened
    )


def test_history_agrees_with_the_sessions_own_ratings_and_is_worked_out_once(library):
    player = library.club.players()[0]
    past, opened = opened_for(library, player, kinds=["training"])
    assert opened == 3
    assert opened_for(library, player, kinds=["training"]) == (past, 0)
    for one in past:
        assert ratings_of(library, library.open(one.session_id))[0].movement == one.movement


def test_only_earlier_sessions_make_her_usual(library):
    first, _, third, _ = (ratings_of(library, library.open(one.id)) for one in reversed(library.sessions()))
    assert not any("than usual" in one.movement.line for one in first)
    assert any("than usual" in one.movement.line for one in third)


def test_a_new_tag_or_wearer_renews_the_session(library):
    (scorer, *_), newest = library.club.players(), library.sessions()[0]
    assert rating_history(library, scorer, kinds=["match"])[0].match is None
    analysis = library.open(newest.id)
    library.tags.add(Tag(analysis.players[0].stints[0].start_s + 60, "goal", scorer))
    assert rating_history(library, scorer, kinds=["match"])[0].match.line == "Raised by a goal."
    other = library.club.add_player(library.club.teams()[0], "H")
    library.statements.set_wearer(analysis.players[1].vests[0], newest.span, other)
    library.refresh()
    assert rating_history(library, other)[0].movement
