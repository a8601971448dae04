"""A tiny, made-up club: a few minutes of laps in two vests and a watch, and the way home."""

from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from zlib import crc32

import numpy as np

from touchline.companion.vests.virtual import VirtualVest
from touchline.core.fixes import Fixes, concatenated
from touchline.core.geo import Place
from touchline.core.library.library import Library
from touchline.core.readers.tlog import KNOT_MS, Recording
from touchline.core.session.wearers import Player
from touchline.core.simulation import to_nmea
from touchline.firmware.shelf import log_name
from touchline.firmware.wire import log

START_S = 1_760_000_400.0
LATER_S = START_S + 3 * 3600
PLAY_S = 240
GROUND = Place(51.5, -0.2)
HOME_M = 1800
ANA, BEA, CLEO = "Anastazja", "Beatrix", "Cleopatra"
SHARED, OWN = "vest-01", "vest-02"


def path(name: str, start_s: float, places_m: np.ndarray) -> Fixes:
    """A fix a second, with a little noise."""
    noise = np.random.default_rng(crc32(f"{name}{start_s}".encode())).normal(0, 0.15, (2, len(places_m)))
    velocity_ms = np.gradient(places_m)
    return Fixes.of(
        name,
        start_s + np.arange(len(places_m)),
        *GROUND.to_degrees(places_m + noise[0] + 1j * noise[1]),
        speed_ms=np.abs(velocity_ms),
        course_deg=(90 - np.angle(velocity_ms, deg=True)) % 360,
        satellites=11,
        hdop=0.9,
    )


def laps(name: str, start_s: float = START_S, *, then_home: bool = False) -> Fixes:
    turn = crc32(name.encode()) % 7
    places_m = 25 * np.exp(1j * (turn + np.minimum(np.arange(PLAY_S), PLAY_S - 12) * 3.5 / 25))
    if then_home:
        drive_m = np.linspace(places_m[-1], HOME_M, 120)[1:]
        places_m = np.concatenate([places_m, drive_m, np.full(60, HOME_M)])
    return path(name, start_s, places_m)


def as_nmea(fixes: Fixes) -> bytes:
    return to_nmea(fixes, damaged_share=0)


def vest_id(label: str) -> str:
    """That of the virtual vest with this label."""
    return sha256(label.encode()).hexdigest()[:12]


def as_log(fixes: Fixes) -> bytes:
    """What the vest that `fixes` are named after would have on its card."""
    runs: list[log.FixRun] = []
    scales = (1000, log.PER_DEGREE, log.PER_DEGREE, log.SPEED_PER_KNOT / KNOT_MS, log.COURSE_PER_DEGREE)
    columns = (fixes.time_s, fixes.lat_deg, fixes.lon_deg, fixes.speed_ms, fixes.course_deg)
    for ms, lat, lon, speed, course in (
        np.round(np.nan_to_num(np.column_stack(columns)) * scales).astype(int).tolist()
    ):
        fix = (ms // log.DAY_MS, ms % log.DAY_MS, lat, lon, speed, course % 720, 11, 9)
        if not (runs and not runs[-1].full and runs[-1].add(fix)):
            runs.append(log.FixRun(fix))
    blocks = [(log.HEADER, log.pack_header(bytes.fromhex(vest_id(fixes.name)), 1, fixes.name))]
    blocks += [(log.FIXES, run.payload()) for run in runs]
    blocks += [(log.MARK, log.pack_mark(*divmod(round(at_s * 1000), log.DAY_MS))) for at_s in fixes.marks_s]
    return Recording(int(fixes.time_s[0]), dict(enumerate(blocks))).pack()


def vest_with(*recordings: Fixes) -> VirtualVest:
    """One that has those logs on its card."""
    vest = VirtualVest(recordings[0].name)
    for fixes in recordings:
        vest.board.card.append(log_name(vest.board.vest_id, int(fixes.time_s[0])), as_log(fixes))
    return vest


def first_day() -> list[Fixes]:
    """Ana takes the shared vest home, still on, and Bea has it three hours later."""
    shared = concatenated([laps(SHARED, then_home=True), laps(SHARED, LATER_S)])
    return [replace(shared, marks_s=np.array([START_S + 30, LATER_S + 30])), laps(OWN, then_home=True)]


def write_files(folder: Path) -> Path:
    """The first day's logs, and the file of a watch that Ana wore in the later session."""
    folder.mkdir(parents=True, exist_ok=True)
    for fixes in first_day():
        (folder / f"{fixes.name}.tlog").write_bytes(as_log(fixes))
    (folder / f"{ANA} watch.nmea").write_bytes(as_nmea(laps("watch", LATER_S, then_home=True)))
    return folder


def stock(library: Library, files: Path) -> dict[str, Player]:
    """Two sessions, with every wearer confirmed."""
    library.import_files([files])
    library.refresh()
    team = library.club.add_team("Under 11")
    players = {name: library.club.add_player(team, name) for name in (ANA, BEA, CLEO)}
    later, first = library.sessions()
    for vest, summary, name in (
        (vest_id(SHARED), first, ANA),
        (vest_id(OWN), first, CLEO),
        (vest_id(SHARED), later, BEA),
        (f"{ANA} watch", later, ANA),
    ):
        library.statements.set_wearer(vest, summary.span, players[name])
    library.refresh()
    return players
