"""How any list of events offers to correct one."""

from collections.abc import Callable

from PySide6.QtWidgets import QPushButton, QWidget

from companion.campaign.core.chronicle import ChronicleLine
from companion.campaign.corrections import is_correctable
from companion.ui.core.controller import Controller
from companion.ui.core.theme import set_icon
from companion.ui.core.widgets.text import explain


def _can_correct(line: ChronicleLine | None) -> bool:
    return line is not None and not line.struck and is_correctable(line)


def correct(controller: Controller, parent: QWidget, line: ChronicleLine | None) -> None:
    """Open the dialog that corrects that line, if it can be corrected."""
    if _can_correct(line):
        controller.run("correct", parent, line)


class CorrectButton(QPushButton):
    """The Correct button. For whichever line is `chosen`. Call `refresh` when that changes."""

    def __init__(self, controller: Controller, chosen: Callable[[], ChronicleLine | None]) -> None:
        super().__init__(" Correct")
        self._chosen = chosen
        self.setAccessibleName("Correct")
        set_icon(self, "pencil-outline", "text")
        explain(
            self,
            "Choose a hoard, award, payment, drain, death or estate to correct. Later work stands.",
        )
        self.clicked.connect(lambda: correct(controller, self, chosen()))

    def refresh(self) -> None:
        self.setEnabled(_can_correct(self._chosen()))
