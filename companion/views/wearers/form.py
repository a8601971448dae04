"""The form for who wore which vest when, and who played without one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING, TypeVar

from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QPainter
from PyQt6.QtWidgets import QCheckBox, QWidget

from touchline.companion import words
from touchline.companion.views import theme
from touchline.companion.views.desk import Desk
from touchline.companion.views.dialog import Dialog
from touchline.companion.views.painting import Drawing, paint_spans, strip
from touchline.companion.views.wearers.names import NameField, Names, Squad
from touchline.companion.views.wearers.rows import (
    END_PX,
    VEST_PX,
    WHEN_PX,
    HandoverRow,
    MinutesRow,
    PlayerRow,
    TurnRow,
)
from touchline.companion.views.widgets import (
    Line,
    button,
    close_button,
    column,
    discard,
    label,
    panel,
    row,
    scrolling,
    set_role,
    tip,
)
from touchline.companion.words import in_counting_order
from touchline.core.library.club import FIRST_TEAM, name_key
from touchline.core.library.said.answers import Answers, Turn, Who, handovers
from touchline.core.library.said.hand_outs import Proposal
from touchline.core.session.session import Appearance, Session
from touchline.core.session.wearers import Wearing
from touchline.core.span import Span

if TYPE_CHECKING:
    from touchline.core.analysis import Analysis
    from touchline.core.library.library import Library

INTRO = "The bars show when each vest was in play. A vest without a name counts for nobody."
SomeRow = TypeVar("SomeRow", bound=PlayerRow)


@dataclass(frozen=True)
class Known:
    """What the form starts from."""

    wearings: Sequence[Wearing]
    likeliest: Proposal
    proposals: Mapping[int, Proposal]
    """For each team, so that choosing another needs no wait."""

    @classmethod
    def of(cls, library: Library, analysis: Analysis) -> Known:
        session = analysis.session
        propose = partial(
            library.hand_outs.propose, [one.track.key for one in session.appearances], session.span
        )
        members = Counter(result.player.team_id for result in analysis.players if result.player)
        return cls(
            library.statements.wearings(session.span),
            propose(members.most_common(1)[0][0] if members else None),
            {team.id: propose(team.id) for team in library.club.teams()},
        )


def ask_who_wore_what(parent: QWidget, desk: Desk, analysis: Analysis) -> None:
    desk.read(
        lambda library: Known.of(library, analysis),
        lambda known: WearersDialog(parent, desk, analysis, known).open(),
        key=ask_who_wore_what,
    )


class WearersDialog(Dialog):
    def __init__(self, parent: QWidget, desk: Desk, analysis: Analysis, known: Known) -> None:
        session = analysis.session
        when = f"{session.kind.capitalize()}, {words.day(session.span.start_s)}, {words.times(session.span)}."
        super().__init__(parent, "Who wore what", f"{when} {INTRO}", "Confirm")
        self._desk, self._session, self._known, self._contents = desk, session, known, desk.contents
        self._teams, self._names = Names(team.name for team in desk.contents.teams), Names()
        likeliest = next(
            (team for team in desk.contents.teams if team.id == known.likeliest.team_id), desk.team
        )
        self.team = NameField(self._teams, "Team", FIRST_TEAM)
        self.team.setText(likeliest.name if likeliest else "")
        self.team.textChanged.connect(self._change_team)
        self._squad = Squad(self._contents, self._team_id())
        self.source, self.trialists = Line(role="muted"), QCheckBox("New names are trialists")
        self.turns: list[TurnRow] = []
        self.by_hand: list[MinutesRow] = []
        self._turn_list, self._minutes_list = column(gap=3), column(gap=3)
        for vest in sorted(session.appearances, key=lambda vest: in_counting_order(vest.track.name)):
            stored = handovers(vest.track.key, session.span, known.wearings)
            for start_s, player in stored:
                self._add_turn(vest, start_s, player).is_open = player is None and len(stored) == 1
        for result in (result for result in analysis.players if result.minutes_by_hand or not result.vests):
            self.add_minutes(result.player, result.minutes_by_hand)
        self._lay_out()
        self._change_team()
        self._chain()
        first_gap = next((turn.player for turn in self.turns if turn.is_open and not turn.who), None)
        (first_gap or self.action).setFocus()
        if known.likeliest.team_in_doubt:
            self.source.setText("Check the team: another one uses these vests too.")
            set_role(self.source, "warning")
            self.team.setFocus()

    def hand_over(self, vest: Appearance) -> HandoverRow:
        """Proposes the start of the vest's next spell on the pitch, or else half of the time left."""
        last_s = max(turn.start_s for turn in self.turns if turn.vest is vest)
        later = (stint.start_s // 60 * 60 for stint in vest.stints[1:] if stint.start_s > last_s + 60)
        made = self._add_turn(vest, next(later, (last_s + self._session.span.end_s) // 120 * 60), None)
        assert isinstance(made, HandoverRow)
        return self._focus(made)

    def add_minutes(self, who: Who = None, minutes: float | None = None) -> MinutesRow:
        whole = sum(period.duration_s for period in self._session.periods) / 60
        made = MinutesRow(self._names, self._squad, who, whole if minutes is None else minutes)
        made.arrange(
            label("No vest", "muted"), made.minutes, _remover(lambda: self._remove(made, self.by_hand))
        )
        made.player.textChanged.connect(self._mention_newcomers)
        self.by_hand.append(made)
        self._minutes_list.addWidget(made)
        return self._focus(made) if who is None else made

    def submit(self) -> None:
        minutes = [(each.who, each.minutes.value()) for each in self.by_hand if each.who]
        team = " ".join(self.team.text().split()) or FIRST_TEAM
        answers = Answers(
            team, self._answers(), minutes, "trialist" if self.trialists.isChecked() else "member"
        )
        self.save(self._desk, partial(answers.store, session=self._session), undo="change who wore what")

    def _lay_out(self) -> None:
        title = label("Team")
        title.setFixedWidth(VEST_PX)
        self.team.setFixedWidth(WHEN_PX + END_PX - 60)
        heading = row(title, self.team, gap=12)
        heading.addWidget(self.source, 1)
        self._scroll = scrolling(column(self._turn_list, self._minutes_list, None, gap=3))
        if bar := self._scroll.verticalScrollBar():
            bar.rangeChanged.connect(self._reveal)
        self.body.addLayout(heading)
        self.body.addWidget(self._scroll)
        self.buttons.insertWidget(0, button("Add someone without a vest", self.add_minutes))
        self.buttons.insertWidget(1, self.trialists)
        self.fit(800, self._height_px())

    def _height_px(self) -> int:
        return 200 + 35 * len(self._rows())

    def _rows(self) -> list[PlayerRow]:
        return [*self.turns, *self.by_hand]

    def _answers(self) -> list[Turn]:
        turns = []
        for turn, following in zip(self.turns, [*self.turns[1:], None], strict=True):
            passed_on = following and following.vest is turn.vest
            end_s = following.start_s if following and passed_on else self._session.span.end_s
            turns.append(Turn(turn.vest, Span(turn.start_s, end_s), turn.who))
        return turns

    def _add_turn(self, vest: Appearance, start_s: float, who: Who) -> TurnRow:
        earlier = [place for place, turn in enumerate(self.turns) if turn.vest is vest]
        made = (HandoverRow if earlier else TurnRow)(self._names, self._squad, who, vest, start_s)
        if isinstance(made, HandoverRow):
            remover = _remover(lambda: self._remove(made, self.turns))
            made.arrange(label("    then, from", "muted"), made.time, remover)
        else:
            name = Line(vest.track.name)
            name.setToolTip(tip(vest.track.name))
            passed_on = button("Changed hands…", lambda: self.hand_over(vest), "quiet")
            made.arrange(name, _in_play(vest, self._session), passed_on)
        made.player.textChanged.connect(lambda: self._typed(made))
        made.player.settled.connect(lambda: self._take_from_others(made))
        place = earlier[-1] + 1 if earlier else len(self.turns)
        self.turns.insert(place, made)
        self._turn_list.insertWidget(place, made)
        return made

    def _typed(self, turn: TurnRow) -> None:
        turn.is_open = False
        set_role(turn.player, "")
        self._mention_newcomers()

    def _take_from_others(self, changed: TurnRow) -> None:
        """A player who is put on one vest is no longer offered for another that was in play meanwhile."""
        turns = dict(zip(self.turns, self._answers(), strict=True))
        if (given := turns.get(changed)) and given.who:
            for other, turn in turns.items():
                both = turn.follows(given) or given.follows(turn)
                if other is not changed and other.is_open and turn.who == given.who and not both:
                    other.offer(self._squad, None)
                    self._typed(other)

    def _remove(self, gone: SomeRow, rows: list[SomeRow]) -> None:
        rows.remove(gone)
        discard(gone)
        self._chain()

    def _focus(self, chosen: SomeRow) -> SomeRow:
        self._chain()
        chosen.show()
        self.fit(self.width(), max(self.height(), self._height_px()))
        chosen.player.setFocus()
        return chosen

    def _reveal(self) -> None:
        if focus := self.focusWidget():
            self._scroll.ensureWidgetVisible(focus)

    def _chain(self) -> None:
        """Tab goes from name to name, which is how a team sheet is typed, and then to the rest."""
        by_hand = (field for each in self.by_hand for field in (each.player, each.minutes))
        for one, following in pairwise(
            [self.team, *(turn.player for turn in self.turns), *by_hand, self.action]
        ):
            self.setTabOrder(one, following)

    def _team_id(self) -> int | None:
        name = name_key(self.team.text().strip() or FIRST_TEAM)
        return next((team.id for team in self._contents.teams if name_key(team.name) == name), None)

    def _change_team(self) -> None:
        team_id = self._team_id()
        self._squad = Squad(self._contents, team_id)
        self._names.offer(self._squad.offered)
        proposal = self._known.proposals.get(team_id or 0, Proposal())
        open_turns = [turn for turn in self.turns if turn.is_open]
        taken = [each.who for each in self._rows() if each not in open_turns]
        for each in self._rows():
            each.offer(self._squad, None if each in open_turns else each.who)
        for turn in open_turns:
            likely = proposal.wearers.get(turn.vest.track.key)
            turn.offer(self._squad, None if likely in taken else likely)
            set_role(turn.player, "offered" if turn.who else "")
        source = (
            f"as on {words.day(proposal.last_time_s)}" if proposal.last_time_s else "from the hand-out list"
        )
        offered = any(turn.who for turn in open_turns)
        self.source.setText(
            f"Tinted names are {source}. Change any that differ."
            if offered
            else "Pick each name, or type a new one."
        )
        set_role(self.source, "muted")
        self._mention_newcomers()

    def _mention_newcomers(self) -> None:
        """A name that the squad lacks stands out, since it may be a slip."""
        self.trialists.setVisible(any(isinstance(each.who, str) for each in self._rows()))
        for each in self._rows():
            if each.player.property("role") != "offered":
                set_role(each.player, "new" if isinstance(each.who, str) and self._squad.own else "")


def _in_play(vest: Appearance, session: Session) -> Drawing:
    def paint(painter: QPainter, area: QRectF) -> None:
        paint_spans(painter, strip(area, 6), [session.span], session.span, theme.colours().line)
        paint_spans(painter, strip(area, 6), vest.stints, session.span, theme.colours().highlight)

    bar = Drawing(paint)
    bar.setToolTip(tip(", ".join(map(words.times, vest.stints))))
    return bar


def _remover(remove: Callable[[], None]) -> QWidget:
    return panel(row(close_button("Remove this row", remove), None))
