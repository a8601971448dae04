"""Imported by the conftest of each folder that tests the workshop."""

import json
from contextlib import closing, contextmanager
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from tests.companion.vests.workshop.hub import Hub
from tests.companion.vests.workshop.rom import micropython_image
from touchline.companion.cli import main

OLD_VERSION = "0.0.9"


def touchline(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)


def vests_in(result):
    return json.loads(result.stdout)["vests"]


def mount(monkeypatch, folder, kind="vfat"):
    """The system lists this folder as its only drive."""
    folder.mkdir(exist_ok=True)
    drive = SimpleNamespace(mountpoint=str(folder), fstype=kind)
    monkeypatch.setattr("psutil.disk_partitions", lambda: [drive])
    return folder


@contextmanager
def only_hub(folder):
    """The system lists this hub's ports, and no real one."""
    with closing(Hub(folder)) as hub, pytest.MonkeyPatch.context() as patch:
        patch.setattr("serial.tools.list_ports.comports", hub.comports)
        patch.setattr("touchline.companion.vests.usb.comports", hub.comports)
        yield hub


@pytest.fixture(autouse=True)
def hub(tmp_path):
    with only_hub(tmp_path) as hub:
        yield hub


@pytest.fixture(scope="session")
def image(tmp_path_factory):
    path = tmp_path_factory.mktemp("image") / "SEEED_XIAO_ESP32C3.bin"
    path.write_bytes(micropython_image())
    return path


@pytest.fixture(scope="session")
def old_flash(image, tmp_path_factory):
    """The flash of a vest that has an earlier version, with a module that is no longer shipped."""
    with only_hub(tmp_path_factory.mktemp("old")) as hub:
        board = hub.add().switch_on()
        result = touchline("flash", image, "--port", board.port)
        assert result.exit_code == 0, result.output
    source = f"VERSION = {OLD_VERSION!r}\nRELEASE_DAY = 20_000"
    setup = f"""
os.remove(installed() + "/__init__.mpy")
for name in ("__init__", "retired"):
    with open(installed() + "/" + name + ".py", "w") as file:
        file.write({source!r})
"""
    assert board.evaluate("True", setup)
    return board.flash
