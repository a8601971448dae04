import csv
import re
from zipfile import ZipFile

import numpy as np
import pytest
from kloppy import secondspectrum
from python_calamine import CalamineWorkbook

from tests.companion.reports.digests import NAMES, match, training
from touchline.companion.reports.exports import export_tables
from touchline.companion.reports.tracks import export_tracks


def records(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_workbook_has_the_analysis_figures_and_the_csv_agrees(tmp_path):
    players = match().analysis.players
    for name in ("a.xlsx", "a.csv"):
        export_tables(tmp_path / name, match())
    book = CalamineWorkbook.from_path(tmp_path / "a.xlsx")
    assert book.sheet_names == ["Players", "Periods", "Stints", "Roles", "Tags", "Ratings"]
    headers, *rows = book.get_sheet_by_name("Players", load_merged_cells=False).to_python()
    assert tuple(row[0] for row in rows[: len(NAMES)]) == NAMES
    distances_m = [row[headers.index("distance_m")] for row in rows]
    assert distances_m == pytest.approx([one.load.distance_m for one in players], abs=0.06)
    assert [float(one["distance_m"]) for one in records(tmp_path / "a.csv")] == distances_m
    assert records(tmp_path / "a.csv")[0]["player"] == "'=1+1"


@pytest.mark.parametrize("digest", [match, training])
def test_kloppy_loads_the_tracks_where_the_players_were(tmp_path, digest):
    frames = digest().analysis.frames
    export_tracks(tmp_path / "a.zip", digest())
    ZipFile(tmp_path / "a.zip").extractall(tmp_path)
    dataset = secondspectrum.load(tmp_path / "meta.json", tmp_path / "tracks.jsonl")
    dataset = dataset.transform(to_coordinate_system="secondspectrum").transform(
        to_orientation="STATIC_HOME_AWAY"
    )
    team, loaded_m = dataset.metadata.teams[0], np.full_like(frames.xy_m, np.nan)
    for row, frame in enumerate(dataset.frames):
        for player, data in frame.players_data.items():
            loaded_m[row, player.jersey_no - 1] = data.coordinates.x, data.coordinates.y
    assert tuple(player.name for player in team.players) == frames.names
    assert [frame.period.id - 1 for frame in dataset.frames] == frames.period.tolist()
    np.testing.assert_allclose(loaded_m, frames.xy_m, atol=0.02)
    table = records(tmp_path / "tracks.csv")
    np.testing.assert_allclose(
        [float(one["x_m"]) for one in table], frames.xy_m[~np.isnan(frames.xy_m)][::2], atol=0.01
    )


def test_no_export_says_where_the_ground_is(tmp_path):
    centre = match().analysis.session.pitch.centre
    export_tables(tmp_path / "a.xlsx", match())
    export_tracks(tmp_path / "a.zip", match())
    for name in ("a.xlsx", "a.zip"):
        archive = ZipFile(tmp_path / name)
        text = " ".join(archive.read(part).decode() for part in archive.namelist() if "theme" not in part)
        assert not re.search(r"latitude|longitude|bearing|\b(lat|lon)\b", text)
        assert not any(f"{abs(degrees):.6f}"[:-2] in text for degrees in (centre.lat_deg, centre.lon_deg))
