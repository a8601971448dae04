"""Any GPS file -> fixes. The format is told from the content, never from the name."""

from touchline.core.readers.files import (
    Batch,
    each_reading,
    parse_corners,
    read_bytes,
    read_corners,
    read_file,
    read_paths,
)
from touchline.core.readers.reading import Reading, UnreadableFile

__all__ = [
    "Batch",
    "Reading",
    "UnreadableFile",
    "each_reading",
    "parse_corners",
    "read_bytes",
    "read_corners",
    "read_file",
    "read_paths",
]
