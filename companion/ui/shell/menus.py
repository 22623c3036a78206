"""Menus and shortcuts."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, get_args

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from companion.campaign.books import Audience, Place
from companion.ui.desk import Desk
from companion.ui.parts import COMMANDS, Command, MenuName, pages_of
from companion.ui.shell.safekeeping import Backups
from companion.ui.widgets.text import literal

if TYPE_CHECKING:
    from companion.ui.shell.window import MainWindow

LONGEST_UNDO = 60


class Menus:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        self._desk: Desk | None = None
        self._commands: dict[QAction, Command] = {}
        self._menus: dict[MenuName, QMenu] = {
            name: window.menuBar().addMenu(f"&{name}") for name in get_args(MenuName)
        }

        self._always("File", "New campaign…", window.new_campaign, "Ctrl+N")
        self._always("File", "Open…", window.choose_campaign, "Ctrl+O")
        self._recent = self._menus["File"].addMenu("Open recent")
        self._recent.aboutToShow.connect(self._list_recent)
        self._always("File", "Open the sample campaign", window.open_sample)
        self._undo = self._add(Command("Edit", "Undo", lambda desk, _: desk.undo(), "Ctrl+Z"))
        self._redo = self._add(Command("Edit", "Redo", lambda desk, _: desk.redo()))
        self._redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
        self.finding = self._add(Command("Edit", "Find anything…", self._find, "Ctrl+K"))
        self.advancing = self._add(Command("Campaign", "Advance time…", self._advance, "Ctrl+T"))
        self.due = self._add(Command("Campaign", "What is due…", self._list_due, "Ctrl+D"))
        for number, page in enumerate((page for page in pages_of() if page.icon), 1):
            self._add(Command("View", page.label, go_to(Place(page.key)), f"Ctrl+{number}"))
        self._menus["View"].addSeparator()
        self.watching = self._always("View", "Players are watching", self._watch, "Ctrl+Shift+H")
        self.watching.setCheckable(True)
        self._offer_appearances()

        self._menus["File"].addSeparator()
        for command in COMMANDS:
            self._add(command)
        self._menus["File"].addSeparator()
        self._add(Command("File", "Backups…", self._backups))
        self._add(Command("File", "Close campaign", lambda *_: window.close_campaign(), "Ctrl+W"))
        self._always("File", "Quit", window.close, "Ctrl+Q")
        self._always("Help", "Manual", self._manual, "F1")

    def follow(self, desk: Desk | None) -> None:
        self._desk = desk
        if desk:
            desk.changed.connect(self._refresh)
            desk.audience_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        desk = self._desk
        for action, command in self._commands.items():
            action.setEnabled(desk is not None and not (command.secret and desk.watched))
        undo = desk.campaign.next_undo(desk.audience) if desk else None
        redo = desk.campaign.next_redo(desk.audience) if desk else None
        for action, verb, words in ((self._undo, "Undo", undo), (self._redo, "Redo", redo)):
            action.setEnabled(words is not None)
            action.setText(literal(f"{verb}: {words}"[:LONGEST_UNDO]) if words else verb)

    def _always(
        self, menu: MenuName, words: str, run: Callable[[], object], keys: str = ""
    ) -> QAction:
        action = self._menus[menu].addAction(words)
        action.setShortcut(QKeySequence(keys))
        action.triggered.connect(lambda: run())
        return action

    def _add(self, command: Command) -> QAction:
        def run() -> None:
            if self._desk:
                command.run(self._desk, self._window)

        action = self._always(command.menu, command.label, run, command.shortcut)
        self._commands[action] = command
        return action

    def _offer_appearances(self) -> None:
        menu = self._menus["View"].addMenu("Appearance")
        group = QActionGroup(menu)
        for key, words in (("system", "Follow the system"), ("light", "Light"), ("dark", "Dark")):
            action = group.addAction(
                menu.addAction(words, partial(self._window.set_appearance, key))
            )
            action.setCheckable(True)
            action.setChecked(key == self._window.preferences.appearance)

    def _list_recent(self) -> None:
        self._recent.clear()
        for path in self._window.preferences.recent:
            self._recent.addAction(literal(path.stem), partial(self._window.open_campaign, path))

    def _watch(self) -> None:
        self._window.show_to(Audience.PLAYERS if self.watching.isChecked() else Audience.REFEREE)

    def _advance(self, desk: Desk, _: object) -> None:
        from companion.ui.shell.clock import AdvanceTime

        AdvanceTime(desk, self._window).open()

    def _list_due(self, desk: Desk, _: object) -> None:
        from companion.ui.shell.clock import DueList

        DueList(desk, self._window).open()

    def _find(self, desk: Desk, _: object) -> None:
        from companion.ui.shell.finder import Finder

        actions = [action for menu in self._menus.values() for action in menu.actions()]
        Finder(desk, self._window, actions).open()

    def _backups(self, desk: Desk, _: object) -> None:
        Backups(self._window, desk.campaign.file.path).open()

    def _manual(self) -> None:
        from companion.ui.shell.manual import Manual

        Manual(self._window).show()


def go_to(place: Place) -> Callable[[Desk, object], None]:
    return lambda desk, _: desk.go(place)
