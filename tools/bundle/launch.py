"""Where the bundled app starts."""

import os
import sys

from touchline.companion.cli import main

# Without a console, Windows gives no streams, and libraries write to them regardless.
sys.stdout = sys.stdout or open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
sys.stderr = sys.stderr or sys.stdout
main()
