"""The coach's report: for each session, one page that stands alone and then the detail."""

from collections.abc import Callable, Sequence

from PyQt6.QtCore import QRectF

from touchline.companion import words
from touchline.companion.reports.digest import Digest
from touchline.companion.reports.headlines import facts, what_mattered
from touchline.companion.views import theme
from touchline.companion.views.fonts import set_size
from touchline.companion.views.painting import side_by_side
from touchline.companion.views.reports.detail import SECTIONS
from touchline.companion.views.reports.paper import BODY_PX, GAP_PX, SMALL_PX, Paper, pdf
from touchline.companion.views.reports.parts import print_facts, print_masthead
from touchline.companion.views.reports.pitch import print_team
from touchline.companion.views.reports.printed_table import print_table, titles_px
from touchline.companion.views.session.figures import columns_for, share_columns
from touchline.companion.views.session.flow import NO_MOMENTUM, flow_title, momentum_of, paint_drills
from touchline.companion.views.value.chart import paint_possession

TOPIC_PX, SENTENCE_PX = 78, 13
ROWS_PX, PITCH_PX = (15.0, 26.0), (190.0, 290.0)
"""The least and the most."""
FLOW_PX, POSSESSION_PX = 104, 46


def coach_report(digests: Sequence[Digest], check: Callable[[], object] = lambda: None) -> bytes:
    """`check` is called between sections, and may raise to stop."""

    def paint(paper: Paper) -> None:
        for number, digest in enumerate(digests):
            if number:
                paper.new_page()
            simulated = "Simulated" * digest.analysis.session.simulated
            paper.foot = " · ".join(filter(None, (simulated, digest.title, digest.team, "For the coach")))
            _first_page(paper, digest)
            for section in SECTIONS:
                check()
                section(paper, digest)

    return pdf(digests[0].title if len(digests) == 1 else words.count(len(digests), "session"), paint)


def _first_page(paper: Paper, digest: Digest) -> None:
    session, players, page = digest.analysis.session, digest.analysis.players, paper.number
    about = digest.team, digest.times(session.span), words.pitch_line(session.pitch)
    score = words.score(*goals) if any(goals := digest.tally("goal")) else ""
    print_masthead(
        paper, digest.title, " · ".join(filter(None, about)), simulated=session.simulated, score=score
    )
    _points(paper, digest)
    shares = share_columns(digest)
    columns, note = columns_for(players, shares), _note(digest, bool(shares))
    # The pitch and the rows give way together, so that a large squad stays on the page.
    fixed_px = FLOW_PX + titles_px(columns) + paper.height_of(note, paper.room.width(), SMALL_PX) + 3 * GAP_PX
    free_px = paper.room.height() - fixed_px
    pitch_px = min(max(free_px - 18 * len(players), PITCH_PX[0]), PITCH_PX[1])
    row_px = min(max((free_px - pitch_px) / max(len(players), 1), ROWS_PX[0]), ROWS_PX[1])
    _pitch_and_facts(paper, paper.take(pitch_px), digest)
    _flow(paper, paper.take(FLOW_PX), digest)
    print_table(paper, columns, players, row_px, wrap=False)
    paper.room.setTop(paper.room.top() - GAP_PX / 2)
    paper.note(note)
    if paper.number == page:
        paper.new_page()


def _points(paper: Paper, digest: Digest) -> None:
    for topic, sentence in what_mattered(digest):
        height_px = paper.height_of(sentence, paper.room.width() - TOPIC_PX, SENTENCE_PX)
        line = paper.take(height_px, 7)
        topic_line = QRectF(line.left() + 2, line.top(), TOPIC_PX, 17)
        paper.text(topic_line, topic, bold=True, colour=theme.colours().highlight)
        paper.wrapped(line.adjusted(TOPIC_PX, 0, 0, 0), sentence, SENTENCE_PX)
    paper.take(0, GAP_PX - 7)


def _pitch_and_facts(paper: Paper, area: QRectF, digest: Digest) -> None:
    left, right = QRectF(area), QRectF(area)
    left.setWidth(min(1.6 * area.height(), 0.6 * area.width()))
    right.setLeft(left.right() + 8)
    print_team(paper.painter, left, digest.analysis)
    if digest.story and (possession := digest.story.possession()) is not None:
        right.setBottom(right.bottom() - POSSESSION_PX - 8)
        tile = QRectF(right.left(), right.bottom() + 8, right.width(), POSSESSION_PX)
        paper.box(tile, theme.colours().window)
        line = QRectF(tile.left() + 11, tile.top() + 6, tile.width() - 22, 16)
        paper.text(line, "Possession, ours against theirs: an estimate", SMALL_PX, muted=True)
        set_size(paper.painter, BODY_PX, bold=True)
        paint_possession(paper.painter, line.translated(0, 17), possession)
    right.setHeight((right.height() - 8) / 2)
    tiles = side_by_side(right, 2, 8) + side_by_side(right.translated(0, right.height() + 8), 2, 8)
    print_facts(paper, tiles, facts(digest))


def _flow(paper: Paper, area: QRectF, digest: Digest) -> None:
    paper.heading_in(QRectF(area.left(), area.top(), area.width(), 20), *flow_title(digest))
    area.setTop(area.top() + 22)
    if not digest.is_match:
        paint_drills(paper.painter, area, digest)
    elif momentum := momentum_of(digest, digest.analysis.session.span):
        momentum.paint(paper.painter, area)
    else:
        paper.text(area, NO_MOMENTUM, muted=True)


def _note(digest: Digest, has_shares: bool) -> str:
    notes = (
        "Fair share: the bar is the minutes played, and the mark an even share among those who came."
        * has_shares,
        f"Counted as absent, with no vest or minutes: {words.listed(digest.unrecorded)}."
        * bool(digest.unrecorded),
    )
    return " ".join(filter(None, notes))
