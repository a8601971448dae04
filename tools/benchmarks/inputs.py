"""Made-up inputs in three sizes. Each method of `Inputs` writes the one of its name."""

import shutil
import sys
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import polars as pl

from tools import large_library
from tools.benchmarks import vests
from touchline.companion.vests.sync import sync
from touchline.companion.vests.virtual import VirtualVest
from touchline.core.events import Action
from touchline.core.fixes import Fixes
from touchline.core.library.library import Library
from touchline.core.players.positions.attributes import ONE_MINUTE_CARD
from touchline.core.players.positions.typical import typical_card
from touchline.core.players.tags import PLAYER_EVENTS, Tag
from touchline.core.readers.wyscout import MARKS
from touchline.core.simulation import Day, Kit, MatchPlan, simulate, to_nmea
from touchline.core.tactics.labels import ROLES
from touchline.core.value.contest import each_second

EVENTS_IN_A_MATCH = 1700
TAG_EVERY_S = 15


@dataclass(frozen=True)
class Size:
    plan: MatchPlan
    rate_hz: int
    sessions: int
    frames: int
    matches: int
    players: int


SIZES = {
    "small": Size(MatchPlan(team_size=5, periods_min=(10, 10)), 1, 10, 540, 1, 10),
    "usual": Size(MatchPlan(substitutes=6), 1, 100, 5400, 164, 100),
    "large": Size(MatchPlan(substitutes=6), 10, 1000, 54_000, 1635, 1000),
}


class Inputs:
    def __init__(self, folder: Path, size: Size, seed: int) -> None:
        self._folder, self._size, self._seed = folder, size, seed
        self._dice = np.random.default_rng(seed)

    def made(self, name: str) -> Path:
        """It takes its name only when it is whole."""
        path, unfinished = self._folder / name, self._folder / f"{name}.part"
        if not path.exists():
            shutil.rmtree(unfinished, ignore_errors=True)
            unfinished.mkdir(parents=True)
            getattr(self, name)(unfinished)
            unfinished.rename(path)
        return path

    @cached_property
    def _day(self) -> Day:
        return simulate(self._size.plan, seed=self._seed, kit=Kit(rate_hz=self._size.rate_hz))

    def nothing(self, folder: Path) -> None:
        pass

    def nmea(self, folder: Path) -> None:
        for fixes in self._day.vests:
            (folder / f"{fixes.name}.nmea").write_bytes(to_nmea(fixes))

    def csv(self, folder: Path) -> None:
        for fixes in self._day.vests:
            _table(fixes).write_csv(folder / f"{fixes.name}.csv", float_precision=7)

    def stacked_csv(self, folder: Path) -> None:
        tables = (_table(fixes).with_columns(Player=pl.lit(fixes.name)) for fixes in self._day.vests)
        pl.concat(tables).write_csv(folder / "squad.csv", float_precision=7)

    def cards(self, folder: Path) -> None:
        """The .tlog files that the firmware writes as it hears the day."""
        for file in self.made("nmea").iterdir():
            vests.save_card(VirtualVest(file.stem, file.read_bytes()), folder)

    def library(self, folder: Path) -> None:
        """The match as session 1, with wearers, skills cards and tags."""
        library = Library(folder)
        sync(library.database, vests.plug_in(self.made("cards")))
        session = library.session(library.refresh().session_ids[0])
        team, players = library.club.add_team("Team"), []
        for number, vest in enumerate(sorted(session.vests), 1):
            players.append(player := library.club.add_player(team, f"Player {number:02}"))
            library.statements.set_wearer(vest, session.span, player)
        library.skills.save({one.id: typical_card(ROLES[one.id % len(ROLES)], self._dice) for one in players})
        library.tags.merge(
            Tag(time_s, PLAYER_EVENTS[turn % len(PLAYER_EVENTS)].key, players[turn % len(players)])
            for period in session.periods
            for turn, time_s in enumerate(np.arange(period.start_s, period.end_s, TAG_EVERY_S).tolist())
        )
        library.refresh()

    def seasons(self, folder: Path) -> None:
        large_library.make(folder, self._size.sessions)

    def tracking(self, folder: Path) -> None:
        """Two elevens, keepers first, and the ball, a second apart. The match repeats if it is too short."""
        truth = simulate(MatchPlan(substitutes=0, injuries=0), seed=self._seed).truth[0]
        frames, rows = truth.frames, np.resize(each_second(truth.frames), self._size.frames)
        assert frames.opponents_xy_m is not None and frames.ball_xy_m is not None
        keeper_first = np.argsort([role != "GK" for role in truth.roles], kind="stable")
        np.save(folder / "home.npy", frames.xy_m[rows][:, keeper_first])
        np.save(folder / "away.npy", frames.opponents_xy_m[rows])
        np.save(folder / "ball.npy", frames.ball_xy_m[rows])

    def skills(self, folder: Path) -> None:
        players = range(self._size.players)
        marks = {skill: self._dice.integers(1, 6, len(players)) for skill in ONE_MINUTE_CARD}
        pl.DataFrame({"Name": [f"Player {one}" for one in players], **marks}).write_csv(folder / "skills.csv")

    def events(self, folder: Path) -> None:
        """Random events with all of Wyscout's fields, a file for each match of a league of 20."""
        count, dice = EVENTS_IN_A_MATCH, self._dice
        for match in range(1, self._size.matches + 1):
            teams = dice.choice(dice.choice(20, 2, replace=False) + 1, count)
            actions = np.where(dice.random(count) < 0.5, Action.SIMPLE_PASS, dice.choice(list(Action), count))
            places = [
                pl.struct(y=dice.integers(101, size=count), x=dice.integers(101, size=count)) for _ in "ab"
            ]
            pl.select(
                eventId=actions // 10,
                subEventName=pl.lit("Ground attacking duel"),
                tags=pl.concat_list(pl.struct(id=dice.choice(list(MARKS)[2:14], count)), pl.struct(id=1801)),
                playerId=100 * teams + dice.integers(14, size=count),
                positions=pl.concat_list(places),
                matchId=match,
                eventName=pl.lit("Duel"),
                teamId=teams,
                matchPeriod=np.repeat(["1H", "2H"], count // 2),
                eventSec=np.tile(np.sort(dice.uniform(0, 2800, count // 2)), 2),
                subEventId=actions,
                id=match * count + np.arange(count),
            ).write_json(folder / f"{match}.json")


def _table(fixes: Fixes) -> pl.DataFrame:
    times = (fixes.time_s * 1000).round().astype("datetime64[ms]")
    return pl.DataFrame(
        {"Time": times, "Lat": fixes.lat_deg, "Lon": fixes.lon_deg, "Speed (m/s)": fixes.speed_ms}
    )


if __name__ == "__main__":
    folder, size, seed, name = sys.argv[1:]
    Inputs(Path(folder), SIZES[size], int(seed)).made(name)
