"""The window: a sidebar, the page that it leads to, and whatever floats over them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from PyQt6.QtCore import QSize, Qt
from PyQt6.QtGui import QCloseEvent, QDragEnterEvent, QDragLeaveEvent, QDropEvent, QResizeEvent
from PyQt6.QtWidgets import QFrame, QPushButton, QStackedWidget, QWidget

from touchline.companion.views import theme
from touchline.companion.views.desk import Desk
from touchline.companion.views.dropping import accept_copy, dropped_paths
from touchline.companion.views.icons import icon
from touchline.companion.views.importing import Importer
from touchline.companion.views.notices import Notices
from touchline.companion.views.page import Page
from touchline.companion.views.pitchside.half_time import HalfTimePage
from touchline.companion.views.pitchside.tagging import TaggingPage
from touchline.companion.views.positions.page import PositionsPage
from touchline.companion.views.privacy.page import PrivacyPage
from touchline.companion.views.season.page import SeasonPage
from touchline.companion.views.season.player import PlayerPage
from touchline.companion.views.session.page import SessionPage
from touchline.companion.views.sessions import SessionsPage
from touchline.companion.views.squad import SquadPage
from touchline.companion.views.tactics.compare import ComparePage
from touchline.companion.views.tactics.picture import PicturePage
from touchline.companion.views.vests import VestsPage
from touchline.companion.views.widgets import EmptyState, button, column, label, progress_bar, row, shortcut
from touchline.companion.views.workshop.page import WorkshopPage

PAGES: tuple[type[Page], ...] = (
    SessionsPage,
    SessionPage,
    VestsPage,
    SquadPage,
    PlayerPage,
    SeasonPage,
    PositionsPage,
    TaggingPage,
    HalfTimePage,
    ComparePage,
    PicturePage,
    WorkshopPage,
    PrivacyPage,
)
SomePage = TypeVar("SomePage", bound=Page)


class Sidebar(QFrame):
    def __init__(self, kinds: Sequence[type[Page]], go_to: Callable[[type[Page]], object], note: str) -> None:
        super().__init__()
        self.setFixedWidth(164)
        self.entries: dict[type[Page], QPushButton] = {}
        for number, kind in enumerate(kinds, 1):
            entry = self.entries[kind] = button(f" {kind.title}", partial(go_to, kind), "page")
            entry.setIcon(icon(kind.icon, theme.colours().sidebar_text))
            entry.setIconSize(QSize(20, 20))
            entry.setCheckable(True)
            entry.setShortcut(f"Ctrl+{number}")
            entry.setToolTip(f"Ctrl+{number}")
        self._doing, self._bar = label(role="caption", wrap=True), progress_bar()
        foot = column(self._doing, self._bar, label(note, "caption", wrap=True))
        foot.setContentsMargins(10, 0, 10, 4)
        whole = column(label("Touchline", "figure"), *self.entries.values(), None, foot, gap=4)
        whole.setContentsMargins(10, 14, 10, 14)
        self.setLayout(whole)
        self.show_activity("")

    def mark(self, current: type[Page]) -> None:
        for kind, entry in self.entries.items():
            entry.setChecked(kind is current)

    def show_activity(self, doing: str) -> None:
        self._doing.setText(doing)
        self._bar.setVisible(bool(doing))


class Window(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.setWindowTitle("Touchline demo" if desk.demo else "Touchline")
        self.setWindowIcon(icon("sessions", theme.colours().accent))
        self.setAcceptDrops(True)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.pages = {kind: kind(desk) for kind in PAGES}
        self._stack = QStackedWidget()
        for page in self.pages.values():
            self._stack.addWidget(page)
        note = desk.demo.note if desk.demo else ""
        self.sidebar = Sidebar([kind for kind in PAGES if not kind.under], self.go_to, note)
        self.setLayout(row(self.sidebar, self._stack, gap=0))
        self.notices = Notices(self)
        self.importer = Importer(self, desk)
        self._drop_hint = EmptyState("import", "Drop to import", "Files or whole folders, from any tracker.")
        self._drop_hint.setObjectName("drop")
        self._drop_hint.setParent(self)
        self._drop_hint.hide()
        self.page: Page = self.pages[SessionsPage]
        self._connect()
        self.go_to(VestsPage if desk.demo else SessionsPage)

    def _connect(self) -> None:
        desk = self.desk
        desk.noticed.connect(self.notices.add)
        desk.settled.connect(self.notices.withdraw)
        desk.session_wanted.connect(self.open_session)
        desk.player_wanted.connect(lambda player_id: self.go_to(PlayerPage).load(player_id))
        desk.page_wanted.connect(self.go_to)
        desk.import_wanted.connect(self.importer.choose)
        desk.unusable.connect(self._give_up)
        desk.workers.activity_changed.connect(self._show_activity)
        shortcut(self, "Ctrl+O", self.importer.choose)
        shortcut(self, "Ctrl+Q", self.close)
        shortcut(self, "Esc Alt+Left", self._back)

    def go_to(self, kind: type[SomePage]) -> SomePage:
        page = self.pages[kind]
        assert isinstance(page, kind)
        self.page.leave()
        self.page = page
        self.setFocus()
        self._stack.setCurrentWidget(page)
        self.sidebar.mark(kind.under or kind)
        page.enter()
        return page

    def open_session(self, session_id: int) -> None:
        self.go_to(SessionPage).load(session_id)

    def dragEnterEvent(self, event: QDragEnterEvent | None) -> None:
        # The hint would cover a page that takes drops of its own.
        if event and dropped_paths(event) and not self.page.acceptDrops():
            accept_copy(event)
            self._drop_hint.setGeometry(self._stack.geometry())
            self._drop_hint.raise_()
            self._drop_hint.show()

    def dragLeaveEvent(self, event: QDragLeaveEvent | None) -> None:
        self._drop_hint.hide()

    def dropEvent(self, event: QDropEvent | None) -> None:
        self._drop_hint.hide()
        if event:
            accept_copy(event)
            self.importer.start(dropped_paths(event))

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        self.notices.arrange()

    def closeEvent(self, event: QCloseEvent | None) -> None:
        self.page.leave()
        self.desk.workers.close()

    def _back(self) -> None:
        if self.notices.toasts:
            self.notices.dismiss(self.notices.toasts[-1])
        elif self.page.under:
            self.go_to(self.page.under)

    def _show_activity(self) -> None:
        self.sidebar.show_activity(next((job.doing for job in self.desk.workers.jobs if job.doing), ""))

    def _give_up(self, message: str) -> None:
        apology = EmptyState("sessions", "The library cannot be opened", message)
        self._stack.setCurrentIndex(self._stack.addWidget(apology))
        self.sidebar.setEnabled(False)
        self.setAcceptDrops(False)
