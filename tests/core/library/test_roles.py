import shutil

import pytest

from tests.days import small_match, write_vests
from touchline.core.library.club import Refused
from touchline.core.library.library import Library
from touchline.core.session.pitch import Pitch
from touchline.core.span import Span


@pytest.fixture(scope="module")
def stocked(tmp_path_factory):
    library = Library(tmp_path_factory.mktemp("library"))
    library.import_files([write_vests(small_match(), tmp_path_factory.mktemp("vests"))])
    library.refresh()
    return library.database.folder


@pytest.fixture
def library(stocked, tmp_path):
    return Library(shutil.copytree(stocked, tmp_path / "library"))


def opened(library):
    library.refresh()
    return library.open(library.sessions()[0].id)


def ever_present(match):
    return max(match.players, key=lambda result: result.load.minutes)


def told(match):
    return {
        one.name: roles for one in match.players if (roles := [s.role for s in one.spells if s.corrected])
    }


def test_a_correction_outlives_reopening_and_redetection_until_it_is_taken_back(library):
    match = opened(library)
    player = ever_present(match)
    library.set_role(player, match.session.span, "CAM")
    library.corrections.set_pitch(
        match.session, Pitch.from_corners(small_match().truth[0].pitch.corners_deg())
    )
    again = opened(Library(library.database.folder))
    assert told(again) == {player.name: ["CAM"]}
    assert [spell.role for spell in again.players[match.players.index(player)].spells] == ["CAM"]
    library.set_role(player, match.session.span, None)
    assert told(opened(library)) == {}


def test_a_later_word_replaces_an_earlier_one_for_its_time_only(library):
    match = opened(library)
    player = ever_present(match)
    library.set_role(player, match.session.span, "CAM")
    library.set_role(player, match.session.periods[1], "LW")
    assert list(dict.fromkeys(told(opened(library))[player.name])) == ["CAM", "LW"]


def test_a_vest_passed_on_does_not_pass_on_the_role(library):
    match = opened(library)
    (vest,), whole = ever_present(match).vests, match.session.span
    team, half_time_s = library.club.add_team("U11"), match.session.periods[0].end_s + 60
    for name, span in (("Ana", Span(whole.start_s, half_time_s)), ("Bea", Span(half_time_s, whole.end_s))):
        library.statements.set_wearer(vest, span, library.club.add_player(team, name))
    library.set_role(next(one for one in opened(library).players if one.name == "Ana"), whole, "CAM")
    assert told(opened(library)) == {"Ana": ["CAM"]}


def test_an_unknown_role_is_refused(library):
    match = opened(library)
    with pytest.raises(Refused, match="no role 'libero'"):
        library.set_role(match.players[0], match.session.span, "libero")
