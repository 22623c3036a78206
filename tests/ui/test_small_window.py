"""Every page and dialog fits a window of 1000 x 640: a laptop at 150%, or half a screen."""

import inspect
from itertools import combinations

import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QFileDialog,
    QLabel,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QToolBar,
    QWidget,
)

from companion.campaign.core.reader import Place
from companion.campaign.party.people import everyone
from companion.campaign.treasury.changeover import change_game
from companion.ui.core.declarations import load
from companion.ui.core.widgets.grid import Grid
from companion.ui.core.widgets.layout import Card, panel, row, scrolling
from companion.ui.core.widgets.text import ElidedLabel, button
from companion.ui.self_test import every_place, settle
from companion.ui.wiring import COMMANDS, PARTS, TABS
from tests.clicker.hands import items_of

WIDTH, HEIGHT, TITLE_BAR = 1000, 640, 40
LEAST_COLUMN, LEAST_TITLE = 90, 80
MOST_ROWS = 24
BX = ["bx", "by-the-book"]


def misfits(top):
    """What is cut off, squeezed, overlapped or scrolls sideways within a widget."""
    shown = [one for one in top.findChildren(QWidget) if one.isVisible() and not one.isWindow()]
    # A tool bar moves what does not fit into a menu.
    for one in (one for one in shown if not isinstance(one.parent(), QToolBar)):
        name = one.accessibleName() or (
            one.text() if isinstance(one, QLabel) else type(one).__name__
        )
        parent = one.parentWidget()
        if isinstance(one, QScrollArea) and one.horizontalScrollBar().maximum():
            yield f"scrolls sideways by {one.horizontalScrollBar().maximum()}"
        if parent.layout() and one.width() and not parent.rect().contains(one.geometry()):
            yield f"{name} is cut off"
        if isinstance(one, Grid):
            yield from (f"{name}: {fault}" for fault in _squeezed_columns(one))
        elif isinstance(one, Card) and one.title.isVisible():
            if one.title.width() < min(one.title.sizeHint().width() - 2, LEAST_TITLE):
                yield f"the title {one.title.text()} has no room"
        elif _must_show_whole(one) and one.width() < one.minimumSizeHint().width() - 1:
            yield f"{name} is squeezed"
    fields = [
        one for one in shown if isinstance(one, QAbstractButton | QLineEdit | QComboBox | Card)
    ]
    for one, other in combinations(fields, 2):
        if one.parent() is other.parent() and one.geometry().intersects(other.geometry()):
            yield f"{one.accessibleName()} overlaps {other.accessibleName()}"


def _must_show_whole(widget):
    if isinstance(widget, QLabel):
        return not (widget.wordWrap() or isinstance(widget, ElidedLabel))
    return isinstance(widget, QPushButton)


def _squeezed_columns(grid):
    header = grid.horizontalHeader()
    if header.length() > grid.viewport().width():
        yield "its columns run off the edge"
    for number in range(header.count()):
        shares = header.sectionResizeMode(number) == header.ResizeMode.Stretch
        if shares and not grid.isColumnHidden(number) and header.sectionSize(number) < LEAST_COLUMN:
            yield f"column {number + 1} is {header.sectionSize(number)} wide"


def views(ui, place):
    """A page, again and again: with each of its inner pages chosen, and then each of its rows."""
    ui.controller.go(place)
    settle()
    page = ui.window.workspace.tabs.current
    page = page.pages.current if hasattr(page, "pages") else page
    yield page
    for pill in page.findChildren(QAbstractButton)[::-1]:
        if pill.property("look") == "pill" and pill.isVisible():
            pill.click()
            settle()
            yield page
    grid = next((g for g in page.findChildren(Grid) if g.isVisible() and g.chosen_key), None)
    rows = grid.model().rowCount() if grid else 0
    for number in range(1, rows if rows <= MOST_ROWS else 0):
        grid.setCurrentIndex(grid.model().index(number, 0))
        settle()
        yield page


def on_a_page(page):
    yield from misfits(page)
    least = page.minimumSizeHint()
    if least.width() > page.width() or least.height() > page.height():
        yield f"needs {least.width()} x {least.height()}, and has {page.width()} x {page.height()}"


def commands(table):
    """Each command that needs nothing more than a person, with that person."""
    people = table.ask(everyone)
    for key, command in COMMANDS.items():
        if command.does and not isinstance(command.does, Place):
            needs = list(inspect.signature(load(command.does)).parameters.values())[2:]
            item = next((item for item in PARTS.person_menu if item.id == key), None)
            if all(one.default is not one.empty for one in needs):
                yield key, ()
            elif people and (item or key == "xp_statement"):
                yield key, (people[0].id,)


def in_a_dialog(dialog):
    least = dialog.minimumSize().expandedTo(dialog.minimumSizeHint())
    dialog.resize(dialog.size().boundedTo(dialog.parent().size()))
    settle()
    height = max(least.height(), dialog.layout().minimumHeightForWidth(dialog.width()))
    if least.width() > WIDTH or height > HEIGHT - TITLE_BAR:
        yield f"needs {least.width()} x {height}"
    yield from misfits(dialog)


def in_open_dialogs(ui):
    """The misfits of whatever dialogs are open, which are then closed."""
    settle()
    while (dialog := ui.front) is not ui.window:
        yield from (f"{dialog.windowTitle()}: {fault}" for fault in in_a_dialog(dialog))
        dialog.reject()
        settle()


def untried(page, tried):
    """How to press a button or a menu's item of the page that has not been pressed yet."""
    for one in page.findChildren(QPushButton):
        if one.isVisible() and one.isEnabled() and not one.isCheckable():
            items = items_of(one.menu()) if one.menu() else ()
            ways = {item.text(): item.trigger for item in items}
            for name, press in (ways if one.menu() else {one.accessibleName(): one.click}).items():
                if name not in tried:
                    tried.add(name)
                    return press
    return None


@pytest.fixture
def small(ui, monkeypatch):
    """The window at its smallest. The system's file dialogs are cancelled."""
    for name in ("getOpenFileName", "getOpenFileNames", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, name, lambda *_: ("", ""))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: "")
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda _: True)
    ui.window.setFixedSize(WIDTH, HEIGHT)
    return ui


def assert_none(found):
    assert not (found := "\n".join(dict.fromkeys(found))), found


@pytest.mark.parametrize(
    ("campaign", "game"),
    [("sample", ()), ("sample", BX), ("table", ())],
    ids=["sample", "bx", "empty"],
)
def test_every_page_fits(small, request, campaign, game):
    table = request.getfixturevalue(campaign)
    if game:
        table.do(change_game, game, allow=True)
    small.sit_at(table)
    assert_none(
        f"{place.tab}/{place.page}: {fault}"
        for place in every_place()
        for page in views(small, place)
        for fault in on_a_page(page)
    )
    least = small.window.minimumSizeHint()
    assert least.boundedTo(QSize(WIDTH, HEIGHT)) == least


def test_every_dialog_of_a_command_fits(small, sample):
    small.sit_at(sample)
    found = []
    for key, arguments in commands(sample):
        small.controller.run(key, small.window, *arguments)
        found += in_open_dialogs(small)
    for key in ("new_campaign", "backups", "manual"):
        small.window.menus.actions[key].trigger()
        found += in_open_dialogs(small)
    assert_none(found)


def test_the_welcome_page_fits(small):
    settle()
    assert_none(misfits(small.window))


@pytest.mark.parametrize("tab", [tab.key for tab in TABS])
def test_every_dialog_behind_a_button_fits(small, sample, tab):
    """Every button is pressed once. Whatever it shows must fit, and what it does is undone."""
    small.sit_at(sample)
    found = []
    for place in (place for place in every_place() if place.tab == tab):
        tried = {command.label for command in COMMANDS.values() if command.label.endswith("…")}
        for page in views(small, place):
            while press := untried(page, tried):
                press()
                found += in_open_dialogs(small)
                found += (f"{tab}/{place.page}: {fault}" for fault in misfits(page))
                while sample.campaign.next_undo():
                    small.controller.undo()
                small.controller.go(place)
                settle()
    assert_none(found)


def test_what_does_not_fit_is_noticed(qtbot):
    def buttons():
        return row(*(button(f"Button {number}") for number in range(5)))

    whole = panel(row(panel(buttons()), scrolling(buttons())))
    qtbot.addWidget(whole)
    whole.setFixedSize(300, 100)
    whole.show()
    settle()
    found = " ".join(misfits(whole))
    assert "scrolls sideways" in found
    assert "Button 0 is squeezed" in found


def test_there_are_at_most_28_screens():
    assert len(every_place()) <= 28
