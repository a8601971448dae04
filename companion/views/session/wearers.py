"""The form for who wore which vest when, and who played without one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, TypeVar

from PyQt6.QtCore import QDateTime, QRectF
from PyQt6.QtGui import QPainter
from PyQt6.QtWidgets import QCompleter, QDoubleSpinBox, QLineEdit, QTimeEdit, QWidget

from touchline.companion.views import theme
from touchline.companion.views.bars import Drawing, paint_spans, strip
from touchline.companion.views.desk import Contents, Desk
from touchline.companion.views.dialog import Dialog
from touchline.companion.views.session.answers import Answers, Turn, Who, handovers, name_of
from touchline.companion.views.sessions import times
from touchline.companion.views.widgets import (
    Choice,
    Line,
    button,
    close_button,
    column,
    discard,
    label,
    named,
    panel,
    row,
    scrolling,
    tip,
)
from touchline.core.library.statements import MOST_MINUTES
from touchline.core.session.session import Appearance, Session
from touchline.core.session.wearers import Wearing
from touchline.core.span import Span

if TYPE_CHECKING:
    from touchline.core.analysis import Analysis

INTRO = "Pick a player for each vest, or type a new name. The bars show when each vest was in play."
FIRST_TEAM = "My team"
VEST_PX, WHEN_PX, END_PX = 130, 130, 140
HALF_DAY_S = 12 * 3600


class NameChoice(Choice):
    """Takes a new name as well as those that it lists."""

    def __init__(self, name: str, placeholder: str) -> None:
        super().__init__(name)
        self.line = QLineEdit()
        self.line.setPlaceholderText(placeholder)
        self.setLineEdit(self.line)
        self.setInsertPolicy(Choice.InsertPolicy.NoInsert)
        if completer := self.completer():
            # Completing in the line would turn a new Ana into the known Anabel.
            completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)


class Squad:
    """The names on offer: the team's own players, then guests from other teams."""

    def __init__(self, contents: Contents, team_name: str) -> None:
        teams = {team.id: team.name for team in contents.teams}
        own = {
            one.name: one for one in contents.players if teams[one.team_id].casefold() == team_name.casefold()
        }
        guests = {
            f"{one.name} ({teams[one.team_id]})": one for one in contents.players if one not in own.values()
        }
        self.players = own | guests

    def who(self, text: str) -> Who:
        text = " ".join(text.split())
        alike = (player for name, player in self.players.items() if name.casefold() == text.casefold())
        return self.players.get(text) or next(alike, text or None)

    def text(self, who: Who) -> str:
        return next((name for name, player in self.players.items() if player == who), name_of(who))


class PlayerRow(QWidget):
    def __init__(self, squad: Squad, who: Who, name: str, placeholder: str) -> None:
        super().__init__()
        self.player = NameChoice(name, placeholder)
        self.offer(squad, who)

    @property
    def who(self) -> Who:
        return self._squad.who(self.player.currentText())

    def offer(self, squad: Squad, who: Who) -> None:
        self._squad = squad
        self.player.clear()
        self.player.addItems(squad.players)
        self.player.setCurrentIndex(self.player.findText(squad.text(who)))
        self.player.setEditText(squad.text(who))
        self.player.line.setCursorPosition(0)

    def arrange(self, first: QWidget, second: QWidget, last: QWidget) -> None:
        for part, width_px in ((first, VEST_PX), (second, WHEN_PX), (last, END_PX)):
            part.setFixedWidth(width_px)
        self.setLayout(row(first, second, self.player, last, gap=12))


class TurnRow(PlayerRow):
    def __init__(self, squad: Squad, who: Who, vest: Appearance, start_s: float) -> None:
        super().__init__(squad, who, f"Wearer of {vest.track.name}", "Not known")
        self.vest, self._given_s = vest, start_s
        self._given = QDateTime.fromSecsSinceEpoch(int(start_s)).time()
        self.time = named(QTimeEdit(self._given), "From")
        self.time.setDisplayFormat("HH:mm")

    @property
    def start_s(self) -> float:
        """A time that was not touched keeps its seconds. Any other is the nearest, even past midnight."""
        shown = self.time.time()
        moved_s = 60 * (60 * (shown.hour() - self._given.hour()) + shown.minute() - self._given.minute())
        moved_s = (moved_s + HALF_DAY_S) % (2 * HALF_DAY_S) - HALF_DAY_S
        return self._given_s // 60 * 60 + moved_s if moved_s else self._given_s


class MinutesRow(PlayerRow):
    def __init__(self, squad: Squad, who: Who, minutes: float) -> None:
        super().__init__(squad, who, "Player without a vest", "Name")
        self.minutes = named(QDoubleSpinBox(), "Minutes")
        self.minutes.setDecimals(0)
        self.minutes.setRange(0, MOST_MINUTES)
        self.minutes.setSuffix(" min")
        self.minutes.setValue(minutes)


SomeRow = TypeVar("SomeRow", bound=PlayerRow)


class WearersDialog(Dialog):
    def __init__(self, parent: QWidget, desk: Desk, analysis: Analysis, wearings: Sequence[Wearing]) -> None:
        super().__init__(parent, "Who wore what", INTRO)
        self._desk, self._session = desk, analysis.session
        self._contents = desk.contents
        self.team = NameChoice("Team", FIRST_TEAM)
        self.team.addItems(_teams_by_likelihood(desk.contents, analysis))
        self._squad = Squad(self._contents, self._team_name())
        self.team.currentTextChanged.connect(self._change_team)
        self.turns: list[TurnRow] = []
        self.by_hand: list[MinutesRow] = []
        self._turn_list, self._minutes_list = column(gap=3), column(gap=3)
        for vest in sorted(self._session.appearances, key=lambda vest: vest.track.name.casefold()):
            for start_s, player in handovers(vest.track.key, self._session.span, wearings):
                self._add_turn(vest, start_s, player)
        for result in (result for result in analysis.players if result.minutes_by_hand):
            self.add_minutes(result.player, result.minutes_by_hand)
        team_title = label("Team")
        team_title.setFixedWidth(VEST_PX + WHEN_PX + 12)
        team_row = row(team_title, self.team, gap=12)
        team_row.addSpacing(END_PX + 12)
        team_row.setContentsMargins(0, 0, 0, 10)
        self._scroll = scrolling(column(team_row, self._turn_list, self._minutes_list, None, gap=3))
        if bar := self._scroll.verticalScrollBar():
            bar.rangeChanged.connect(self._reveal)
        self.body.addWidget(self._scroll)
        self.buttons.insertWidget(0, button("Add someone without a vest", self.add_minutes))
        tallest = window.height() - 10 if (window := parent.window()) else 600
        self.resize(740, min(220 + 35 * (len(self.turns) + len(self.by_hand)), tallest))
        self._focus(self.turns[0])

    def hand_over(self, vest: Appearance) -> TurnRow:
        """Proposes the start of the vest's next spell on the pitch, or else half of the time left."""
        last_s = max(turn.start_s for turn in self.turns if turn.vest is vest)
        later = (stint.start_s // 60 * 60 for stint in vest.stints[1:] if stint.start_s > last_s + 60)
        start_s = next(later, (last_s + self._session.span.end_s) // 120 * 60)
        return self._focus(self._add_turn(vest, start_s, None))

    def add_minutes(self, who: Who = None, minutes: float | None = None) -> MinutesRow:
        whole = sum(period.duration_s for period in self._session.periods) / 60
        made = MinutesRow(self._squad, who, whole if minutes is None else minutes)
        made.arrange(
            label("No vest", "muted"), made.minutes, _remover(lambda: self._remove(made, self.by_hand))
        )
        self.by_hand.append(made)
        self._minutes_list.addWidget(made)
        return self._focus(made) if who is None else made

    def submit(self) -> None:
        session, turns = self._session, []
        for turn, following in zip(self.turns, [*self.turns[1:], None], strict=True):
            end_s = following.start_s if following and following.vest is turn.vest else session.span.end_s
            turns.append(Turn(turn.vest.track.key, turn.vest.track.name, Span(turn.start_s, end_s), turn.who))
        minutes = [(each.who, each.minutes.value()) for each in self.by_hand if each.who]
        answers = Answers(self._team_name(), turns, minutes)
        self.save(self._desk, lambda library: answers.store(library, session))

    def _add_turn(self, vest: Appearance, start_s: float, who: Who) -> TurnRow:
        made = TurnRow(self._squad, who, vest, start_s)
        earlier = [place for place, turn in enumerate(self.turns) if turn.vest is vest]
        if earlier:
            made.arrange(
                label("    then, from", "muted"), made.time, _remover(lambda: self._remove(made, self.turns))
            )
        else:
            name = Line(vest.track.name)
            name.setToolTip(tip(vest.track.name))
            made.arrange(
                name,
                _in_play(vest, self._session),
                button("Changed hands…", lambda: self.hand_over(vest), "quiet"),
            )
        place = earlier[-1] + 1 if earlier else len(self.turns)
        self.turns.insert(place, made)
        self._turn_list.insertWidget(place, made)
        return made

    def _remove(self, gone: SomeRow, rows: list[SomeRow]) -> None:
        rows.remove(gone)
        discard(gone)
        self._chain()

    def _focus(self, chosen: SomeRow) -> SomeRow:
        self._chain()
        chosen.show()
        chosen.player.setFocus()
        return chosen

    def _reveal(self) -> None:
        if focus := self.focusWidget():
            self._scroll.ensureWidgetVisible(focus)

    def _chain(self) -> None:
        """Tab goes from name to name, which is how a team sheet is typed, and then to the rest."""
        rows: list[PlayerRow] = [*self.turns, *self.by_hand]
        for one, following in pairwise([self.team, *(each.player for each in rows), self.action]):
            self.setTabOrder(one, following)

    def _team_name(self) -> str:
        return " ".join(self.team.currentText().split()) or FIRST_TEAM

    def _change_team(self) -> None:
        self._squad = Squad(self._contents, self._team_name())
        rows: list[PlayerRow] = [*self.turns, *self.by_hand]
        for each in rows:
            each.offer(self._squad, each.who)


def _teams_by_likelihood(contents: Contents, analysis: Analysis) -> list[str]:
    members = Counter(result.player.team_id for result in analysis.players if result.player)
    return [team.name for team in sorted(contents.teams, key=lambda team: -members[team.id])]


def _in_play(vest: Appearance, session: Session) -> Drawing:
    def paint(painter: QPainter, area: QRectF) -> None:
        paint_spans(painter, strip(area, 6), [session.span], session.span, theme.colours().line)
        paint_spans(painter, strip(area, 6), vest.stints, session.span, theme.colours().highlight)

    bar = Drawing(paint)
    bar.setToolTip(tip(", ".join(map(times, vest.stints))))
    return bar


def _remover(remove: Callable[[], None]) -> QWidget:
    return panel(row(close_button("Remove this row", remove), None))
