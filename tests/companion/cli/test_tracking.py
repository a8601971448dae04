import csv
import json

import pytest
from click.testing import CliRunner

from tests.core.value.matches import tracked, two_squads, write_metrica
from tests.days import write_vests
from touchline.companion.cli import main
from touchline.core.errors import LibraryError
from touchline.core.library.library import Library


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    pytest.importorskip("kloppy", reason="needs the tracking extra")
    return write_metrica(tracked(40, periods=2), tmp_path_factory.mktemp("metrica"))


def test_analyses_a_providers_files(files, tmp_path):
    result = json.loads(
        run("analyse-tracking", "metrica", *files, "--json", "--timeline", tmp_path / "t.csv").stdout
    )
    assert result["us"]["possession"] + result["them"]["possession"] == pytest.approx(1)
    assert 0 < result["us"]["epv"] < 0.2
    rows = list(csv.DictReader((tmp_path / "t.csv").read_text().splitlines()))
    assert len(rows) == pytest.approx(80, abs=2)
    ours = [float(row["epv"]) for row in rows if row["possession"] == "1"]
    assert sum(ours) / len(ours) == pytest.approx(result["us"]["epv"], abs=1e-4)
    assert "among the files" in run("analyse-tracking", "metrica", *files, "--timeline", files[0]).stderr


def test_joins_two_folders_of_vests(tmp_path):
    ours, theirs = (write_vests(day, tmp_path / name) for day, name in zip(two_squads(), "ab", strict=True))
    printed = run("analyse-tracking", "vests", ours, theirs, "--team", "away").stdout
    assert "vest-21" in printed and "vest-01" not in printed
    assert "two folders" in run("analyse-tracking", "vests", ours).stderr


def test_an_imported_match_is_a_session_like_any_other(files, tmp_path):
    command = "import-tracking", "metrica", *files, "--library", tmp_path
    assert "--date" in run(*command).stderr
    run(*command, "--date", "2026-05-01")
    (added,) = json.loads(run(*command, "--date", "2026-05-02", "--json").stdout)["sessions"]
    library = Library(tmp_path)
    assert [one.id for one in library.sessions()] == [added["number"]], "another date corrects the first"
    analysis = library.open(added["number"])
    both = library.with_opponents(analysis.session)
    assert len(analysis.session.periods) == 2 and library.venues.pitches() == ()
    assert all(one.load.distance_m > 10 for one in analysis.players)
    assert analysis.frames.xy_m[10, 0] == pytest.approx(both.xy_m[50, 0], abs=0.5)
    assert both.opponents_xy_m.shape[1] == 7
    run(*command, "--date", "2026-05-02", "--team", "away")
    assert len(library.sessions()) == 2
    for path in (tmp_path / "tracking").iterdir():
        path.write_bytes(b"torn")
    assert "Import its tracking again" in library.refresh().problems[0]
    with pytest.raises(LibraryError, match="Import its tracking again"):
        Library(tmp_path).open(added["number"])
