import json

import pytest
from PyQt6.QtWidgets import QFileDialog

from tests.companion.vests.workshop.fixtures import OLD_VERSION, mount
from tests.companion.views.driving import MARKUP, cells, dialog, notices, press, settle, texts, wait_until
from tests.rig.sentences import run
from touchline.companion.vests.usb import SerialTransport, find_usb
from touchline.companion.vests.virtual import VirtualVest
from touchline.companion.views.vests import VestsPage
from touchline.companion.views.workshop.page import WorkshopPage
from touchline.firmware import VERSION


@pytest.fixture
def workshop(open_window):
    """Opens the page with nothing plugged in, and then plugs in what `usb` finds."""

    def opened(usb, rows):
        finders = [list]
        window = open_window(usb=lambda: finders[0]())
        page = window.go_to(WorkshopPage)
        assert "No vests yet" in texts(page)
        finders[0] = usb
        wait_until(lambda: len(page.table.rows) == rows)
        settle(window)
        return window, page

    return opened


def on_usb(vests):
    return lambda: [SerialTransport(vest.url) for vest in vests]


def states(page):
    return [page.table.state_of(member) for member in page.table.rows]


def test_the_table_shows_each_vests_health_and_keeps_one_that_is_unplugged(workshop):
    vests = [VirtualVest(label, run(5).nmea) for label in ("vest 10", "vest 9", MARKUP)]
    vests[1].board.millivolts = 3500
    vests[1].wait(6)
    _, page = workshop(on_usb(vests), 3)
    assert cells(page.table, "Vest") == [MARKUP, "vest 9", "vest 10"]
    assert cells(page.table, "Battery") == ["4.00 V", "3.50 V", "4.00 V"]
    assert states(page) == ["Ready", "Check the battery", "Ready"]
    assert MARKUP in texts(page.detail)
    vests.pop()
    wait_until(lambda: states(page)[0] == "Not plugged in")
    assert cells(page.table, "Battery") == ["4.00 V", "3.50 V", "4.00 V"]
    assert cells(page.table, "Card")[0].endswith("free") and cells(page.table, "Firmware")[0] == VERSION
    assert "2 of 3 vests plugged in · 1 to check" in texts(page)
    assert not page.test.isEnabled() and not page.update_all.isEnabled()


def test_no_sync_starts_while_it_is_in_view_and_one_does_afterwards(workshop):
    vests = [VirtualVest("vest-01", run(5).nmea)]
    window, page = workshop(on_usb(vests), 1)
    assert page.table.rows[0].identity.key_id is None and not window.pages[VestsPage].cards
    window.go_to(VestsPage)
    wait_until(lambda: window.desk.contents.vests and window.desk.contents.vests[0].synced_s)


def test_it_waits_for_a_sync_and_holds_the_ports_until_its_own_work_ends(hub, old_flash, open_window):
    board = hub.add().switch_on()  # silent, so the sync listens for seconds
    hub.add(like=old_flash).switch_on()
    plugged_in = []
    window = open_window(usb=lambda: find_usb() if plugged_in else [])
    plugged_in.append(True)
    wait_until(lambda: window.desk.syncing)
    page = window.go_to(WorkshopPage)
    assert "Waiting for the sync to finish…" in texts(page)
    board.switch_off()
    wait_until(page.update_all.isEnabled)
    assert cells(page.table, "Firmware") == [OLD_VERSION]
    press(page, "Update all")
    window.go_to(VestsPage)
    wait_until(lambda: page.table.shows_steps)
    assert window.desk.ports_wanted
    wait_until(lambda: f"updated to firmware {VERSION}" in notices(window))
    assert not window.desk.ports_wanted


def test_the_self_test_names_the_part(workshop):
    vests = [VirtualVest("vest-01", run(5).nmea), VirtualVest("vest-02", run(5).nmea)]
    vests[0].board.millivolts = 0
    vests[0].wait(6)
    window, page = workshop(on_usb(vests), 2)
    press(page, "Test all")
    settle(window)
    assert states(page) == ["Check the battery", "Ready"]
    assert "1 of 2 vests passed" in notices(window)
    assert "✗ Battery: Its battery cannot be measured" in " ".join(texts(page.detail))


def test_label_and_rate(workshop):
    vests = [VirtualVest("a"), VirtualVest("b")]
    window, page = workshop(on_usb(vests), 2)
    press(page, "Label and rate…")
    asked = dialog(window)
    asked.label.setText("x" * 61)
    press(asked, "Save")
    assert "Shorten it" in dialog(window).problem.text()
    asked.label.setText("a 7")
    asked.rate.setCurrentText("5 Hz")
    asked.for_all.setChecked(True)
    press(asked, "Save")
    wait_until(lambda: cells(page.table, "Vest") == ["a 7", "b"])
    assert cells(page.table, "Rate") == ["5 Hz", "5 Hz"]
    assert dialog(window) is None


def test_only_a_ticked_board_is_flashed(hub, image, workshop):
    chosen, bystander = hub.add().switch_on(), hub.add().switch_on()
    window, page = workshop(find_usb, 2)
    assert states(page) == ["Blank or not a vest"] * 2
    press(page, "Flash boards…")
    asked = dialog(window)
    asked.load(chosen.card)
    assert "not an image" in dialog(window).problem.text()
    asked.load(image)
    press(dialog(window), "Flash")
    assert "Tick each board" in asked.problem.text()
    next(box for plug, box in asked.boxes.items() if plug.port == chosen.port).setChecked(True)
    press(asked, "Flash")
    wait_until(lambda: "vest-e401: flashed" in notices(window))
    assert bystander.received == b""
    bystander.switch_off()
    wait_until(lambda: cells(page.table, "Firmware") == [VERSION])


def test_a_support_bundle_is_saved_where_asked(workshop, tmp_path):
    vests = [VirtualVest("vest-01", run(5).nmea)]
    window, page = workshop(on_usb(vests), 1)
    press(page, "Support bundle…")
    chooser = page.findChild(QFileDialog)
    chooser.fileSelected.emit(str(tmp_path / "help.json"))
    chooser.close()
    wait_until(lambda: "Saved help.json" in notices(window))
    assert json.loads((tmp_path / "help.json").read_text())["boards"][0]["firmware"] == VERSION


def test_a_card_is_found_and_imported(open_window, tmp_path, monkeypatch):
    window = open_window()
    page = window.go_to(WorkshopPage)
    card = mount(monkeypatch, tmp_path / "card")
    press(page, "Import a memory card")
    settle(window)
    assert "No card with logs was found" in notices(window)
    for name, data in VirtualVest("vest-01", run(5).nmea).board.card.files.items():
        (card / name).write_bytes(data)
    press(page, "Import a memory card")
    wait_until(lambda: "Imported 1 file" in notices(window))
