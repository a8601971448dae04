"""A MicroPython image, checked before any board is touched."""

import re
import struct
from dataclasses import dataclass
from pathlib import Path

from esptool.bin_image import LoadFirmwareImage
from esptool.targets import ROM_LIST

from touchline.companion.vests.workshop.package import OLDEST_MICROPYTHON
from touchline.core.errors import TouchlineError

CHIPS = ("ESP32-C3", "ESP32-S3")
MAX_BYTES = 8 * 2**20
IMAGE_MAGIC, PARTITION_MAGIC = b"\xe9", b"\xaa\x50"
CHIP_ID_AT, PARTITIONS_AT, APPLICATION_AT = 12, 0x8000, 0x10000
WHERE_FROM = "Get the .bin file for SEEED_XIAO_ESP32C3 or SEEED_XIAO_ESP32S3 from micropython.org/download."


@dataclass(frozen=True)
class Image:
    chip: str
    version: str
    data: bytes


def read_image(path: Path) -> Image:
    try:
        with path.open("rb") as file:
            return _image(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise TouchlineError(f"{path}: {error.strerror}. Check the name.") from error
    except ValueError as error:
        raise TouchlineError(f"{path}: {error}. {WHERE_FROM}") from error


def _image(data: bytes) -> Image:
    if not data.startswith(IMAGE_MAGIC) or len(data) > MAX_BYTES:
        raise ValueError("this is not an image for an ESP32")
    chip_id = int.from_bytes(data[CHIP_ID_AT : CHIP_ID_AT + 2], "little")
    chip = next((rom.CHIP_NAME for rom in ROM_LIST if getattr(rom, "IMAGE_CHIP_ID", None) == chip_id), None)
    if chip not in CHIPS:
        raise ValueError(f"this image is for {f'the {chip}' if chip else 'a chip'}, which no vest has")
    if not data.startswith(PARTITION_MAGIC, PARTITIONS_AT):
        raise ValueError("this is only a part of an image, such as an .app-bin")
    if not (_is_whole(chip, data) and _is_whole(chip, data[APPLICATION_AT:])):
        raise ValueError("this image is damaged or was cut short")
    banner = re.search(rb"MicroPython v((\d{1,3})\.(\d{1,3})[\w.-]*)", data)
    if not banner:
        raise ValueError("this image is not a release of MicroPython")
    if (int(banner[2]), int(banner[3])) < OLDEST_MICROPYTHON:
        needed = ".".join(map(str, OLDEST_MICROPYTHON))
        raise ValueError(f"this is MicroPython {banner[1].decode()}, and a vest needs {needed} or later")
    return Image(chip, banner[1].decode(), data)


def _is_whole(chip: str, data: bytes) -> bool:
    try:
        program = LoadFirmwareImage(chip, data)
    except (RuntimeError, struct.error, TypeError):  # esptool raises all three
        return False
    digests_match = not program.append_digest or program.stored_digest == program.calc_digest
    return bool(digests_match and program.checksum == program.calculate_checksum())
