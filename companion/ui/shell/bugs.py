"""A bug is logged and shown, and the program carries on."""

import logging
import sys
import traceback
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from companion import __version__
from companion.refusal import Refusal
from companion.store.core.formats import Unreadable
from companion.ui.core.widgets.actions import Dialog
from companion.ui.core.widgets.layout import SPRING, row
from companion.ui.core.widgets.text import button, hint
from companion.ui.shell.window import MainWindow

LINGERS = 400  # milliseconds


class BugReport(Dialog):
    """The dialog that reports a bug."""

    def __init__(self, parent: QWidget, words: str, details: str) -> None:
        super().__init__(parent, "Something went wrong", hint(words))
        copy = button("Copy the details", lambda: QApplication.clipboard().setText(details))
        self.body.addLayout(row(SPRING, copy, button("Carry on", self.accept, look="primary")))
        # It lingers unseen, since closing it repaints the page, which may repeat the bug.
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, on=False)
        self.finished.connect(lambda: QTimer.singleShot(LINGERS, self, self.deleteLater))


def catch_bugs(window: MainWindow, log: Path) -> None:
    """Log and show every uncaught exception. Without this, an exception in a Qt slot vanishes."""

    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        details = f"Version {__version__}\n" + "".join(
            traceback.format_exception(kind, error, trace)
        )
        logging.getLogger("companion").error(details)
        if isinstance(error, Unreadable) and window.workspace:
            window.safekeeping.stop_at_damage(str(error))
            return
        if window.findChild(BugReport):  # a fault in painting would open one for ever
            return
        if window.workspace and window.safekeeping.blames_damage():
            return
        if isinstance(error, Refusal):
            BugReport(window, str(error), details).open()
        else:
            words = (
                "That is a fault in the program. Your campaign is safe: an action is saved whole "
                f"or not at all. The details are in {log}."
            )
            BugReport(window, words, details).open()

    sys.excepthook = report
