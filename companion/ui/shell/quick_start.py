"""All that is done for a quick start.

The Due count, the roster's remarks and the parts of the sheet need every subject, and loading
those takes as long again as painting the window. So the first paint goes without them. They are
then imported one module at a time, between clicks, and every view is refreshed. No page knows of
this: whatever else is used in the meantime loads there and then.
"""

import gc
import pkgutil
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QWidget

from companion import campaign
from companion.campaign.core.due import DUES
from companion.campaign.party.sheet import REMARKS
from companion.refusal import Refusal
from companion.ui.core.controller import Controller


class QuickStart(QTimer):
    """Holds back what the first paint does not need. It does nothing once all is loaded."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.finished = "companion.campaign.wiring" in sys.modules
        self._controller, self._parts = controller, controller.parts
        self._modules = pkgutil.walk_packages(campaign.__path__, "companion.campaign.")
        self._after_paint: Callable[[], None] = lambda: None
        self.timeout.connect(self._load_one)
        if self.finished:
            controller.campaign.read_every_rule()
        else:
            controller.campaign.mute([DUES, REMARKS])
            controller.parts = self._parts._replace(sheet=())

    def after_paint(self, widget: QWidget, work: Callable[[], None]) -> None:
        """Once that widget has been painted, do the work and start loading."""
        if self.finished:
            work()
        else:
            self._after_paint = work
            widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint and not (self.finished or self.isActive()):
            QTimer.singleShot(0, self, self._after_paint)
            self._after_paint = lambda: None
            self.start()
        elif event.type() == QEvent.Type.Hide:  # the campaign may be closing
            self.stop()
        return False

    def _load_one(self) -> None:
        if self._controller.campaign.file.on_loan:
            return
        for module in self._modules:
            if module.name not in sys.modules and not module.name.endswith(".wiring"):
                import_module(module.name)
                return
        self.stop()
        self._controller.campaign.mute([])
        self._controller.parts = self._parts
        self._controller.campaign.read_every_rule()
        with suppress(Refusal):  # the first action will meet it again, and say so
            self._controller.campaign.make_ready()
        gc.freeze()  # all of this lives as long as the program, and would slow each collection
        self.finished = True
        self._controller.changed.emit()
