"""One week at a small club, in the window, on virtual vests. Their serial ports stand in for the radio."""

import time
from datetime import UTC, datetime
from zipfile import ZipFile

import pytest
from PyQt6.QtCore import QDateTime, Qt
from PyQt6.QtTest import QTest

from tests.companion.reports.digests import pages
from tests.companion.views.driving import (
    Hub,
    cells,
    choose_file,
    dialog,
    notices,
    press,
    settle,
    texts,
    wait_until,
)
from touchline.companion.vests.virtual import VirtualVest
from touchline.companion.views import syncing
from touchline.companion.views.corrections.tab import CorrectTab
from touchline.companion.views.privacy.page import OnePlayer
from touchline.companion.views.replay.tab import Replay
from touchline.companion.views.session.overview import Overview
from touchline.core.clock import DAY_S
from touchline.core.library.library import Library
from touchline.core.simulation import Drill, Ground, Kit, MatchPlan, TrainingPlan, simulate, to_nmea
from touchline.core.span import Span

HOUR_S = 3600
MONDAY_S = datetime(2026, 9, 7, tzinfo=UTC).timestamp()
LABELS = [f"vest-{number:02}" for number in range(1, 9)]
SPARE = LABELS[-1]
U14 = ["Ana", "Bea", "Cleo", "Dara", "Edie", "Fern", "Gia"]
U11 = ["Oli", "Pip", "Quin", "Ro", "Sam", "Tam", "Uma"]
TRIALIST, REPLACEMENT, KEEPER = "=Tia", "Hana", "Vi"


def at(day, hour):
    return MONDAY_S + day * DAY_S + hour * HOUR_S


def training(day):
    drills = Drill("jog", 4, 3), Drill("game", 6)
    return simulate(TrainingPlan(age="youth", players=7, drills=drills, start_s=at(day, 18)), seed=day)


def saturday():
    """Two teams in a morning, on the same vests with no download between."""
    usual = {"team_size": 7, "substitutes": 1, "injuries": 0, "warm_up_min": 4, "cool_down_min": 1}
    quarters = {"periods_min": (8,) * 4, "half_time_min": 5, "ends_change": "half time", "rolling": True}
    away = Ground(Ground().lat_deg + 0.01, Ground().lon_deg, 110)
    juniors = MatchPlan(age="child", start_s=at(5, 9), ground=away, **usual, **quarters)
    seniors = MatchPlan(age="youth", start_s=at(5, 11), periods_min=(12, 12), half_time_min=6, **usual)
    return simulate(juniors, seniors, seed=1, kit=Kit(driven_home=0))


class Club:
    def __init__(self, open_window, folder, monkeypatch):
        self.folder, self.hub, self.in_range = folder, Hub(), Hub()
        self.vests = {label: VirtualVest(label) for label in LABELS}
        self._ahead_s, real = 0, time.time
        monkeypatch.setattr(time, "time", lambda: real() + self._ahead_s)
        monkeypatch.setattr(syncing, "LOOK_EVERY_MS", 30)
        self.wait_for(at(0, 19))
        self.window = open_window(folder / "library", self.hub, self.in_range)
        self.library = Library(folder / "library")

    def wait_for(self, time_s):
        self._ahead_s += time_s - time.time()

    def record(self, fixes, span=None, on=None):
        part = fixes.take((fixes.time_s >= span.start_s) & (fixes.time_s < span.end_s)) if span else fixes
        self.vests[on or fixes.name].play(to_nmea(part))

    def plug_in(self, labels):
        """Until they are synced and analysed. Then they go back in the bag, switched off."""
        since_s = time.time()
        self.hub += [self.vests[label] for label in labels]

        def synced():
            return {vest.label for vest in self.window.desk.contents.vests if (vest.synced_s or 0) > since_s}

        wait_until(lambda: synced() == set(labels))
        self.hub.clear()
        QTest.qWait(80)
        settle(self.window)
        for label in labels:
            self.vests[label].restart()

    def click(self, *buttons):
        for text in buttons:
            press(dialog(self.window) or self.window, text)
        settle(self.window)
        return self.window.page

    def share(self, start):
        next(one for one in self.window.page.share.menu().actions() if one.text().startswith(start)).trigger()

    def minutes(self):
        return {result.name: result.load.minutes for result in self.window.page.analysis.players}


def first_start(club):
    assert "Welcome to Touchline" in texts(club.window)
    club.click("Add your squad", "Paste or import a squad…")
    rows = [f"{name}\tU14" for name in (*U14, REPLACEMENT)] + [f"{name}\tU11" for name in (*U11, KEEPER)]
    dialog(club.window).text.setPlainText("\n".join(["Name\tTeam", *rows]))
    assert cells(club.click("Add 16 players").players, "Player") == [*U14, REPLACEMENT]


def monday_the_technician_checks_the_bag(club):
    page = club.click("Workshop")
    club.vests[SPARE].board.millivolts = 0
    club.vests[SPARE].wait(6)
    club.hub += club.vests.values()
    wait_until(lambda: len(page.table.rows) == len(LABELS))
    assert cells(page.table, "Vest") == LABELS
    club.click("Test all")
    assert "7 of 8 vests passed" in notices(club.window)
    assert page.table.state_of(page.table.rows[-1]) == "Check the battery"
    club.vests[SPARE].board.millivolts = 4000
    club.vests[SPARE].wait(6)
    club.hub.clear()
    club.click("Vests")
    club.plug_in(LABELS)
    for team, names in (("U11", U11), ("U14", U14)):
        teams = club.window.sidebar.team
        teams.setCurrentText(team)
        teams.activated.emit(teams.currentIndex())
        club.click("Hand-out list…", "Fill the gaps")
        dialog(club.window).fields[club.vests[SPARE].vest_id].clear()
        club.click("Save and print…")
        choose_file(club.window, sheet := club.folder / f"{team}.pdf")
        assert all(name in pages(sheet.read_bytes())[0] for name in names)


def tuesday_training_with_a_trialist_and_a_vest_that_goes_home(club):
    day = training(1)
    for fixes in day.vests:
        club.record(fixes)
    late = max(day.vests, key=lambda fixes: fixes.speed_ms.max()).name
    wearers = dict(zip(LABELS, U14, strict=False))
    club.wait_for(at(1, 19.5))
    club.click("Sessions")
    club.plug_in([label for label in LABELS if label != late])
    assert f"Not synced yet: {late} ({wearers[late]})" in notices(club.window)
    assert not any(club.library.history.outings(one) for one in club.window.desk.contents.players)
    press(club.window.notices.toasts[-1], "Open")
    form = dialog(club.window)
    assert form.team.text() == "U14"
    absent = form.turns[0].player.text()
    form.turns[0].player.setText(TRIALIST)
    form.trialists.click()
    page = club.click("Confirm")
    assert set(club.minutes()) == {*U14, TRIALIST} - {absent, wearers[late]}
    assert len(page.analysis.session.periods) == 2
    return late, wearers[late]


def friday_the_late_vest_joins_once_and_without_its_journey(club, late, wearer):
    club.wait_for(at(4, 17))
    assert any(f"{late} ({wearer})" in text for text in texts(club.click("Vests")))
    club.plug_in([late])
    assert not club.window.page.missing.isVisible()
    session = club.click("Who wore what…", "Confirm").analysis.session
    assert wearer in club.minutes() and not set(LABELS) & set(club.minutes())
    assert max(one.track.speed_ms.max() for one in session.appearances) < 10, "no drive home"
    club.plug_in([late])
    assert [one.vests for one in club.window.desk.contents.sessions] == [7]


def saturday_at_the_break(club, day, dead):
    first = day.truth[1].periods[0]
    for fixes in day.vests:
        club.record(fixes, Span(0, first.end_s + (-120 if fixes.name == dead else 45)))
    club.wait_for(first.end_s + 45)
    club.click("Tagging", "Goal for")
    club.in_range += [club.vests[label] for label in LABELS if label not in (dead, SPARE)]
    board = club.click("Half time", "Sync the vests").board
    club.in_range.clear()
    assert board.isVisible() and len(board.facts) == 3
    assert board.least[0].name in U14


def saturday_two_teams_are_told_apart(club, day, dead, passed_on):
    (juniors, seniors), wearers = day.truth, dict(zip(LABELS, U14, strict=False))
    first, second = seniors.periods
    for fixes in day.vests:
        club.record(fixes, Span(first.end_s + 45, at(6, 0)), on=SPARE if fixes.name == dead else None)
    club.wait_for(at(5, 13))
    club.click("Sessions")
    club.plug_in(LABELS)
    ready = club.click("Show them").ready
    assert [one.kind for one in ready] == ["match", "match"]
    club.click("Who wore what…")
    form = dialog(club.window)
    assert "Check the team" in form.source.text(), "nothing yet says which team plays at nine"
    form.team.setText("U11")
    assert [turn.player.text() for turn in form.turns] == U11
    form.add_minutes().player.setText(KEEPER)
    page = club.click("Confirm")
    assert len(page.analysis.session.periods) == 4
    truth = {U11[LABELS.index(one.name)]: one.minutes for one in juniors.players}
    assert club.minutes() == pytest.approx(truth | {KEEPER: 32}, abs=3)
    assert KEEPER in cells(page.tabs[Overview].table, "Player")

    timeline, before = page.tab(CorrectTab).timeline, club.minutes()
    club.click("Correct")
    timeline.choose(1, 0)
    timeline.move_to("start", timeline.piece.start_s + 60)
    settle(club.window)
    assert sum(before.values()) - sum(club.minutes().values()) == pytest.approx(1, abs=0.05)
    club.window.activateWindow()  # with no window manager, a closed dialog does not hand back the keyboard
    wait_until(club.window.isActiveWindow)
    QTest.keyClick(club.window, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    settle(club.window)
    assert club.minutes() == pytest.approx(before)

    list(club.click("Vests").ready.values())[1].next.click()
    form = dialog(club.window)
    assert form.team.text() == "U14", "the other team has just played"
    rows = {turn.vest.track.name: turn for turn in form.turns}
    assert {label: rows[label].player.text() for label in wearers} == wearers
    rows[SPARE].player.setText(wearers[dead])
    handover = form.hand_over(rows[passed_on].vest)
    handover.time.setTime(QDateTime.fromSecsSinceEpoch(int(second.start_s) - 60).time())
    handover.player.setText(REPLACEMENT)
    club.click("Confirm")
    minutes = club.minutes()
    assert set(minutes) == {*U14, REPLACEMENT}
    assert minutes[wearers[dead]] == pytest.approx(22, abs=1.5)
    assert (minutes[wearers[passed_on]], minutes[REPLACEMENT]) == pytest.approx((12, 12), abs=1.5)


def sunday_the_replay_and_a_card_for_each_family(club):
    page = club.click("Replay")
    replay = page.tab(Replay)
    assert replay.isVisible() and not replay.grab().isNull()
    assert [tag.event for tag in club.library.tags.during(page.analysis.session.span)] == ["goal_for"]
    club.share("Coach")
    choose_file(club.window, report := club.folder / "report.pdf")
    assert all(name in pages(report.read_bytes())[0] for name in U14)
    club.share("Player cards")
    club.click("Save…")
    (cards := club.folder / "cards").mkdir()
    choose_file(club.window, cards)
    named = [set(pages(card.read_bytes())[0].split()) & {*U14, REPLACEMENT} for card in cards.iterdir()]
    assert sorted(map(sorted, named)) == [[name] for name in (*U14, REPLACEMENT)]


def any_day_a_parent_withdraws_consent(club, match_id):
    club.window.open_session(match_id)
    settle(club.window)
    before = club.minutes()
    club.click("Privacy").findChild(OnePlayer).player.setCurrentText(f"{REPLACEMENT} (U14)")
    club.click("Export…", "Export…")
    choose_file(club.window, export := club.folder / "hers.zip")
    assert ZipFile(export).namelist()
    club.click("Erase…")
    dialog(club.window).sure.click()
    club.click("Erase for good")
    assert REPLACEMENT.encode() not in club.library.database.path.read_bytes()
    club.window.open_session(club.window.desk.contents.sessions[0].id)
    settle(club.window)
    del before[REPLACEMENT]
    assert club.minutes() == pytest.approx(before, abs=1)


def next_tuesday_takes_two_clicks(club):
    for fixes in training(8).vests:
        club.record(fixes, Span(0, at(8, 18.4)))
    club.wait_for(at(8, 19.5))
    club.click("Sessions")
    club.plug_in(LABELS)
    press(club.window.notices.toasts[-1], "Open")
    page = club.click("Confirm")
    assert cells(page.tabs[Overview].table, "Player") == U14


def test_a_week_at_the_club(open_window, tmp_path, monkeypatch):
    club = Club(open_window, tmp_path, monkeypatch)
    first_start(club)
    monday_the_technician_checks_the_bag(club)
    late, wearer = tuesday_training_with_a_trialist_and_a_vest_that_goes_home(club)
    friday_the_late_vest_joins_once_and_without_its_journey(club, late, wearer)
    day = saturday()
    dead, passed_on = [one.name for one in day.truth[1].players if one.minutes > 23.9][:2]
    saturday_at_the_break(club, day, dead)
    saturday_two_teams_are_told_apart(club, day, dead, passed_on)
    sunday_the_replay_and_a_card_for_each_family(club)
    any_day_a_parent_withdraws_consent(club, club.window.desk.contents.sessions[0].id)
    next_tuesday_takes_two_clicks(club)
