"""Switching to the players' view in the middle of work: fields filled in, and dialogs open."""

import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QTableView,
)

from companion.campaign.monsters.lairs import lairs, waiting_hoards
from companion.ui.self_test import every_place, settle
from companion.ui.wiring import COMMANDS
from tests.ui.test_secrets import SECRETS

SECRET = re.compile(f".*(?:{'|'.join(SECRETS)}).*")


@pytest.fixture
def ui(ui, sample, monkeypatch):
    for ask in ("getOpenFileName", "getOpenFileNames", "getSaveFileName"):
        monkeypatch.setattr(f"PySide6.QtWidgets.QFileDialog.{ask}", lambda *_: ("", ""))
    monkeypatch.setattr("PySide6.QtWidgets.QFileDialog.getExistingDirectory", lambda *_: "")
    ui.sit_at(sample)
    return ui


def secrets_in(text):
    return [found[0] for found in SECRET.finditer(text)]


def press_the_switch(ui):
    ui.front.activateWindow()
    settle()
    held = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
    ui.qtbot.keyClick(QApplication.focusWidget() or ui.front, Qt.Key.Key_H, held)
    settle()


def usable(holder, kind):
    return [one for one in holder.findChildren(kind) if one.isVisible() and one.isEnabled()]


def take_back(ui):
    while ui.controller.campaign.next_undo() is not None:
        ui.controller.undo()
    settle()


def each_usable(holder, kind):
    """Looked up afresh each time, since using one widget may rebuild the others."""
    for number in range(len(usable(holder, kind))):
        yield from usable(holder, kind)[number : number + 1]


def fill_in(ui, holder):
    """Pick a secret wherever one is offered, or else the last choice, and type in what is empty."""

    def best(options):
        return max(range(len(options)), key=lambda n: (bool(SECRET.search(options[n])), n))

    for grid in each_usable(holder, QTableView):
        if hasattr(grid, "chosen_key") and (rows := ui.rows(grid.accessibleName())):
            grid.selectRow(best([" ".join(row) for row in rows]))
    for choice in each_usable(holder, QComboBox):
        if choice.count():
            choice.setCurrentIndex(best([choice.itemText(n) for n in range(choice.count())]))
    for line in each_usable(holder, QLineEdit):
        if not line.text() and line.alignment() & Qt.AlignmentFlag.AlignRight:
            line.insert("3")
    for notes in each_usable(holder, QPlainTextEdit):
        if not notes.toPlainText():
            notes.insertPlainText("30 gp")
    settle()


def switch_over_the_dialog(ui):
    dialog = ui.front
    fill_in(ui, dialog)
    if ui.front is dialog:
        before = ui.text()
        press_the_switch(ui)
        assert (ui.controller.watched, ui.front) == (True, ui.window), dialog.windowTitle()
        assert secrets_in(ui.text()) == []
        press_the_switch(ui)
        assert (ui.front, ui.text()) == (dialog, before)
    while ui.front is not ui.window:
        ui.front.reject()


@pytest.mark.parametrize("place", every_place(), ids=lambda place: place.page or place.tab)
def test_the_switch_from_each_page_and_its_dialogs(ui, place):
    ui.controller.go(place)
    settle()
    page = ui.window.workspace.tabs.current
    page = page.pages.current if hasattr(page, "pages") else page
    fill_in(ui, page)
    press_the_switch(ui)
    assert ui.controller.watched
    assert secrets_in(ui.everything()) == []
    press_the_switch(ui)
    take_back(ui)
    for button in each_usable(page, QPushButton):
        if button.text().endswith("…") and not button.menu():
            button.click()
            settle()
            if ui.front is not ui.window:
                switch_over_the_dialog(ui)
            take_back(ui)


def test_the_switch_from_each_dialog_of_the_menus(ui):
    opened = 0
    for command_id, action in ui.window.menus.actions.items():
        if COMMANDS[command_id].label.endswith("…"):
            action.trigger()
            settle()
            if ui.front is not ui.window:
                opened += 1
                switch_over_the_dialog(ui)
    assert opened >= 15


def pick_the_reed_fort(ui, page):
    if page == "Record session":
        ui.click(page)
    else:
        ui.click("Treasury")
        ui.click("Hoards")
        ui.pick("Found", page)
    ui.pick("A prepared hoard", "The Reed Fort")


def is_taken(sample):
    return next(lair.hoard_taken for lair in sample.ask(lairs) if lair.name == "The Reed Fort")


@pytest.mark.parametrize("way_back", ["Players are watching", "Show it to them"])
@pytest.mark.parametrize(
    ("page", "verb"),
    [("Today", "Split"), ("In session 12", "Split"), ("Record session", "Record it")],
)
def test_a_picked_hoard_hides_and_is_still_taken(ui, sample, page, verb, way_back):
    pick_the_reed_fort(ui, page)
    filled_in = ui.text()
    ui.click("Players are watching")
    assert [h.name for h in sample.ask(lambda r: [*waiting_hoards(r)]) if h.name in ui.text()] == []
    assert secrets_in(ui.everything()) == []
    assert not ui.find(verb, QPushButton).isEnabled()
    ui.click(way_back)
    assert "abbot's mitre" in filled_in
    assert "abbot's mitre" in ui.text()
    assert not is_taken(sample)
    ui.click(verb)
    assert is_taken(sample)


def test_a_dialog_that_was_put_away_goes_with_its_campaign(ui):
    ui.menu("New character")
    press_the_switch(ui)
    ui.window.close_campaign()
    press_the_switch(ui)
    assert ui.front is ui.window


@pytest.mark.parametrize("way_back", ["Players are watching", "Show it to them"])
def test_an_unrevealed_foe_hides_and_is_still_awarded(ui, sample, way_back):
    ui.click("Record session")
    ui.pick("Add a foe", "Sluice haunt")
    ui.click("Players are watching")
    assert secrets_in(ui.everything()) == []
    assert not ui.find("Record it", QPushButton).isEnabled()
    ui.click(way_back)
    ui.click("Record it")
    assert "Sluice haunt" in sample.latest("party_awarded").words
