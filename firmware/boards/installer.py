"""Runs at a board's REPL during an install. It is not itself installed.

Each install has a folder of its own, which `main.py` names. So replacing that one file switches over, and
littlefs does that all or nothing. Moving folders would not do: after a power cut, their neighbours can hide.
"""

import os
import sys

import machine
import vfs

SLOT_PREFIX = "touchline-"


def facts() -> tuple[object, ...]:
    about = sys.implementation
    is_vest = any(name == "vest" or name.startswith(SLOT_PREFIX) for name in os.listdir("/"))
    return machine.unique_id()[:6].hex(), about._machine, about.version[:2], about._mpy & 255, is_vest


def prepare(folders: list[str]) -> None:
    if "/" not in [point for _, point in vfs.mount()]:
        # Another program's leftovers lay there, and MicroPython formats only flash that is empty.
        from flashbdev import bdev

        vfs.VfsLfs2.mkfs(bdev)
        vfs.mount(vfs.VfsLfs2(bdev), "/")  # type: ignore[abstract]
    remove_unused_slots()
    for folder in folders:
        os.mkdir(folder)


def switch() -> None:
    os.rename("/main.new", "/main.py")
    remove_unused_slots()
    # An early Ctrl-C leaves the request for maintenance unread.
    if "vest" in os.listdir("/") and "maintenance" in os.listdir("/vest"):
        os.remove("/vest/maintenance")


def remove_unused_slots() -> None:
    names, main = os.listdir("/"), b""
    if "main.py" in names:
        with open("/main.py", "rb") as file:
            main = file.read(200)
    for name in names:
        if name.startswith(SLOT_PREFIX) and name.encode() not in main:
            remove("/" + name)


def remove(path: str) -> None:
    if os.stat(path)[0] & 0x4000:
        for name in os.listdir(path):
            remove(path + "/" + name)
        os.rmdir(path)
    else:
        os.remove(path)
