"""`datalog.txt` from the Maduino Zero A9G logger."""

import re

import numpy as np

from touchline.core.fixes import Fixes
from touchline.core.readers.dates import believable, day_number
from touchline.core.readers.rows import Notes, Rows, sound_fixes

_ROW = re.compile(rb"^(\d+)/(\d+)/(\d+),(\d+):(\d+):(\d+),(-?\d+\.\d+),(-?\d+\.\d+),(-?\d+\.\d+),", re.M)


def read_positions(data: bytes, name: str, notes: Notes) -> Fixes:
    rows = np.array(_ROW.findall(data), dtype=np.float64).reshape(-1, 9)
    day = np.array([day_number(*date) for date in rows[:, :3].astype(int).tolist()])
    lat_deg = np.where(believable(day), rows[:, 6], np.nan)
    fixes = Fixes.of(name, rows[:, 3:6] @ [3600, 60, 1], lat_deg, rows[:, 7], course_deg=rows[:, 8])
    return sound_fixes(Rows(fixes, day), notes)
