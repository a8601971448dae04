import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from tests.companion.reports.digests import pages
from tests.companion.views.driving import NAMES, name_wearers
from tests.days import small_match, write_vests
from touchline.companion.cli import main
from touchline.core.library.library import Library


@pytest.fixture(scope="module")
def vests(tmp_path_factory):
    return write_vests(small_match(), tmp_path_factory.mktemp("vests"))


@pytest.fixture(scope="module")
def library(vests, tmp_path_factory):
    stored = Library(tmp_path_factory.mktemp("library"))
    stored.import_files([vests])
    stored.refresh()
    name_wearers(stored, NAMES)
    return stored.database.folder


def run(*words):
    return CliRunner().invoke(main, [str(word) for word in words])


def test_a_report_needs_no_screen_and_no_fonts(vests, tmp_path):
    (tmp_path / "fonts.conf").write_text("<fontconfig/>")
    bare = {name: value for name, value in os.environ.items() if not name.endswith(("DISPLAY", "PLATFORM"))}
    command = "from touchline.companion.cli import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", command, "analyse", vests, "--report", tmp_path / "a.pdf", "--json"],
        env=bare | {"FONTCONFIG_FILE": str(tmp_path / "fonts.conf")},
        capture_output=True,
        check=True,
        cwd=tmp_path,
    )
    first = pages((tmp_path / "a.pdf").read_bytes())[0]
    for player in json.loads(done.stdout)["sessions"][0]["players"]:
        assert player["name"] in first


def test_a_report_never_takes_the_place_of_a_log(vests):
    log = next(vests.iterdir())
    before, result = log.read_bytes(), run("analyse", vests, "--report", log)
    assert result.exit_code and ".pdf" in result.stderr and log.read_bytes() == before


def test_a_stored_session_gives_a_report_cards_and_exports(qapp, library, tmp_path):
    def saved(*words):
        return json.loads(run(*words, "--library", library, "--json").stdout)["files"]

    assert saved("report", 1, tmp_path / "a.pdf") == [str(tmp_path / "a.pdf")]
    assert "Under 11" in pages((tmp_path / "a.pdf").read_bytes())[0]
    (picture,) = saved("cards", 1, tmp_path / "cards", "--player", "ana", "--png")
    assert "Ana - " in picture and picture.endswith(".png")
    saved("export-session", 1, tmp_path / "a.csv", "--table", "stints")
    assert (tmp_path / "a.csv").read_text("utf-8-sig").startswith("player,start,end,minutes")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("report", 9, "a.pdf"), "9"),
        (("cards", 1, "a", "--player", "Zed"), "Zed"),
        (("export-session", 1, "a.txt"), ".xlsx"),
    ],
)
def test_a_mistake_is_named_and_writes_nothing(library, tmp_path, monkeypatch, words, cause):
    monkeypatch.chdir(tmp_path)
    result = run(*words, "--library", library)
    assert result.exit_code and cause in result.stderr and not list(tmp_path.iterdir())
