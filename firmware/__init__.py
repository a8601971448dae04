"""The vest: runs under MicroPython on the board, and under CPython as a virtual vest."""
