import csv
import json

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from touchline.companion.cli import main
from touchline.core.errors import TouchlineError
from touchline.core.players.positions.attributes import Card, as_card
from touchline.core.players.positions.estimate import estimate
from touchline.core.players.positions.sheet import sheet_in
from touchline.core.tactics.labels import ROLES

SHEET = """Name,Tackling,Vision,Crossing,Finishing,Heading,Goalkeeping,Foot,Height (cm)
=1+1,5,2,2,1,5,1,Right,152
<b>Zoë</b>,4,2,4,2,3,1,Left,141
Cleo,1,3,2,5,4,1,Right,150
Dara,2,2,1,1,2,5,Right,155
"""


@pytest.fixture
def run(tmp_path):
    def ran(text, *options):
        (tmp_path / "squad.csv").write_text(text, encoding="utf-8")
        arguments = ["positions", str(tmp_path / "squad.csv"), *options]
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    return ran


def cards(text, scale=None):
    return [as_card(row) for row in sheet_in(text.encode(), scale).inputs]


def test_a_coachs_sheet_gives_positions_in_row_order(run):
    players = json.loads(run(SHEET, "--json").stdout)["players"]
    assert [(one["name"], one["positions"][0]) for one in players] == [
        ("=1+1", "CB"),
        ("<b>Zoë</b>", "LB"),
        ("Cleo", "ST"),
        ("Dara", "GK"),
    ]
    assert tuple(players[0]["probabilities"]) == ROLES
    assert "<b>Zoë</b>  LB (" in run(SHEET).stdout


@pytest.mark.parametrize(
    "text",
    [
        SHEET.replace(",", ";").upper(),
        "Under 12 skills\n\n" + SHEET.replace("Cleo", "\n,,\nCleo") + "Average,3,2,2,2,3,2,,150\nNote: May\n",
        SHEET.replace("Tackling", "standing_tackle (1-5)").replace("Left", "L").replace("152", "152 cm"),
        SHEET.replace(" (cm)", "\n,,,,,,,cm"),
        SHEET.replace("Goalkeeping", "GK").replace("Finishing", "Shoot").replace("Vision", "Vision rating"),
        SHEET.replace("Name", ""),
        SHEET.replace(",Right", "/5,Right").replace(",Left", " / 5,Left"),
        SHEET.replace(" (cm)", " m").replace("t,1", "t,1."),
    ],
)
def test_other_ways_of_saving_it_agree(text):
    assert sheet_in(text.encode()).inputs == pytest.approx(sheet_in(SHEET.encode()).inputs, nan_ok=True)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (
            "Cleo,1,3",
            "Cleo,1,33",
            "row 4 (Cleo), column 'Vision' has '33'. Skills here are marked from 1 to 5",
        ),
        ("Cleo,1,3", "\nCleo,0,3", "row 5 (Cleo), column 'Tackling' has '0'"),
        ("Cleo,1,3", "Cleo,good,3", "column 'Tackling' has 'good'"),
        ("Left", "Up", "column 'Foot' has 'Up'. Write left, right or both"),
        ("155", "1550", "row 5 (Dara), column 'Height (cm)' has '1550'"),
        ("Heading", "vision", "columns 3 and 6 are both"),
        ("Name", "Who", "It needs Name"),
    ],
)
def test_a_bad_value_names_its_row_and_column(run, old, new, words):
    result = run(SHEET.replace(old, new), "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "squad.csv" in result.stderr and words in result.stderr


def test_the_marks_or_the_titles_give_the_scale():
    assert cards("name,vision,crossing\nA,10,1\nB,7,6")[0].steps == {"vision": 5, "crossing": 1}
    assert cards("name,vision,crossing\nA,70,4\nB,55,60")[0].ratings == {"vision": 70, "crossing": 4}
    assert cards("name,vision /20,crossing\nA,20,5")[0].steps == {"vision": 5, "crossing": 5}
    assert cards("name,vision,crossing\nA,20,1\nB,13,12")[0].steps == {"vision": 5, "crossing": 1}
    assert cards("name,vision,crossing,reflexes\nA,19,12,85")[0].ratings["gk_reflexes"] == 85
    assert cards("name,vision,crossing\nA,8%,1/10")[0] == Card({"vision": 8}, {"crossing": 1})
    assert cards("player,player rating,vision,gk\nA,7,70,19+3")[0].ratings["gk_reflexes"] == 19
    assert cards("name,vision,work rate\nA,4,5")[0].ratings["defensive_work_rate"] == 3
    assert cards("name,vision\nA,4", scale=100)[0].ratings == {"vision": 4}
    with pytest.raises(TouchlineError, match=r"row 3 .* 'vision' has '150'"):
        cards("name,vision\nA,70\nB,150")


def test_childrens_heights_and_speeds_are_compared_with_each_other():
    text = "name,vision,height,top speed (mph),pace\nA,60,{}0,12,\nB,60,{}5,13,\nC,60,{}9,16,\nD,60,{}5,13,90"
    children, adults = cards(text.format(*[13] * 4)), cards(text.format(*[17] * 4))
    assert children[0].steps["height_cm"] < 2 < 4 < children[2].steps["sprint_speed"]
    assert children[3].ratings["sprint_speed"] == 90 and "sprint_speed" not in children[3].steps
    assert adults[0].ratings["height_cm"] == 170


def test_sizes_may_be_in_feet_and_pounds():
    (card,) = cards("name,vision,height,weight\nA,60,5'7,159lbs")
    assert (round(card.ratings["height_cm"]), round(card.ratings["weight_kg"])) == (170, 72)


def test_what_was_not_read_is_said(run):
    result = run("Name,Vision,Kindness\nAna,4,5\nBea,-,5\n", "--json")
    assert "not read: Kindness" in result.stderr and "filled in for: Bea" in result.stderr
    assert [one["attributes_known"] for one in json.loads(result.stdout)["players"]] == [1, 0]


def test_the_public_columns_are_read_whole(shared):
    path = shared / "data/fifa/players_22_sample.csv"
    sheet, rows = sheet_in(path.read_bytes()), list(csv.DictReader(path.read_text("utf-8").splitlines()))
    assert sheet.names == [row["short_name"] for row in rows] and set(sheet.known) == {42}
    dribbling = [as_card(row).ratings["dribbling"] for row in sheet.inputs]
    assert dribbling == [float(row["skill_dribbling"]) for row in rows]
    # Most of these were trained on, so this checks the wiring and is no score.
    found = zip(estimate(sheet.inputs), rows, strict=True)
    assert np.mean([one.positions[0] in row["player_positions"] for one, row in found]) > 0.8


TITLES = st.sampled_from(
    ["pace", "vision /0", "height", "weight (lb)", "foot", "work rate", "top speed", "x"]
)
CELLS = st.sampled_from(["", "3", "0", "55", "1.6", "-1", "1e999", "left", "High/Low", '"', "n/a", "cm"])


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(TITLES, max_size=3, unique=True), st.lists(st.lists(CELLS, max_size=4), max_size=5))
def test_any_table_gives_probabilities_or_a_message(titles, rows):
    text = "\n".join(",".join(row) for row in [["name", *titles], *rows])
    try:
        sheet = sheet_in(text.encode())
    except TouchlineError as error:
        assert str(error).endswith(".")
    else:
        assert all(0 <= value <= 1 for one in estimate(sheet.inputs) for value in one.probabilities.values())
