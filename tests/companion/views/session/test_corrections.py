import pytest

from tests.companion.views.driving import dialog, open_session, press, settle


def test_the_pitch_comes_from_corners_and_goes_back_to_automatic(open_window, stocked, day, tmp_path):
    window = open_window(stocked)
    page = open_session(window)
    press(page, "Set the pitch…")
    dialog(window).corners.setPlainText(
        "10.0001, 20.0001\n10.0001, 20.0007\n10.0005, 20.0007\n10.0005, 20.0001"
    )
    press(dialog(window), "Save")
    assert "from where the players ran" in dialog(window).problem.text()
    truth = day.truth[0].pitch
    rows = "".join(f"{lon};{lat}\n" for lat, lon in truth.corners_deg())
    (tmp_path / "corners.csv").write_text(f"longitude;latitude\n{rows}")
    dialog(window).read_file([tmp_path / "corners.csv"])
    assert "from its corners" in dialog(window).size_line.text()
    press(dialog(window), "Save")
    settle(window)
    assert "from its corners" in page.header.subtitle.text()
    assert page.analysis.session.pitch.length_m == pytest.approx(truth.length_m, abs=0.1)
    press(page, "Set the pitch…")
    press(dialog(window), "Back to automatic")
    settle(window)
    assert "estimated from the tracks" in page.header.subtitle.text()
