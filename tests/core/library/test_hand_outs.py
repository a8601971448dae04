import pytest

from tests.days import small_match, write_vests
from touchline.core.clock import DAY_S
from touchline.core.library.club import Listed, Refused
from touchline.core.library.library import Library
from touchline.core.library.said.hand_outs import WEEK_S, Missing
from touchline.core.simulation import Day
from touchline.core.span import Span

HOUR_S = 3600
NINE_S = 1_700_000_000
ELEVEN_S = NINE_S + 2 * HOUR_S


def hour(start_s):
    return Span(start_s, start_s + HOUR_S)


class Club:
    """Two teams that share vests a, b and c, with sessions that have no logs."""

    def __init__(self, folder):
        self.library = Library(folder)
        listed = [Listed(name, "U11") for name in ("Ana", "Bea", "Cleo")]
        listed += [Listed(name, "U14") for name in ("Xan", "Yaz", "Zoë")]
        self.players = {one.name: one for one in self.library.club.enrol(listed)}

    def play(self, start_s, **wearers):
        with self.library.database.writing() as connection:
            session_id = connection.execute(
                """INSERT INTO sessions (kind, start_s, end_s, periods, simulated, layout)
                   VALUES ('match', ?, ?, 2, 0, '')""",
                (start_s, start_s + HOUR_S),
            ).lastrowid
            rows = [(session_id, vest) for vest in wearers]
            connection.executemany("INSERT INTO session_vests (session_id, vest) VALUES (?, ?)", rows)
        for vest, name in wearers.items():
            self.library.statements.set_wearer(vest, hour(start_s), self.players.get(name))

    def offered(self, start_s, vests="abc"):
        return {
            vest: one.name
            for vest, one in self.library.hand_outs.propose(vests, hour(start_s)).wearers.items()
        }


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path)


def test_each_team_gets_its_own_answer_when_both_use_the_same_vests(club):
    assert club.offered(NINE_S) == {}
    club.play(NINE_S, a="Ana", b="Bea")
    club.play(ELEVEN_S, a="Xan", b="Yaz")
    assert club.offered(NINE_S + WEEK_S, "ab") == {"a": "Ana", "b": "Bea"}
    assert club.offered(ELEVEN_S + WEEK_S, "ab") == {"a": "Xan", "b": "Yaz"}


def test_a_team_that_has_just_played_is_not_offered_again(club):
    club.play(NINE_S - 3 * DAY_S, a="Xan", b="Yaz")
    club.play(NINE_S, a="Ana", b="Bea")
    assert club.offered(ELEVEN_S, "ab") == {"a": "Xan", "b": "Yaz"}


def test_an_absent_player_keeps_her_vest_but_guests_and_leavers_are_not_offered(club):
    club.play(NINE_S, a="Ana", b="Bea", c="Cleo")
    club.play(NINE_S + WEEK_S, a="Bea", b="Ana", d="Xan")
    assert club.offered(NINE_S + 2 * WEEK_S, "abcd") == {"a": "Bea", "b": "Ana", "c": "Cleo"}
    club.library.club.set_standing(club.players["Cleo"], "left")
    assert club.offered(NINE_S + 2 * WEEK_S, "abcd") == {"a": "Bea", "b": "Ana"}


def test_the_newer_of_the_list_and_the_last_answer_is_offered(club, monkeypatch):
    ana = club.players["Ana"]
    club.play(NINE_S, a="Ana")
    monkeypatch.setattr("time.time", lambda: NINE_S + 2 * DAY_S)
    with pytest.raises(Refused, match="Ana is down for 2 vests"):
        club.library.hand_outs.save(ana.team_id, {"a": ana, "b": ana})
    club.library.hand_outs.save(ana.team_id, {"b": ana})
    assert club.offered(NINE_S + DAY_S) == {"a": "Ana"}
    assert club.offered(NINE_S + WEEK_S) == {"b": "Ana"}
    club.play(NINE_S + WEEK_S, c="Ana")
    assert club.offered(NINE_S + 2 * WEEK_S) == {"c": "Ana"}


def test_missing_vests_are_those_in_use_that_have_not_been_synced_since(club):
    club.play(NINE_S - WEEK_S, a="Ana", c="Cleo")
    club.play(NINE_S, a="Ana")
    for vest, synced_s in {
        "a": ELEVEN_S,
        "b": NINE_S,
        "c": NINE_S - DAY_S,
        "lost": NINE_S - 20 * WEEK_S,
    }.items():
        club.library.logs.note_vest(vest, vest.upper(), synced_s)
    assert club.library.hand_outs.missing() == [Missing("C", club.players["Cleo"]), Missing("B", None)]


def test_names_given_at_half_time_cover_the_whole_match(club, tmp_path):
    library, day = club.library, small_match()
    break_s = day.truth[0].periods[0].end_s + 120
    so_far = Day(tuple(vest.take(vest.time_s < break_s) for vest in day.vests), day.sessions)
    library.import_files([write_vests(so_far, tmp_path / "half")])
    library.refresh()
    half = library.sessions()[0].span
    library.statements.set_wearer("vest-01", half, club.players["Ana"])
    library.statements.set_wearer("vest-02", Span(half.start_s, half.start_s + 300), club.players["Bea"])
    library.import_files([write_vests(day, tmp_path / "whole")])
    library.refresh()
    [match] = library.sessions()
    assert match.span.end_s > half.end_s + 900
    names = {result.name for result in library.open(match.id).players}
    assert {"Ana", "Bea", "vest-02"} <= names
    assert "vest-01" not in names
