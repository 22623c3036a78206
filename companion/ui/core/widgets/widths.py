"""Layouts that suit themselves to a narrow window and to a wide one."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QLayout, QWidget

from companion.ui.core.theme import WIDE
from companion.ui.core.widgets.layout import Piece, column, panel, row

FORM_WIDTH = 620  # pixels: wider fields and lines of text are hard to read


def narrow(*pieces: Piece, gap: int = WIDE, most: int = FORM_WIDTH) -> QLayout:
    """A column that stops growing at a readable width, and then keeps to the left."""
    inside = panel(column(*pieces, gap=gap))
    inside.setMaximumWidth(most)
    made = row((inside, 1), gap=0)
    made.addStretch(0)
    return made


class Abreast(QWidget):
    """Pieces side by side when there are `from_width` pixels, and else one above another."""

    def __init__(self, *pieces: Piece, from_width: int, gap: int = WIDE) -> None:
        super().__init__()
        self._from_width = from_width
        self._box = column(*pieces, gap=gap)
        self.setLayout(self._box)

    def minimumSizeHint(self) -> QSize:
        """As narrow as its widest piece, or the window could never shrink back."""
        items = filter(None, map(self._box.itemAt, range(self._box.count())))
        widest = max(item.minimumSize().width() for item in items)
        return QSize(widest, super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        ways = QBoxLayout.Direction
        wide = self.width() >= self._from_width
        self._box.setDirection(ways.LeftToRight if wide else ways.TopToBottom)
