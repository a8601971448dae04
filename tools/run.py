"""Set up whatever is missing in this checkout, then run Touchline or its checks.

    python tools/run.py demo      any `touchline` command, or none for the window
    python tools/run.py check     linters, types and tests; further arguments go to pytest

Needs only Python itself. Everything lands in .venv and .tools, apart from Linux's system packages.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from ctypes.util import find_library
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(SCRIPTS / "python")
MICROPYTHON = ROOT / ".tools" / "micropython"
STUBS = ROOT / ".tools" / "micropython-stubs"

# Debian's package for each library that Qt's wheel leaves to the system.
QT_LIBRARIES = {
    "EGL": "libegl1",
    "GL": "libgl1",
    "dbus-1": "libdbus-1-3",
    "fontconfig": "libfontconfig1",
    "glib-2.0": "libglib2.0-0",
    "xkbcommon-x11": "libxkbcommon-x11-0",
    "xcb-cursor": "libxcb-cursor0",
    "xcb-icccm": "libxcb-icccm4",
    "xcb-keysyms": "libxcb-keysyms1",
    "xcb-shape": "libxcb-shape0",
}
TEST_PROGRAMS = {
    "arm-none-eabi-gcc": "gcc-arm-none-eabi",
    "dbus-daemon": "dbus",
    "fsck.vfat": "dosfstools",
    "g++": "g++",
    "mcopy": "mtools",
    "strace": "strace",
}


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Touchline needs Python 3.11 or later.")
    checking = arguments[:1] == ["check"]
    folders = (str(SCRIPTS), os.environ.get("PATH", os.defpath), str(MICROPYTHON / "bin"), "/usr/sbin")
    os.environ["PATH"] = os.pathsep.join(folders)
    if sys.platform == "linux":
        install_system_packages(TEST_PROGRAMS if checking else {})
    install_touchline(".[dev]" if checking else ".")
    if not checking:
        return subprocess.call([str(SCRIPTS / "touchline"), *arguments])
    install_micropython()
    install_board_stubs()
    return subprocess.call([PYTHON, "-m", "tools.check", *arguments[1:]], cwd=ROOT)


def install_system_packages(programs: dict[str, str]) -> None:
    missing = [package for library, package in QT_LIBRARIES.items() if not find_library(library)]
    missing += [package for program, package in programs.items() if not shutil.which(program)]
    if not missing:
        return
    say(f"Installing system packages: {' '.join(missing)}")
    as_root = [] if os.geteuid() == 0 else ["sudo"]
    installed = shutil.which("apt-get") and succeeds(*as_root, "apt-get", "update", "-qq")
    if not (
        installed and succeeds(*as_root, "apt-get", "install", "-qqy", "--no-install-recommends", *missing)
    ):
        say("That failed. If the window or a test does not start, install those with your package manager.")


def install_touchline(target: str) -> None:
    stamp = (
        VENV
        / f"installed-{hashlib.sha256(target.encode() + (ROOT / 'setup.cfg').read_bytes()).hexdigest()[:12]}"
    )
    if stamp.exists():
        return
    say(f"Installing Touchline into {VENV}")
    if not shutil.which("pip", path=SCRIPTS):
        venv.create(VENV, with_pip=True)
    pip_install("--editable", target)
    stamp.touch()


def install_micropython() -> None:
    if shutil.which("micropython") and shutil.which("mpy-cross"):
        return
    create = (
        "create",
        "--quiet",
        "--yes",
        "--prefix",
        str(MICROPYTHON),
        "--channel",
        "conda-forge",
        "micropython",
    )
    if not succeeds("micromamba", *create):
        say("MicroPython is not on PATH and micromamba could not install it. Its tests cannot run.")


def install_board_stubs() -> None:
    """Kept out of .venv, since they stand in for the standard library."""
    if not any(STUBS.glob("*.dist-info")):
        pip_install("--target", str(STUBS), "micropython-esp32-stubs==1.29.*")


def pip_install(*arguments: str) -> None:
    if not succeeds(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *arguments):
        sys.exit(f"pip could not install {arguments[-1]}. Its reason is above.")


def succeeds(*command: str) -> bool:
    """Output goes to standard error, which keeps `--json` clean on a first run."""
    return bool(shutil.which(command[0])) and subprocess.call(command, cwd=ROOT, stdout=sys.stderr) == 0


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
