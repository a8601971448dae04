"""Goes into the root of the board's flash as `main.py`, beside the `firmware` folder."""

import sys
import time

import machine
import micropython

try:
    # By name, because only on a board is `firmware` a top-level package.
    __import__("firmware.boards.start").boards.start.run()
except Exception as error:
    # Never sit at the REPL, but leave a technician time to break in with Ctrl-C.
    micropython.kbd_intr(3)
    sys.print_exception(error)
    time.sleep_ms(3000)
    machine.reset()
