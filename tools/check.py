"""Every check that a change must pass. `python tools/run.py check` installs what they need first."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PACKAGES = ("companion", "core", "firmware", "models")


def link_packages() -> None:
    """Type checkers cannot follow setup.cfg's mapping of folders to `touchline.*`, so lay it out for them."""
    namespace = ROOT / ".typeroot" / "touchline"
    namespace.mkdir(parents=True, exist_ok=True)
    for package in PACKAGES:
        link = namespace / package
        if link.exists():
            continue
        if os.name == "nt":  # a junction, since a symbolic link needs an administrator
            subprocess.run(["cmd", "/c", "mklink", "/J", link, ROOT / package], check=True)
        else:
            link.symlink_to(Path("..", "..", package))


def main(pytest_arguments: list[str]) -> int:
    link_packages()
    checks = [
        ["ruff", "check", "."],
        ["ruff", "format", "--check", "."],
        ["mypy"],
        ["mypy", "--config-file", "firmware/mypy.ini"],
        ["lint-imports"],
        ["pytest", "--numprocesses=auto", "--maxprocesses=4", *pytest_arguments],
    ]
    failed = []
    for check in checks:
        print(f"\n$ {' '.join(check)}", flush=True)
        if subprocess.call(check, cwd=ROOT):
            failed.append(" ".join(check))
    if failed:
        print(f"\nFailed: {'; '.join(failed)}")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
