"""Makes a library of many sessions of 20 players, to time the app at scale.

    python -m tools.large_library DIR [--sessions 1000]

Only the newest session has tracks. The rest have made-up figures and empty logs, so do not open them.
"""

import json
import sqlite3
import time
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from random import Random

import click

from touchline.core.clock import DAY_S, to_datetime
from touchline.core.library.cache.results import Results
from touchline.core.library.library import Library
from touchline.core.session.session import SIMULATED
from touchline.core.simulation import Kit, TrainingPlan, simulate
from touchline.core.span import Span
from touchline.core.tactics.labels import ROLES

PLAYERS = 20
DAYS_APART = 2


def make(folder: Path, sessions: int = 1000) -> Library:
    library = Library(folder)
    team = library.club.add_team(f"{SIMULATED} club")
    day = simulate(
        TrainingPlan(players=PLAYERS, start_s=time.time() // DAY_S * DAY_S - DAY_S / 2),
        kit=Kit(driven_home=0),
    )
    vests = [
        replace(fixes, name=f"{SIMULATED} {n:02}", device=f"{n:012x}") for n, fixes in enumerate(day.vests, 1)
    ]
    library.recordings.add(sha256(b"newest").hexdigest(), vests)
    for number, fixes in enumerate(vests, 1):
        player = library.club.add_player(team, f"Player {number:02}")
        library.logs.note_vest(fixes.key, fixes.name)
        library.statements.set_wearer(fixes.key, Span(fixes.time_s[0], fixes.time_s[-1]), player)
    library.refresh()
    with library.database.writing() as connection:
        for back in range(1, sessions):
            _copy_newest(connection, folder, back)
    Results(library.database).mark_analysed(library.recordings.all())
    return library


def _copy_newest(connection: sqlite3.Connection, folder: Path, back: int) -> None:
    dice, is_match = Random(back), back % 3 == 0
    values = {"id": back + 1, "by_s": back * DAYS_APART * DAY_S, "kind": "match" if is_match else "training"}
    connection.execute(
        """INSERT INTO sessions SELECT :id, :kind, start_s - :by_s, end_s - :by_s, periods, simulated, layout,
               zones, team_id, available_minutes, even_minutes, distance_m, unconfirmed
           FROM sessions WHERE id = 1""",
        values,
    )
    connection.execute(
        "INSERT INTO session_vests SELECT :id, vest FROM session_vests WHERE session_id = 1", values
    )
    for row in connection.execute("SELECT * FROM figures WHERE session_id = 1").fetchall():
        figures = {**row, "session_id": back + 1}
        for name in ("distance_m", "distance_m_per_min", "top_speed_ms", "fast_distance_m"):
            figures[name] *= dice.gauss(1, 0.06)
        if is_match:
            role = ROLES[(row["player_id"] + dice.randrange(2)) % len(ROLES)]
            figures |= {"role": role, "role_minutes": json.dumps({role: row["minutes"]})}
        connection.execute(
            f"INSERT INTO figures VALUES ({', '.join('?' * len(figures))})", [*figures.values()]
        )
    worn = connection.execute(
        """INSERT INTO wearers SELECT vest, start_s - :by_s, end_s - :by_s, player_id FROM wearers
           WHERE rowid <= :players RETURNING vest, start_s, end_s""",
        values | {"players": PLAYERS},
    ).fetchall()
    for vest, start_s, end_s in worn:
        path = f"logs/{to_datetime(start_s):%Y-%m-%d}/{vest}.tlog"
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).touch()
        connection.execute(
            """INSERT INTO logs (vest_id, recording_id, path, first_s, last_s, size, crc, pulled_size,
                   pulled_crc, fixes, purged) VALUES (?, ?, ?, ?, ?, 0, 0, 0, 0, 0, 1)""",
            (vest, f"{back:08x}", path, start_s, end_s),
        )


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--sessions", type=click.IntRange(1, 5000), default=1000)
def main(folder: Path, sessions: int) -> None:
    if folder.exists() and any(folder.iterdir()):
        raise click.ClickException(f"{folder} is not empty. Give a new folder.")
    make(folder, sessions)


if __name__ == "__main__":
    main()
