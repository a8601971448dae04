"""Fuzz one parser with atheris: `python -m tools.fuzz TARGET FOLDER [libFuzzer options]`.

TARGET is log, protocol, nmea, tables, sheets or events.
FOLDER keeps the inputs that reached new code, and any that found a fault. Needs `pip install atheris`.
"""

import sys
from pathlib import Path

import atheris

# Before instrumenting, since atheris never frees the result of comparing two arrays.
import touchline.core.analysis  # noqa: F401

OPTIONS = (
    "-max_total_time=600",
    "-rss_limit_mb=1024",
    "-timeout=30",
    "-max_len=4096",
    "-print_final_stats=1",
)


def main(name: str, folder: str, *options: str) -> None:
    with atheris.instrument_imports(include=["touchline"]):
        from tools.fuzz.targets import TARGETS

        # Readers load when first needed, so the seeds run while imports are still being instrumented.
        target, corpus = TARGETS[name], Path(folder, name)
        corpus.mkdir(parents=True, exist_ok=True)
        for number, seed in enumerate(target.seeds()):
            target.check(seed)
            (corpus / f"seed-{number}").write_bytes(seed)
    atheris.Setup([name, str(corpus), f"-artifact_prefix={corpus}-", *OPTIONS, *options], target.check)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
