"""Fuzz one parser with atheris: `python -m tools.fuzz log|protocol|nmea|tables FOLDER [libFuzzer options]`.

FOLDER keeps the inputs that reached new code, and any that found a fault. Needs `pip install atheris`.
"""

import sys
from pathlib import Path

import atheris

PARSERS = ["touchline.core.readers", "touchline.firmware", "touchline.companion.vests"]
"""Not the analysis too: atheris never frees the result of comparing two arrays."""
OPTIONS = (
    "-max_total_time=600",
    "-rss_limit_mb=1024",
    "-timeout=30",
    "-max_len=4096",
    "-print_final_stats=1",
)


def main(name: str, folder: str, *options: str) -> None:
    with atheris.instrument_imports(include=PARSERS):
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
