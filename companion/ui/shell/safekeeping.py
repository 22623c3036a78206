"""Backups as the referee works, and what to offer when the file is in trouble."""

from concurrent.futures import Future
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from companion.campaign.core.reader import Reader
from companion.campaign.diagnosis import diagnosis, latest_good
from companion.campaign.journal.sessions import find_session
from companion.refusal import Refusal
from companion.store.core import backups
from companion.store.core.backups import Backup
from companion.store.core.file import Displaced, locked
from companion.store.core.formats import Unreadable
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.actions import Dialog
from companion.ui.core.widgets.cells import Column
from companion.ui.core.widgets.grid import Grid
from companion.ui.core.widgets.layout import SPRING, row
from companion.ui.core.widgets.text import button, hint, label
from companion.ui.core.work import Job, Progress
from companion.ui.shell.host import Host

LOOK_EVERY = 2_000  # ms


def _latest_recorded(reader: Reader) -> int | None:
    latest = find_session(reader)
    return latest.id if latest and latest.ended is not None else None


def _when(backup: Backup) -> str:
    return f"{backup.made.day} {backup.made:%B %Y, %H:%M}"


class Safekeeping(QObject):
    """Watches over one open campaign. Copies are made on another thread."""

    def __init__(self, host: Host, controller: Controller) -> None:
        super().__init__(controller)
        self._host, self._controller = host, controller
        self._path = controller.campaign.file.path
        self._copying: list[Job[Path]] = []
        self._recorded = controller.ask(_latest_recorded)
        self._open = True
        self._trouble: str | None = None
        controller.performed.connect(self._after_a_session)
        self._watch = QTimer(self, interval=LOOK_EVERY)
        self._watch.timeout.connect(self.look)
        self._watch.start()

    def finish(self) -> None:
        """Stop watching, and wait for any backup. Before the file closes."""
        self._watch.stop()
        self._open = False
        for job in self._copying:
            job.wait()

    def look(self) -> None:
        if self._controller.campaign.file.on_loan:
            return
        try:
            self._controller.campaign.file.require_in_place()
        except Displaced as displaced:
            self._watch.stop()
            self._offer_to_reopen(str(displaced))
        except Refusal as refusal:
            self._controller.refused.emit(str(refusal), None)

    def stop_at_damage(self, trouble: str) -> None:
        """Close the file before more is written into it. Deferred, as Qt may be painting."""

        def stop() -> None:
            if self._open:
                self._host.close_campaign()
                offer_backup(self._host, self._path, trouble)

        QTimer.singleShot(0, self, stop)

    def blames_damage(self) -> bool:
        """Whether a bad value in the file explains an unexpected error. If so, it says so.

        The backup is offered once, and the campaign stays open, as the rest may be worth saving.
        """
        if self._trouble:
            self._controller.refused.emit(f"{self._trouble} See File → Backups.", None)
        elif trouble := diagnosis(self._path):
            self._trouble = trouble
            QTimer.singleShot(0, self, lambda: offer_backup(self._host, self._path, trouble))
        return self._trouble is not None

    def _after_a_session(self) -> None:
        before, self._recorded = self._recorded, self._controller.ask(_latest_recorded)
        if self._recorded and self._recorded != before:
            self.back_up(backups.SESSION)

    def back_up(self, occasion: str = backups.OPENED) -> None:
        """Make a backup on another thread, after any that is still being made."""
        earlier = self._copying

        def copy(_: Progress) -> Path:
            for job in earlier:
                job.wait()
            return backups.back_up(self._path, occasion)

        self._copying = [Job(copy)]
        self._copying[0].ended.connect(self._report)
        self._copying[0].begin()

    def _report(self, copy: Future[Path]) -> None:
        try:
            copy.result()
        except Unreadable as damage:
            self.stop_at_damage(str(damage))
        except Refusal as refusal:
            self._controller.refused.emit(f"No backup could be made. {refusal}", None)

    def _offer_to_reopen(self, words: str) -> None:
        dialog = Dialog(self._host.window, "The file has changed under us", label(words, wrap=True))
        choices = {
            "Open the file that is there now": self._path,
            "Open the rescued copy": self._controller.campaign.file.rescued,
        }
        buttons = row(SPRING)
        for choice, path in choices.items():
            if path and path.exists():
                made = button(choice, dialog.accept)
                made.clicked.connect(partial(_reopen, self._host, path))
                buttons.addWidget(made)
        dialog.body.addLayout(buttons)
        dialog.open()


def offer_backup(host: Host, path: Path, trouble: str) -> None:
    """Say what is wrong with a file, and offer its latest good backup."""
    backup = latest_good(path)
    if backup is None:
        host.complain(f"{trouble} There is no good backup of it.")
        return
    words = (
        f"{trouble} The latest good backup is from {_when(backup)}. The present file is kept too."
    )
    dialog = Dialog(host.window, "Restore the latest backup?", label(words, wrap=True))
    restore = button("Restore it", dialog.accept, look="primary")
    dialog.accepted.connect(partial(_restore, host, path, backup))
    dialog.body.addLayout(row(SPRING, restore, button("Not now", dialog.reject)))
    dialog.open()


def _restore(host: Host, path: Path, backup: Backup) -> None:
    host.close_campaign()
    try:
        with locked(path):
            backups.restore(path, backup)
    except Refusal as refusal:
        host.complain(str(refusal))
    host.open_campaign(path)


class Backups(Dialog):
    """The dialog that lists, makes and restores backups."""

    def __init__(self, host: Host, path: Path) -> None:
        self._host, self._path = host, path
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
        super().__init__(host.window, "Backups", self._words, (self._list, 1), buttons, width=600)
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
            _restore(self._host, self._path, backup)


def _reopen(host: Host, path: Path) -> None:
    host.close_campaign()
    host.open_campaign(path)
