import csv
import io
import os
from zipfile import ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from touchline.companion.reports.tables import Table, csv_bytes, write_table
from touchline.core.formulas import unguarded
from touchline.core.saving import NotSaved, file_name, file_names, save, saving

AWKWARD = [
    "=1+1",
    "{=1+1}",
    "+1",
    "-1",
    "@a",
    " =1",
    "'=1",
    "<b>Zoë</b>",
    "<r>a</r>",
    "../x",
    "CON",
    "mailto:a",
    "007",
]
QUICK = settings(max_examples=60, derandomize=True, deadline=None, database=None)


def read_csv(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def test_a_workbook_keeps_text_as_text_and_numbers_as_numbers(tmp_path):
    rows = [(name, -1.5, float("nan"), 3) for name in AWKWARD]
    write_table(tmp_path / "a.XLSX", Table("a/b", ["=a", "b", "c", "d"], rows), Table("A B", ["x"], []))
    book = CalamineWorkbook.from_path(tmp_path / "a.XLSX")
    assert book.get_sheet_by_index(0, load_merged_cells=False).to_python() == [["=a", "b", "c", "d"]] + [
        [name, -1.5, "", 3] for name in AWKWARD
    ]
    assert len(book.sheet_names) == 2
    sheet = ZipFile(tmp_path / "a.XLSX").read("xl/worksheets/sheet1.xml")
    assert b"<f" not in sheet and b"hyperlink" not in sheet


@QUICK
@given(st.one_of(st.sampled_from(AWKWARD), st.text("=+-@' \t\r\n\",;aë1")))
def test_no_csv_cell_is_a_formula_and_the_text_can_be_had_back(text):
    _, (cell, number) = read_csv(csv_bytes(Table("", ["a", "b"], [(text, -2)])))
    assert not cell.lstrip().startswith(tuple("=+-@"))
    assert (unguarded(cell), number) == (text, "-2")


@QUICK
@given(
    st.lists(
        st.one_of(st.sampled_from([*AWKWARD, "con", "é" * 300, "..", ""]), st.text("aA.ë /\\:*\0-")),
        max_size=6,
    )
)
def test_file_names_are_plain_short_and_never_alike(texts):
    names = file_names(texts * 2)
    assert len({name.casefold() for name in names}) == 2 * len(texts)
    for name in names:
        assert not set(name) & set('/\\:*?"<>|\0') and name[0] not in ".-" and name[-1] not in ". "
        assert name.upper() != "CON" and len(name.encode()) < 140


def test_an_ordinary_name_is_kept():
    assert file_name("Zoë O'Neill-Sato") == "Zoë O'Neill-Sato"


def test_a_failed_write_keeps_the_older_file_and_leaves_nothing_else(tmp_path, monkeypatch):
    path = tmp_path / "a.csv"
    save(path, b"older")
    with pytest.raises(ZeroDivisionError), saving(path) as file:
        file.write(b"half")
        raise ZeroDivisionError

    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(NotSaved, match=r"a\.csv cannot be written: No space"):
        save(path, b"newer")
    assert [(one.name, one.read_bytes()) for one in tmp_path.iterdir()] == [("a.csv", b"older")]


@pytest.mark.parametrize(("name", "cause"), [("a.xls", r"\.csv or \.xlsx"), ("no/a.csv", "No such")])
def test_a_name_that_cannot_be_written_is_explained(tmp_path, name, cause):
    with pytest.raises(NotSaved, match=cause):
        write_table(tmp_path / name, Table("", ["a"], []))
    assert not list(tmp_path.iterdir())
