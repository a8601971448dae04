import json
import shutil
from dataclasses import replace

import pytest
from click.testing import CliRunner
from python_calamine import CalamineWorkbook

from touchline.companion.cli import main
from touchline.core.clock import DAY_S
from touchline.core.library.library import Library
from touchline.core.players.season.shares import match_shares
from touchline.core.simulation import Kit, MatchPlan, simulate

PLAN = MatchPlan(team_size=5, age="child", periods_min=(10, 10), substitutes=1, warm_up_min=4, injuries=0)
NAMES = ("=1+1", "Bea", "Cleo", "Dara", "Edie")


@pytest.fixture(scope="module")
def three_matches(tmp_path_factory):
    """A guest has Edie's vest in the second, and nobody has said who wore it in the third."""
    library = Library(tmp_path_factory.mktemp("history"))
    vests = simulate(PLAN, kit=Kit(driven_home=0)).vests
    for week in range(3):
        library.recordings.add(
            f"week{week}", [replace(one, time_s=one.time_s + week * 7 * DAY_S) for one in vests]
        )
    library.refresh()
    team = library.club.add_team("Under 9")
    squad = [library.club.add_player(team, name) for name in NAMES]
    guest = library.club.add_player(library.club.add_team("Under 8"), "Guest")
    keeper = library.club.add_player(team, "Keeper")
    library.club.add_player(team, "No vest")
    for summary, last in zip(reversed(library.sessions()), (squad[-1], guest, None), strict=True):
        for vest, player in zip(vests, [*squad[:-1], last], strict=True):
            library.statements.set_wearer(vest.key, summary.span, player)
        library.statements.set_minutes(library.session(summary.id), keeper, 20)
    library.refresh()
    return library.database.folder


@pytest.fixture
def library(three_matches, tmp_path):
    return Library(shutil.copytree(three_matches, tmp_path / "library"))


def player(library, name):
    return next(one for one in library.club.players() if one.name == name)


def test_her_history_is_what_the_session_showed_and_needs_no_log(library):
    bea = player(library, "Bea")
    result = next(one for one in library.open(library.sessions()[0].id).players if one.player == bea)
    shutil.rmtree(library.database.folder / "imports")
    *earlier, latest = Library(library.database.folder).history.outings(bea)
    assert len(earlier) == 2
    assert (latest.load.distance_m, latest.load.sprints) == (result.load.distance_m, result.load.sprints)
    assert latest.peaks_m_per_min == {peak.window_min: peak.distance_m_per_min for peak in result.peaks}
    assert latest.role == result.role.role
    assert sum(latest.role_minutes.values()) == pytest.approx(result.load.minutes, abs=0.5)
    assert latest.available_minutes == pytest.approx(20, abs=1)


def test_a_corrected_role_reaches_her_season(library):
    bea, analysis = player(library, "Bea"), library.open(library.sessions()[0].id)
    library.set_role(next(one for one in analysis.players if one.player == bea), analysis.session.span, "CAM")
    library.refresh()
    assert [one.role == "CAM" for one in library.history.outings(bea)] == [False, False, True]


def test_an_unconfirmed_vest_is_neither_her_session_nor_her_absence(library):
    assert [one.unconfirmed for one in library.sessions()] == [1, 0, 0]
    hers = library.history.player_season(player(library, "Edie"))
    assert [hers.came_to(one.id) for one in reversed(library.sessions())] == [True, False, None]
    assert (hers.attendance().attended, hers.attendance().held) == (1, 2)


def test_a_match_shares_minutes_among_all_who_came_and_lists_the_rest(library):
    shares = match_shares(library.open(library.sessions()[0].id), library.club.players())
    came, unrecorded = shares[:-2], shares[-2:]
    assert [(one.name, one.standing) for one in unrecorded] == [("Edie", None), ("No vest", None)]
    assert [one.minutes for one in came] == sorted(one.minutes for one in came)
    assert sum(one.player is None for one in came) == 1
    assert next(one for one in came if one.name == "Keeper").minutes_by_hand == 20
    assert came[0].even_minutes == pytest.approx(5 * 20 / 6, abs=1)
    assert came[0].standing == "less"


def test_a_season_lists_guests_and_the_unrecorded_and_a_report_stops_at_its_match(library):
    season = library.history.team_season(player(library, "Bea").team_id)
    matches = {one.name: one.matches for one in season.shares}
    assert matches == dict.fromkeys([*NAMES, "Keeper"], 3) | {"Edie": 1, "Guest": 1, "No vest": 0}
    assert not next(one for one in season.players if one.player.name == "Guest").missed
    so_far = library.history.season_shares(library.open(library.sessions()[-1].id))
    assert {one.name: one.matches for one in so_far} == dict.fromkeys([*NAMES, "Keeper"], 1) | {"No vest": 0}


def test_the_command_prints_and_saves_the_same_tables(library, tmp_path):
    def season(*arguments):
        return CliRunner().invoke(
            main, ["season", "--library", library.database.folder, *map(str, arguments)]
        )

    (printed,) = json.loads(season("--json", "--team", "UNDER 9", "--export", tmp_path / "s.xlsx").stdout)[
        "seasons"
    ]
    headers, *rows = (
        CalamineWorkbook.from_path(tmp_path / "s.xlsx")
        .get_sheet_by_name("Fair share", load_merged_cells=False)
        .to_python()
    )
    rows = [[None if cell == "" else cell for cell in row] for row in rows]
    assert [dict(zip(headers, row, strict=True)) for row in rows] == printed["fair_share"]
    assert rows[0][0] == "=1+1"
    assert "Less than fair" in season().stdout
    assert "Under 8 and Under 9" in season("--export", tmp_path / "both.csv").stderr
    assert "that far back" in season("--team", "Under 9", "--back", 1, "--export", tmp_path / "s.csv").stderr
