"""Serial ports of virtual vests stand in for the radio here. test_ble.py drives the radio itself."""

import pytest

from tests.companion.views.driving import NAMES, press, settle, texts
from touchline.companion.vests.ble import SWITCHED_OFF, BluetoothUnavailable
from touchline.companion.vests.half_time import past_half_time
from touchline.companion.vests.sync import sync
from touchline.companion.vests.usb import SerialTransport
from touchline.companion.vests.virtual import VirtualVest
from touchline.companion.views.pitchside.half_time import HalfTimePage
from touchline.core.library.library import Library
from touchline.core.simulation import to_nmea
from touchline.core.span import ALWAYS


def pulled(window):
    page = window.go_to(HalfTimePage)
    press(page, "Sync the vests")
    settle(window)
    return page


def test_one_button_gives_three_facts_guessed_names_and_who_was_out_of_reach(open_window, day, tmp_path):
    first = day.truth[0].periods[0]
    so_far, library = day.until(first.end_s + 45), Library(tmp_path / "library")
    vests = {fixes.name: VirtualVest(fixes.name) for fixes in so_far.vests}
    team = library.club.add_team("U11")
    wearers = {name: library.club.add_player(team, who) for name, who in zip(vests, NAMES, strict=True)}
    library.hand_outs.save(team.id, {vests[name].vest_id: who for name, who in wearers.items()})
    least, *_, away = sorted(so_far.truth[0].players, key=lambda one: one.minutes)
    for fixes in so_far.vests:
        until_s = first.start_s + 200 if fixes.name == away.name else first.end_s + 45
        vests[fixes.name].play(
            to_nmea(fixes.take((fixes.time_s > first.start_s - 240) & (fixes.time_s < until_s)))
        )
    pulled_early = vests.pop(away.name)
    sync(library.database, [SerialTransport(pulled_early.url)])

    window = open_window(bluetooth=lambda: [SerialTransport(vest.url) for vest in vests.values()])
    board = pulled(window).board

    assert board.isVisible() and len(board.facts) == 3
    assert board.least[0].player == wearers[least.name]
    assert board.least[0].minutes == pytest.approx(least.minutes, abs=1)
    assert wearers[away.name] not in [share.player for share in board.least], "her log only stops early"
    assert board.notes == [
        f"Not reached, so left out: {away.name} ({wearers[away.name].name}).",
        "Names are from the hand-out list, and not confirmed for today.",
    ]
    assert not library.statements.wearings(ALWAYS)
    assert window.desk.contents.sessions, "the half is in the library too"

    older = library.club.add_team("U14")
    uma = library.club.add_player(older, "Uma")
    library.hand_outs.save(older.id, {vests[least.name].vest_id: uma})
    window.desk.choose_team(older.id)
    settle(window)
    assert board.least[0].player == uma and "Names of U14" in board.notes[-1]


def no_radio():
    raise BluetoothUnavailable(SWITCHED_OFF)


@pytest.mark.parametrize(
    ("find", "cause"),
    [(list, "No vest answered"), (no_radio, "switched off"), (None, "show no match")],
)
def test_an_old_match_is_never_shown_in_its_place(open_window, stocked, find, cause):
    indoors = VirtualVest("Vest 1")
    page = pulled(open_window(stocked, bluetooth=find or (lambda: [SerialTransport(indoors.url)])))
    assert not page.board.isVisible() and page.pull.isEnabled()
    assert cause in " ".join(texts(page))


def test_a_finished_match_as_it_stood_at_the_break_with_confirmed_names(named):
    half = past_half_time(Library(named))
    assert half.figures.played_minutes == pytest.approx(15, abs=0.5)
    assert not half.guess and not half.left_out
    assert half.figures.furthest.name in NAMES
