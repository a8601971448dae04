import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from touchline.core.errors import TouchlineError
from touchline.core.library.club import Club, Listed
from touchline.core.library.database import Database
from touchline.core.library.said.team_sheet import read_pasted, read_team_sheet

BOTH = [Listed("Zoë Ash", "U11"), Listed("Bea Birch", "U11")]


@pytest.mark.parametrize(
    "text",
    [
        "Zoë Ash\nBea Birch",
        "Zoë Ash, Bea Birch",
        "For Saturday:\r\n\r\n1. Zoë  Ash\r\n2) Bea Birch,\r\n",
        "- Zoe\u0308 Ash\n• Bea Birch",
        "7\tZoë\tAsh\tmum@example.org\n9\tBea\tBirch\t",
        "Name\nZoë Ash\nBea Birch",
        "Players\nName\nZoë Ash\nBea Birch",
        "Players\n\nNo\tSURNAME\tFirst name\tParent name\n7\tAsh\tZoë\tAl\n9\tBirch\tBea\tBo\n\tTotal\t\t",
        "Vorname;Name\nZoë;Ash\nVorname;Name\nBea;Birch",
    ],
)
def test_pasted_names_are_read_however_they_are_laid_out(text):
    assert read_pasted(text, "U11") == BOTH


def test_a_comma_in_a_single_column_is_part_of_the_name():
    assert [one.name for one in read_pasted("Name\nAsh, Zoë\n=1+1", "U11")] == ["Ash, Zoë", "=1+1"]


def test_names_that_begin_like_a_footer_are_kept():
    names = ["Sum Yi", "Count Basie", "Sumi"]
    assert [one.name for one in read_pasted("\n".join([*names, "Total: 3"]), "U11")] == names


def test_each_sheet_of_a_workbook_is_a_team(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "club.xlsx") as book:
        for team, row in (("U11", ["Ana", "Trialist"]), ("U14", ["Bea", ""])):
            sheet = book.add_worksheet(team)
            sheet.write_row(2, 1, ["Player", "Status"])
            sheet.write_row(3, 1, row)
    found = read_team_sheet(tmp_path / "club.xlsx", "Other")
    assert found == [Listed("Ana", "U11", "trialist"), Listed("Bea", "U14")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Ana;7\nBea;9", "no column is headed Name"),
        ("Name\n", "no names"),
        ("Name\n" + "Ana\n" * 1001, "over 1,000 rows"),
        ("Name\n" + "A" * 101, "too long for a name"),
    ],
    ids=["no heading", "empty", "too many", "too long"],
)
def test_a_sheet_that_will_not_do_is_named_with_the_cause(tmp_path, content, cause):
    (tmp_path / "squad.csv").write_text(content)
    with pytest.raises(TouchlineError, match=f"squad.csv: .*{cause}"):
        read_team_sheet(tmp_path / "squad.csv", "U11")


@settings(max_examples=60)
@given(st.lists(st.sampled_from(["Name", "Team", "First name", *'\t,;"\n\r\0']) | st.text(max_size=4)))
def test_any_text_gives_names_or_a_message(parts):
    try:
        found = read_pasted("".join(parts), "U11")
    except TouchlineError as error:
        assert str(error).startswith("The list: ")
    else:
        assert all(one.name.strip() and one.team for one in found)


def test_a_phones_apostrophe_makes_no_second_player(tmp_path):
    club = Club(Database(tmp_path))
    club.enrol(read_pasted("Bea O'Neil", "U11"))
    assert club.enrol(read_pasted("Bea O\u2019Neil", "U11")) == []
