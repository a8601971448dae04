import os
import time
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# No test may reach a real Bluetooth adapter. Those that need a bus start their own.
os.environ["DBUS_SYSTEM_BUS_ADDRESS"] = "unix:path=/nonexistent/touchline"
# Fixtures that outlive a test would otherwise read the user's own settings.
os.environ["TOUCHLINE_PREFERENCES"] = os.devnull

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    """The folder of real recordings, which is not part of the project."""
    if not (SHARED / "data").is_dir():
        pytest.skip("needs the real recordings in ../shared")
    return SHARED


@pytest.fixture(autouse=True)
def scratch_library(tmp_path, monkeypatch):
    """No test may touch the user's own library or settings."""
    monkeypatch.setenv("TOUCHLINE_PREFERENCES", str(tmp_path / "preferences.json"))
    monkeypatch.setenv("TOUCHLINE_LIBRARY", str(tmp_path / "default-library"))


@pytest.fixture
def set_zone():
    """Call it with a POSIX zone, such as XXX-2 for two hours east."""
    if not hasattr(time, "tzset"):
        pytest.skip("the time zone cannot be set")

    def set_to(zone):
        patch.setenv("TZ", zone)
        time.tzset()

    with pytest.MonkeyPatch.context() as patch:
        yield set_to
    time.tzset()
