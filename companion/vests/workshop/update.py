"""Putting the firmware on a board that has MicroPython. Its settings and its card are never touched."""

from hashlib import sha256
from pathlib import PurePosixPath
from typing import Any

from touchline.companion.vests.transport import Cancelled, LinkLost, NotAVest, VestError
from touchline.companion.vests.workshop import package
from touchline.companion.vests.workshop.bench import Task, Work
from touchline.companion.vests.workshop.care import look
from touchline.companion.vests.workshop.repl import RESTART_S, repl
from touchline.firmware import VERSION

CHIPS = ("ESP32C3", "ESP32S3")
CHUNK_BYTES = 1024
BACK_WITHIN_S = 20.0
ABANDONED_AFTER_MS = 30_000


def updating(*, force: bool = False, chosen: bool = False) -> Work:
    """`force` installs over the same or a newer version.

    A silent board is sent nothing, unless its port was `chosen`: then it may be a vest that no longer starts.
    """

    def update(task: Task) -> str:
        task.say("Connecting")
        try:
            look(task)
        except (NotAVest, LinkLost):
            if not chosen:
                raise
        if task.identity and not (force or package.is_outdated(task.identity.firmware)):
            return f"already has firmware {task.identity.firmware}."
        if task.identity and task.identity.board == "virtual":
            raise VestError("a virtual vest has no flash to install into. Choose a real one.")
        install(task, vests_only=True)
        return f"updated to firmware {VERSION}."

    return update


def install(task: Task, *, vests_only: bool) -> None:
    """Copy beside the running firmware, check every file, switch over, and see the vest come back."""
    task.say("Restarting")
    with repl(task) as board:
        board.exec(package.INSTALLER.read_bytes())
        bytecode_version = _check_board(task, board, vests_only)
        # If the cable comes out, this gets the vest from the REPL back to recording.
        board.exec(f"watchdog = machine.WDT(timeout={ABANDONED_AFTER_MS})")
        _copy(task, board, package.files(bytecode_version))
        board.exec("switch()")
    task.say("Starting")
    task.pause(RESTART_S)
    try:
        task.patiently(lambda: look(task), BACK_WITHIN_S)
    except Cancelled:
        raise
    except VestError as error:
        raise VestError(
            "the firmware is on it, but it has not started. Switch it off and on, or else flash it."
        ) from error


def _check_board(task: Task, board: Any, vests_only: bool) -> int:
    """Gives the version of bytecode that it loads."""
    vest_id, machine, micropython, bytecode_version, is_vest = board.eval("facts()")
    if not task.is_same(vest_id):
        raise VestError("another board has taken its place, and was left as it is. Try again.")
    if not machine.replace("-", "").endswith(CHIPS):
        raise VestError(f"this board ({machine}) is no ESP32-C3 or ESP32-S3. Choose another port.")
    if vests_only and not is_vest:
        raise VestError("this board has never been a vest, and was left as it is. To make it one, flash it.")
    if micropython < package.OLDEST_MICROPYTHON:
        raise VestError("its MicroPython is too old. Flash it with a newer image.")
    return int(bytecode_version)


def _copy(task: Task, board: Any, files: dict[str, bytes]) -> None:
    folders = {str(folder) for path in files for folder in PurePosixPath(path).parents[:-1]}
    board.exec(f"prepare({sorted(folders)})")
    done_bytes, total_bytes = 0, sum(map(len, files.values()))
    for path, data in files.items():
        task.say("Copying the firmware", done_bytes / total_bytes)
        board.fs_writefile(path, data, chunk_size=CHUNK_BYTES)
        if board.fs_hashfile(path, "sha256") != sha256(data).digest():
            raise VestError("a file arrived damaged, so nothing was changed. Try another cable.")
        board.exec("watchdog.feed()")
        done_bytes += len(data)
