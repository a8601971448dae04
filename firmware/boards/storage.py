"""The board's flash and the SD card, through MicroPython's file systems."""

import errno
import os

import vfs

from ..wire import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_REGULAR_FILE = const(0x8000)
_IOCTL_DEINIT = const(2)


class Folder:
    """No file stays open between calls, so an error never outlives the call that met it."""

    def __init__(self, root: str) -> None:
        self._root = root

    def mount(self) -> None:
        try:
            os.stat(self._root)
        except OSError:
            os.mkdir(self._root)

    def entries(self) -> "Iterator[tuple[str, int]]":
        entry: Any
        for entry in os.ilistdir(self._path("")):
            if entry[1] == _REGULAR_FILE:
                yield entry[0], entry[3] if len(entry) > 3 else self.size(entry[0])

    def size(self, name: str) -> int:
        try:
            return int(os.stat(self._path(name))[6])
        except OSError as error:
            if error.errno != errno.ENOENT:
                raise
            return -1

    def read(self, name: str, offset: int, size: int) -> bytes:
        with open(self._path(name), "rb") as file:
            file.seek(offset)
            return file.read(size)

    def append(self, name: str, data: bytes) -> None:
        self._write(name, "ab", 0, data)

    def overwrite(self, name: str, offset: int, data: bytes) -> None:
        self._write(name, "r+b", offset, data)

    def replace(self, name: str, data: bytes) -> None:
        self._write(name, "wb", 0, data)  # littlefs keeps the old contents until the file is closed

    def remove(self, name: str) -> None:
        os.remove(self._path(name))

    def space_kb(self) -> tuple[int, int]:
        facts = os.statvfs(self._path(""))
        return facts[3] * facts[1] // 1024, facts[2] * facts[1] // 1024

    def _path(self, name: str) -> str:
        return self._root + "/" + name

    def _write(self, name: str, mode: str, offset: int, data: bytes) -> None:
        file = open(self._path(name), mode)  # noqa: SIM115 - a failed close needs handling of its own
        try:
            if offset:
                file.seek(offset)
            file.write(data)
        finally:
            self._close(file)

    def _close(self, file: "Any") -> None:
        file.close()


class Card(Folder):
    def __init__(self, root: str, device: "Any") -> None:
        super().__init__(root)
        self._device = device
        self._gate: _Gate | None = None

    def mount(self) -> None:
        self._unmount()
        self._device.ioctl(_IOCTL_DEINIT, 0)  # makes the driver greet the card anew
        gate: Any = _Gate(self._device)
        fat: Any = vfs.VfsFat  # the stubs take it for abstract
        vfs.mount(fat(gate), self._root)
        self._gate = gate

    def space_kb(self) -> tuple[int, int]:
        # FAT answers from memory, even when the card is gone.
        result = self._device.readblocks(0, bytearray(512))
        if result is False or (result or 0) < 0:  # MicroPython's driver has answered in both ways
            raise OSError(errno.EIO)
        return super().space_kb()

    def _path(self, name: str) -> str:
        if self._gate is None:
            raise OSError(errno.ENODEV)
        return super()._path(name)

    def _close(self, file: "Any") -> None:
        try:
            file.close()
        except OSError:
            # The file is still open. The garbage collector would close it some day, and write a stale
            # directory sector over the card's. So close it now, into nothing.
            self._unmount()
            file.close()
            raise

    def _unmount(self) -> None:
        if self._gate:
            self._gate.shut = True
            self._gate = None
            vfs.umount(self._root)


class _Gate:
    """A block device that, once shut, accepts everything and passes nothing on."""

    def __init__(self, device: "Any") -> None:
        self._device = device
        self.shut = False

    def readblocks(self, sector: int, buffer: bytearray) -> "Any":
        return None if self.shut else self._device.readblocks(sector, buffer)

    def writeblocks(self, sector: int, buffer: bytearray) -> "Any":
        return None if self.shut else self._device.writeblocks(sector, buffer)

    def ioctl(self, operation: int, argument: int) -> "Any":
        return 0 if self.shut else self._device.ioctl(operation, argument)
