import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.skipif(not hasattr(os, "fork"), reason="the faults strike forked processes")
def test_a_short_run_of_every_fault_breaks_no_promise():
    kinds = [
        "kill_at_a_call",
        "full_disk",
        "read_only",
        "second_copy",
        "pulled_link",
        "damaged_database",
        "damaged_log",
    ]
    command = [sys.executable, "-m", "tools.faults", "--share", "0.03", "--only", *kinds]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "| kill at a call | 9 | 0 |" in done.stdout
