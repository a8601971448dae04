import pytest

from touchline.companion import preferences
from touchline.companion.preferences import Preferences
from touchline.core.errors import TouchlineError


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (b'\xef\xbb\xbf{"speed_unit": "mph", "theme": ["dark"], "later": 1}', Preferences(speed_unit="mph")),
        (b'{"theme": "da', Preferences()),
        (b"7", Preferences()),
        (b"\xff\x00", Preferences()),
    ],
)
def test_only_what_is_sound_in_the_file_is_used(content, expected):
    preferences.path().write_bytes(content)
    assert preferences.current() == expected


def test_settings_that_cannot_be_saved_still_hold():
    preferences.path().mkdir()
    preferences.adopt(Preferences("dark"))
    with pytest.raises(TouchlineError, match="cannot be saved"):
        preferences.save()
    assert preferences.current().theme == "dark"
