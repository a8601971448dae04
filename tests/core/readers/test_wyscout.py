import json
from dataclasses import asdict

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.core.players.ratings.wyscout import (
    ACCURATE,
    GOAL,
    PASS,
    SHOT,
    event,
    match,
    write_json,
    write_parquet,
)
from touchline.core.events import Action, Mark
from touchline.core.players.ratings.playerank import rate_events
from touchline.core.readers import UnreadableFile
from touchline.core.readers.wyscout import each_event_file, read_event_bytes, read_event_file

EVENTS = match(event(8, SHOT, GOAL, 402, ACCURATE, at=(90, 45)))


def read(content):
    return read_event_bytes(json.dumps(content).encode()).events


def as_in_the_paper(one):
    rest = {key: value for key, value in one.items() if key not in ("eventId", "subEventId")}
    return rest | {"eventName": one["eventId"], "subEventName": one["subEventId"]}


def test_an_event_keeps_its_player_place_and_tags():
    events = read(EVENTS)
    assert (events.player[-1], events.action[-1], events.start[-1]) == (8, Action.SHOT, 90 + 45j)
    assert events.marks[-1] == Mark.GOAL | Mark.ACCURATE


@pytest.mark.parametrize(
    "data",
    [
        json.dumps({"events": EVENTS, "players": ["of another form"]}, indent=2).encode(),
        json.dumps(EVENTS).encode("utf-8-sig"),
        json.dumps(EVENTS).encode("utf-16"),
        json.dumps(EVENTS[::-1]).encode(),
        json.dumps([as_in_the_paper(one) for one in EVENTS]).encode(),
        json.dumps(
            [one | {"playerId": str(one["playerId"]), "matchPeriod": "1h"} for one in EVENTS]
        ).encode(),
        json.dumps(EVENTS + match(event(8, SHOT, GOAL, period="P"))[-1:]).encode(),
    ],
    ids=["wrapped", "marked", "utf-16", "reversed", "paper", "as text", "shoot-out"],
)
def test_other_spellings_give_the_same_events(data):
    np.testing.assert_equal(asdict(read_event_bytes(data).events), asdict(read(EVENTS)))


def test_parquet_gives_the_same_events_even_where_one_has_no_tags(tmp_path):
    found = read_event_file(write_parquet(tmp_path / "events.bin", EVENTS)).events
    np.testing.assert_equal(asdict(found), asdict(read(EVENTS)))


def test_an_offside_has_no_sub_event_and_may_have_no_end():
    offside = EVENTS[-1] | {"eventId": 6, "subEventId": "", "positions": [{"x": 80, "y": 20}]}
    events = read([offside])
    assert (events.action[0], events.end[0]) == (Action.OFFSIDE, 80 + 20j)


def test_names_lose_their_double_escapes_and_control_characters(tmp_path):
    path = write_json(tmp_path / "match.json", EVENTS, {2: "Zo\\u00eb\x1b[2J"})
    assert read_event_file(path).names == {2: "Zoë[2J"}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" ", "empty"),
        (b"[]", "no events"),
        (json.dumps(EVENTS).encode()[:-40], "cut short"),
        (b"PAR1 and no more", "damaged"),
        (b"a,b\n1,2", "neither JSON nor Parquet"),
        (json.dumps([EVENTS[0] | {"playerId": "Ana"}]).encode(), r"\[0\].playerId"),
        (json.dumps([EVENTS[0] | {"playerId": 10**30}]).encode(), "too large"),
        (json.dumps([EVENTS[0] | {"matchPeriod": "3H"}]).encode(), "'3H' is none of"),
        (json.dumps([EVENTS[0] | {"subEventId": 999}]).encode(), "subEventId"),
        (json.dumps(match(event(2, PASS, at=(50, 680)))).encode(), "event 99 has y = 680"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, data, cause):
    (path := tmp_path / "bad.json").write_bytes(data)
    with pytest.raises(UnreadableFile, match=f"bad.json: .*{cause}"):
        read_event_file(path)


def test_a_folder_may_hold_other_things_but_a_damaged_match_is_reported(tmp_path):
    write_json(tmp_path / "good.json", EVENTS)
    (tmp_path / "notes.md").write_text("[Source](here)")
    (tmp_path / "teams.json").write_text('[{"wyId": 10}]')
    pl.DataFrame({"team_id": [10]}).write_parquet(tmp_path / "teams.parquet")
    (tmp_path / "cut.json").write_text(json.dumps(EVENTS)[:-9])
    found = {path.name: isinstance(one, UnreadableFile) for path, one in each_event_file([tmp_path])}
    assert found == {"cut.json": True, "good.json": False}


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["id", "x", "y"]), inner),
    max_leaves=5,
)


@settings(max_examples=80)
@given(st.sampled_from(sorted(EVENTS[0])), VALUES)
@pytest.mark.filterwarnings("error")
def test_any_value_in_any_field_is_rated_or_refused(key, value):
    try:
        events = read([*EVENTS[:12], EVENTS[-1] | {key: value}])
    except UnreadableFile:
        return
    assert all(0 <= one.rating <= 1 for one in rate_events(events))
