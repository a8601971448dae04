"""Write the library, backup and log of format version 1 that every later version must open.

Never run this again after a release: the files stand for what users have on their disks.
"""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.faults import scene
from touchline.core.library.backups.backup import SUFFIX, back_up
from touchline.core.library.library import Library
from touchline.core.library.privacy.erasure import erase
from touchline.core.library.privacy.retention import Retention, set_retention
from touchline.core.players.tags import Tag

FOLDER = Path(__file__).parents[1] / "tests/fixtures/version-1"


def main() -> None:
    shutil.rmtree(FOLDER, ignore_errors=True)
    library = Library(FOLDER / "library")
    with TemporaryDirectory() as files:
        players = scene.stock(library, scene.write_files(Path(files)))
    library.tags.add(Tag(scene.START_S + 60, "goal", players[scene.ANA]))
    library.statements.set_minutes(library.session(library.sessions()[0].id), players[scene.BEA], 5)
    set_retention(library.database, Retention(60))
    erase(library, players[scene.CLEO])
    back_up(library.database, FOLDER / f"library{SUFFIX}")
    shutil.rmtree(library.database.folder / "backups")
    shutil.rmtree(library.database.folder / "staging")
    for lock in library.database.folder.glob("*.lock"):
        lock.unlink()
    shared, own = scene.first_day()
    (FOLDER / "shared.tlog").write_bytes(scene.as_log(shared))
    (FOLDER / "erased.tlog").write_bytes(scene.as_log(own))


if __name__ == "__main__":
    main()
