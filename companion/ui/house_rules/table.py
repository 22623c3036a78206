"""One of the rulebook's tables, edited cell by cell."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QTableWidget, QTableWidgetItem

from companion.campaign.core.tx import Action
from companion.campaign.house_rules import changes
from companion.refusal import Refusal
from companion.rules.core.declarations import Cells, Table
from companion.rules.party.classes import CLASSES, RACES
from companion.ui.core.controller import Controller, View
from companion.ui.core.widgets.actions import ActionDialog
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.fields import TextField
from companion.ui.core.widgets.layout import Card, column, form
from companion.ui.core.widgets.text import button, hint, icon_button, label

WIDEST_COLUMN = 520
_COPIED = {CLASSES.key: "class", RACES.key: "race"}


class TableEditor(View):
    """A table's page.

    Each edit is booked once the table is sound again. Until then it waits, with the reason.
    """

    def __init__(
        self, controller: Controller, table: Table[Any], back: Callable[[], object]
    ) -> None:
        super().__init__(controller)
        self._table = table
        self._shown: object = None
        self._cells = QTableWidget(0, len(table.columns))
        self._cells.setAccessibleName(table.label)
        self._cells.setHorizontalHeaderLabels([c.replace("_", " ").upper() for c in table.columns])
        self._cells.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self._cells.horizontalHeader().setStretchLastSection(True)
        self._cells.setTabKeyNavigation(False)
        self._cells.setCornerButtonEnabled(False)
        self._cells.setHorizontalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        self._cells.setWordWrap(False)
        self._cells.itemChanged.connect(self._book)
        self._problem = label(tone="bad", wrap=True)
        self._reset = button("Back to default", self._back_to_default, look="link")
        if table.key in _COPIED:
            add = button(f"Copy a {_COPIED[table.key]}", self._copy, "content-copy")
        else:
            add = button("Add a row", self._add_row, "plus")
        tools = [
            self._reset,
            add,
            icon_button("Remove the selected rows", self._remove_rows, "trash-can-outline"),
            button("Done", back),
        ]
        words = hint(
            table.help or "Type in any cell. The change applies from now on, and can be undone."
        )
        self.setLayout(
            column(Card(table.label, words, (self._cells, 1), self._problem, tools=tools))
        )

    def refresh(self) -> None:
        stored = self.controller.rules.stored(self._table)
        if stored != self._shown and isinstance(stored, list):
            self._fill(stored)
        self._reset.setVisible(
            bool(self._problem.text()) or not self.controller.rules.is_default(self._table)
        )

    def _fill(self, rows: Cells) -> None:
        first, self._shown = self._shown is None, rows
        self._problem.clear()
        with QSignalBlocker(self._cells):
            self._cells.setRowCount(len(rows))
            for number, cells in enumerate(rows):
                self._fill_row(number, cells, new=False)
        for place in range(self._cells.columnCount() - 1) if first else ():
            self._cells.resizeColumnToContents(place)
            self._cells.setColumnWidth(
                place, min(self._cells.columnWidth(place) + 8, WIDEST_COLUMN)
            )

    def _fill_row(self, number: int, cells: dict[str, str], *, new: bool) -> None:
        for place, name in enumerate(self._table.columns):
            item = QTableWidgetItem(str(cells.get(name, "")))
            if name == "key" and not new:  # the campaign refers to the row by it
                item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsEditable)
                item.setToolTip("A key never changes. Edit the label instead.")
            self._cells.setItem(number, place, item)

    def _row(self, number: int) -> dict[str, str]:
        items = (self._cells.item(number, place) for place in range(self._cells.columnCount()))
        texts = (item.text().strip() if item else "" for item in items)
        return dict(zip(self._table.columns, texts, strict=True))

    def _book(self) -> None:
        rows = [self._row(number) for number in range(self._cells.rowCount())]
        before, self._shown = self._shown, rows
        try:
            self.controller.perform(partial(changes.set_rules, changes={self._table.key: rows}))
            self._problem.clear()
        except Refusal as refusal:
            self._shown = before
            self._problem.setText(f"Not applied yet. {refusal}")
        self.refresh()

    def _add_row(self) -> None:
        """Add a row. Under the chosen row, and a copy of it to start from."""
        above = (
            self._cells.currentRow()
            if self._cells.currentRow() >= 0
            else self._cells.rowCount() - 1
        )
        with QSignalBlocker(self._cells):
            self._cells.insertRow(above + 1)
            self._fill_row(above + 1, self._row(above) | {"key": ""}, new=True)
        self._cells.setCurrentCell(above + 1, 0)
        self._cells.setFocus()
        self._book()

    def _remove_rows(self) -> None:
        rows = {index.row() for index in self._cells.selectedIndexes()}
        for number in sorted(rows, reverse=True):
            self._cells.removeRow(number)
        if rows:
            self._book()

    def _back_to_default(self) -> None:
        self._shown = []
        self.controller.attempt(partial(changes.back_to_default, rules=[self._table]))

    def _copy(self) -> None:
        what = _COPIED[self._table.key]
        original = DropDown(
            "Copy of", [(row.key, row.label) for row in self.controller.rules[self._table]]
        )
        name = TextField("Name")

        def plan() -> Action[object] | None:
            copy = partial(
                changes.copy_row, table=self._table, key=original.value, label=name.value
            )
            return copy if name.value.strip() else None

        words = hint(f"The new {what} gets its own rows in every table, ready to edit.")
        ActionDialog(
            self.controller, self, f"Copy a {what}", "Copy", plan, form(original, name), words
        ).open()
