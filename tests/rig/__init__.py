"""The firmware on the real MicroPython interpreter, from `main.py` on, with fakes of the chip's modules."""
