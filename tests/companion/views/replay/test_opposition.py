import pytest
from PyQt6.QtGui import QColor

from tests.companion.views.driving import open_session, press, settle
from tests.core.value.matches import tracked, two_squads
from tests.days import write_vests
from touchline.companion.views import theme
from touchline.companion.views.replay.tab import Replay
from touchline.core.library.library import Library


@pytest.fixture
def replay_of(open_window):
    def open_replay(folder):
        Library(folder).refresh()
        window = open_window(folder)
        page = open_session(window)
        press(page, "Replay")
        settle(window)
        page.tabs[Replay].seek(20.5)
        return page.tabs[Replay]

    return open_replay


def shows(replay, colour):
    image = replay.pitch.grab().toImage()
    return QColor(colour).rgb() in memoryview(image.constBits().asstring(image.sizeInBytes())).cast("I")


def test_a_providers_match_shows_opponents_ball_value_and_pressing(replay_of, tmp_path):
    Library(tmp_path / "library").provided.add(tracked(60, periods=2))
    replay = replay_of(tmp_path / "library")
    assert shows(replay, theme.colours().opponent) and shows(replay, theme.colours().ball)
    assert "Estimated chance within 10 s: goal" in replay.opposition.readout.text()
    with_halos = replay.pitch.grab().toImage()
    press(replay, "Pressing")
    assert replay.pitch.grab().toImage() != with_halos


def test_the_other_squads_vests_are_joined(replay_of, tmp_path):
    folders = [write_vests(day, tmp_path / name) for day, name in zip(two_squads(), "ab", strict=True)]
    Library(tmp_path / "library").import_files(folders)
    replay = replay_of(tmp_path / "library")
    assert shows(replay, theme.colours().opponent) and not shows(replay, theme.colours().ball)
    assert "only pressing" in replay.opposition.readout.text()


def test_one_squad_has_no_opposition(replay_of, stocked):
    assert replay_of(stocked).opposition.isHidden()
