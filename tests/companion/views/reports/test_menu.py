from zipfile import ZipFile

from PyQt6.QtWidgets import QFileDialog

from tests.companion.reports.digests import pages
from tests.companion.views.driving import MARKUP, NAMES, dialog, notices, open_session, press, settle
from touchline.companion.views.reports.menu import ShareButton


def share(window, start):
    menu = window.findChild(ShareButton).menu()
    next(action for action in menu.actions() if action.text().startswith(start)).trigger()
    settle(window)


def answer(window, path):
    chooser = next(one for one in window.findChildren(QFileDialog) if one.isVisible())
    chooser.fileSelected.emit(str(path))
    chooser.reject()
    settle(window)


def test_everything_is_saved_from_the_share_menu(open_window, named, tmp_path):
    window, out = open_window(named), tmp_path / "out"
    out.mkdir()
    open_session(window)
    for start, name in (
        ("Coach", "12.9"),
        ("All tables", "a.xlsx"),
        ("Players'", "a.csv"),
        ("Tracks", "a.zip"),
    ):
        share(window, start)
        answer(window, out / name)
    assert MARKUP in pages((out / "12.9.pdf").read_bytes())[0]
    assert MARKUP in (out / "a.csv").read_text("utf-8-sig")
    assert ZipFile(out / "a.xlsx").testzip() is None and "tracks.jsonl" in ZipFile(out / "a.zip").namelist()
    share(window, "Player cards")
    press(dialog(window), "Save…")
    answer(window, out / "cards")
    assert len(list((out / "cards").glob("*.pdf"))) == len(NAMES) and "Saved 7 cards" in notices(window)
    share(window, "Player cards")
    dialog(window).who.setCurrentText("Bea")
    dialog(window).rated.setChecked(True)
    press(dialog(window), "Save…")
    answer(window, out / "Bea.pdf")
    (text,) = pages((out / "Bea.pdf").read_bytes())
    assert text.startswith("Bea") and "out of 10" in text


def test_no_wearers_and_no_folder_are_explained(open_window, stocked, tmp_path):
    window = open_window(stocked)
    open_session(window)
    share(window, "Player cards")
    assert dialog(window) is None and "who wore what" in notices(window)
    share(window, "Players'")
    answer(window, tmp_path / "gone" / "a.csv")
    assert "cannot be written" in notices(window)
