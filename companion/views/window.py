"""The window: a sidebar, the page that it leads to, and whatever floats over them."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar, cast

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QCloseEvent, QDragEnterEvent, QDragLeaveEvent, QDropEvent, QResizeEvent
from PyQt6.QtWidgets import QStackedWidget, QWidget

from touchline.companion.views import places
from touchline.companion.views.cards import EmptyState
from touchline.companion.views.desk import Desk
from touchline.companion.views.dropping import accept_copy, dropped_paths
from touchline.companion.views.icons import icon
from touchline.companion.views.importing import Importer
from touchline.companion.views.notices import Notices
from touchline.companion.views.page import Page
from touchline.companion.views.privacy.caretaker import look_after
from touchline.companion.views.sidebar import Sidebar
from touchline.companion.views.syncing import Syncer
from touchline.companion.views.widgets import discard, row, shortcut
from touchline.companion.views.work import ignore

if TYPE_CHECKING:
    from touchline.companion.views.positions.page import PositionsPage
    from touchline.companion.views.season.player import PlayerPage
    from touchline.companion.views.session.page import SessionPage

SomePage = TypeVar("SomePage", bound=Page)


class Pages(dict[type[Page], Any]):
    """Each is built when it is first asked for."""

    def __init__(self, desk: Desk, built: Callable[[Page], object]) -> None:
        self._desk, self._built = desk, built

    def __missing__(self, kind: type[Page]) -> Page:
        page = self[kind] = kind(self._desk)
        self._built(page)
        return page


class Window(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.setWindowTitle("Touchline demo" if desk.demo else "Touchline")
        self.setWindowIcon(icon("app"))
        self.setAcceptDrops(True)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.syncer = Syncer(desk)
        look_after(desk)
        self._stack = QStackedWidget()
        self.pages = Pages(desk, self._stack.addWidget)
        self.sidebar = Sidebar(desk, self.go_to)
        self.setLayout(row(self.sidebar, self._stack, gap=0))
        self.notices = Notices(self)
        self.importer = Importer(self, desk)
        self._drop_hint = EmptyState("import", "Drop to import", "Files or whole folders, from any tracker.")
        self._drop_hint.setObjectName("drop")
        self._drop_hint.setParent(self)
        self._drop_hint.hide()
        self.page: Page = self.pages[places.SESSIONS.kind()]
        self._connect()
        self.go_to((places.VESTS if desk.demo else places.SESSIONS).kind())

    def _connect(self) -> None:
        desk = self.desk
        desk.noticed.connect(self.notices.add)
        desk.settled.connect(self.notices.withdraw)
        desk.session_wanted.connect(self.open_session)
        desk.player_wanted.connect(self.open_player)
        desk.page_wanted.connect(self.go_to)
        desk.import_wanted.connect(self.importer.choose)
        desk.unusable.connect(self._give_up)
        desk.confirmation_wanted.connect(self.confirm_session)
        desk.skills_wanted.connect(self.open_skills)
        shortcut(self, "Ctrl+O", self.importer.choose)
        shortcut(self, "Ctrl+Q", self.close)
        shortcut(self, "Ctrl+Z", desk.undo)
        shortcut(self, "Ctrl+Shift+Z Ctrl+Y", desk.redo)
        shortcut(self, "Ctrl+Return Ctrl+Enter", self.notices.take_up)
        shortcut(self, "Esc Alt+Left", self._back)

    def go_to(self, kind: type[SomePage]) -> SomePage:
        page: SomePage = self.pages[kind]
        self.page.leave()
        self.page = page
        self.setFocus()
        self._stack.setCurrentWidget(page)
        page.setFocus()  # so that Tab goes on into the page, and not down the sidebar
        self.sidebar.mark(kind.under or kind)
        self._way_back: Callable[[], object] = partial(self.go_to, kind.under) if kind.under else ignore
        page.enter()
        return page

    def open_session(self, session_id: int) -> None:
        cast("SessionPage", self.go_to(places.SESSION.kind())).load(session_id)

    def open_player(self, player_id: int) -> None:
        """Going back leads to the page or session that she was opened from."""
        before = self.page
        session_id = cast("SessionPage", before).session_id if places.SESSION.leads_to(type(before)) else None
        cast("PlayerPage", self.go_to(places.PLAYER.kind())).load(player_id)
        if session_id is not None:
            self._way_back = partial(self.open_session, session_id)
        elif before is not self.page:
            self._way_back = partial(self.go_to, type(before))
        self.sidebar.mark(before.under or type(before))

    def open_skills(self, player_id: int) -> None:
        """In her own team, which need not be the one that was chosen."""
        self.desk.choose_team(next(one.team_id for one in self.desk.contents.players if one.id == player_id))
        cast("PositionsPage", self.go_to(places.POSITIONS.kind())).show_player(player_id)

    def confirm_session(self, session_id: int) -> None:
        """Open it, and ask who wore what."""
        from touchline.companion.views.wearers.form import ask_who_wore_what

        self.open_session(session_id)
        page = self.page
        self.desk.read(
            lambda library: library.open(session_id),
            lambda analysis: ask_who_wore_what(page, self.desk, analysis),
            key=self,
        )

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
        else:
            self._way_back()

    def _give_up(self, message: str) -> None:
        from touchline.companion.views.privacy.rescue import Rescue

        def go_on() -> None:
            discard(rescue)
            self._set_usable(True)
            self.go_to(places.SESSIONS.kind())

        if self.sidebar.isEnabled():
            rescue = Rescue(self.desk, message)
            rescue.restored.connect(go_on)
            self._stack.setCurrentIndex(self._stack.addWidget(rescue))
            self._set_usable(False)

    def _set_usable(self, usable: bool) -> None:
        self.sidebar.setEnabled(usable)
        self.setAcceptDrops(usable)
