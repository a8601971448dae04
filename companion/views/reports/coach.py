"""The coach's report: for each session, one page that stands alone and then the detail."""

from collections.abc import Callable, Sequence

from PyQt6.QtCore import QRectF

from touchline.companion.reports import words
from touchline.companion.reports.digest import Digest
from touchline.companion.reports.headlines import facts, what_mattered
from touchline.companion.views import theme
from touchline.companion.views.fonts import set_size
from touchline.companion.views.reports.detail import SECTIONS
from touchline.companion.views.reports.paper import BODY_PX, GAP_PX, Paper, pdf, side_by_side
from touchline.companion.views.reports.parts import print_facts, print_masthead
from touchline.companion.views.reports.pitch import print_team
from touchline.companion.views.reports.printed_table import print_table, titles_px
from touchline.companion.views.session.figures import columns_for, share_columns
from touchline.companion.views.session.flow import NO_MOMENTUM, flow_title, momentum_of, paint_drills
from touchline.companion.views.value.chart import paint_possession

TOPIC_PX, SENTENCE_PX = 78, 13
ROWS_PX, PICTURES_PX = (15.0, 26.0), (200.0, 300.0)
"""The least and the most."""
NOTE_PX = 30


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
    score = "\N{EN DASH}".join(map(str, goals)) if any(goals := digest.tally("goal")) else ""
    print_masthead(
        paper, digest.title, " · ".join(filter(None, about)), simulated=session.simulated, score=score
    )
    _points(paper, digest)
    print_facts(paper, facts(digest))
    # The pictures and the rows give way together, so that a large squad stays on the page.
    shares = share_columns(digest)
    columns = columns_for(players, shares)
    free_px = paper.room.height() - titles_px(columns) - 2 * GAP_PX - NOTE_PX
    pictures_px = min(max(free_px - 20 * len(players), PICTURES_PX[0]), PICTURES_PX[1])
    row_px = min(max((free_px - pictures_px) / max(len(players), 1), ROWS_PX[0]), ROWS_PX[1])
    _pictures(paper, paper.take(pictures_px), digest)
    print_table(paper, columns, players, row_px, wrap=False)
    notes = [
        "Fair share: the bar is her minutes, and the mark an even share among those who came." * bool(shares),
        f"No vest or minutes for {words.listed(digest.unrecorded)}." * bool(digest.unrecorded),
    ]
    if any(notes):
        paper.room.setTop(paper.room.top() - GAP_PX / 2)
        paper.note(" ".join(notes).strip())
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


def _pictures(paper: Paper, area: QRectF, digest: Digest) -> None:
    left, right = side_by_side(area, 2, 0)
    left.setWidth(min(1.45 * area.height(), 0.57 * area.width()))
    right.setLeft(left.right() + 18)
    print_team(paper.painter, left, digest.analysis)
    paper.heading_in(QRectF(right.left(), right.top(), right.width(), 20), *flow_title(digest))
    right.setTop(right.top() + 26)
    if not digest.is_match:
        paint_drills(paper.painter, right, digest)
    elif momentum := momentum_of(digest, digest.analysis.session.span):
        momentum.paint(paper.painter, right.adjusted(0, 0, 0, -48))
        foot = QRectF(right.left(), right.bottom() - 38, right.width(), 18)
        paper.heading_in(foot, "Possession", "an estimate")
        set_size(paper.painter, BODY_PX)
        paint_possession(paper.painter, foot.translated(0, 20), momentum.story.possession())
    else:
        paper.text(QRectF(right.left(), right.top(), right.width(), 20), NO_MOMENTUM, muted=True)
