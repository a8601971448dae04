"""Run every kind of fault, and print a table. It exits with 1 if any trial broke a promise. Needs fork()."""

import argparse
import math
import traceback
from collections import Counter
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tools.faults.child import Failure
from tools.faults.operations import OPERATIONS
from tools.faults.trials import Trials

WANTED = {
    "kill_at_a_call": 300,
    "kill_at_a_time": 200,
    "full_disk": 90,
    "read_only": 9,
    "second_copy": 45,
    "pulled_link": 50,
    "damaged_database": 100,
    "damaged_log": 50,
}
"""How often each fault must strike. A trial that is over first is checked too, but does not count."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--share", type=float, default=1, help="of the full number of trials")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", nargs="+", choices=WANTED, default=list(WANTED))
    options = parser.parse_args()
    failed = False
    print("| Fault | Struck | Failed |\n|---|---|---|")
    with TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        trials = Trials(Path(folder))
        for kind in options.only:
            tally = _repeat(trials, kind, math.ceil(WANTED[kind] * options.share), options.seed)
            print(f"| {kind.replace('_', ' ')} | {tally['struck']} | {tally['failed']} |", flush=True)
            failed |= bool(tally["failed"])
    raise SystemExit(failed)


def _repeat(trials: Trials, kind: str, wanted: int, seed: int) -> Counter[str]:
    tally: Counter[str] = Counter()
    for number in count():
        if tally["struck"] == wanted or number > 5 * wanted + 20:
            break
        operation = OPERATIONS[number % len(OPERATIONS)]
        try:
            tally["struck"] += getattr(trials, kind)(operation, Random(f"{seed} {kind} {number}"))
        except Exception as error:
            tally.update(("struck", "failed"))
            why = str(error) if isinstance(error, Failure) else traceback.format_exc(-3)
            print(f"Trial {number} of {kind}, {operation.name}: {why}", flush=True)
    return tally


if __name__ == "__main__":
    main()
