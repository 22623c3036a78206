"""A list with columns. A long one reads only the rows on screen."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from companion.ui.core.controller import bugs_reported
from companion.ui.core.theme import WIDE, colour
from companion.ui.core.widgets.cells import Cell, CellPainter, Index
from companion.ui.core.widgets.text import as_tip

R = TypeVar("R")
K = TypeVar("K", bound=Hashable)

ONE_LINE, TWO_LINES, THREE_LINES = 34, 52, 59
_SCREENFUL = 600  # pixels of rows that are read together
_NARROWEST = 120  # pixels, for a column that shares the spare room
_ROOT = QModelIndex()


@dataclass(frozen=True)
class Column(Generic[R]):
    """A column of a grid.

    With no `width` it shares the spare room. With a `sort`, its header can be clicked.
    """

    title: str
    cell: Callable[[R], Cell | str]
    width: int = 0
    right: bool = False
    sort: str = ""


class _Rows(QAbstractTableModel, Generic[R]):
    """A grid's model."""

    def __init__(self, columns: Sequence[Column[R]], page: int) -> None:
        super().__init__()
        self._page = page
        self.columns = columns
        self.keys: Sequence[Any] = ()
        self.order = ("", False)
        self._fetch: Callable[[Sequence[Any]], Sequence[R]] = list
        self._pages: dict[int, Sequence[R]] = {}

    def reset(self, keys: Sequence[K], fetch: Callable[[Sequence[K]], Sequence[R]]) -> None:
        self.beginResetModel()
        self.keys, self._fetch, self._pages = keys, fetch, {}
        self.endResetModel()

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
        column = self.columns[place]
        made: Cell | str = ""
        with bugs_reported():
            made = column.cell(self.row(number))
        return Cell(made) if isinstance(made, str) else made, column.right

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


class Grid(QTableView, Generic[R]):
    """A list with columns.

    Keeps its chosen row, by key, across refreshes. A refresh never emits `chose`.
    """

    chose = Signal()
    opened = Signal()
    resorted = Signal()

    def __init__(
        self,
        name: str,
        columns: Sequence[Column[R]],
        *,
        row_height: int = ONE_LINE,
        empty: str = "",
        choosable: bool = True,
    ) -> None:
        super().__init__(showGrid=False)
        self.setAccessibleName(name)
        self.setTabKeyNavigation(False)
        self._rows = _Rows(columns, _SCREENFUL // row_height)
        self._empty, self._choosable = empty, choosable
        self._quiet = False
        self.setModel(self._rows)
        self.setItemDelegate(CellPainter(self, self._rows.cell_at))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        modes = QTableView.SelectionMode
        self.setSelectionMode(modes.SingleSelection if choosable else modes.NoSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(row_height)
        header = self.horizontalHeader()
        header.setVisible(any(column.title for column in columns))
        for number, column in enumerate(columns):
            fit = QHeaderView.ResizeMode.Fixed if column.width else QHeaderView.ResizeMode.Stretch
            header.setSectionResizeMode(number, fit)
            header.resizeSection(number, column.width)
        header.sectionClicked.connect(self._resort)
        self.selectionModel().currentRowChanged.connect(self._moved)
        self.activated.connect(self.opened)

    def show_rows(self, rows: Sequence[R], key: Callable[[R], Hashable] | None = None) -> None:
        """Replace the rows.

        Rows are told apart by `key`, else by their `id`, else by their place.
        """
        keys = [key(row) if key else getattr(row, "id", n) for n, row in enumerate(rows)]
        by_key = dict(zip(keys, rows, strict=True))
        self.show_lazily(keys, lambda wanted: [by_key[one] for one in wanted])

    def show_lazily(self, keys: Sequence[K], fetch: Callable[[Sequence[K]], Sequence[R]]) -> None:
        was, number, scrolled = (
            self.chosen_key,
            self.currentIndex().row(),
            self.verticalScrollBar().value(),
        )
        self._quiet = True
        self._rows.reset(keys, fetch)
        if self._choosable and keys:
            self.selectRow(keys.index(was) if was in keys else min(max(number, 0), len(keys) - 1))
        self.verticalScrollBar().setValue(scrolled)
        self._quiet = False

    @property
    def chosen_key(self) -> Any:
        number = self.currentIndex().row()
        return self._rows.keys[number] if number >= 0 else None

    @property
    def chosen(self) -> R | None:
        number = self.currentIndex().row()
        return self._rows.row(number) if number >= 0 else None

    def choose(self, key: Hashable) -> None:
        if key in self._rows.keys:
            self.selectRow(self._rows.keys.index(key))

    @property
    def order(self) -> tuple[str, bool]:
        """The `sort` of the column last clicked, and whether it runs from high to low."""
        return self._rows.order

    @order.setter
    def order(self, order: tuple[str, bool]) -> None:
        self._rows.order = order
        self.horizontalHeader().viewport().update()

    def hide_column(self, title: str, hidden: bool) -> None:
        self.setColumnHidden([column.title for column in self._rows.columns].index(title), hidden)

    def _resort(self, number: int) -> None:
        column = self._rows.columns[number]
        if column.sort:
            self.order = (
                column.sort,
                not self.order[1] if column.sort == self.order[0] else column.right,
            )
            self.resorted.emit()

    def _moved(self) -> None:
        if not self._quiet:
            self.chose.emit()

    def minimumSizeHint(self) -> QSize:
        """There is no scrolling sideways, so a narrower window would squeeze out the names."""
        columns = enumerate(self._rows.columns)
        width = sum(c.width or _NARROWEST for n, c in columns if not self.isColumnHidden(n))
        return super().minimumSizeHint().expandedTo(QSize(width, 0))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._rows.keys:
            with QPainter(self.viewport()) as painter:
                painter.setPen(colour("muted"))
                area = self.viewport().rect().adjusted(WIDE, 0, -WIDE, 0)
                painter.drawText(
                    area, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self._empty
                )
