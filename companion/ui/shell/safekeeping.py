"""Backups as the referee works, and what to offer when the file is in trouble."""

from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from companion.campaign.books import Books
from companion.campaign.sessions import find_session
from companion.refusal import Refusal
from companion.store import backups
from companion.store.backups import Backup
from companion.store.file import Displaced, locked
from companion.store.formats import Unreadable
from companion.ui.desk import Desk
from companion.ui.widgets.actions import Dialog
from companion.ui.widgets.grid import Column, Grid
from companion.ui.widgets.layout import SPRING, row
from companion.ui.widgets.text import button, hint, label

if TYPE_CHECKING:
    from companion.ui.shell.window import MainWindow

LOOK_EVERY = 2_000  # ms


def _latest_recorded(books: Books) -> int | None:
    latest = find_session(books)
    return latest.id if latest and latest.ended is not None else None


def _when(backup: Backup) -> str:
    return f"{backup.made.day} {backup.made:%B %Y, %H:%M}"


class Safekeeping(QObject):
    """Watches over one open campaign. Copies are made on another thread."""

    _copied = Signal(object)  # a Future

    def __init__(self, window: "MainWindow", desk: Desk) -> None:
        super().__init__(desk)
        self._window, self._desk = window, desk
        self._path = desk.campaign.file.path
        self._copier = ThreadPoolExecutor(1)
        self._recorded = desk.ask(_latest_recorded)
        self._copied.connect(self._report)
        desk.performed.connect(self._after_a_session)
        self._watch = QTimer(self, interval=LOOK_EVERY)
        self._watch.timeout.connect(self.look)
        self._watch.start()
        if desk.warm:
            self._on_opening()
        else:  # checking a large copy would slow the first paint
            desk.painted.connect(self._on_opening, Qt.ConnectionType.SingleShotConnection)

    def finish(self) -> None:
        """Before the file closes."""
        self._watch.stop()
        self._copier.shutdown()

    def look(self) -> None:
        if self._desk.campaign.file.on_loan:
            return
        try:
            self._desk.campaign.file.require_in_place()
        except Displaced as displaced:
            self._watch.stop()
            self._offer_to_reopen(str(displaced))
        except Refusal as refusal:
            self._desk.refused.emit(str(refusal), None)

    def stop_at_damage(self) -> None:
        """Close the file before more is written into it. Deferred, as Qt may be painting."""

        def stop() -> None:
            if self._window.workspace and self._window.workspace.desk is self._desk:
                self._window.close_campaign()
                offer_backup(self._window, self._path, f"{self._path.name} is damaged.")

        QTimer.singleShot(0, self, stop)

    def _on_opening(self) -> None:
        self._back_up(backups.OPENED)

    def _after_a_session(self) -> None:
        before, self._recorded = self._recorded, self._desk.ask(_latest_recorded)
        if self._recorded and self._recorded != before:
            self._back_up(backups.SESSION)

    def _back_up(self, occasion: str) -> None:
        self._copier.submit(backups.back_up, self._path, occasion).add_done_callback(
            self._copied.emit
        )

    def _report(self, copy: Future[Path]) -> None:
        try:
            copy.result()
        except Unreadable:
            self.stop_at_damage()
        except Refusal as refusal:
            self._desk.refused.emit(f"No backup could be made. {refusal}", None)

    def _offer_to_reopen(self, words: str) -> None:
        dialog = Dialog(self._window, "The file has changed under us", label(words, wrap=True))
        choices = {
            "Open the file that is there now": self._path,
            "Open the rescued copy": self._desk.campaign.file.rescued,
        }
        buttons = row(SPRING)
        for choice, path in choices.items():
            if path and path.exists():
                made = button(choice, dialog.accept)
                made.clicked.connect(partial(self._window.reopen, path))
                buttons.addWidget(made)
        dialog.body.addLayout(buttons)
        dialog.open()


def offer_backup(window: "MainWindow", path: Path, trouble: str) -> None:
    backup = backups.latest_good(path)
    if backup is None:
        window.complain(trouble)
        return
    words = (
        f"{trouble} The latest good backup is from {_when(backup)}. The present file is kept too."
    )
    dialog = Dialog(window, "Restore the latest backup?", label(words, wrap=True))
    restore = button("Restore it", dialog.accept, look="primary")
    dialog.accepted.connect(partial(_restore, window, path, backup))
    dialog.body.addLayout(row(SPRING, restore, button("Not now", dialog.reject)))
    dialog.open()


def _restore(window: "MainWindow", path: Path, backup: Backup) -> None:
    window.close_campaign()
    try:
        with locked(path):
            backups.restore(path, backup)
    except Refusal as refusal:
        window.complain(str(refusal))
    window.open_campaign(path)


class Backups(Dialog):
    def __init__(self, window: "MainWindow", path: Path) -> None:
        self._window, self._path = window, path
        self._list = Grid[Backup](
            "Backups",
            [
                Column("Made", _when),
                Column("Why", lambda backup: backup.occasion.capitalize(), 200),
            ],
            empty="None yet.",
        )
        self._words = hint(
            f"Kept in {backups.folder_of(path)}. Restoring one backs up the present state too."
        )
        self._restore = button("Restore", self.accept, look="primary")
        buttons = row(
            button("Back up now", self._back_up, "content-save-outline"),
            SPRING,
            self._restore,
            button("Close", self.reject),
        )
        super().__init__(window, "Backups", self._words, (self._list, 1), buttons, width=600)
        self.accepted.connect(self._restore_chosen)
        self.resize(600, 500)
        self._show()

    def _show(self) -> None:
        self._list.show_rows(backups.backups_of(self._path))
        self._restore.setEnabled(self._list.chosen is not None)

    def _back_up(self) -> None:
        try:
            backups.back_up(self._path, backups.BY_HAND)
        except Refusal as refusal:
            self._words.setText(str(refusal))
        self._show()

    def _restore_chosen(self) -> None:
        if backup := self._list.chosen:
            _restore(self._window, self._path, backup)
