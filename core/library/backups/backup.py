"""The whole library as one file: a ZIP of its database and stored files, with a list of them."""

import json
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile
from zlib import error as ZlibError

from touchline.core.clock import to_datetime
from touchline.core.errors import TouchlineError
from touchline.core.library.backups.snapshots import copy_database
from touchline.core.library.database import FILE_NAME, STAGING, Database, explained, upkeep
from touchline.core.library.keys import keyring
from touchline.core.progress import Progress, unwatched
from touchline.core.saving import writing_outside

SUFFIX = ".touchline-backup"
FORMAT = 1
MANIFEST = "touchline-backup.json"
MOST_MANIFEST_BYTES = 50 * 10**6
STORED_FILE = re.compile(r"(logs/[\w-]+/[^/\\:]+\.tlog|(imports|tracking)/[0-9a-f-]+\.npz)")


class NotABackup(TouchlineError):
    def __init__(self, path: Path, why: str = "this is not a Touchline backup, or it is damaged") -> None:
        super().__init__(f"{path}: {why}. The library is as it was. Choose another backup.")


def back_up(database: Database, path: Path, progress: Progress = unwatched) -> None:
    """It takes the place of an earlier backup at `path`, but of no other file."""
    folder = database.folder
    if path.exists():
        try:
            made_s(path)
        except NotABackup:
            raise TouchlineError(f"{path}: there is another file of this name. Choose a new one.") from None
    keyring(database)  # makes the library's identity, by which a restore knows its own backups
    with upkeep(folder):
        database.check()
        with explained(folder):
            (folder / STAGING).mkdir(exist_ok=True)
            scratch = TemporaryDirectory(dir=folder / STAGING)
        with scratch:
            with explained(folder):
                # The database comes first. Files only gain on it, and a restore takes stock of them.
                copy_database(database.path, copy := Path(scratch.name) / FILE_NAME)
            with writing_outside(folder, path) as unfinished:
                _pack(unfinished, {FILE_NAME: copy, **stored_files(folder)}, progress)
    with suppress(TouchlineError), database.writing() as connection:
        connection.execute("UPDATE retention SET backed_up_s = ?", (time.time(),))


def usual_name() -> str:
    return f"Touchline {to_datetime(time.time()).astimezone():%Y-%m-%d}{SUFFIX}"


def backed_up_s(database: Database) -> float | None:
    """When a backup file was last made."""
    with database.reading() as connection:
        when_s: float | None = connection.execute("SELECT backed_up_s FROM retention").fetchone()[0]
    return when_s


def stored_files(folder: Path) -> dict[str, Path]:
    found = (path for kind in ("logs", "imports", "tracking") for path in (folder / kind).rglob("*"))
    named = {path.relative_to(folder).as_posix(): path for path in found}
    return {name: path for name, path in sorted(named.items()) if STORED_FILE.fullmatch(name)}


def made_s(path: Path) -> float:
    with _opened(path) as archive:
        return _manifest(path, archive)[0]


def unpack(path: Path, folder: Path, progress: Progress) -> None:
    """Every file is checked against its CRC on the way."""
    with _opened(path) as archive:
        names = _manifest(path, archive)[1]
        size = sum(archive.getinfo(name).file_size for name in names)
        if size > shutil.disk_usage(folder).free:
            raise NotABackup(path, f"it needs {size / 1e6:,.0f} MB, and the disk has no room for that")
        for done, name in enumerate(names):
            progress(done, len(names))
            with archive.open(name) as packed, explained(folder.parent):
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                with (folder / name).open("wb") as file:
                    shutil.copyfileobj(packed, file)


def _pack(target: Path, files: dict[str, Path], progress: Progress) -> None:
    with ZipFile(target, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
        archive.writestr(MANIFEST, json.dumps({"format": FORMAT, "made_s": time.time(), "files": [*files]}))
        for done, (name, path) in enumerate(files.items()):
            progress(done, len(files))
            # Logs and arrays are packed tightly as they are.
            archive.write(path, name, ZIP_DEFLATED if name == FILE_NAME else ZIP_STORED)


@contextmanager
def _opened(path: Path) -> Iterator[ZipFile]:
    try:
        with ZipFile(path) as archive:
            yield archive
    except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
        raise NotABackup(path, f"this cannot be read ({error.strerror})") from error
    except (
        OSError,
        BadZipFile,
        ZlibError,
        EOFError,
        LookupError,
        ValueError,
        TypeError,
        RuntimeError,
    ) as error:
        raise NotABackup(path) from error


def _manifest(path: Path, archive: ZipFile) -> tuple[float, list[str]]:
    with archive.open(MANIFEST) as file:
        manifest = json.loads(file.read(MOST_MANIFEST_BYTES))
    if manifest["format"] > FORMAT:
        raise NotABackup(path, "a newer Touchline made this backup, so update Touchline to restore it")
    database, *files = manifest["files"]
    if (
        database != FILE_NAME
        or not all(map(STORED_FILE.fullmatch, files))
        or not 0 < manifest["made_s"] < 1e11
    ):
        raise NotABackup(path)
    return float(manifest["made_s"]), [database, *files]
