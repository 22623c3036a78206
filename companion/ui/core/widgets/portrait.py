"""The picture of a person or a monster."""

from contextlib import suppress

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QLabel

from companion.campaign.core.pictures import pictures_in
from companion.refusal import Refusal
from companion.rules.core.prose import picture_names
from companion.ui.core.controller import Controller
from companion.ui.core.pictures import decoded

SIZE = 160


class Portrait(QLabel):
    """The first picture in something's notes. It is hidden if they have none."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(alignment=Qt.AlignmentFlag.AlignCenter)
        self._controller = controller
        self._shown: list[str] = []
        self.setAccessibleName("Portrait")
        self.hide()

    def show_first(self, notes: str) -> None:
        first = picture_names(notes)[:1]
        if first != self._shown:
            self._shown = first
            self.clear()
            self.hide()
            with suppress(Refusal, KeyError):  # a damaged or missing picture is no portrait
                for name in first:
                    self._paint(self._controller.ask(lambda r: pictures_in(r, notes))[name])

    def _paint(self, data: bytes) -> None:
        fit, smooth = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        picture = QPixmap.fromImage(decoded(data).scaled(SIZE * 3, SIZE * 2, fit, smooth))
        picture.setDevicePixelRatio(2)  # sharp at 200%
        self.setPixmap(picture)
        self.show()
