"""Goes into the root of the board's flash as `main.py`, beside the `firmware` folder."""

import gc
import sys
import time

import machine
import micropython

try:
    # Collecting often, above all while the code loads, keeps the free memory in one piece.
    gc.threshold(1024)
    package = __import__("firmware.boards.start")  # by name: only on a board is it a top-level package
    gc.threshold(6000)
    package.boards.start.run()
except Exception as error:
    # Never sit at the REPL, but leave a technician time to break in with Ctrl-C.
    micropython.kbd_intr(3)
    sys.print_exception(error)
    time.sleep_ms(3000)
    machine.reset()
