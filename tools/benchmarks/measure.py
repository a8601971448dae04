"""Runs each trial in a new process, on its own copy of any library."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

import click

from tools.benchmarks.trial import FIGURES, Script

ROOT = Path(__file__).resolve().parents[2]
TOUCHLINE = [sys.executable, "-c", "from touchline.companion.cli import main; main()"]


@dataclass(frozen=True, order=True)
class Timing:
    seconds: float
    peak_mb: float
    stall_s: float = 0
    """The longest for which the window's thread did not answer."""


@dataclass(frozen=True)
class Bench:
    inputs: Path
    seed: int
    by_processor: bool = False

    def source(self, name: str, size: str) -> Path:
        """Made in another process, because a child's peak memory starts from its parent's."""
        folder = self.inputs / f"seed-{self.seed}" / size
        if not (folder / name).exists():
            self._run([sys.executable, "-m", "tools.benchmarks.inputs", folder, size, str(self.seed), name])
        return folder / name

    def time(self, way: str | Script, source: Path, python: str = sys.executable) -> Timing:
        """`way` is a script, or the arguments of `touchline`."""
        with TemporaryDirectory() as scratch:
            out = Path(scratch, "out")
            out.mkdir()
            if (source / "library.sqlite").exists():
                source = shutil.copytree(source, Path(scratch, "library"))
            if isinstance(way, str):
                arguments = [part.format(source=source, out=out) for part in shlex.split(way)]
                return self._run([*TOUCHLINE, *arguments])
            script = f"{way.__module__}:{way.__name__}"
            started = [] if self.by_processor else [str(time.time())]
            whole = self._run([python, "-m", "tools.benchmarks.trial", script, source, out, *started])
            figures = json.loads((out / FIGURES).read_text())
            return Timing(**{"seconds": whole.seconds, "peak_mb": whole.peak_mb} | figures)

    def _run(self, command: list[str | Path]) -> Timing:
        if sys.platform == "win32":
            raise click.ClickException("The benchmarks need Linux or macOS.")
        environment = {"QT_QPA_PLATFORM": "offscreen"} | dict(os.environ)
        with TemporaryFile("w+") as errors:
            started_s = time.perf_counter()
            process = subprocess.Popen(
                command, stdout=subprocess.DEVNULL, stderr=errors, env=environment, cwd=ROOT
            )
            _, status, usage = os.wait4(process.pid, 0)
            clock_s = time.perf_counter() - started_s
            process.returncode = os.waitstatus_to_exitcode(status)
            if process.returncode:
                errors.seek(0)
                raise click.ClickException(f"{shlex.join(map(str, command))} failed:\n{errors.read()}")
        peak_mb = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return Timing(usage.ru_utime + usage.ru_stime if self.by_processor else clock_s, peak_mb)
