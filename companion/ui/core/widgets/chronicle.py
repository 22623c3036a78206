"""Lines of the chronicle as a grid."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

from PySide6.QtGui import QResizeEvent

from companion.campaign.core.chronicle import ChronicleLine
from companion.rules.core.money import Money, Xp, show_gp, show_xp_change
from companion.ui.core.widgets.cells import Cell, Column, Heading, height_for
from companion.ui.core.widgets.grid import TWO_LINES, Grid

MOST_FITTED = 100  # rows. A year in town makes thousands, nearly all of them short


def words_cell(line: ChronicleLine) -> Cell:
    """A line's words, struck through if it was corrected."""
    tip = "\n".join(
        filter(None, (line.words, line.dice, ("Corrected later." if line.struck else "")))
    )
    return Cell(line.words, secret=line.event.secret, struck=line.struck, tip=tip)


def money_cell(change: Money) -> Cell:
    """A change of money."""
    return Cell(show_gp(change, plus=True) if change else "")


def xp_cell(change: Xp) -> Cell:
    """A change of XP."""
    return Cell(show_xp_change(change) if change else "", tone="good" if change > 0 else "bad")


def chronicle_grid(name: str, empty: str, *, narrow: bool = False) -> Grid[ChronicleLine]:
    """A grid for lines of the chronicle.

    A `narrow` one leaves out the XP, and gives the words two lines.
    """
    columns = [
        Column[ChronicleLine]("", lambda line: Cell(line.day, tone="muted"), 96),
        Column[ChronicleLine]("", words_cell),
        Column[ChronicleLine](
            "",
            lambda line: xp_cell(sum(map(line.context.xp, line.context.people))),
            132,
            right=True,
        ),
    ]
    if narrow:
        return Grid(name, columns[:2], row_height=TWO_LINES, empty=empty, choosable=False)
    return Grid(name, columns, empty=empty, choosable=False)


class DayByDay(Grid[ChronicleLine]):
    """Lines under the heading of their day, each as tall as its words need."""

    def __init__(self, name: str, empty: str = "") -> None:
        columns = [Column("", words_cell)]
        super().__init__(name, columns, row_height=TWO_LINES, empty=empty, choosable=False)
        self._shown: list[Any] = []  # each is its own key

    def show_lines(self, lines: Iterable[ChronicleLine]) -> None:
        self._shown = []
        for day, booked in groupby(lines, lambda line: line.day):
            self._shown += [Heading(day), *booked]
        self.show_lazily(self._shown, list)
        self.shorten_headings()
        self._fit_rows()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fit_rows()

    def _fit_rows(self) -> None:
        for number, line in enumerate(self._shown[:MOST_FITTED]):
            if not isinstance(line, Heading):
                self.setRowHeight(number, height_for(words_cell(line), self.viewport().width()))
