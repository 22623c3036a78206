"""A row of named numbers, each of which explains itself."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout

from companion.ui.core.theme import TIGHT
from companion.ui.core.widgets.layout import SPRING, column, row
from companion.ui.core.widgets.text import ElidedLabel, Look, explain, label

Figures = Sequence[tuple[str, str, object]]  # a name, a number and its reasons


def strip(title: str, figures: Figures, look: Look = "strong", places: int = 5) -> QLayout:
    """A titled row of figures. Fewer figures than `places` keep to the left."""
    cells = row(gap=TIGHT)
    for name, number, reasons in figures:
        above, below = ElidedLabel(name, "small", "muted"), ElidedLabel(number, look)
        for part in (above, below):
            explain(part, reasons).setAlignment(Qt.AlignmentFlag.AlignLeft)
        cells.addLayout(column(above, below, gap=0), 1)
    for _ in range(places - len(figures)):
        cells.addLayout(row(SPRING), 1)
    return column(label(title, "section"), cells, gap=TIGHT) if title else cells
