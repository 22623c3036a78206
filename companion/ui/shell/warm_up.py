"""The window paints before most subjects are imported, then fetches them between clicks."""

import gc
import sys
from contextlib import suppress
from importlib import import_module

from PySide6.QtCore import QTimer

from companion.hooks import subjects_of
from companion.refusal import Refusal
from companion.ui.desk import Desk

FLOORS = ("companion.rules", "companion.store.tables", "companion.campaign")


def not_yet_loaded() -> list[str]:
    return [name for floor in FLOORS for name in subjects_of(floor) if name not in sys.modules]


class WarmUp(QTimer):
    """Until `desk.warm`, the first page leaves out what other subjects add to it.

    Nothing else need care: a hook that is read loads its subjects there and then.
    """

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self._waiting = not_yet_loaded()
        desk.warm = not self._waiting
        self.timeout.connect(self._load_one)

    def begin(self) -> None:
        if not self._desk.warm and not self.isActive():
            QTimer.singleShot(0, self._desk, self._desk.painted.emit)
            self.start()

    def _load_one(self) -> None:
        if self._waiting:
            import_module(self._waiting.pop(0))
            return
        self.stop()
        with suppress(Refusal):  # the first action will meet it again, and say so
            self._desk.campaign.make_ready()
        gc.freeze()  # all of this lives as long as the program, and would slow each collection
        self._desk.warm = True
        self._desk.warmed.emit()
