"""The chosen vest: what it is, what is wrong with it, and what can be done."""

from PyQt6.QtWidgets import QSizePolicy, QWidget

from touchline.companion import words
from touchline.companion.vests.workshop.bench import Outcome
from touchline.companion.vests.workshop.fleet import Member
from touchline.companion.views.cards import Card
from touchline.companion.views.widgets import GAP, Line, column, label, row, scrolling

WIDTH_PX = 264
ABSENT = "Its battery, card and firmware are from when it was last seen. Plug it in to see them now."
SILENT = (
    "No vest announced itself here. If this is a new board, flash it. "
    "If it is a vest that no longer starts, reinstall the firmware."
)


class Detail(Card):
    def __init__(self) -> None:
        self.name, self.hint = Line(role="figure"), label(role="muted", wrap=True)
        self.titles, self.facts = label(role="muted"), label()
        self.faults, self.passed = label(role="bad", wrap=True), label(role="good", wrap=True)
        self._actions = column()  # at the top, since notices float over the foot
        self.facts.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        facts = row(self.titles, self.facts, gap=GAP)
        facts.setStretch(1, 1)
        whole = column(self.name, self._actions, gap=GAP)
        whole.addWidget(scrolling(column(self.hint, facts, self.faults, self.passed, None, gap=GAP)), 1)
        super().__init__(whole)
        self.setFixedWidth(WIDTH_PX)

    def add(self, *actions: QWidget) -> None:
        for action in actions:
            self._actions.addWidget(action)

    def show_member(self, member: Member, result: Outcome | None) -> None:
        facts, (faults, passed) = _facts(member), _findings(member, result)
        self.name.setText(member.name)
        for shown, text in (
            (self.hint, ABSENT if member.seen is None else SILENT if member.seen.silent else ""),
            (self.titles, "\n".join(facts)),
            (self.facts, "\n".join(facts.values())),
            (self.faults, "\n\n".join(faults)),
            (self.passed, "\n".join(passed)),
        ):
            shown.setText(text)
            shown.setVisible(bool(text))


def _facts(member: Member) -> dict[str, str]:
    plug, identity, status = member.plug, member.identity, member.status
    if not (plug and identity and status):
        return {}
    has_fix = status.state == "recording" and status.satellites
    return {
        "Board": identity.board,
        "Id": identity.vest_id,
        "Port": plug.port.removeprefix("/dev/"),
        "GPS": f"{status.satellites} satellites" if has_fix else "No fix now",
        "Club key": "Set" if identity.key_id else "At its first sync",
    }


def _findings(member: Member, result: Outcome | None) -> tuple[list[str], list[str]]:
    """What is wrong, and what went well."""
    faults = [] if member.seen and member.seen.silent else [words.sentence(text) for text in member.advice]
    if result is None:
        return faults, []
    if not result.parts:
        text = words.sentence(result.text)
        return (faults, [f"✓ {text}"]) if result.ok else ([text, *faults], [])
    parts = {**result.parts, **member.faults}.items()
    return (
        [f"✗ {part.capitalize()}: {advice}" for part, advice in parts if advice],
        [f"✓ {part.capitalize()}" for part, advice in parts if not advice],
    )
