"""Imported by the conftest of each folder that uses the rig."""

from itertools import count

import pytest

from tests.rig.board import RigVest, compile_firmware
from touchline.core.library.database import Database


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
