"""Time FEATURES, by default all, and print the tables of docs/benchmarks.md."""

import sys
from compileall import compile_dir
from importlib.util import find_spec
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tools.benchmarks.features import FEATURES, SIZES, WAYS
from tools.benchmarks.measure import ROOT, Bench
from tools.benchmarks.tables import cell, markdown

PAGE, HEADING = ROOT / "docs/benchmarks.md", "\n## Results\n\n"


@click.command(help=f"{__doc__}\n\nFEATURES: {', '.join(FEATURES)}.", context_settings={"show_default": True})
@click.argument("features", nargs=-1, type=click.Choice(list(FEATURES)), metavar="[FEATURES]...")
@click.option("--way", "ways", type=click.Choice(WAYS), multiple=True, default=WAYS)
@click.option("--size", "sizes", type=click.Choice(SIZES), multiple=True, default=SIZES)
@click.option("--repeats", type=click.IntRange(1), default=1, help="Keep the quickest of so many runs.")
@click.option("--seed", type=click.IntRange(0), default=9000)
@click.option(
    "--unravelsports",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A Python that has it.",
)
@click.option(
    "--inputs",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep the inputs here for the next run.",
)
@click.option("--processor", is_flag=True, help="Processor time instead of the clock's, for a busy machine.")
@click.option("--save", is_flag=True, help="Put the tables in docs/benchmarks.md.")
def main(
    features: tuple[str, ...],
    ways: tuple[str, ...],
    sizes: tuple[str, ...],
    repeats: int,
    seed: int,
    unravelsports: Path | None,
    inputs: Path | None,
    processor: bool,
    save: bool,
) -> None:
    if save and (features or (ways, sizes) != (WAYS, SIZES) or processor or not unravelsports):
        raise click.UsageError("Only a whole run by the clock, with --unravelsports, can be saved.")
    for package in ("core", "models", "companion", "firmware"):
        compile_dir(ROOT / package, quiet=1)  # as an install does
    timings = {}
    with TemporaryDirectory() as scratch:
        bench = Bench((inputs or Path(scratch)).absolute(), seed, processor)
        for name, way, size in product(features or FEATURES, ways, sizes):
            feature, python = FEATURES[name], sys.executable
            if not feature.runs(way, size):
                continue
            if way == "peer" and feature.peer_name == "unravelsports" and unravelsports:
                python = str(unravelsports.absolute())
            elif way == "peer" and not find_spec(feature.peer_name):
                click.echo(f"{name}: left out {feature.peer_name}, which is not at hand.", err=True)
                continue
            source = bench.source((way == "peer" and feature.peer_source) or feature.source, size)
            timing = min(bench.time(getattr(feature, way), source, python) for _ in range(repeats))
            stall = f", stall {1000 * timing.stall_s:.0f} ms" * (way == "window")
            click.echo(f"{name}, {way}, {size}: {cell(timing)}{stall}", err=True)
            timings[name, way, size] = timing
    click.echo(tables := markdown(timings))
    if save:
        PAGE.write_text(PAGE.read_text("utf-8").partition(HEADING)[0] + HEADING + tables, "utf-8")


if __name__ == "__main__":
    main()
