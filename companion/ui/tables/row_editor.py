"""A table edited cell by cell."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from companion.refusal import Refusal
from companion.rules.tables import reshaping
from companion.rules.tables.model import Fault, Method, RandomTable
from companion.rules.tables.phrases import as_cell
from companion.rules.tables.text import key_of, read_tags, with_key
from companion.ui.core.theme import colour
from companion.ui.core.widgets.cells import Index
from companion.ui.core.widgets.choices import DropDown, Tick
from companion.ui.core.widgets.fields import TextField
from companion.ui.core.widgets.layout import SPRING, column, form, row
from companion.ui.core.widgets.text import as_tip, button, label
from companion.ui.tables.rows import chance_words

_ROOT = QModelIndex()
_Role, _Flag = Qt.ItemDataRole, Qt.ItemFlag
_KEYS = {
    Method.RANGE: ("Roll", "a number or a range, such as 3-5 or 13+"),
    Method.WEIGHT: ("Weight", "a whole number from 1"),
    Method.PERCENT: ("Percent", "a percentage from 0 to 100"),
}


class _Cells(QAbstractTableModel):
    """A table's rows: the key, each column, whether it is drawn once, and its chance."""

    edited = Signal()
    refused = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.table = RandomTable("Table")
        self._chances: list[Fraction] = []
        self._faults: dict[int | None, str] = {}

    def show_table(self, table: RandomTable) -> None:
        self.beginResetModel()
        self.table, self._chances, self._faults = table, table.chances(), {}
        self.endResetModel()

    def show_faults(self, faults: Sequence[Fault]) -> None:
        self._faults = {one.row: one.words for one in faults}
        last = self.index(self.rowCount() - 1, self.columnCount() - 1)
        self.dataChanged.emit(self.index(0, 0), last)

    @property
    def _once(self) -> int:
        """The place of the column of ticks."""
        return 1 + (len(self.table.columns) or 1)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.table.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return self._once + 2

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        titles = [
            _KEYS[self.table.method][0],
            *(self.table.columns or ["Result"]),
            "Once",
            "Chance",
        ]
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == _Role.ToolTipRole and section == self._once:
            return "A row that is drawn once is struck out when it comes up."
        return titles[section].upper() if role == _Role.DisplayRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        usual = _Flag.ItemIsEnabled | _Flag.ItemIsSelectable
        if index.column() == self._once:
            return usual | _Flag.ItemIsUserCheckable
        return usual | _Flag.ItemIsEditable if index.column() < self._once else usual

    def data(self, index: Index, role: int = _Role.DisplayRole) -> object:
        number, place = index.row(), index.column()
        one, fault = self.table.rows[number], self._faults.get(number, "")
        if role in (_Role.DisplayRole, _Role.EditRole):
            chance = "struck" if one.struck else chance_words(self._chances[number])
            return [key_of(one, self.table.method).rstrip("x"), *one.cells, "", chance][place]
        if role == _Role.CheckStateRole and place == self._once:
            return Qt.CheckState.Checked if one.once else Qt.CheckState.Unchecked
        if role == _Role.ForegroundRole and (fault or place > self._once):
            return colour("bad" if fault else "muted")
        return as_tip(fault) if role == _Role.ToolTipRole else None

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        number, place, table = index.row(), index.column(), self.table
        old = table.rows[number]
        if place == self._once:
            new = old._replace(once=not old.once)
        elif place:
            cell = as_cell(value, among_others=bool(table.columns))
            new = old._replace(cells=(*old.cells[: place - 1], cell, *old.cells[place:]))
        elif keyed := with_key(old, value, table.method):
            new = keyed
        else:
            self.refused.emit(f"That must be {_KEYS[table.method][1]}.")
            return False
        try:
            self.table = replace(table, rows=(*table.rows[:number], new, *table.rows[number + 1 :]))
        except Refusal as refusal:
            self.refused.emit(str(refusal))
            return False
        self._chances = self.table.chances()
        self.edited.emit()
        return True


class RowEditor(QWidget):
    """A table's name, dice and tags above its rows. Its note and columns are written as text."""

    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._name, self._tags = TextField("Name"), TextField("Tags", hint="fen, encounters")
        self._method = DropDown("Rows come up", [(one, one.value) for one in Method]).fitted()
        self._dice, self._apart = TextField("Dice", hint="2d6"), Tick("Roll each column apart")
        self._dice.setFixedWidth(96)
        self._cells, self._view = _Cells(), QTableView(wordWrap=False)
        self._view.setAccessibleName("Rows to edit")
        self._view.setModel(self._cells)
        self._view.setTabKeyNavigation(False)
        self._view.verticalHeader().hide()
        self._view.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self._trouble = label(tone="bad")
        tools = row(
            button("Add a row", self._add, "plus"),
            button("Remove the rows", self._remove, "trash-can-outline"),
            self._trouble,
            SPRING,
            self._apart,
        )
        how = form(("Rows come up", row(self._method, self._dice, SPRING)))
        top = row((form(self._name), 1), (form(self._tags), 1))
        self.setLayout(column(top, how, (self._view, 1), tools))
        for field in (self._name, self._tags, self._apart):
            field.changed.connect(self.edited)
        self._dice.changed.connect(self._change_dice)
        self._method.changed.connect(self._change_method)
        self._cells.edited.connect(self.edited)
        self._cells.refused.connect(self._trouble.setText)
        self.edited.connect(self._trouble.clear)

    @property
    def table(self) -> RandomTable:
        """The table as it stands. Raises a `Refusal` while its name or dice will not do."""
        table = self._cells.table
        return replace(
            table,
            name=as_cell(self._name.value),
            tags=read_tags(self._tags.value),
            dice=as_cell(self._dice.value) if table.method is Method.RANGE else "",
            apart=bool(table.columns) and self._apart.value,
        )

    def show_table(self, table: RandomTable) -> None:
        self._name.value, self._tags.value = table.name, ", ".join(table.tags)
        self._method.value, self._apart.value = table.method, table.apart
        self._apart.setVisible(bool(table.columns))
        self._dice.value = table.dice
        self._show_rows(table)

    def show_faults(self, faults: Sequence[Fault]) -> None:
        self._cells.show_faults(faults)

    def finish_typing(self) -> None:
        """Take in the cell that is being typed in."""
        if cell := self._view.indexWidget(self._view.currentIndex()):
            self._view.commitData(cell)

    def _show_rows(self, table: RandomTable) -> None:
        self._dice.setVisible(table.method is Method.RANGE)
        self._cells.show_table(table)
        header, columns = self._view.horizontalHeader(), self._cells.columnCount()
        for place in range(columns):
            stretches = 0 < place < columns - 2
            fit = QHeaderView.ResizeMode.Stretch if stretches else QHeaderView.ResizeMode.Fixed
            header.setSectionResizeMode(place, fit)
            if not stretches:
                header.resizeSection(place, 88)

    def _change_dice(self) -> None:
        with suppress(Refusal):  # which `table` raises again
            self._show_rows(replace(self._cells.table, dice=as_cell(self._dice.value)))
        self.edited.emit()

    def _change_method(self) -> None:
        table = reshaping.with_method(self._cells.table, self._method.value)
        self._dice.value = table.dice
        self._reshape(table, self._view.currentIndex().row())

    def _add(self) -> None:
        self.finish_typing()
        chosen = self._view.currentIndex().row()
        place = chosen + 1 if chosen >= 0 else self._cells.rowCount()
        try:
            self._reshape(reshaping.with_new_row(self._cells.table, place), place)
        except Refusal as refusal:
            self._trouble.setText(str(refusal))
            return
        self._view.setFocus()
        self._view.edit(self._view.currentIndex())

    def _remove(self) -> None:
        doomed = {index.row() for index in self._view.selectionModel().selectedIndexes()}
        table = self._cells.table
        kept = tuple(one for number, one in enumerate(table.rows) if number not in doomed)
        self._reshape(replace(table, rows=kept), min([*doomed, len(kept) - 1]))

    def _reshape(self, table: RandomTable, chosen: int) -> None:
        self._show_rows(table)
        self._view.setCurrentIndex(self._cells.index(chosen, 1))
        self.edited.emit()
