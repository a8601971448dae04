"""Who is likely to have worn each vest: last time's answer, or the hand-out list if that is newer."""

import time
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from itertools import groupby
from math import exp

from touchline.core.clock import DAY_S
from touchline.core.library.club import Refused
from touchline.core.library.database import Database
from touchline.core.session.wearers import Player
from touchline.core.span import Span

WEEK_S = 7 * DAY_S
SESSIONS_SEARCHED = 150
SESSIONS_RECALLED = 8
"""Of each team. Habits and vests from before that are out of date."""
SAME_SLOT_S = 5400
"""Start times this close are much the same slot, even across a change of the clocks."""
CLEAR_LEAD = 0.25
"""In scores where the same vests count 1, and so does the same slot."""
SAME_MORNING_S = 4 * 3600
RETIRED_AFTER_S = 60 * DAY_S


@dataclass(frozen=True)
class Proposal:
    team_id: int | None = None
    wearers: Mapping[str, Player] = field(default_factory=dict)
    """By vest. Nobody is there twice."""
    last_time_s: float | None = None
    """The start of the session that it repeats, or None if it is the hand-out list."""
    team_in_doubt: bool = False
    """Another team is nearly as likely."""


@dataclass(frozen=True)
class Missing:
    label: str
    player: Player | None
    """Who is likely to have it."""


@dataclass(frozen=True)
class _Answer:
    team_id: int
    start_s: float
    vests: frozenset[str]
    wearers: Sequence[tuple[str, Player]]
    """Those still in the team, in the order in which they put a vest on."""
    trialists: frozenset[Player] = frozenset()


class HandOuts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def propose(self, vests: Collection[str], span: Span, team_id: int | None = None) -> Proposal:
        """A guess to show the coach, never to store unasked. Without a team, the likeliest is taken."""
        answers, lists = self._answers(span), self._lists()
        in_doubt = False
        if team_id is None:
            scores = _team_scores([*answers, *lists], answers, frozenset(vests), span.start_s)
            team_id = max(scores, key=scores.__getitem__, default=None)
            in_doubt = sum(score > max(scores.values()) - CLEAR_LEAD for score in scores.values()) > 1
        if team_id is None:
            return Proposal()
        whole = _proposal(team_id, answers, lists, span.start_s)
        wearers = {vest: player for vest, player in whole.wearers.items() if vest in vests}
        return Proposal(team_id, wearers, whole.last_time_s, in_doubt)

    def of(self, team_id: int) -> dict[str, Player]:
        """The list to print: what will be proposed after the team's next session."""
        now_s = time.time()
        return dict(_proposal(team_id, self._answers(Span(now_s, now_s)), self._lists(), now_s).wearers)

    def save(self, team_id: int, wearers: Mapping[str, Player]) -> None:
        for player, vests in Counter(wearers.values()).items():
            if vests > 1:
                raise Refused(f"{player.name} is down for {vests} vests. Give each player one.")
        saved_s = time.time()
        with self._database.writing() as connection:
            connection.execute(
                "DELETE FROM hand_outs WHERE player_id IN (SELECT id FROM players WHERE team_id = ?)",
                (team_id,),
            )
            connection.executemany(
                "INSERT OR REPLACE INTO hand_outs VALUES (?, ?, ?)",
                [(player.id, vest, saved_s) for vest, player in wearers.items()],
            )

    def missing(self) -> list[Missing]:
        """Vests in use that were last synced before the newest session. Those with a wearer come first."""
        with self._database.reading() as connection:
            newest = connection.execute(
                """SELECT id, start_s, end_s FROM sessions WHERE EXISTS
                   (SELECT * FROM session_vests JOIN vests ON vest_id = vest WHERE session_id = id)
                   ORDER BY end_s DESC LIMIT 1"""
            ).fetchone()
            if newest is None:
                return []
            span = Span(*newest[1:])
            came = connection.execute("SELECT vest FROM session_vests WHERE session_id = ?", newest[:1])
            vests = [row["vest"] for row in came]
            late = connection.execute(
                """SELECT vest_id, label FROM vests WHERE synced_s BETWEEN ?1 AND ?2
                   AND vest_id NOT IN (SELECT vest_id FROM logs WHERE last_s >= ?2) ORDER BY label""",
                (span.end_s - RETIRED_AFTER_S, span.end_s),
            ).fetchall()
        wearers = {}
        if late and (team_id := self.propose(vests, span).team_id):
            wearers = dict(self.propose([vest for vest, _ in late], span, team_id).wearers)
        found = [Missing(label, wearers.get(vest)) for vest, label in late]
        return sorted(found, key=lambda one: one.player is None)

    def _answers(self, besides: Span) -> list[_Answer]:
        """Those about other sessions, the nearest earlier one first and later ones last."""
        with self._database.reading() as connection:
            rows = connection.execute(
                """WITH near AS (SELECT id, start_s, end_s FROM sessions
                                 WHERE end_s <= :start_s OR start_s >= :end_s
                                 ORDER BY abs(start_s - :start_s) LIMIT :most)
                   SELECT near.id, near.start_s, vest, standing, players.id, name, team_id
                   FROM near JOIN wearers ON wearers.end_s > near.start_s
                        AND wearers.start_s BETWEEN near.start_s - :day_s AND near.end_s
                   JOIN players ON players.id = player_id
                   WHERE vest IN (SELECT vest FROM session_vests WHERE session_id = near.id)
                   ORDER BY near.start_s > :start_s, abs(near.start_s - :start_s), near.id,
                            wearers.start_s""",
                asdict(besides) | {"day_s": DAY_S, "most": SESSIONS_SEARCHED},
            ).fetchall()
        answers = []
        recalled: Counter[int] = Counter()
        for (_, start_s), group in groupby(rows, lambda row: row[:2]):
            worn = [(row["vest"], Player(*row[4:]), row["standing"]) for row in group]
            team_id = Counter(player.team_id for _, player, _ in worn).most_common(1)[0][0]
            recalled[team_id] += 1
            if recalled[team_id] <= SESSIONS_RECALLED:
                own = [
                    (vest, one)
                    for vest, one, standing in worn
                    if one.team_id == team_id and standing != "left"
                ]
                trialists = frozenset(one for _, one, standing in worn if standing == "trialist")
                answers.append(
                    _Answer(team_id, start_s, frozenset(vest for vest, _, _ in worn), own, trialists)
                )
        return answers

    def _lists(self) -> list[_Answer]:
        with self._database.reading() as connection:
            rows = connection.execute(
                """SELECT saved_s, vest, id, name, team_id FROM hand_outs JOIN players ON id = player_id
                   WHERE standing != 'left' ORDER BY team_id"""
            ).fetchall()
        lists = []
        for (team_id, saved_s), group in groupby(rows, lambda row: (row["team_id"], row["saved_s"])):
            wearers = [(row["vest"], Player(*row[2:])) for row in group]
            lists.append(_Answer(team_id, saved_s, frozenset(dict(wearers)), wearers))
        return lists


def _proposal(team_id: int, answers: Sequence[_Answer], lists: Sequence[_Answer], start_s: float) -> Proposal:
    """A player who missed last time keeps her vest from the time before, unless another has had it since."""
    told = [answer for answer in answers if answer.team_id == team_id]
    written = [one for one in lists if one.team_id == team_id]
    last_s = told[0].start_s if told else None
    if written and (last_s is None or last_s < written[0].start_s <= start_s):
        return Proposal(team_id, dict(written[0].wearers))
    wearers: dict[str, Player] = {}
    trials = Counter(player for answer in told for player in answer.trialists)
    worn = (pair for answer in (*told, *written) for pair in answer.wearers)
    # A trialist who came once had only borrowed the vest.
    for vest, player in sorted(worn, key=lambda pair: trials[pair[1]] == 1):
        if vest not in wearers and player not in wearers.values():
            wearers[vest] = player
    return Proposal(team_id, wearers, last_s)


def _team_scores(
    evidence: Sequence[_Answer], sessions: Sequence[_Answer], vests: frozenset[str], start_s: float
) -> dict[int, float]:
    """Highest for the one that uses these vests, at this time of the week, and has not just played."""
    scores: dict[int, float] = {}
    for team_id in dict.fromkeys(one.team_id for one in evidence):
        alike = max(
            len(one.vests & vests) / len(one.vests | vests) for one in evidence if one.team_id == team_id
        )
        gaps_s = [abs(start_s - one.start_s) for one in sessions if one.team_id == team_id]
        slots_s = [min(gap_s % WEEK_S, -gap_s % WEEK_S) for gap_s in gaps_s if gap_s > DAY_S]
        habit = max((exp(-slot_s / SAME_SLOT_S) for slot_s in slots_s), default=0)
        just_played = any(gap_s < SAME_MORNING_S for gap_s in gaps_s)
        scores[team_id] = alike + habit - just_played / 2
    return scores
