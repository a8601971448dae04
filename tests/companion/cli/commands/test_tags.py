import csv
import json
import shutil

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.days import small_match, write_vests
from touchline.companion.cli import main
from touchline.core.library.library import Library
from touchline.core.library.said.tags import Tags
from touchline.core.players.tag_sheet import read_tag_rows
from touchline.core.players.tags import Tag
from touchline.core.readers.reading import UnreadableFile

NAMES = ("=1+1", "<b>Zoë</b>", "O'Neill, Dara")


@pytest.fixture(scope="module")
def stocked(tmp_path_factory):
    library = Library(tmp_path_factory.mktemp("library"))
    library.import_files([write_vests(small_match(), tmp_path_factory.mktemp("vests"))])
    library.refresh()
    analysis, team = library.open(library.sessions()[0].id), library.club.add_team("U11")
    starters = [one for one in analysis.players if one.stints[0].start_s == analysis.session.span.start_s]
    for result, name in zip(starters, NAMES, strict=False):
        library.statements.set_wearer(
            result.vests[0], analysis.session.span, library.club.add_player(team, name)
        )
    library.club.add_player(library.club.add_team("U14"), NAMES[1])
    library.refresh()
    return library.database.folder


@pytest.fixture
def library(stocked, tmp_path):
    return Library(shutil.copytree(stocked, tmp_path / "library"))


def run(library, *options):
    return CliRunner().invoke(main, ["tags", "--library", str(library.database.folder), *map(str, options)])


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_tags_go_out_and_come_back_once(library, tmp_path, suffix):
    store, start_s, path = (
        Tags(library.database),
        library.sessions()[0].span.start_s,
        tmp_path / f"t.{suffix}",
    )
    players = [one for one in library.club.players() if one.team_id == 1]
    store.merge([Tag(start_s + 30.25 * at, "won_ball", one, team_id=1) for at, one in enumerate(players, 1)])
    store.merge([Tag(start_s + 200, "goal_against", team_id=1), Tag(start_s + 86_400, "foul", vest="-v")])
    before = json.loads(run(library, "--export", path, "--json").stdout)["tags"]
    assert [row["x_m"] is not None for row in before] == [True, True, True, False, False]
    if suffix == "csv":
        assert "'=1+1" in [row["player"] for row in csv.DictReader(path.read_text("utf-8-sig").splitlines())]
    assert json.loads(run(library, "--import", path, "--json").stdout) == {"added": 0, "known": 5}
    for tag in store.during():
        store.remove(tag)
    assert "Imported 5 tags." in run(library, "--import", path).stdout
    assert json.loads(run(library, "--json").stdout)["tags"] == before
    assert "<b>Zoë</b>" in run(library, "--session", library.sessions()[0].id).stdout


def test_a_typed_sheet_is_in_local_time_and_any_letter_case(library, tmp_path, set_zone):
    path = tmp_path / "typed.csv"
    path.write_text(
        "Our match\n\nDate;Time;Player name;Event\n12.09.2026;11:35;o'neill, DARA;WON THE BALL\n;;;\n"
    )
    set_zone("XXX-2")
    run(library, "--import", path)
    (row,) = json.loads(run(library, "--json").stdout)["tags"]
    assert (row["time"], row["event"], row["player"]) == ("2026-09-12T09:35:00Z", "won_ball", NAMES[2])


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("35,goal_for,", "row 3 has '35' as its time"),
        ("2026-09-12T09:36:00Z,nutmeg,", "row 3 has 'nutmeg' as its event"),
        ("2026-09-12T09:36:00Z,foul,", "row 3 has no player"),
        ("2026-09-12T09:36:00Z,foul,Nobody", "row 3 names 'Nobody'"),
        ("2026-09-12T09:36:00Z,foul,<b>Zoë</b>", "2 players have that name"),
    ],
)
def test_a_wrong_row_is_named_and_nothing_is_imported(library, tmp_path, row, cause):
    path = tmp_path / "wrong.csv"
    path.write_text(f"time,event,player\n2026-09-12T09:35:00Z,goal_for,\n{row}\n", "utf-8")
    result = run(library, "--import", path)
    assert result.exit_code == 1 and cause in result.stderr and "wrong.csv" in result.stderr
    assert not Tags(library.database).during()


CELLS = st.sampled_from(["2026-09-12", "10:31:05", "2026-09-12 10:31", "1e30", "goal_for", ""]) | st.text(
    max_size=8
)


@settings(max_examples=60)
@given(
    st.sampled_from(["time,event,player", "date,time,event"]),
    st.lists(st.tuples(CELLS, CELLS, CELLS), max_size=3),
)
def test_any_cells_give_rows_or_a_message(tmp_path_factory, header, rows):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_text("\n".join([header, *map(",".join, rows)]), "utf-8")
    try:
        assert all(6e8 < row.time_s < 4e9 for row in read_tag_rows(path))
    except UnreadableFile as error:
        assert "any.csv" in str(error)
