"""Files and folders -> readings. Each format's libraries load only when a file needs them."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from touchline.core.readers.reading import Reading, UnreadableFile
from touchline.core.readers.rows import Notes, reading

HEAD_BYTES = 65_536
LITTER = {"thumbs.db", "desktop.ini", "__macosx", "system volume information", "$recycle.bin", "lost+found"}


@dataclass(frozen=True)
class Batch:
    readings: dict[Path, Reading]
    failures: dict[Path, UnreadableFile]


def read_file(path: Path) -> Reading:
    from touchline.core.readers import datalog, nmea

    data, notes = path.read_bytes(), Notes()
    if b"FECHA,HORA" in data[:HEAD_BYTES]:
        return reading("datalog", [datalog.read_positions(data, path.stem, notes)], notes)
    if nmea.sniff(data[:HEAD_BYTES]):
        return reading("nmea", [nmea.read_positions(data, path.stem, notes)], notes)
    raise UnreadableFile(f"{path}: not a GPS file.")


def read_paths(paths: Iterable[Path]) -> Batch:
    batch = Batch({}, {})
    for path in paths:
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            try:
                batch.readings[file] = read_file(file)
            except UnreadableFile as error:
                batch.failures[file] = error
    return batch
