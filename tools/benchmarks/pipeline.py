"""Time the way from files or vests to results: through the command line, the Python API and the window.

Every input is simulated afresh from the seed. Peak memory is measured on Linux and macOS only.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import click
import numpy as np
import polars as pl

from touchline.companion.cli.output import print_table
from touchline.core.simulation import Day, Kit, MatchPlan, simulate, to_nmea

TOUCHLINE = [sys.executable, "-c", "from touchline.companion.cli import main; main()"]
API = """
import sys, time, pathlib
from touchline.core.analysis import analyse
from touchline.core.readers import read_paths
started = time.perf_counter()
readings = read_paths([pathlib.Path(sys.argv[1])]).readings.values()
analyse(fixes for reading in readings for fixes in reading.tracks)
print(time.perf_counter() - started)
"""
PYNMEA2 = """
import sys, contextlib, pathlib, pynmea2
for file in pathlib.Path(sys.argv[1]).iterdir():
    for line in file.read_text(errors="replace").splitlines():
        with contextlib.suppress(ValueError, AttributeError):
            sentence = pynmea2.parse(line)
            sentence.timestamp, sentence.latitude, sentence.longitude
"""
# Runs the real command, and quits as soon as the session page (or any page) is on screen.
WINDOW = """
import os, sys
from PyQt6.QtCore import QTimer
from touchline.companion.cli import main
from touchline.companion.views.app import application
from touchline.companion.views.table import Table
app, wait_for_rows = application(), sys.argv.pop(1) == "rows"
def look():
    for window in filter(lambda window: window.isVisible(), app.topLevelWidgets()):
        models = [table.model() for table in window.findChildren(Table) if table.isVisible()]
        if not wait_for_rows or any(model.columnCount() > 6 and model.rowCount() for model in models):
            os._exit(0)
timer = QTimer(interval=20, timeout=look)
timer.start()
main()
"""


def timed(command: list[str], repeats: int) -> tuple[float, float | None, str]:
    """The least seconds of the runs, the peak in MB, and what the last printed."""
    best_s, peak_mb, printed = np.inf, None, ""
    for _ in range(repeats):
        with tempfile.TemporaryDirectory() as library, tempfile.TemporaryFile("w+") as output:
            environment = os.environ | {"QT_QPA_PLATFORM": "offscreen", "TMPDIR": library}
            started_s = time.perf_counter()
            arguments = [library if part == "LIBRARY" else part for part in command]
            process = subprocess.Popen(arguments, stdout=output, stderr=subprocess.DEVNULL, env=environment)
            if sys.platform == "win32":
                status = process.wait()
            else:
                _, status, usage = os.wait4(process.pid, 0)
                peak_mb = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
            best_s = min(best_s, time.perf_counter() - started_s)
            if status:
                raise click.ClickException(f"{command[3:]} failed")
            output.seek(0)
            printed = output.read()
    return best_s, peak_mb, printed


def write_nmea(day: Day, folder: Path) -> str:
    folder.mkdir()
    for fixes in day.vests:
        (folder / f"{fixes.name}.nmea").write_bytes(to_nmea(fixes))
    return str(folder)


def write_csv(day: Day, folder: Path) -> str:
    folder.mkdir()
    for fixes in day.vests:
        times = (fixes.time_s * 1000).round().astype("datetime64[ms]")
        columns = {"Time": times, "Lat": fixes.lat_deg, "Lon": fixes.lon_deg, "Speed (m/s)": fixes.speed_ms}
        pl.DataFrame(columns).write_csv(folder / f"{fixes.name}.csv", float_precision=7)
    return str(folder)


def prepare(folder: Path, seed: int) -> None:
    write_nmea(simulate(MatchPlan(team_size=5, periods_min=(10, 10)), seed=seed), folder / "small")
    match = write_nmea(simulate(MatchPlan(), seed=seed), folder / "match")
    write_csv(simulate(MatchPlan(substitutes=6), seed=seed, kit=Kit(rate_hz=10)), folder / "large")
    timed([*TOUCHLINE, "demo", "--from", match, "--library", str(folder / "library"), "--json"], 1)


def jobs(folder: Path) -> Iterator[tuple[str, list[str]]]:
    small, match, large, library = (str(folder / name) for name in ("small", "match", "large", "library"))
    yield "--help", [*TOUCHLINE, "--help"]
    inputs = {
        "small, NMEA": small,
        "match, NMEA": match,
        "match, .tlog": f"{library}/logs",
        "large, CSV": large,
    }
    for name, path in inputs.items():
        yield f"analyse: {name}", [*TOUCHLINE, "analyse", path, "--json"]
        yield f"API, after imports: {name}", [sys.executable, "-c", API, path]
    yield "pynmea2, only reading the match", [sys.executable, "-c", PYNMEA2, match]
    yield "import: large, CSV", [*TOUCHLINE, "import", large, "--library", "LIBRARY", "--json"]
    yield "sessions 1: match", [*TOUCHLINE, "sessions", "1", "--library", library, "--json"]
    yield "demo --from: match", [*TOUCHLINE, "demo", "--from", match, "--json"]
    yield "window: demo, first shown", [sys.executable, "-c", WINDOW, "any", "demo"]
    yield "window: demo, session on screen", [sys.executable, "-c", WINDOW, "rows", "demo"]


@click.command(help=__doc__)
@click.option("--seed", default=1000)
@click.option("--repeats", default=3)
@click.option("--prepare", "into", type=click.Path(path_type=Path), hidden=True)
def main(seed: int, repeats: int, into: Path | None) -> None:
    if into:
        return prepare(into, seed)
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        # A child's peak memory starts from its parent's, so the inputs are made in another process.
        subprocess.run(
            [sys.executable, "-m", __spec__.name, "--prepare", folder, "--seed", str(seed)], check=True
        )
        for name, command in jobs(Path(folder)):
            seconds, peak_mb, printed = timed(command, repeats)
            seconds = float(printed) if API in command else seconds
            rows.append((name, f"{seconds:.2f}", f"{peak_mb:.0f}" if peak_mb else "-"))
    return print_table(("Job", "Seconds", "Peak MB"), rows)


if __name__ == "__main__":
    main()
