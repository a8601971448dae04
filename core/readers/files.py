"""Files and folders -> readings. Each format's libraries load only when a file needs them."""

import hashlib
import os
import re
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path

from touchline.core.arrays import Floats
from touchline.core.readers import tlog
from touchline.core.readers.reading import Reading, UnreadableFile

MAX_FILE_BYTES = 500_000_000
MAX_CORNERS_BYTES = 1_000_000
HEAD_BYTES = 65_536
LITTER = {
    "thumbs.db",
    "desktop.ini",
    "icon\r",
    "__macosx",
    "system volume information",
    "$recycle.bin",
    "lost+found",
}

_RECEIVER = re.compile(rb"\$[A-Z]{2}(?:RMC|GGA|GSV|GSA|GLL|VTG|ZDA|TXT),|\xb5\x62\x01[\x01-\x61].\x00", re.S)
_SIGNATURES = {
    "fit": re.compile(rb"\A.{8}\.FIT", re.S),
    "tables.tracks": re.compile(rb"\APK\x03\x04|\APAR1"),
    "markup": re.compile(rb"<(?:\w+:)?(?:gpx|TrainingCenterDatabase)[\s>]|<!ENTITY"),
    "receiver": _RECEIVER,
}
_NOT_READ = {
    rb"\xd0\xcf\x11\xe0": "it is an old or locked Office file. Save it as XLSX or CSV without a password.",
    rb"\x1f\x8b": "it is compressed with gzip. Unpack it first.",
    rb"%PDF|\x89PNG|\xff\xd8\xff|.{4}ftyp": "it is a document, picture or video. Give the tracker's export.",
}


@dataclass(frozen=True)
class Batch:
    readings: dict[Path, Reading]
    """Each has at least one track, and no track is empty."""
    failures: dict[Path, UnreadableFile]


def read_file(path: Path) -> Reading:
    """A log whose receiver never had a fix gives one empty track."""
    with naming(path):
        return read_bytes(read_content(path, MAX_FILE_BYTES), path.stem)


def read_bytes(data: bytes, name: str) -> Reading:
    """As `read_file`, with `name` for a track whose wearer is not given. Errors do not name the file."""
    head = data[:HEAD_BYTES]
    if not data or data.isspace():
        raise UnreadableFile("the file is empty. Copy or export it again.")
    if tlog.sniff(head):
        return tlog.read(data, name)
    for signature, cause in _NOT_READ.items():
        if re.match(signature, head, re.S):
            raise UnreadableFile(cause)
    if head.startswith((b"\xff\xfe", b"\xfe\xff")):
        from touchline.core.readers.text import as_utf8

        data = as_utf8(data[: len(data) // 2 * 2])  # UTF-16, perhaps cut within a character.
    reading: Reading = import_module(f"{__package__}.{_reader_of(data)}").read(data, name)
    return reading


def each_reading(paths: Iterable[Path]) -> Iterator[tuple[Path, Reading | UnreadableFile]]:
    """Files, and all that folders hold, one at a time. No reading has an empty track."""
    failures: dict[Path, UnreadableFile] = {}
    files = list_files(paths, failures)
    yield from failures.items()
    first_copies: dict[bytes, Path] = {}
    for path in files:
        try:
            with naming(path):
                result: Reading | UnreadableFile = _read_once(path, first_copies)
        except UnreadableFile as error:
            result = UnreadableFile(str(error))  # The error's traceback would keep the content alive.
        yield path, result


def read_paths(paths: Iterable[Path]) -> Batch:
    """All of `each_reading`. One unusable file never stops the others."""
    results = dict(each_reading(paths))
    return Batch(
        {path: result for path, result in results.items() if isinstance(result, Reading)},
        {path: result for path, result in results.items() if isinstance(result, UnreadableFile)},
    )


def read_corners(path: Path) -> Floats:
    """(4, 2) latitude and longitude, in the order given."""
    from touchline.core.readers.corners import corners_in

    with naming(path):
        return corners_in(read_content(path, MAX_CORNERS_BYTES))


def parse_corners(text: str) -> Floats:
    """As `read_corners`, for typed or pasted text."""
    from touchline.core.readers.corners import corners_in

    with naming("The corners"):
        return corners_in(text[:MAX_CORNERS_BYTES].encode(errors="replace"))


@contextmanager
def naming(source: Path | str) -> Iterator[None]:
    """Puts the file's name in front of whatever goes wrong in reading it."""
    try:
        yield
    except UnreadableFile as error:
        raise UnreadableFile(f"{source}: {error}") from error
    except OSError as error:
        raise _cannot_open(source, error) from error


def _cannot_open(source: Path | str, error: OSError) -> UnreadableFile:
    return UnreadableFile(
        f"{source}: {error.strerror}. Check the name, and that no other program has it open."
    )


def read_content(path: Path, limit_bytes: int) -> bytes:
    about = path.stat()
    if not stat.S_ISREG(about.st_mode):
        raise UnreadableFile("it is a folder or a device. Give a file.")
    if about.st_size > limit_bytes:
        raise UnreadableFile(
            f"it is over the limit of {limit_bytes // 10**6} MB. Split it, or give another file."
        )
    return path.read_bytes()


def _reader_of(data: bytes) -> str:
    head = data[:HEAD_BYTES]
    for module, signature in _SIGNATURES.items():
        if signature.search(head):
            return module
    # A card can leave any amount of blank space before the first sentence.
    if b"\0" in head and _RECEIVER.search(data):
        return "receiver"
    if len(re.findall(rb"[\x01-\x08\x0e-\x1f]", head)) > len(head) / 20:
        raise UnreadableFile("it is no kind of GPS file that Touchline knows. Export it as CSV, GPX or FIT.")
    return "tables.tracks"


def _read_once(path: Path, first_copies: dict[bytes, Path]) -> Reading:
    data = read_content(path, MAX_FILE_BYTES)
    digest = hashlib.sha256(data).digest()
    if digest in first_copies:
        raise UnreadableFile(f"it is a copy of {first_copies[digest]}, which is read once.")
    reading = read_bytes(data, path.stem)
    tracks = tuple(track for track in reading.tracks if len(track))
    if not tracks:
        raise UnreadableFile(
            "it holds no GPS fix. Switch the device on outdoors, and wait for a fix before play."
        )
    first_copies[digest] = path
    return replace(reading, tracks=tracks)


def list_files(paths: Iterable[Path], failures: dict[Path, UnreadableFile]) -> list[Path]:
    """Each file once, however many of the paths lead to it."""
    files: dict[str, Path] = {}
    for path in paths:
        found = sorted(_walk(path, failures), key=_original_first) if os.path.isdir(path) else [path]
        if not found:
            failures.setdefault(path, UnreadableFile(f"{path}: the folder has no files. Check its name."))
        for file in found:
            files.setdefault(os.path.normcase(os.path.realpath(file)), file)
    return list(files.values())


def _original_first(path: Path) -> tuple[Path, str, str]:
    """Of `a.gpx` and its copy `a (1).gpx`, the first gives the track its name."""
    return path.parent, path.stem, path.suffix


def _walk(folder: Path, failures: dict[Path, UnreadableFile]) -> Iterator[Path]:
    def unreadable(error: OSError) -> None:
        failures[Path(error.filename)] = _cannot_open(error.filename, error)

    for parent, folders, names in os.walk(folder, onerror=unreadable):
        folders[:] = filter(_is_wanted, folders)
        yield from (Path(parent, name) for name in filter(_is_wanted, names))


def _is_wanted(name: str) -> bool:
    return not name.startswith((".", "~$")) and name.lower() not in LITTER
