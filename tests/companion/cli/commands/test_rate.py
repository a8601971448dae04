import json

import pytest
from click.testing import CliRunner

from tests.core.players.ratings.wyscout import ASSIST, PASS, event, match, write_json
from touchline.companion.cli import main

NAMES = {5: "[red]Ana[/red]", 7: "Bea North", 8: "Bea South"}


@pytest.fixture
def folder(tmp_path):
    for number in range(1, 4):
        events = match(*[event(5, PASS, ASSIST)] * number, number=number, first_id=1000 * number)
        write_json(tmp_path / f"{number}.json", events, NAMES)
    return tmp_path


def run(*arguments):
    return CliRunner().invoke(main, ["rate", *map(str, arguments)], catch_exceptions=False)


def test_json_has_the_files_own_ids_and_a_bad_file_stops_nothing(folder):
    (folder / "cut.json").write_text('{"events": [{"matchPeriod": ')
    result = run(folder, "--json")
    ratings = json.loads(result.stdout)["ratings"]
    assert len(ratings) == 24
    assert ratings[0].items() >= {"match": 1, "team": 10, "player": 2, "roles": ["CB"]}.items()
    assert 0 < ratings[0]["rating"] < 1
    assert "cut.json" in result.stderr


def test_the_table_shows_names_as_they_are_and_why(folder):
    best = run(folder / "1.json").stdout.splitlines()[2]
    assert "[red]Ana[/red] (5)" in best
    assert "Raised by assists" in best


def test_rankings_and_players(folder):
    found = json.loads(run(folder, "--rankings", "--players", "--top", 1, "--json").stdout)
    assert [one["player"] for one in found["rankings"]["central midfield"]] == [5]
    (best,) = found["players"]
    assert (best["player"], best["matches"], best["versatility"]) == (5, 3, 0)
    assert best["form_by_match"] == sorted(best["form_by_match"])
    text = run(folder, "--rankings", "--players").stdout
    assert "Versatility" in text
    assert "1. Bea South (8)" in text


def test_one_player_by_name_or_id(folder):
    assert run(folder, "--player", "north").stdout == run(folder, "--player", 7).stdout
    assert run(folder, "--player", 7).stdout.count("left forward") == 4


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (["--player", "Bea"], "2 players fit"),
        (["--player", "Zed"], "No outfield player"),
        (["--goal-weight", "nan"], "from 0 to 1"),
        (["--players", "--form-weight", "nan"], "from 0 to 1"),
    ],
)
def test_a_wrong_option_names_its_cause(folder, more, cause):
    result = run(folder, *more)
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr


def test_a_missing_file_fails(tmp_path):
    result = run(tmp_path / "gone.json", "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "gone.json" in result.stderr
