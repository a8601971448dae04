import threading

import pytest
from pypdf import PdfReader

from tests.companion.views.driving import (
    MARKUP,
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
from touchline.companion.demo import Demo
from touchline.companion.vests.ble import BluetoothUnavailable
from touchline.companion.vests.usb import SerialTransport
from touchline.companion.vests.virtual import VirtualVest
from touchline.companion.views import syncing
from touchline.companion.views.session.overview import Overview
from touchline.companion.views.session.page import SessionPage
from touchline.companion.views.vests import VestsPage
from touchline.core.library.club import Listed
from touchline.core.library.library import Library


@pytest.fixture(autouse=True)
def look_often(monkeypatch):
    monkeypatch.setattr(syncing, "LOOK_EVERY_MS", 30)


@pytest.fixture
def vest(nmea_folder):
    return VirtualVest(MARKUP, (nmea_folder / "vest-01.nmea").read_bytes()[:100_000])


def test_from_virtual_vests_to_the_session_on_screen(open_window, day, nmea_folder):
    hub = Hub()
    window = open_window(usb=hub)
    page = window.go_to(VestsPage)
    assert "Plug in the vests" in texts(page)
    hub += [VirtualVest(path.stem, path.read_bytes()) for path in nmea_folder.iterdir()]
    wait_until(lambda: page.ready)
    assert "7 of 7 vests to confirm. Until then they count for nobody." in texts(page)
    assert texts(page).count("✓ Synced") == len(hub)
    press(window, "Open")
    settle(window)
    table = window.pages[SessionPage].tabs[Overview].table
    assert table.isVisible()
    truth = sorted(day.truth[0].players, key=lambda player: player.name)
    assert cells(table, "Player") == [player.name for player in truth]
    shown_m = [float(cell.replace(",", "")) for cell in cells(table, "Distance\nm")]
    assert shown_m == pytest.approx([player.distance_m for player in truth], rel=0.1)


def test_the_demo_opens_its_session_by_itself(open_window, nmea_folder):
    demo = Demo(nmea_folder)
    window = open_window(usb=demo.plugged_in, demo=demo)
    wait_until(lambda: window.pages[SessionPage].analysis)
    assert window.pages[SessionPage].isVisible()
    assert "Demo: virtual vests with your NMEA files. Nothing here is kept." in texts(window)


def test_a_pulled_cable_names_the_vest_and_plugging_it_in_again_finishes(open_window, vest, qtbot):
    vest.pull_cable(after_bytes=3000)
    hub = Hub([vest])
    window = open_window(usb=hub)
    page = window.go_to(VestsPage)
    wait_until(lambda: f"{MARKUP}: the cable came out" in notices(window))
    assert "0 of 1 vest synced" in texts(page)
    hub.clear()
    qtbot.wait(100)
    settle(window)
    vest.plug_in()
    hub.append(vest)
    wait_until(lambda: "1 vest synced." in notices(window))
    assert texts(page).count(MARKUP) == 1
    assert "cable" not in notices(window)


def test_progress_shows_while_it_lasts_and_closing_stops_it(open_window, vest, tmp_path):
    closed = threading.Event()

    class SlowCable(SerialTransport):
        def receive(self):
            closed.wait(0.06)
            return self._serial.read(min(self._serial.in_waiting, 200) or 1)

    hub = []
    window = open_window(usb=lambda: hub)
    page = window.go_to(VestsPage)
    hub.append(SlowCable(vest.url))
    wait_until(lambda: any(0 < card.bar.value() < 100 for card in page.cards.values()))
    assert any(text.startswith("Copying") for text in texts(page))
    window.close()
    closed.set()
    window.desk.workers.join()
    assert [known.synced_s for known in Library(tmp_path / "library").logs.vests()] == [None]


def test_no_port_is_opened_while_another_page_wants_them(open_window, vest, qtbot):
    hub = Hub()
    window = open_window(usb=hub)
    window.desk.ports_wanted = True
    hub.append(vest)
    qtbot.wait(150)
    assert not window.syncer.latest
    window.desk.ports_wanted = False
    wait_until(lambda: window.desk.contents.vests)


def test_bluetooth_gives_advice_or_syncs(open_window, vest):
    answers = [BluetoothUnavailable("Bluetooth is off. Switch it on."), [], [SerialTransport(vest.url)]]

    def scan():
        if isinstance(answer := answers.pop(0), Exception):
            raise answer
        return answer

    window = open_window(bluetooth=scan)
    page = window.go_to(VestsPage)
    for expected in ("Switch it on", "No vest answered", "1 vest synced"):
        press(page, "Sync over Bluetooth")
        settle(window)
        assert expected in notices(window)


def test_vests_sync_while_no_vests_page_has_been_built(open_window, vest):
    window = open_window(usb=Hub([vest]))
    wait_until(lambda: "1 vest synced" in notices(window))
    assert VestsPage not in window.pages
    assert "1 of 1 vest synced" in texts(window.go_to(VestsPage))


def test_the_hand_out_list_is_filled_checked_and_printed(open_window, tmp_path):
    window = open_window()
    press(window.go_to(VestsPage), "Hand-out list…")
    assert "Plug the vests in once" in notices(window)
    library = Library(tmp_path / "library")
    for label in ("Vest 10", "Vest 2"):
        library.logs.note_vest(label, label)
    window.desk.change(
        lambda library: library.club.enrol(Listed(name, "Rovers") for name in (MARKUP, "Ana", "Bea"))
    )
    settle(window)
    press(window, "Hand-out list…")
    form = dialog(window)
    for first, second, problem in (
        ("Nobody", "", "not in this team"),
        ("Bea", "bea", "Bea is down for 2 vests"),
    ):
        form.fields["Vest 2"].setText(first)
        form.fields["Vest 10"].setText(second)
        press(form, "Save")
        assert problem in dialog(window).problem.text()
    form.fields["Vest 10"].clear()
    press(form, "Fill the gaps")
    press(form, "Save and print…")
    choose_file(window, tmp_path / "list.pdf")
    text = " ".join(PdfReader(tmp_path / "list.pdf").pages[0].extract_text().split())
    assert f"Vest 2 Bea Vest 10 {MARKUP} No vest Ana" in text
    assert library.hand_outs.of(window.desk.team.id)["Vest 2"].name == "Bea"
