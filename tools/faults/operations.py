"""What a coach does, as steps. A step that has returned is confirmed, and may never be lost."""

import sqlite3
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from tools.faults import scene
from tools.faults.scene import ANA, BEA, CLEO, OWN, SHARED, START_S, as_log, laps
from touchline.companion.vests.sync import Result, sync
from touchline.companion.vests.usb import SerialTransport
from touchline.companion.vests.virtual import VirtualVest
from touchline.core.clock import DAY_S
from touchline.core.errors import TouchlineError
from touchline.core.fixes import Fixes, concatenated
from touchline.core.library.backups.backup import back_up
from touchline.core.library.backups.restore import restore
from touchline.core.library.database import Database
from touchline.core.library.library import Library
from touchline.core.library.privacy.erasure import erase
from touchline.core.library.privacy.upkeep import tidy
from touchline.core.session.session import Period
from touchline.core.session.wearers import Player
from touchline.core.span import Span
from touchline.firmware.shelf import log_name

Step = Callable[[Path], object]
"""Is given a place: a folder with the library, the vests' cards and the files to import."""
NEXT_S = START_S + DAY_S / 2


@dataclass(frozen=True)
class Operation:
    name: str
    steps: Sequence[Step]
    preparation: Sequence[Step] = ()
    atomic: bool = True
    """Whether a step must happen whole or not at all."""


def library_at(place: Path) -> Library:
    return Library(place / "library")


def lay_out(place: Path) -> None:
    library = library_at(place)
    scene.stock(library, scene.write_files(place / "files"))
    tidy(library)
    (place / "new").mkdir()
    (place / "new/watch.nmea").write_bytes(scene.as_nmea(laps("watch", NEXT_S)))
    (place / "new/card.tlog").write_bytes(as_log(laps("vest-03", NEXT_S)))
    shared, own = scene.first_day()
    _fill_card(place, SHARED, [concatenated([shared, laps(SHARED, NEXT_S)])])
    _fill_card(place, OWN, [own, laps(OWN, NEXT_S)])


def pull(place: Path, labels: Sequence[str] = (SHARED, OWN), cable_lasts_bytes: int | None = None) -> None:
    vests = [_plug_in(place, label) for label in labels]
    for vest in vests if cable_lasts_bytes else ():
        vest.pull_cable(cable_lasts_bytes or 0)
    for outcome in sync(Database(place / "library"), [SerialTransport(vest.url) for vest in vests]):
        if outcome.result is not Result.SYNCED:
            raise TouchlineError(outcome.message)


def _fill_card(place: Path, label: str, recordings: list[Fixes]) -> None:
    (place / label).mkdir()
    for fixes in recordings:
        name = log_name(bytes.fromhex(scene.vest_id(label)), int(fixes.time_s[0]))
        (place / label / name).write_bytes(as_log(fixes))


def _plug_in(place: Path, label: str) -> VirtualVest:
    """A log that it starts to wipe is gone from the place too, and so outlives the process as a loss."""
    vest = VirtualVest(label)
    card, overwrite = vest.board.card, vest.board.card.overwrite
    for path in (place / label).iterdir():
        card.append(path.name, path.read_bytes())

    def wipe(name: str, offset: int, data: bytes) -> None:
        (place / label / name).unlink(missing_ok=True)
        overwrite(name, offset, data)

    card.overwrite = wipe  # type: ignore[method-assign]
    return vest


def _player(library: Library, name: str) -> Player | None:
    return next((one for one in library.club.players() if one.name == name), None)


def _import(place: Path, name: str) -> None:
    library = library_at(place)
    library.import_files([place / "new" / name])
    library.refresh()


def _change_wearer(place: Path) -> None:
    library = library_at(place)
    library.statements.set_wearer(
        scene.vest_id(OWN), Span(START_S + 100, START_S + 240), _player(library, BEA)
    )
    library.refresh()


def _correct_drills(place: Path) -> None:
    library = library_at(place)
    session = library.session(library.sessions()[-1].id)
    library.corrections.set_periods(session, [Period(START_S + 10, START_S + 90)])
    library.refresh()


def _give_corners(place: Path) -> None:
    library = library_at(place)
    session = library.session(library.sessions()[-1].id)
    library.corrections.set_pitch(
        session,
        replace(session.pitch, centre=scene.GROUND, bearing_deg=0, length_m=70, width_m=60, source="corners"),
    )
    library.refresh()


def _erase(place: Path, name: str = ANA) -> None:
    library = library_at(place)
    if player := _player(library, name):
        erase(library, player)


def _age(place: Path) -> None:
    with Database(place / "library").writing() as connection:
        for table in ("logs", "imports"):
            connection.execute(f"UPDATE {table} SET arrived_s = last_s")


def _back_up(place: Path) -> None:
    back_up(library_at(place).database, place / "backup")


def _rename(place: Path) -> None:
    library = library_at(place)
    if player := _player(library, CLEO):
        library.club.rename_player(player, "A mistake")


def _ruin(place: Path) -> None:
    (place / "library/library.sqlite").write_bytes(b"ruined" * 1000)


def _restore(place: Path) -> None:
    restore(place / "library", place / "backup")


def _rebuild_wearers(connection: sqlite3.Connection) -> None:
    """A migration that would lose or double every wearer if it stopped half way."""
    connection.execute("CREATE TABLE former AS SELECT * FROM wearers")
    connection.execute("DELETE FROM wearers")
    connection.execute("INSERT INTO wearers SELECT * FROM former")
    connection.execute("DROP TABLE former")


SYNC = Operation(
    "sync", [partial(pull, labels=[SHARED]), partial(pull, labels=[OWN])], [_erase], atomic=False
)
OPERATIONS = (
    SYNC,
    Operation("import", [partial(_import, name=name) for name in ("watch.nmea", "card.tlog")]),
    Operation("correction", [_change_wearer, _correct_drills, _give_corners], atomic=False),
    Operation("erasure", [_erase]),
    Operation("purge", [lambda place: tidy(library_at(place))], [_age], atomic=False),
    Operation("backup", [_back_up]),
    Operation("restore", [_restore], [_back_up, _erase, pull, _rename]),
    Operation("rescue", [_restore], [_back_up, _erase, pull, _ruin]),
    Operation("migration", [lambda place: Database(place / "library", [_rebuild_wearers])]),
)
