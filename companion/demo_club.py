"""The demo's made-up club: two squads, and their last few weeks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta
from hashlib import sha256

import numpy as np

from touchline.companion.vests.virtual.board import VirtualBoard
from touchline.core.fixes import Fixes
from touchline.core.library.library import Library
from touchline.core.players.positions.typical import typical_card
from touchline.core.players.season.shares import available_minutes
from touchline.core.players.tags import Tag
from touchline.core.progress import Progress
from touchline.core.session.session import SIMULATED
from touchline.core.session.wearers import Player
from touchline.core.simulation import Drill, Ground, Kit, MatchPlan, SessionTruth, TrainingPlan, simulate
from touchline.core.simulation.day import KEEPER, Plan
from touchline.core.span import Span

SENIORS, JUNIORS = f"{SIMULATED} U14", f"{SIMULATED} U11"
SQUADS = {
    SENIORS: "Zoe Zebra, Bea Bunting, Cleo Curlew, Dot Dunlin, Eve Egret, Fay Finch, Gia Goose, Hana Heron, "
    "Ida Ibis, Jo Jay, Kit Kestrel, Lou Linnet, Mia Martin, Ada Avocet",
    JUNIORS: "Yara Yak, Pip Panda, Quin Quokka, Ro Rabbit, Sam Seal, Tam Tapir, Uma Urchin, Vi Vole, "
    "Oli Otter",
}
"""The keeper, who wears no vest; the usual starters from the back; then the substitutes."""
SATURDAY = 5
AWAY, SMALL_PITCH = Ground(52.26, -1.31, 110), Ground(52.17, -1.46, 160)
QUICK_DRILLS = (
    Drill("jog", 8),
    Drill("rondo", 8),
    Drill("sprints", 6, 4),
    Drill("game", 12),
    Drill("game", 12),
)


@dataclass(frozen=True)
class Fixture:
    plan: Plan
    seed: int
    team: str = SENIORS
    absent: tuple[int, ...] = ()
    """Places in the squad. In a match, the substitutes take over from them."""
    confirmed: bool = True


@dataclass(frozen=True, eq=False)
class Played:
    fixture: Fixture
    truth: SessionTruth
    names: Mapping[str, str]
    """The players', by what the truth calls them."""
    worn: Mapping[str, Fixes]
    """By player's name. The labels travel with the logs, so no library can later take them for real."""


def newest_match() -> Played:
    return play(Fixture(MatchPlan(age="youth", start_s=_start_s(0, 10.5)), 0))


def earlier_weeks() -> list[list[Fixture]]:
    """Newest first. One training session waits for the coach to say who wore what."""

    def match(days_before: int, formation: str, *absent: int, ground: Ground = AWAY) -> Fixture:
        plan = MatchPlan(
            age="youth",
            start_s=_start_s(days_before, 10.5),
            ground=ground,
            formation=formation,
            substitutes=3 - len(absent),
            rolling=days_before == 14,
        )
        return Fixture(plan, days_before, absent=absent)

    def training(days_before: int, *absent: int) -> Fixture:
        plan = TrainingPlan(age="youth", start_s=_start_s(days_before, 18), players=13 - len(absent))
        plan = replace(plan, drills=QUICK_DRILLS) if days_before % 2 else plan
        return Fixture(plan, days_before, absent=absent, confirmed=days_before != 2)

    def juniors(days_before: int) -> Fixture:
        plan = MatchPlan(
            age="child",
            start_s=_start_s(days_before, 9.5),
            ground=SMALL_PITCH,
            team_size=7,
            formation="2-3-1",
            substitutes=2,
            rolling=True,
        )
        return Fixture(plan, days_before, JUNIORS)

    return [
        [training(2, 4), training(4), juniors(6), match(7, "3-4-3")],
        [training(11, 6, 12), juniors(13), match(14, "3-5-2", 6, ground=Ground())],
        [training(18, 12), match(21, "3-4-3")],
        [training(25, 2, 9), match(28, "3-5-2", 9, ground=Ground())],
        [training(32), match(35, "3-4-3")],
    ]


def play(fixture: Fixture, usual_labels: Mapping[str, str] | None = None) -> Played:
    """`usual_labels` are the vests that players wear, by name. Others take theirs in the bag's order."""
    day = simulate(fixture.plan, seed=fixture.seed, kit=Kit() if usual_labels is None else Kit(driven_home=0))
    truth, squad = day.sessions[0], SQUADS[fixture.team].split(", ")
    present = squad[: len(squad) - len(fixture.absent)]
    stand_ins = [
        name for place, name in enumerate(squad) if name not in present and place not in fixture.absent
    ]
    present = [stand_ins.pop() if place in fixture.absent else name for place, name in enumerate(present)]
    columns = truth.frames.names if truth.kind == "match" else (KEEPER, *truth.frames.names)
    names = dict(zip(columns, present, strict=True))
    worn = {}
    for number, fixes in enumerate(day.vests, 1):
        label = (usual_labels or {}).get(names[fixes.name], f"{SIMULATED} {number:02}")
        worn[names[fixes.name]] = replace(fixes, name=label, device=VirtualBoard(label).vest_id.hex())
    return Played(fixture, truth, names, worn)


def found_club(library: Library, newest: Played) -> None:
    """Add the squads, and say who wears the vests that are about to be plugged in."""
    for name, squad in SQUADS.items():
        team = library.club.add_team(name)
        for player_name in squad.split(", "):
            library.club.add_player(team, player_name)
    _confirm(library, newest)
    players, roles = _players(library), zip(newest.truth.frames.names, newest.truth.roles, strict=True)
    rng = np.random.default_rng(0)
    library.skills.save(
        {players[newest.names[name]].id: typical_card(role or "CM", rng) for name, role in roles}
    )


def add_week(library: Library, fixtures: Sequence[Fixture], newest: Played, progress: Progress) -> None:
    """Straight into the library, which is far quicker than through vests. Call `refresh` next.

    Everyone keeps the vest that she wears in the `newest` match.
    """
    sessions = [play(one, {name: fixes.name for name, fixes in newest.worn.items()}) for one in fixtures]
    for played in sessions:
        library.recordings.add(sha256(repr(played.fixture).encode()).hexdigest(), list(played.worn.values()))
        if played.fixture.confirmed:
            _confirm(library, played)
    library.refresh(progress)
    for played in sessions:
        add_notes(library, played)


def add_notes(library: Library, played: Played) -> None:
    """What the coach would enter of a session that is in the library: tags, and the keeper's minutes."""
    truth, players = played.truth, _players(library)
    span, keeper = Span(truth.frames.time_s[0], truth.frames.time_s[-1]), players[played.names[KEEPER]]
    library.tags.merge(
        Tag(time_s, event, players[played.names[name]] if name else None, team_id=keeper.team_id)
        for time_s, event, name in truth.incidents
    )
    for summary in library.sessions():
        if played.fixture.confirmed and summary.span.overlap_s(span):
            session = library.session(summary.id)
            library.statements.set_minutes(session, keeper, round(available_minutes(session)))


def _confirm(library: Library, played: Played) -> None:
    players = _players(library)
    for name, fixes in played.worn.items():
        library.statements.set_wearer(fixes.key, Span(fixes.time_s[0], fixes.time_s[-1]), players[name])


def _players(library: Library) -> dict[str, Player]:
    return {player.name: player for player in library.club.players()}


def _start_s(days_before: int, hour: float) -> float:
    """That many days before last Saturday, on this computer's clock."""
    today = datetime.now().astimezone().date()
    day = today - timedelta((today.weekday() - SATURDAY - 1) % 7 + 1 + days_before)
    return (datetime.combine(day, time()) + timedelta(hours=hour)).timestamp()
