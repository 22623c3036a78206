"""The rows of a grid, read a screenful at a time."""

from collections.abc import Callable, Hashable, Sequence
from copy import copy
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal

from companion.ui.core.controller import bugs_reported
from companion.ui.core.widgets.cells import Cell, Column, Heading, Index
from companion.ui.core.widgets.text import as_tip

R = TypeVar("R")
K = TypeVar("K", bound=Hashable)

_CHOOSABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_ROOT = QModelIndex()
_MOST_COMPARED = 400  # cells: once more have scrolled by, it is quicker to paint afresh


class GridModel(QAbstractTableModel, Generic[R]):
    """A grid's model. Painting is slow, so it tells the grid just which cells have changed."""

    refilled = Signal()  # with the same keys as before, so `tell_changes` will do

    def __init__(self, columns: Sequence[Column[R]], page: int) -> None:
        super().__init__()
        self._page = page
        self.columns = columns
        self.keys: Sequence[Any] = ()
        self.order = ("", False)
        self._fetch: Callable[[Sequence[Any]], Sequence[R]] = list
        self._pages: dict[int, Sequence[R]] = {}
        self._shape: object = None
        self._painted: dict[tuple[int, int], tuple[Cell, bool]] = {}

    def refill(self, keys: Sequence[K], fetch: Callable[[Sequence[K]], Sequence[R]]) -> None:
        """Take new rows, which `fetch` reads when they are wanted."""
        shape = copy(keys), list(self.columns)
        if shape == self._shape and len(self._painted) <= _MOST_COMPARED:
            self.keys, self._fetch, self._pages = keys, fetch, {}
            self.refilled.emit()
        else:
            self.beginResetModel()
            self.keys, self._fetch, self._pages = keys, fetch, {}
            self._shape, self._painted = shape, {}
            self.endResetModel()

    def to_paint(self, number: int, place: int) -> tuple[Cell, bool]:
        """A cell that is about to be painted. It is remembered, for `tell_changes`."""
        self._painted[number, place] = made = self.cell_at(number, place)
        return made

    def tell_changes(self) -> None:
        """Signal each cell that is no longer as it was painted."""
        for (number, place), painted in list(self._painted.items()):
            if self.cell_at(number, place) != painted:
                self.dataChanged.emit(index := self.index(number, place), index)

    def row(self, number: int) -> R:
        page, place = divmod(number, self._page)
        if page not in self._pages:
            self._pages[page] = self._fetch(self.keys[number - place : number - place + self._page])
        return self._pages[page][place]

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.keys)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.columns)

    def cell_at(self, number: int, place: int) -> tuple[Cell, bool]:
        if isinstance(key := self.keys[number], Heading):
            return Cell("" if place else key.title, heading=True), False
        column = self.columns[place]
        made: Cell | str = ""
        with bugs_reported():
            made = column.cell(self.row(number))
        return Cell(made) if isinstance(made, str) else made, column.right

    def flags(self, index: Index) -> Qt.ItemFlag:
        heading = index.isValid() and isinstance(self.keys[index.row()], Heading)
        return Qt.ItemFlag.NoItemFlags if heading else _CHOOSABLE

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return None
        cell, _ = self.cell_at(index.row(), index.column())
        if role == Qt.ItemDataRole.ToolTipRole:
            return as_tip(cell.tip or (str(cell) if len(str(cell)) > 30 else ""))
        return str(cell)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        if orientation != Qt.Orientation.Horizontal:
            return None
        column = self.columns[section]
        if role == Qt.ItemDataRole.TextAlignmentRole:
            side = Qt.AlignmentFlag.AlignRight if column.right else Qt.AlignmentFlag.AlignLeft
            return (side | Qt.AlignmentFlag.AlignVCenter).value
        arrow = " ↑↓"[1 + self.order[1]] if column.sort and column.sort == self.order[0] else ""
        return (
            f"{column.title.upper()} {arrow}".strip()
            if role == Qt.ItemDataRole.DisplayRole
            else None
        )
