"""The cards of a player's page that come from models. Each loads by itself, so the page never waits."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QPainter

from touchline.companion.views import theme
from touchline.companion.views.cards import Section
from touchline.companion.views.desk import Desk
from touchline.companion.views.fonts import set_size
from touchline.companion.views.painting import Drawing, paint_text
from touchline.companion.views.positions.pitch import SuitedPitch
from touchline.companion.views.ratings.chart import paint_form
from touchline.companion.views.season.cards import HEADING_PX
from touchline.companion.views.widgets import button, label, tip
from touchline.companion.views.work import Job
from touchline.companion.words.positions import suits_sentence
from touchline.core.players.ratings.rating import out_of_ten

if TYPE_CHECKING:
    from touchline.core.library.library import Library
    from touchline.core.players.positions.estimate import Suitability
    from touchline.core.players.season.form import Form
    from touchline.core.players.season.totals import PlayerSeason
    from touchline.core.session.wearers import Player

FORM_NAMES = {
    "tags": "Matches, from tags",
    "match": "Movement in matches",
    "training": "Movement in training",
}
FORM_ROW_PX, NAME_PX, FIGURE_PX = 54, 140, 40


class SuitedCard(Section):
    def __init__(self, desk: Desk) -> None:
        self._desk, self.pitch, self._player_id = desk, SuitedPitch(), 0
        cards = button("Skills card", lambda: desk.skills_wanted.emit(self._player_id), "quiet")
        super().__init__("Suited positions, estimated", self.pitch, actions=[cards])

    def load(self, player: Player) -> None:
        def read(library: Library) -> Suitability | None:
            from touchline.core.library.squads import suited_positions

            return suited_positions(library, player.team_id).get(player.id)

        self._player_id = player.id
        self._desk.read(read, self._show, key=self)

    def clear(self) -> None:
        self.pitch.show_discs(())

    def _show(self, suitability: Suitability | None) -> None:
        self.pitch.show_suitability(suitability)
        self.pitch.setToolTip(tip(suits_sentence(suitability) if suitability else ""))


class FormCard(Section):
    def __init__(self, desk: Desk) -> None:
        self._desk, self._rows, self.note = desk, Drawing(self._paint), label(role="caption", wrap=True)
        self.forms: Sequence[Form] = ()
        self._job: Job | None = None
        super().__init__("Form, estimated", self._rows, self.note, None)
        self.title.setFixedHeight(HEADING_PX)

    def load(self, hers: PlayerSeason) -> None:
        """Sessions that were never rated are opened, which takes about a second each."""

        def read(library: Library, job: Job) -> Sequence[Form]:
            from touchline.core.library.cache.ratings import rating_history
            from touchline.core.players.season.form import forms_of

            def step(done: int, total: int) -> None:
                job.check()
                job.report(f"Rated {done} of {total} sessions. Each is rated only once.")

            return forms_of(rating_history(library, hers.player, hers.season.span, step))

        self._job = self._desk.run(
            read, self._show, progress=self.note.setText, doing="Rating sessions…", key=self
        )

    def clear(self) -> None:
        if self._job:
            self._job.abandon()
        self._show(())
        self.note.clear()

    def _show(self, forms: Sequence[Form]) -> None:
        self.forms = forms
        self._rows.setFixedHeight(len(forms) * FORM_ROW_PX)
        self._rows.setAccessibleName(
            ", ".join(f"{FORM_NAMES[one.source]} {out_of_ten(one.now)}" for one in forms)
        )
        self._rows.update()
        about = "Out of ten, where five is usual. Each dot is a session."
        self.note.setText(about if forms else "Form needs a few sessions in a vest, or a match with tags.")

    def _paint(self, painter: QPainter, area: QRectF) -> None:
        colours = theme.colours()
        for place, one in enumerate(self.forms):
            line = QRectF(0, place * FORM_ROW_PX, area.width(), FORM_ROW_PX)
            set_size(painter, 19, bold=True)
            paint_text(painter, line, out_of_ten(one.now), colours.text, right=True)
            set_size(painter, 13)
            paint_text(painter, line, FORM_NAMES[one.source], colours.text)
            paint_form(painter, line.adjusted(NAME_PX, 0, -FIGURE_PX, 0), one.ratings)
