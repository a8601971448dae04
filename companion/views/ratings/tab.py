"""How each player did, for the coach's eyes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from PyQt6.QtCore import QRectF, Qt
from PyQt6.QtGui import QPainter

from touchline.companion import words
from touchline.companion.views import theme
from touchline.companion.views.cards import Card, Stage
from touchline.companion.views.desk import Desk
from touchline.companion.views.painting import Drawing, paint_text
from touchline.companion.views.ratings.chart import paint_form, paint_rating
from touchline.companion.views.session.scope import Scope
from touchline.companion.views.session.tab import Tab
from touchline.companion.views.table import Column, Table
from touchline.companion.views.value.estimates import Estimates
from touchline.companion.views.widgets import (
    GAP,
    Details,
    Line,
    Segments,
    button,
    column,
    label,
    row,
    set_role,
)
from touchline.companion.views.work import Job, Stopped
from touchline.core.players.ratings.form import form
from touchline.core.players.ratings.rating import (
    LEAST_MINUTES,
    MATCH_RATING,
    MOVEMENT_RATING,
    Rating,
    out_of_ten,
)
from touchline.core.players.tags import EVENTS
from touchline.core.span import Span

if TYPE_CHECKING:
    from touchline.core.analysis import Analysis, PlayerResult
    from touchline.core.library.library import Library
    from touchline.core.players.ratings.rating import PastRating
    from touchline.core.players.ratings.session import PlayerRatings

FOR_THE_COACH = "Ratings are for you, the coach. They are on no player's card unless you add them."
NAMES = (MATCH_RATING, MOVEMENT_RATING)
FROM_TAGS, FROM_VEST = range(2)
ABOUT = (
    "An estimate out of ten, from what was tagged. 5 is what is expected for the minutes and the position.",
    "An estimate out of ten, from the vest. 5 is usual. It says nothing of play with the ball.",
)
NO_TAGS = "Tag shots, passes and tackles in the replay to get a match rating too."
DETAILS = (
    "The match rating follows PlayeRank: a linear SVM on professional men's matches weighs each tag by its "
    "kind and place. The movement rating is a fixed blend of distance, fast running, holding position and "
    "off-ball contribution, against the same line and the player's last six sessions. Neither is tested on "
    "children. Form is an exponentially weighted mean."
)


class Row(NamedTuple):
    result: PlayerResult
    ratings: PlayerRatings
    rating: Rating | None
    line: str


def _paint_rating(painter: QPainter, area: QRectF, one: Row) -> None:
    if one.rating:
        paint_rating(painter, area, one.rating)
    else:
        paint_text(painter, area, words.UNKNOWN, theme.colours().muted)


COLUMNS: list[Column[Row]] = [
    Column("Player", lambda one: one.result.name, width_px=100),
    Column("Role", lambda one: one.result.role.role if one.result.role else ""),
    Column(
        "Rating",
        lambda one: one.rating.out_of_ten if one.rating else words.UNKNOWN,
        lambda one: one.rating.value if one.rating else None,
        paint=_paint_rating,
        width_px=130,
    ),
    Column("Why", lambda one: one.line, tip=lambda one: one.line, stretch=True, width_px=520),
    Column.of_figure("Minutes", lambda one: one.result.load.minutes),
]


class RatingsTab(Tab):
    title = "Ratings"
    by_period = False

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._scope: Scope | None = None
        self._chosen: str | None = None
        self._rated: tuple[Analysis, Sequence[PlayerRatings]] | None = None
        self._past: Mapping[int, Sequence[PastRating]] | None = None
        self._run: list[float] = []
        self._preferred = FROM_TAGS

        self.kind, self.about = Segments("Kind of rating", NAMES), Line(role="caption")
        self.kind.chosen.connect(self._choose_kind)
        self.table = Table(COLUMNS)
        self.table.setAccessibleName("Ratings")
        set_role(self.table, "dense")
        self.table.chosen.connect(self._choose_player)
        self.name, self.line, self.tags = Line(role="heading"), label(wrap=True), Line(role="caption")
        self.form = Line(role="caption")
        self.chart = Drawing(lambda painter, area: paint_form(painter, area, self._run))
        self.chart.setFixedSize(320, 44)
        hers = row(gap=2 * GAP)
        hers.addLayout(column(self.name, self.line, self.tags, None, gap=4), 1)
        hers.addLayout(column(self.form, self.chart, None, gap=2))
        results = column(row(self.kind, self.about, None, gap=GAP))
        results.addWidget(Card(column(self.table), padding=6), 1)
        results.addWidget(Card(hers, padding=10))

        self.again = button("Work them out", self._rate)
        self.stage = Stage("sessions", results, self.again)
        self.note, details, foot = Line(FOR_THE_COACH, "caption"), Details(DETAILS), row(gap=2 * GAP)
        foot.addWidget(details, 1)
        foot.addWidget(self.note, alignment=Qt.AlignmentFlag.AlignTop)
        self.note.setMinimumHeight(details.switch.sizeHint().height())
        self.setLayout(whole := column(self.stage, foot, gap=4))
        whole.setStretch(0, 1)
        self.setFocusProxy(self.table)

    def show_scope(self, scope: Scope, chosen: str | None) -> None:
        self._scope, self._chosen = scope, chosen
        self._rate()

    def _rate(self) -> None:
        assert self._scope
        analysis = self._scope.analysis

        def work(library: Library, job: Job) -> Sequence[PlayerRatings] | None:
            from touchline.core.library.cache.ratings import ratings_of

            def progress(done: int, total: int) -> None:
                job.check()
                job.report(f"Reading earlier sessions, {done + 1} of {total}. Each is read only once.")

            try:
                return ratings_of(library, analysis, Estimates.of(analysis).story, progress)
            except Stopped:
                return None

        if not self._rated or self._rated[0] is not analysis:
            self._rated = None
            self._say("Working out the ratings…")
        self.desk.run(
            work,
            lambda ratings: self._adopt(analysis, ratings),
            failed=lambda message: self._say("No ratings", message, again=True),
            progress=self.stage.empty.text.setText,
            doing="Working out the ratings…",
            key=self,
        )

    def _adopt(self, analysis: Analysis, ratings: Sequence[PlayerRatings] | None) -> None:
        if ratings is None:
            self._say("Stopped", "What was read so far is kept.", again=True)
            return
        if not any(one.match or one.movement for one in ratings):
            self._say(
                "No ratings yet",
                "A rating compares a player with at least two others in vests, or with two of the player's "
                "own earlier sessions. Say who wore each vest, and they will build up.",
            )
            return
        self._rated, self._past = (analysis, ratings), None
        tagged = any(one.match for one in ratings)
        self.kind.buttons[FROM_TAGS].setVisible(analysis.session.kind == "match")
        self.kind.buttons[FROM_TAGS].setEnabled(tagged)
        self.kind.choose(self._preferred if tagged else FROM_VEST)
        self.stage.reveal()
        self._fill()
        self._read_past(analysis)

    def _read_past(self, analysis: Analysis) -> None:
        def work(library: Library, job: Job) -> Mapping[int, Sequence[PastRating]]:
            from touchline.core.library.cache.ratings import squad_history

            players, session = [one.player for one in analysis.players if one.player], analysis.session
            return squad_history(
                library, players, Span(-inf, session.span.start_s), job.check, kinds=[session.kind]
            )

        def done(past: Mapping[int, Sequence[PastRating]]) -> None:
            self._past = past
            if one := self.table.current:
                self._show_form(one)

        self.desk.run(work, done, doing="Reading each player's form…", key=self)

    def _choose_kind(self, kind: int) -> None:
        self._preferred = kind
        self._fill()

    def _fill(self) -> None:
        assert self._rated
        (analysis, ratings), kind, chosen = self._rated, self.kind.index, self._chosen
        untagged = analysis.session.kind == "match" and not any(one.match for one in ratings)
        self.about.setText(ABOUT[kind] + (f" {NO_TAGS}" if untagged else ""))
        rows = [
            Row(result, hers, rating, rating.line if rating else _why_not(result, kind))
            for result, hers in zip(analysis.players, ratings, strict=True)
            for rating in [(hers.match, hers.movement)[kind]]
        ]
        self.table.columns = [one for one in COLUMNS if one.title != "Role" or analysis.lineup]
        self.table.fill(rows, lambda one: one.result.name == chosen)

    def _choose_player(self, one: Row) -> None:
        self._chosen = name = one.result.name
        self.name.setText(
            f"{name}: {NAMES[self.kind.index].lower()} {one.rating.out_of_ten}" if one.rating else name
        )
        self.line.setText(one.line)
        tagged = (f"{EVENTS[key].name} {count}" for key, count in one.ratings.tags.items())
        self.tags.setText(" · ".join(tagged) if self.kind.index == FROM_TAGS else "")
        self._show_form(one)
        self.picked.emit(name)

    def _show_form(self, one: Row) -> None:
        player = one.result.player
        past = (self._past or {}).get(player.id, ()) if player else ()
        ratings = [*((each.match, each.movement)[self.kind.index] for each in past), one.rating]
        self._run = [rating.value for rating in ratings if rating]
        if len(self._run) > 1:
            text = f"Form {out_of_ten(form(self._run)[-1])}, over the last {len(self._run)} ratings"
        elif not player:
            text = "Say who wore this vest to see their form."
        else:
            text = "" if self._past is None else "Form shows from the second rating."
        self.form.setText(text)
        self.chart.setAccessibleName(", ".join(map(out_of_ten, self._run)))
        self.chart.update()

    def _say(self, title: str, text: str = "", *, again: bool = False) -> None:
        self.stage.say(title, text)
        self.again.setVisible(again)


def _why_not(result: PlayerResult, kind: int) -> str:
    if not result.vests:
        return "Wore no vest, and has no tags." if kind == FROM_TAGS else "Wore no vest."
    if result.load.minutes - result.minutes_by_hand < LEAST_MINUTES:
        return f"Played under {LEAST_MINUTES} minutes in a vest."
    if result.role and result.role.role == "GK":
        return "Movement says little about a keeper."
    return "There is nobody to compare with yet."
