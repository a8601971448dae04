"""Timings as the Markdown of docs/benchmarks.md."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from tools.benchmarks.features import FEATURES, LONGEST_STALL_MS, SIZES, TARGETS
from tools.benchmarks.measure import Timing

Timings = Mapping[tuple[str, str, str], Timing]
"""By feature, way and size."""
WAY_TITLES = {"window": "Window", "command": "Command line", "api": "Python API"}


def markdown(timings: Timings) -> str:
    sections = [
        _section("Targets", ("Work", "Through", "Input", "Target", "Measured", ""), _targets(timings))
    ]
    for way, title in WAY_TITLES.items():
        headers = ["Work", *(size.capitalize() for size in SIZES), *["Longest stall"] * (way == "window")]
        sections.append(_section(title, headers, _by_size(timings, way)))
    sections.append(_section("Peers", ("Beside", "Peer", "Usual"), _peers(timings)))
    return "\n".join(filter(None, sections))


def _section(title: str, headers: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(row)} |\n" for row in (headers, *rows)]
    return f"### {title}\n\n{lines[0]}{'|---' * len(headers)}|\n{''.join(lines[1:])}" if lines[1:] else ""


def _seconds(seconds: float) -> str:
    return f"{seconds:.{3 if seconds < 0.1 else 2 if seconds < 10 else 1}f} s"


def cell(timing: Timing | None) -> str:
    return f"{_seconds(timing.seconds)}, {timing.peak_mb:.0f} MB" if timing else ""


def _stall_ms(timings: Iterable[Timing]) -> int:
    return round(1000 * max(one.stall_s for one in timings))


def _by_size(timings: Timings, way: str) -> Iterator[list[str]]:
    for name, feature in FEATURES.items():
        found = [timings.get((name, way, size)) for size in SIZES]
        if any(found):
            stall = [f"{_stall_ms(filter(None, found))} ms"] * (way == "window")
            yield [feature.title, *map(cell, found), *stall]


def _peers(timings: Timings) -> Iterator[list[str]]:
    for (name, way, _), timing in timings.items():
        if way == "peer":
            yield [FEATURES[name].title, FEATURES[name].peer_name, cell(timing)]


def _targets(timings: Timings) -> Iterator[list[str]]:
    def verdict(is_met: bool) -> str:
        return "Met" if is_met else "**Missed**"

    for target in TARGETS:
        feature, limit = FEATURES[target.feature], target.limit
        ours, beside = timings.get((target.feature, target.way, target.size)), target.beside or target.feature
        theirs = timings.get((beside, "peer", target.size))
        row = [feature.title, WAY_TITLES[target.way], target.size.capitalize()]
        if ours and target.unit == "s":
            yield [*row, f"{limit:g} s", _seconds(ours.seconds), verdict(ours.seconds < limit)]
        elif ours and target.unit == "MB":
            yield [*row, f"{limit:g} MB", f"{ours.peak_mb:.0f} MB", verdict(ours.peak_mb < limit)]
        elif ours and theirs:
            times = theirs.seconds / ours.seconds
            wanted = f"{limit:g} \N{MULTIPLICATION SIGN} as fast as {FEATURES[beside].peer_name}"
            yield [*row, wanted, f"{times:.1f} \N{MULTIPLICATION SIGN}", verdict(times >= limit)]
    if windows := [timing for (_, way, _), timing in timings.items() if way == "window"]:
        stall_ms = _stall_ms(windows)
        row = ["The longest stall of the GUI thread", "Window", "All", f"{LONGEST_STALL_MS} ms"]
        yield [*row, f"{stall_ms} ms", verdict(stall_ms <= LONGEST_STALL_MS)]
