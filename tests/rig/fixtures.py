"""Imported by the conftest of each folder that uses the rig."""

from itertools import count

import pytest

from tests.rig.board import RigVest, compile_firmware
from tests.rig.sentences import START_S
from touchline.core.library.club import Club
from touchline.core.library.database import Database
from touchline.core.library.said.statements import Statements
from touchline.core.span import Span


@pytest.fixture(scope="session")
def compiled_firmware(tmp_path_factory):
    return compile_firmware(tmp_path_factory.mktemp("flash"))


@pytest.fixture
def rig_vest(compiled_firmware, tmp_path):
    """Makes a vest on the real interpreter."""
    numbers = count()
    return lambda *args, **kwargs: RigVest(
        compiled_firmware, tmp_path / f"rig-{next(numbers)}", *args, **kwargs
    )


@pytest.fixture
def database(tmp_path):
    return Database(tmp_path / "library")


def hand_out(database, vest):
    """As a coach does who says who wore it, which makes her library its home at the next sync."""
    club = Club(database)
    player = club.add_player(club.add_team("Under 11"), "Ana")
    Statements(database).set_wearer(vest.vest_id, Span(START_S, START_S + 100), player)
    return vest
