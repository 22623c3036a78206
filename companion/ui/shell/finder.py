"""Ctrl+K: any character, note, page or command."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from companion.campaign.core.reader import Place
from companion.campaign.core.search import closeness, folded, search, snippet
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.actions import Dialog
from companion.ui.core.widgets.cells import Cell, Column
from companion.ui.core.widgets.fields import TextField
from companion.ui.core.widgets.grid import TWO_LINES, Grid
from companion.ui.wiring import TABS

MOST_SHOWN = 50
BY_TEXT = 2  # the `closeness` of what matches, but not by its name


class _Match(NamedTuple):
    """Something that can be found, and what choosing it does."""

    name: str
    detail: str
    text: str
    run: Callable[[], object]


class Finder(Dialog):
    """The dialog that finds anything."""

    def __init__(self, controller: Controller, parent: QWidget) -> None:
        self._wanted = TextField("Find", hint="A character, spell, monster, note or command")
        self._results = Grid[_Match](
            "Results",
            [
                Column(
                    "", lambda result: Cell(result.name, snippet(result.text, self._wanted.value))
                ),
                Column("", lambda result: Cell(result.detail, tone="muted"), 220, right=True),
            ],
            row_height=TWO_LINES,
            empty="Nothing by that name.",
        )
        super().__init__(parent, "Find anything", self._wanted, (self._results, 1), width=620)
        menus = (one.menu() for one in cast(QMainWindow, parent.window()).menuBar().actions())
        actions = [action for menu in menus if isinstance(menu, QMenu) for action in menu.actions()]
        self._controller = controller
        found = [
            _Match(page.label, tab.label, "", partial(controller.go, Place(tab.key, page.key)))
            for tab in TABS
            for page in tab.pages
        ]
        found += [
            _Match(action.text().rstrip("…"), action.shortcut().toString(), "", action.trigger)
            for action in actions
            if action.text() and action.isEnabled() and not action.menu()
        ]
        self._commands = found
        self._wanted.changed.connect(self._search)
        self._wanted.returnPressed.connect(self._open)
        self._results.clicked.connect(self._open)
        self._results.opened.connect(self._open)
        self.resize(620, 460)
        self._search()

    def _search(self) -> None:
        wanted = folded(self._wanted.value.strip())
        things = [
            _Match(one.name, one.detail, one.text, partial(self._controller.go, one.place))
            for one in self._controller.ask(lambda reader: search(reader, wanted))[:MOST_SHOWN]
        ]

        def rank(match: _Match) -> int:
            by_name = closeness(wanted, folded(match.name))
            return BY_TEXT if by_name is None else by_name

        commands = [one for one in self._commands if rank(one) < BY_TEXT]
        self._results.show_rows(sorted(things + commands, key=rank)[:MOST_SHOWN])
        self._results.choose(0)

    def _open(self) -> None:
        if self.isVisible() and (result := self._results.chosen):
            self.accept()
            result.run()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Up.value: -1, Qt.Key.Key_Down.value: 1}.get(event.key())
        if step is None:
            super().keyPressEvent(event)
        else:
            self._results.choose((self._results.chosen_key or 0) + step)
