"""The layout of a long page of the sheet."""

from PySide6.QtWidgets import QLayout

from companion.ui.core.theme import WIDE
from companion.ui.core.widgets.layout import SPRING, column, scrolling
from companion.ui.core.widgets.widths import Abreast

_TWO_COLUMNS = 860  # pixels


def two_columns(first: QLayout, second: QLayout) -> QLayout:
    """Two halves that scroll together: side by side in a wide sheet, else one above the other."""
    halves = Abreast((first, 1), (second, 1), from_width=_TWO_COLUMNS, gap=WIDE)
    return column(scrolling(column(halves, SPRING, gap=0)))
