import pytest

from touchline.core.library.club import Club, Refused
from touchline.core.library.database import Database
from touchline.core.library.said.tags import Tags
from touchline.core.players.tags import Tag

NOON_S, DAY_S = 1_789_214_400, 86_400


@pytest.fixture
def database(tmp_path):
    return Database(tmp_path)


@pytest.fixture
def tags(database):
    return Tags(database)


def times(tags):
    return [tag.time_s - NOON_S for tag in tags.during()]


def test_live_tags_follow_a_reading_made_before_or_after_them(tags):
    tags.add(Tag(NOON_S, "goal_for"), live=True)
    tags.add(Tag(NOON_S + 1, "goal_against"))
    tags.note_clock(NOON_S + 600, NOON_S + 600 + 200)
    tags.add(Tag(NOON_S + 700, "chance_for"), live=True)
    assert times(tags) == [1, 200, 900], "a tag from the replay is on GPS time already"


def test_the_nearest_reading_wins_so_a_clock_set_right_later_moves_nothing(tags):
    tags.note_clock(NOON_S - 7 * DAY_S, NOON_S - 7 * DAY_S + 150)
    tags.add(Tag(NOON_S, "goal_for"), live=True)
    assert times(tags) == [150]
    tags.note_clock(NOON_S + 1500, NOON_S + 1500 + 160)
    tags.note_clock(NOON_S + 4 * 3600, NOON_S + 4 * 3600)
    assert times(tags) == [160]
    assert tags.clock_offset_s(NOON_S + 60 * DAY_S) is None


def test_tags_that_the_coach_moved_stay_put(tags):
    tags.shift([tags.add(Tag(NOON_S, "goal_for"), live=True)], -30)
    tags.note_clock(NOON_S, NOON_S + 500)
    assert times(tags) == [-30]


def test_merging_doubles_nothing_but_keeps_two_quick_taps(tags):
    twice = [Tag(NOON_S, "good_pass", vest="a"), Tag(NOON_S + 0.6, "good_pass", vest="a")]
    assert [tags.merge(twice), tags.merge(twice)] == [2, 0]
    assert tags.merge([Tag(NOON_S, "good_pass", vest="b"), Tag(NOON_S, "foul", vest="a")]) == 2


def test_an_export_from_before_the_clock_was_known_is_not_doubled(tags):
    tags.add(Tag(NOON_S, "goal_for"), live=True)
    tags.note_clock(NOON_S, NOON_S + 300)
    assert tags.merge([Tag(NOON_S, "goal_for")]) == 0


@pytest.mark.parametrize("wrong", [Tag(NOON_S, "nutmeg"), Tag(NOON_S, "foul")])
def test_one_bad_tag_stops_them_all(tags, wrong):
    with pytest.raises(Refused):
        tags.merge([Tag(NOON_S - 5, "goal_for"), wrong])
    assert not tags.during()


def test_a_players_tags_go_with_her(tags, database):
    club = Club(database)
    ana = club.add_player(club.add_team("U11"), "Ana")
    tags.add(Tag(NOON_S, "goal", ana))
    assert tags.during()[0].player == ana
    with database.writing() as connection:
        connection.execute("DELETE FROM players")
    assert not tags.during()
    with pytest.raises(Refused, match="no longer"):
        tags.add(Tag(NOON_S, "goal", ana))
