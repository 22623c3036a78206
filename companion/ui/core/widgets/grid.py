"""A list with columns. A long one reads only the rows on screen."""

from collections.abc import Callable, Hashable, Sequence
from itertools import groupby
from typing import Any, Generic, TypeVar

from PySide6.QtCore import (
    QItemSelection,
    QItemSelectionModel,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QContextMenuEvent,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QHeaderView, QMenu, QTableView, QToolTip

from companion.exchange.core.records import delimited
from companion.ui.core.theme import WIDE, colour
from companion.ui.core.widgets.cells import CellPainter, Column, Heading
from companion.ui.core.widgets.grid_model import GridModel

R = TypeVar("R")
K = TypeVar("K", bound=Hashable)

ONE_LINE, TWO_LINES, THREE_LINES = 34, 52, 59
_SCREENFUL = 600  # pixels of rows that are read together
_NARROWEST = 120  # pixels, for a column that shares the spare room
_COMFORTABLE = 170  # the same, before an optional column may take any of it
MOST_COPIED = 2_000  # rows
_HEADING = 26  # pixels
_Flag = QItemSelectionModel.SelectionFlag


class Grid(QTableView, Generic[R]):
    """A list with columns.

    One row is `chosen`, and Shift and Ctrl add others to those `selected`. Both are kept, by key,
    across refreshes. A refresh never emits `chose`. Ctrl+C copies rows for a spreadsheet.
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
        self._rows = GridModel(columns, _SCREENFUL // row_height)
        self._empty, self._choosable = empty, choosable
        self._quiet = False
        self._unwanted: set[str] = set()  # the titles of the columns that the page has hidden
        self.setModel(self._rows)
        self.setItemDelegate(CellPainter(self, self._rows.to_paint))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        modes = QTableView.SelectionMode
        self.setSelectionMode(modes.ExtendedSelection if choosable else modes.NoSelection)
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
        # Queued, as painting is, since a cell may read what its page has yet to set.
        self._rows.refilled.connect(self._repaint_changes, Qt.ConnectionType.QueuedConnection)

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
        selected = {self._rows.keys[n] for n in self._selected_numbers()}
        self._quiet = True
        self._rows.refill(keys, fetch)
        if self._choosable and keys:
            self._move_to(keys.index(was) if was in keys else min(max(number, 0), len(keys) - 1))
            if len(selected) > 1:
                self._select_also(selected)
        self.verticalScrollBar().setValue(scrolled)
        self._quiet = False

    def _repaint_changes(self) -> None:
        if self.isVisible():  # or else its rows may be gone by now
            self._rows.tell_changes()

    @property
    def chosen_key(self) -> Any:
        number = self.currentIndex().row()
        return self._rows.keys[number] if number >= 0 else None

    @property
    def chosen(self) -> R | None:
        number = self.currentIndex().row()
        return self._rows.row(number) if number >= 0 else None

    @property
    def selected(self) -> list[R]:
        """The selected rows, from the top. With none, the chosen one."""
        return [self._rows.row(number) for number in self._selected_numbers()]

    def choose(self, key: Hashable) -> None:
        """Select that row alone."""
        if key in self._rows.keys:
            self._move_to(self._rows.keys.index(key))

    def shorten_headings(self) -> None:
        """Call this after showing keys that have a `Heading` among them."""
        for number, key in enumerate(self._rows.keys):
            if isinstance(key, Heading):
                self.setRowHeight(number, _HEADING)

    def _move_to(self, number: int) -> None:
        number += isinstance(self._rows.keys[number], Heading)
        # Not `selectRow`, which would heed a Ctrl that is held down for some shortcut.
        index = self._rows.index(number, 0)
        self.selectionModel().setCurrentIndex(index, _Flag.ClearAndSelect | _Flag.Rows)

    def _selected_numbers(self) -> list[int]:
        selection = self.selectionModel().selection()
        runs = (selection.at(n) for n in range(selection.count()))
        numbers = {number for run in runs for number in range(run.top(), run.bottom() + 1)}
        numbers = {number for number in numbers if not isinstance(self._rows.keys[number], Heading)}
        current = self.currentIndex().row()
        return sorted(numbers) or ([current] if current >= 0 else [])

    def _select_also(self, keys: set[Hashable]) -> None:
        selection = QItemSelection()
        for wanted, run in groupby(enumerate(self._rows.keys), lambda pair: pair[1] in keys):
            if wanted:
                numbers = [number for number, _ in run]
                selection.select(self._rows.index(numbers[0], 0), self._rows.index(numbers[-1], 0))
        self.selectionModel().select(selection, _Flag.Select | _Flag.Rows)

    def copy_rows(self, *, everything: bool = False) -> None:
        """Put the selected rows on the clipboard, or the whole list under its titles."""
        everything = everything or not self._choosable
        numbers = range(len(self._rows.keys)) if everything else self._selected_numbers()
        if len(numbers) > MOST_COPIED:
            words = f"At most {MOST_COPIED:,} rows can be copied. File → Export has no limit."
            QToolTip.showText(self.mapToGlobal(self.rect().center()), words, self)
            return
        columns = [one for one in self._rows.columns if one.title not in self._unwanted]
        titles = [column.title for column in columns]
        places = [self._rows.columns.index(column) for column in columns]
        table = [[str(self._rows.cell_at(n, place)[0]) for place in places] for n in numbers]
        heading = [titles] if everything and any(titles) else []
        QApplication.clipboard().setText(delimited([*heading, *table], "\t"))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy_rows()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if self._choosable:
            menu.addAction("Copy the selected rows", self.copy_rows)
        menu.addAction("Copy the whole list", lambda: self.copy_rows(everything=True))
        menu.popup(event.globalPos())

    @property
    def order(self) -> tuple[str, bool]:
        """The `sort` of the column last clicked, and whether it runs from high to low."""
        return self._rows.order

    @order.setter
    def order(self, order: tuple[str, bool]) -> None:
        self._rows.order = order
        self.horizontalHeader().viewport().update()

    def hide_column(self, title: str, hidden: bool) -> None:
        """Leave out a column that has nothing to say, or bring it back."""
        if hidden != (title in self._unwanted):
            self._unwanted ^= {title}
            self._fit_columns()
            self.updateGeometry()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_columns()
        super().resizeEvent(event)

    def _fit_columns(self) -> None:
        """Show as many of the optional columns as there is room for."""
        wanted = [one for one in self._rows.columns if one.title not in self._unwanted]
        room = self.width() - sum(one.width or _COMFORTABLE for one in wanted if not one.optional)
        for number, column in enumerate(self._rows.columns):
            if column.optional and column in wanted:
                room -= column.width or _COMFORTABLE
            self.setColumnHidden(number, column not in wanted or (column.optional and room < 0))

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
        needed = (c for c in self._rows.columns if not c.optional and c.title not in self._unwanted)
        width = sum(column.width or _NARROWEST for column in needed)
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
