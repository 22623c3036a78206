"""Tables that are pasted, dropped or chosen, shown as they were read before they are booked."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QDialog, QFileDialog, QWidget

from companion.campaign.core.links import link_key
from companion.campaign.tables import library
from companion.exchange.core.existing import Existing
from companion.exchange.core.files import NEXT_PART, read_text
from companion.exchange.tables import booking
from companion.exchange.tables.recognising import LARGEST_TEXT, Batch, read_tables
from companion.refusal import Refusal
from companion.rules.core.words import count, quoted
from companion.rules.tables.model import Fault
from companion.rules.tables.phrases import as_cell
from companion.ui.core.controller import Controller
from companion.ui.core.theme import TIGHT, WIDE
from companion.ui.core.widgets.actions import Dialog
from companion.ui.core.widgets.cells import Cell, Column
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.fields import TextField
from companion.ui.core.widgets.grid import TWO_LINES, Grid
from companion.ui.core.widgets.layout import SPRING, column, panel, row, scrolling
from companion.ui.core.widgets.text import button, label, set_tone
from companion.ui.core.work import progress_runner, run_with_progress
from companion.ui.tables.rows import RowList
from companion.ui.tables.source import SourceField

LONGEST_SHOWN = 500_000  # letters: a longer text is read, but not put in the box
MOST_REMARKS = 200
_EXISTING = {
    Existing.ADD: "Keep both",
    Existing.UPDATE: "Replace mine",
    Existing.SKIP: "Keep only mine",
}
_FORMS = (
    "Paste here, or drop a file: a table from a blog or a PDF, Markdown, spreadsheet cells, "
    "Hex Describe, or a Foundry RollTable."
)


def import_tables(
    controller: Controller, parent: QWidget, text: str = "", name: str = ""
) -> QDialog | None:
    """The dialog that imports tables, with any text that was brought and the name of its file."""
    if controller.watched:
        controller.refused.emit("Tables cannot be imported while players are watching.", None)
        return None
    return TablesDialog(controller, parent, text, name)


class TablesDialog(Dialog):
    """What some text holds, table by table, with each guess and fault beside its row."""

    def __init__(self, controller: Controller, parent: QWidget, text: str, name: str) -> None:
        self._controller, self._name = controller, name
        self._batch: Batch | None = None
        self._faults: list[list[Fault]] = []
        self._text = SourceField("Tables to import", _FORMS)
        self._text.settled.connect(lambda: self._read(self._text.value))
        self._list = Grid("Tables found", [Column("", self._entry)], row_height=TWO_LINES)
        self._list.chose.connect(self._show_table)
        self._title, self._how = TextField("Name of the table"), label(tone="muted")
        self._title.editingFinished.connect(self._rename)
        self._named = panel(row(label("Name", tone="muted"), (self._title, 1), self._how))
        self._rows = RowList(choosable=False)
        self._remarks = label(tone="gold", wrap=True)
        self._remarked = scrolling(column(self._remarks, SPRING))
        self._remarked.setFixedHeight(72)
        self._words = label(wrap=True)
        self._existing = DropDown("Those already here", _EXISTING.items()).fitted()
        self._go = button("Import", self._import, look="primary")
        choose = button("Choose files", self._choose, "folder-open-outline")
        super().__init__(
            parent,
            "Import tables",
            (
                row(
                    (column((self._text, 1), (self._list, 1)), 2),
                    (column(self._named, (self._rows, 1), self._remarked, gap=TIGHT), 3),
                    gap=WIDE,
                ),
                1,
            ),
            row(choose, (self._words, 1), self._existing, self._go, button("Cancel", self.reject)),
            width=760,
        )
        self.resize(min(1_100, parent.window().width()), min(680, parent.window().height()))
        self.setAcceptDrops(True)
        self._take(text)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        brought = event.mimeData()
        files = [url.toLocalFile() for url in brought.urls() if url.isLocalFile()]
        self._take_files(files) if files else self._take(brought.text())

    def _choose(self) -> None:
        if chosen := QFileDialog.getOpenFileNames(self, "Import tables")[0]:
            self._take_files(chosen)

    def _take_files(self, files: list[str]) -> None:
        try:
            text = NEXT_PART.join(read_text(Path(file), LARGEST_TEXT) for file in files)
        except Refusal as refusal:
            self._say(str(refusal), bad=True)
        else:
            self._name = Path(files[0]).stem
            self._take(text)

    def _take(self, text: str) -> None:
        fits = len(text) <= LONGEST_SHOWN
        self._text.value = text if fits else ""
        self._text.setPlaceholderText(_FORMS if fits else "The text is too long to show here.")
        self._read(text)

    def _read(self, text: str) -> None:
        def read() -> Batch | None:
            if not text.strip():
                return None
            return run_with_progress(self, "Reading", lambda _: read_tables(text, self._name))

        self._show(read)

    def _rename(self) -> None:
        name, batch, index = as_cell(self._title.value), self._batch, self._list.chosen
        if batch and index is not None and name != batch.tables[index].name:
            try:
                renamed = batch.renamed(index, name)
            except Refusal as refusal:
                self._say(str(refusal), bad=True)
                self._show_table()
            else:
                self._show(lambda: renamed)

    def _show(self, read: Callable[[], Batch | None]) -> None:
        self._batch, self._faults = None, []
        try:
            if batch := read():
                ask = partial(self._controller.ask, partial(booking.faults_of, batch=batch))
                self._batch, self._faults = batch, self._slowly(ask)
            self._sum_up()
        except Refusal as refusal:
            self._say(str(refusal), bad=True)
            self._existing.hide()
        self._list.show_lazily(range(len(self._faults)), list)
        self._list.setVisible(len(self._faults) > 1)
        self._go.setEnabled(bool(self._batch))
        self._show_table()

    def _slowly(self, work: Callable[[], list[list[Fault]]]) -> list[list[Fault]]:
        return progress_runner(self._controller.campaign, self, "Checking the tables")(work)

    def _sum_up(self) -> None:
        batch, ask = self._batch, self._controller.ask
        same = ask(partial(booking.namesakes, batch=batch)) if batch else []
        self._existing.setVisible(bool(same))
        if not batch:
            self._say("")
            return
        said = [f"{count(len(batch.readings), 'table')} with {count(batch.rows, 'row')}."]
        if lost := len(batch.unread):
            said.append(f"{count(lost, 'line')} cannot be read and will be left out.")
        if faulty := sum(map(bool, self._faults)):
            said.append(f"{count(faulty, 'has', 'have')} faults, which you can edit out later.")
        if same:
            said.append(f"You have {f'{len(same):,}' if same[1:] else quoted(same[0])} already.")
        if standard := ask(partial(booking.namesakes, batch=batch, own=False)):
            which = f"{len(standard):,}" if standard[1:] else quoted(standard[0])
            said.append(f"{which} will be rolled in place of the standard.")
        self._say(" ".join(said))

    def _say(self, words: str, *, bad: bool = False) -> None:
        self._words.setText(words)
        set_tone(self._words, "bad" if bad else "muted")

    def _entry(self, index: int) -> Cell:
        assert self._batch
        reading = self._batch.readings[index]
        table, faults = reading.table, len(self._faults[index]) + len(reading.unread)
        said = [count(len(table.rows), "row"), table.dice, count(faults, "fault") if faults else ""]
        note = " · ".join(filter(None, said))
        return Cell(table.name, note, strong=True, note_tone="bad" if faults else "muted")

    def _show_table(self) -> None:
        index, remarks = self._list.chosen, list[str]()
        if self._batch and index is not None:
            reading, faults = self._batch.readings[index], self._faults[index]
            table = reading.table
            self._rows.show_table(table, faults, reading.guesses)
            self._title.value = table.name
            self._how.setText(table.dice or table.method.value)
            whole = (one.words for one in (*faults, *reading.guesses) if one.row is None)
            kept = [f"Kept as its note: {quoted(table.note)}"] if table.note else []
            remarks = [*reading.unread, *whole, *kept, *self._batch.remarks]
        else:
            self._rows.show_table(None)
        self._named.setVisible(bool(self._batch))
        self._remarks.setText("\n".join(remarks[:MOST_REMARKS]))
        self._remarked.setVisible(bool(remarks))

    def _import(self) -> None:
        self._text.settle()
        self._rename()
        if not self._batch:
            return
        book = partial(booking.book_tables, batch=self._batch, existing=self._existing.value)
        run = progress_runner(self._controller.campaign, self, "Importing the tables")
        try:
            first = link_key(self._controller.perform(book, run=run).value[0])
        except Refusal as refusal:
            self._say(str(refusal), bad=True)
            return
        self.accept()
        listed = self._controller.ask(library.table_list)
        self._controller.go(next(one.place for one in listed if link_key(one.name) == first))
