"""The menu bar, built from the wiring."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from companion.campaign.core.reader import Audience
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.text import literal
from companion.ui.shell.host import Host
from companion.ui.shell.safekeeping import Backups
from companion.ui.wiring import COMMANDS, MENUS, OPTIONAL_TABS, TABS

LONGEST_UNDO = 60  # letters
_APPEARANCES = {"system": "Follow the system", "light": "Light", "dark": "Dark"}


class Menus:
    """The window's menus. `actions` holds each item by its command's id."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._controller: Controller | None = None
        self._submenus = {key: QMenu(host.window) for key in ("open_recent", "appearance", "tabs")}
        self.actions: dict[str, QAction] = {}
        for name, groups in MENUS.items():
            menu = host.window.menuBar().addMenu(f"&{name}")
            for group in groups:
                if not menu.isEmpty():
                    menu.addSeparator()
                self.actions |= {command_id: self._add(menu, command_id) for command_id in group}
        self.actions["watching"].setCheckable(True)
        self._submenus["open_recent"].aboutToShow.connect(self._list_recent)
        self._list_appearances()
        self._tab_ticks = {
            tab.key: self._submenus["tabs"].addAction(tab.label, self._choose_tabs)
            for tab in TABS
            if tab.key in OPTIONAL_TABS
        }

    def follow(self, controller: Controller | None) -> None:
        """Act on that open campaign from now on, or on none."""
        self._controller = controller
        if controller:
            controller.changed.connect(self._refresh)
            controller.audience_changed.connect(self._refresh)
            self._leave_out(self._host.preferences.hidden_tabs(controller.campaign.file.path))
        self._refresh()

    def _choose_tabs(self) -> None:
        hidden = {key for key, tick in self._tab_ticks.items() if not tick.isChecked()}
        self._host.hide_tabs(hidden)
        self._leave_out(hidden)

    def _leave_out(self, hidden_tabs: set[str]) -> None:
        """Untick those tabs, and hide their commands."""
        for key, tick in self._tab_ticks.items():
            tick.setCheckable(True)
            tick.setChecked(key not in hidden_tabs)
        for command_id, action in self.actions.items():
            action.setVisible(COMMANDS[command_id].subject not in hidden_tabs)

    def _add(self, menu: QMenu, command_id: str) -> QAction:
        command = COMMANDS[command_id]
        if submenu := self._submenus.get(command_id):
            submenu.setTitle(command.label)
            return menu.addMenu(submenu)
        action = menu.addAction(command.label)
        action.setShortcuts(list(map(QKeySequence, command.shortcuts)))
        action.triggered.connect(lambda: self._run(command_id))
        return action

    def _run(self, command_id: str) -> None:
        host, controller = self._host, self._controller
        own: dict[str, Callable[[], object]] = {
            "new_campaign": host.new_campaign,
            "open": host.choose_campaign,
            "open_sample": host.open_sample,
            "close": host.close_campaign,
            "quit": host.window.close,
            "watching": self._switch_audience,
            "manual": host.show_manual,
        }
        if controller:
            own["undo"], own["redo"] = controller.undo, controller.redo
            own["backups"] = lambda: Backups(host, controller.campaign.file.path).open()
        if command_id in own:
            own[command_id]()
        elif controller:
            controller.run(command_id, host.window)

    def _refresh(self) -> None:
        controller = self._controller
        for command_id, action in self.actions.items():
            action.setEnabled(controller is not None or not COMMANDS[command_id].needs_campaign)
        undo = controller.campaign.next_undo(controller.audience) if controller else None
        redo = controller.campaign.next_redo(controller.audience) if controller else None
        for command_id, words in (("undo", undo), ("redo", redo)):
            action, verb = self.actions[command_id], COMMANDS[command_id].label
            action.setEnabled(words is not None)
            action.setText(literal(f"{verb}: {words}"[:LONGEST_UNDO]) if words else verb)

    def _list_appearances(self) -> None:
        menu = self._submenus["appearance"]
        group = QActionGroup(menu)
        for key, words in _APPEARANCES.items():
            action = group.addAction(menu.addAction(words, partial(self._host.set_appearance, key)))
            action.setCheckable(True)
            action.setChecked(key == self._host.preferences.appearance)

    def _list_recent(self) -> None:
        menu = self._submenus["open_recent"]
        menu.clear()
        for path in self._host.preferences.recent:
            menu.addAction(literal(path.stem), partial(self._host.open_campaign, path))

    def _switch_audience(self) -> None:
        watched = self.actions["watching"].isChecked()
        self._host.show_to(Audience.PLAYERS if watched else Audience.REFEREE)
