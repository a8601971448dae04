from datetime import date
from pathlib import Path

import numpy as np
import pytest

from tests.core.value.matches import tracked, write_metrica
from touchline.core.clock import to_iso
from touchline.core.library.library import Library
from touchline.core.readers import UnreadableFile
from touchline.core.readers.providers import read_tracking

kloppy = pytest.importorskip("kloppy", reason="needs the tracking extra")
SAMPLES = Path(kloppy.__file__).parent / "tests/files"


@pytest.mark.parametrize(("team", "turn"), [("home", 1), ("away", -1)])
def test_either_team_attacks_plus_x_in_both_halves(tmp_path, team, turn):
    true = tracked(20, periods=2)
    frames = read_tracking("metrica", write_metrica(true, tmp_path), team, date(2026, 5, 2)).frames
    stretch = turn * np.array([105 / true.length_m, 68 / true.width_m])
    true_m = true.xy_m if team == "home" else true.opponents_xy_m
    true_m = true_m[:, ~np.isnan(true_m).all(axis=(0, 2))]
    np.testing.assert_allclose(frames.xy_m[::2], true_m * stretch, atol=0.01)
    np.testing.assert_allclose(frames.ball_xy_m[::2], true.ball_xy_m * stretch, atol=0.01)
    assert np.median(np.diff(frames.time_s)) == pytest.approx(0.2, abs=1e-3)
    assert frames.period[::2].tolist() == true.period.tolist()
    assert to_iso(frames.time_s[0]).startswith("2026-05-02T12:00")


@pytest.mark.parametrize(
    ("provider", "files"),
    [
        ("metrica-epts", "epts_metrica_metadata.xml epts_metrica_tracking.txt"),
        ("pff", "pff_metadata_3812.json pff_rosters_3812.json pff_3812.jsonl"),
        ("secondspectrum", "second_spectrum_fake_metadata.xml second_spectrum_fake_data.jsonl"),
        (
            "signality",
            "signality_meta_data.json signality_p1_raw_data_subset.json signality_venue_information.json",
        ),
        ("SkillCorner", "skillcorner_meta_data.json skillcorner_v3_raw_data.jsonl"),
        ("sportec", "sportec_meta.xml sportec_positional.xml"),
        ("statsperform", "statsperform_tracking_ma1.xml statsperform_tracking_ma25.txt"),
        ("tracab", "tracab_meta.xml tracab_raw.dat"),
    ],
)
def test_reads_the_samples_that_come_with_kloppy(provider, files, tmp_path):
    if not SAMPLES.exists():
        pytest.skip("this kloppy came without its samples")
    frames = read_tracking(provider, [SAMPLES / file for file in files.split()]).frames
    assert (np.diff(frames.time_s) > 0).all()
    assert len(set(frames.names)) == frames.xy_m.shape[1]
    assert 5 < np.nanmax(np.abs(frames.xy_m)) < 60
    library = Library(tmp_path)
    library.provided.add(frames)
    (session_id,) = library.refresh().session_ids
    assert len(library.open(session_id).players) == len(frames.names), "even from a few frames"


def test_wrong_files_are_explained(tmp_path):
    (notes := tmp_path / "notes.txt").write_text("Bring the bibs.")
    for provider, paths, advice in (
        ("tracab", [notes], "wrong number of files. For tracab, give META RAW"),
        ("tracab", [notes, notes], "notes.txt: kloppy cannot read these"),
        ("tracab", [notes, tmp_path / "gone.dat"], "gone.dat"),
        ("opta", [notes], "Choose from hawkeye, metrica"),
    ):
        with pytest.raises(UnreadableFile, match=advice):
            read_tracking(provider, paths)
