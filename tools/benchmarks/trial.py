"""The inside of one timed process. Peers' Pythons run it too, so it needs only the standard library."""

import json
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from pkgutil import resolve_name

FIGURES = "figures.json"


@dataclass
class Trial:
    source: Path
    out: Path
    """An empty folder."""
    clock_s: Callable[[], float]
    """Seconds since the process started."""
    figures: dict[str, float] = field(default_factory=dict)

    def note(self, figure: str, seconds: float) -> None:
        """The longest counts."""
        self.figures[figure] = max(seconds, self.figures.get(figure, 0))

    @contextmanager
    def timed(self) -> Iterator[None]:
        started_s = self.clock_s()
        yield
        self.note("seconds", self.clock_s() - started_s)


Script = Callable[[Trial], None]


def main(script: str, source: str, out: str, started_s: str = "") -> None:
    """Without the time at which it was started, the clock is the processor's."""
    clock_s = (lambda: time.time() - float(started_s)) if started_s else time.process_time
    trial = Trial(Path(source), Path(out), clock_s)
    resolve_name(script)(trial)
    Path(out, FIGURES).write_text(json.dumps(trial.figures))


if __name__ == "__main__":
    main(*sys.argv[1:])
