"""An `ActionBar` for a long action, whose preview would hold up the page."""

from weakref import WeakSet

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent

from companion.ui.core.controller import Controller
from companion.ui.core.widgets.actions import ActionBar, Plan

PAUSE = 40  # milliseconds, in which the page is painted and more keys may come

patient_bars: WeakSet["PatientBar"] = WeakSet()  # for the self-test, which does not wait


class PatientBar(ActionBar):
    """Previews after a short pause, and only while in view."""

    def __init__(self, controller: Controller, verb: str, plan: Plan, idle: str = "") -> None:
        super().__init__(controller, verb, plan, idle=idle)
        self._audience = controller.audience
        self._owed = False
        patient_bars.add(self)
        self._pause = QTimer(self, singleShot=True, interval=PAUSE)
        self._pause.timeout.connect(self.stop_waiting)

    def refresh(self) -> None:
        if self._audience is self.controller.audience:
            self._previewed, self._owed = self.controller.edition, True
            self._pause.start()
        else:  # no secret may linger
            self.preview()

    def stop_waiting(self) -> None:
        """Make now any preview that is owed."""
        if self._owed and self.isVisible():
            self.preview()

    def preview(self) -> None:
        self._audience, self._owed = self.controller.audience, False
        super().preview()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._pause.start()
