# PyInstaller's recipe; `python -m tools.bundle` runs it. Untested on Windows and macOS.

import sys
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from PyInstaller.utils.hooks import collect_all, collect_data_files, collect_submodules, copy_metadata
from PyQt6.QtGui import QImageReader

PACKAGES = [f"touchline.{name}" for name in ("companion", "core", "firmware", "models")]

# Commands, pages, readers and pyserial's handlers are all imported by name.
modules = [
    module
    for package in [*PACKAGES, "serial"]
    for module in collect_submodules(package, lambda name: not name.startswith("touchline.firmware.boards"))
]
# The firmware's source is what gets compiled and copied to a vest.
datas = [
    data
    for package in PACKAGES
    for data in collect_data_files(package, include_py_files=package == "touchline.firmware")
]
datas += collect_data_files("esptool") + collect_data_files("mpy_cross", excludes=["archive"])
datas += copy_metadata("touchline", recursive=True)
binaries = []
# These choose among their parts as they run: fonts, the processor's build of polars, the system's Bluetooth.
for package in ["fontpkg_lato", "_polars_runtime_compat", *(["winrt"] if sys.platform == "win32" else [])]:
    their_datas, their_binaries, their_modules = collect_all(package)
    datas, binaries, modules = datas + their_datas, binaries + their_binaries, modules + their_modules

# PyInstaller turns the picture into each system's own kind of icon.
icon = str(Path(workpath, "touchline.png"))
reader = QImageReader(str(files("touchline.companion.views.icons") / "app.svg"))
reader.setScaledSize(reader.size() * 8)
assert reader.read().save(icon), reader.errorString()

found = Analysis(
    ["launch.py"],
    binaries=binaries,
    datas=[*datas, (icon, ".")],
    hiddenimports=modules,
    excludes=["tkinter", "PyQt6.QtNetwork", "_polars_runtime_32"],
)
code = PYZ(found.pure)
# Windows and macOS need one program for the window and another for a terminal. Names ignore case there.
consoles = {"touchline": True} if sys.platform == "linux" else {"touchline-cli": True, "Touchline": False}
programs = [
    EXE(code, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon)
    for name, console in consoles.items()
]
folder = COLLECT(*reversed(programs), found.binaries, found.datas, name="Touchline")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Touchline.app",
        icon=icon,
        version=version("touchline"),
        bundle_identifier="app.touchline.companion",
        info_plist={
            "CFBundleExecutable": "Touchline",
            "LSBackgroundOnly": False,
            "NSHighResolutionCapable": True,
            # Without this, macOS ends the app as soon as it looks for vests.
            "NSBluetoothAlwaysUsageDescription": "Touchline fetches logs from your club's vests.",
        },
    )
