"""Writing a table, as text or as rows, with its odds and faults shown as they change."""

from functools import partial
from itertools import count

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QWidget

from companion.campaign.core.links import link_key
from companion.campaign.core.reader import Place
from companion.campaign.tables import editing, library
from companion.exchange.tables.recognising import read_tables
from companion.refusal import Refusal
from companion.rules.core.words import quoted
from companion.rules.tables.model import Fault, Method, RandomTable, Reading, TableRow
from companion.rules.tables.spans import Span
from companion.rules.tables.text import to_text
from companion.ui.core.controller import Controller
from companion.ui.core.theme import GAP, TIGHT, WIDE
from companion.ui.core.widgets.actions import Dialog
from companion.ui.core.widgets.layout import SPRING, column, panel, row
from companion.ui.core.widgets.pages import Pages
from companion.ui.core.widgets.text import button, label, set_tone
from companion.ui.tables.row_editor import RowEditor
from companion.ui.tables.rows import RowList, fault_words
from companion.ui.tables.source import SourceField

_HELP = (
    "A row starts with 3-5: on the dice. Without dice, it starts with 3x: for a weight, 25%: for "
    "a chance of its own, or nothing. In a row, 2d6, [a table], [1d4 a table], [same a table] and "
    "[this|that] are rolled."
)


def new_table(controller: Controller, parent: QWidget) -> QDialog | None:
    """The dialog that makes a table."""
    if controller.watched:
        controller.refused.emit("Tables cannot be written while players are watching.", None)
        return None
    taken = {link_key(one.name) for one in controller.ask(library.table_list)}
    names = (f"New table {number}".removesuffix(" 1") for number in count(1))
    name = next(one for one in names if link_key(one) not in taken)
    rows = tuple(TableRow(("",), Span(face, face)) for face in range(1, 7))
    return TableEditor(
        controller, parent, "A new table", RandomTable(name, rows, Method.RANGE, "d6")
    )


def edit_table(controller: Controller, parent: QWidget, table_id: int) -> QDialog | None:
    """The dialog that changes the referee's table, or makes a copy of a standard one."""
    entry = controller.ask(lambda reader: library.table_entry(reader, table_id))
    table = controller.ask(lambda reader: library.table_named(reader, entry.name))
    if not isinstance(table, RandomTable):
        return None
    title = f"{'Edit' if entry.own else 'Your copy of'} {quoted(entry.name)}"
    return TableEditor(controller, parent, title, table, entry.id if entry.own else None)


class TableEditor(Dialog):
    """One table being written. Nothing is saved while a line of it cannot be read."""

    def __init__(
        self,
        controller: Controller,
        parent: QWidget,
        title: str,
        table: RandomTable,
        table_id: int | None = None,
    ) -> None:
        self._controller, self._id, self._original = controller, table_id, table
        self._table: RandomTable | None = table  # None while it cannot be read
        self._text, self._preview = SourceField("The table as text"), RowList(choosable=False)
        self._text.value = to_text(table)
        self._text.settled.connect(self._read_text)
        self._rows: RowEditor | None = None
        self._words = label(wrap=True)
        self._save = button("Save", self._book, look="primary")
        self._pages = Pages(
            [("text", "As text", self._as_text), ("rows", "As rows", self._as_rows)]
        )
        self._pages.turn_to("text")
        self._pages.turned.connect(self._turned)
        super().__init__(
            parent,
            title,
            (column(row(*self._pages.buttons.values(), SPRING, gap=TIGHT), (self._pages, 1)), 1),
            row((self._words, 1), self._save, button("Cancel", self.reject)),
            width=760,
        )
        self.body.setSpacing(GAP + TIGHT)
        self.resize(min(1_100, parent.window().width()), min(720, parent.window().height()))
        self._text.setFocus()
        self._read_text()

    def _as_text(self) -> QWidget:
        sides = row((self._text, 1), (self._preview, 1), gap=WIDE)
        return panel(column((sides, 1), label(_HELP, "small", "muted", wrap=True)))

    def _as_rows(self) -> QWidget:
        self._rows = RowEditor()
        self._rows.edited.connect(self._read_rows)
        return self._rows

    def _turned(self) -> None:
        """Carry the table over from the other page."""
        self._text.settle()
        if self._table and self._pages.key == "text":
            self._text.value = to_text(self._table)
            self._read_text()
        elif self._table and self._rows:
            self._rows.show_table(self._table)
            self._read_rows()
        elif self._pages.key == "rows":
            self._pages.turn_to("text")

    def _read_text(self) -> None:
        try:
            reading, *others = read_tables(self._text.value, self._original.name).readings
            if others:
                raise Refusal("This is more than one table. To add several, import them.")
        except Refusal as refusal:
            self._preview.show_table(None)
            self._text.mark_lines(())
            self._stop(str(refusal))
            return
        faults = self._check(reading)
        self._preview.show_table(reading.table, faults, reading.guesses)
        faulty = (reading.lines[one.row] for one in faults if reading.lines and one.row is not None)
        self._text.mark_lines([*reading.unread_lines, *faulty])

    def _read_rows(self) -> None:
        assert self._rows
        try:
            self._rows.show_faults(self._check(Reading(self._rows.table)))
        except Refusal as refusal:
            self._stop(str(refusal))

    def _check(self, reading: Reading) -> list[Fault]:
        """Say what is wrong with the table as it now stands."""
        table = reading.table
        faults = self._controller.ask(partial(library.table_faults, table=table))
        if reading.unread:
            self._stop(fault_words(table, faults, reading.unread))
            return faults
        self._table = table
        self._allow(True)
        self._words.setText(fault_words(table, faults) or self._all_is_well(table))
        set_tone(self._words, "bad" if faults else "muted")
        return faults

    def _all_is_well(self, table: RandomTable) -> str:
        listed = self._controller.ask(library.table_list)
        if any(not one.own and link_key(one.name) == link_key(table.name) for one in listed):
            return "It will be rolled in place of the standard table, until you delete it."
        return "No faults."

    def _stop(self, why: str) -> None:
        self._table = None
        self._allow(False)
        self._complain(why)

    def _allow(self, readable: bool) -> None:
        self._save.setEnabled(readable)
        for key, pill in self._pages.buttons.items():
            pill.setEnabled(readable or key == self._pages.key)

    def _complain(self, words: str) -> None:
        self._words.setText(words)
        set_tone(self._words, "bad")

    def _book(self) -> None:
        self._text.settle()
        if self._rows:
            self._rows.finish_typing()
        if not self._table:
            return
        try:
            save = partial(editing.save_table, table=self._table, table_id=self._id)
            table_id = self._controller.perform(save).value
        except Refusal as refusal:
            self._complain(str(refusal))
            return
        self.accept()
        self._controller.go(Place("tables", id=table_id))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """One stray Escape must not lose an evening's table."""
        self._text.settle()
        if event.key() == Qt.Key.Key_Escape and self._table != self._original:
            self._complain("The table has changed. Save it, or Cancel to drop the changes.")
        else:
            super().keyPressEvent(event)
