"""The real esptool against a fake bootloader, and then the real mpremote against the real interpreter."""

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.companion.vests.workshop.fixtures import touchline, vests_in
from tests.companion.vests.workshop.rom import FLASH_BYTES, micropython_image
from touchline.companion.vests.workshop.image import read_image
from touchline.core.errors import TouchlineError
from touchline.firmware import VERSION

GOOD = micropython_image()
BLANK = b"\xff" * FLASH_BYTES


def test_the_chosen_blank_boards_become_vests_and_no_other_is_sent_a_byte(hub, image):
    first, second, bystander = (hub.add().switch_on() for _ in range(3))
    with second.flash.open("r+b") as flash:  # what a factory's demo left where the files go
        flash.seek(0x200000)
        flash.write(bytes(range(256)) * 64)
    result = touchline("flash", image, "--port", first.port, "--port", second.port, "--json")
    assert result.exit_code == 0, result.output
    assert [(one["vest_id"], one["firmware"]) for one in vests_in(result)] == [
        (first.vest_id, VERSION),
        (second.vest_id, VERSION),
    ]
    assert first.flash.read_bytes().startswith(GOOD)
    assert bystander.received == b""


def test_a_port_must_be_chosen(hub, image):
    board = hub.add().switch_on()
    assert "--port" in touchline("flash", image).stderr
    assert board.received == b""


def test_an_s3_refuses_the_c3_image_and_takes_its_own(hub, image, tmp_path):
    board = hub.add(chip="ESP32-S3").switch_on()
    result = touchline("flash", image, "--port", board.port)
    assert result.exit_code == 1
    assert "is an ESP32-S3, but the image is for the ESP32-C3" in result.stderr
    assert board.flash.read_bytes() == BLANK
    (tmp_path / "s3.bin").write_bytes(micropython_image("ESP32-S3"))
    assert touchline("flash", tmp_path / "s3.bin", "--port", board.port).exit_code == 0
    assert vests_in(touchline("fleet", "--json"))[0]["board"] == "xiao-esp32s3"


def test_a_flipped_bit_is_caught(hub, image):
    result = touchline("flash", image, "--port", hub.add(flips_a_bit=True).switch_on().port)
    assert result.exit_code == 1
    assert "does not match" in result.stderr


def test_a_flash_that_is_cut_short_can_be_repeated_and_keeps_the_label_unless_erased(hub, image, old_flash):
    board = hub.add(like=old_flash).switch_on()
    assert touchline("configure", "--label", "vest-07").exit_code == 0
    board.switch_on(bootloader=True).cable_lasts_bytes = 28_000
    result = touchline("flash", image, "--port", board.port)
    assert "flash again" in result.stderr
    board.plug_in()
    for options, label in (((), "vest-07"), (("--erase",), "vest-e401")):
        result = touchline(
            "flash", image, "--port", board.switch_on(bootloader=True).port, "--json", *options
        )
        assert [(one["label"], one["firmware"]) for one in vests_in(result)] == [(label, VERSION)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not an image"),
        (b"UF2\n" + GOOD, "not an image"),
        (micropython_image("ESP32-C6"), "for the ESP32-C6"),
        (micropython_image("ESP32")[:0x7000], "for the ESP32,"),
        (GOOD[0x10000:], ".app-bin"),
        (GOOD[:-3000], "cut short"),
        (GOOD[:0x9000], "cut short"),
        (GOOD[:-3000] + b"?" + GOOD[-2999:], "damaged"),
        (micropython_image(banner=b"Blink"), "not a release of MicroPython"),
        (micropython_image(banner=b"MicroPython v1.24.1 on 2024"), "1.24.1, and a vest needs 1.29"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_file_is_refused_before_any_port_is_opened(tmp_path, content, cause):
    (tmp_path / "wrong.bin").write_bytes(content)
    result = touchline("flash", tmp_path / "wrong.bin", "--port", tmp_path / "no-port")
    assert result.exit_code == 1
    assert cause in result.stderr and "micropython.org" in result.stderr


@settings(max_examples=60)
@given(st.sampled_from([0, 0x10000]), st.integers(0, 40), st.integers(1, 255), st.integers(0, len(GOOD)))
def test_damage_to_a_header_is_always_refused(tmp_path_factory, start, offset, flip, size):
    assume((offset, flip) != (23, 1))  # that only says that there is no digest
    damaged = bytearray(GOOD)
    damaged[start + offset] ^= flip
    path = tmp_path_factory.getbasetemp() / "damaged.bin"
    for content in (damaged, damaged[:size]):
        path.write_bytes(content)
        with pytest.raises(TouchlineError):
            read_image(path)
