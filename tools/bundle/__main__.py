"""Build the double-click app for this system into `dist/`: `python -m tools.bundle`.

It is built from an ordinary install in an environment of its own, so no development package gets in.
"""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]


def main() -> None:
    shutil.rmtree(ROOT / "build", ignore_errors=True)  # setuptools would ship deleted modules from there
    with TemporaryDirectory() as work:
        venv.create(work, with_pip=True)
        python = Path(work, "Scripts" if os.name == "nt" else "bin", "python")
        subprocess.run([python, "-m", "pip", "install", "--quiet", ROOT, "pyinstaller>=6.16"], check=True)
        build = ["--noconfirm", "--distpath", ROOT / "dist", HERE / "touchline.spec"]
        subprocess.run([python, "-m", "PyInstaller", *map(str, build)], cwd=work, check=True)
    if sys.platform == "linux":
        shutil.copytree(HERE / "linux", ROOT / "dist" / "Touchline", dirs_exist_ok=True)
    print(f"The app is in {ROOT / 'dist'}")


if __name__ == "__main__":
    main()
