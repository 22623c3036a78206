"""Whatever is pasted, dropped or chosen, previewed before it joins the campaign."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from PySide6.QtCore import QMimeData, QTimer, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QLayout, QWidget

from companion.campaign.core.outcome import Outcome
from companion.campaign.core.reader import Place
from companion.campaign.core.tx import Action, Tx
from companion.campaign.party.people import everyone
from companion.exchange.core.existing import Existing
from companion.exchange.importing import arrivals, booking
from companion.exchange.importing.columns import TableKind
from companion.exchange.importing.draft import Draft
from companion.exchange.importing.people import unknown_classes
from companion.exchange.importing.recognising import (
    LooksLikeAHoard,
    Unrecognised,
    check_length,
    random_tables_in,
    read_drafts,
)
from companion.exchange.party.roster import Member
from companion.exchange.tables.recognising import numbered_tables_in
from companion.refusal import Refusal
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import quoted
from companion.rules.party.classes import CLASSES
from companion.store.party import Role
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.actions import ActionDialog
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.fields import NotesField
from companion.ui.core.widgets.layout import (
    SPRING,
    EmptyState,
    column,
    panel,
    refill,
    row,
    scrolling,
)
from companion.ui.core.widgets.text import ElidedLabel, button, label
from companion.ui.core.work import Progress, progress_runner, run_with_progress
from companion.ui.importing.draft_table import DraftTable
from companion.ui.importing.pasted import hand_on, name_brought, text_brought, text_of
from companion.ui.tables.page import Tables

MOST_QUESTIONS = 3  # at a time
_WHAT = (
    "A roster from a spreadsheet, stat lines, a generated character, Foundry actors or random "
    "tables. You will see how each piece was read, and can correct it, before anything is booked."
)


def _question(words: str, answer: QWidget) -> QLayout:
    return row(label(words), answer, SPRING)


def _drafts_of(
    text: str,
    rules: Rulebook,
    parent: QWidget,
    ascending: bool | None = None,
    kind: TableKind | None = None,
) -> list[Draft]:
    def read(progress: Progress) -> list[Draft]:
        drafts = read_drafts(text, rules, ascending=ascending, kind=kind)
        progress(1, 1)
        return drafts

    return run_with_progress(parent, "Reading", read)


class ImportDialog(ActionDialog):
    """The dialog that previews and books an import."""

    # Whether a person can be entered shows only on trying, which is done on another thread.
    _tried = Signal(object, object)

    def __init__(self, controller: Controller, parent: QWidget) -> None:
        self._controller = controller
        self._drafts: list[Draft] = []
        self._tables: list[DraftTable] = []
        self._refusal: Refusal | None = None
        self._asked: list[str] = []
        self._rows: list[arrivals.Arrival] = []
        self._text = NotesField("What to import", "Paste here, or drop a file", lines=3)
        self._text.setAcceptDrops(False)  # so that a file is read, not its address typed in
        self._text.setLineWrapMode(NotesField.LineWrapMode.NoWrap)
        self._text.changed.connect(self._read)
        self._shown, self._classes = column(), column()
        self._remarks = label(tone="gold", wrap=True)
        self._remarked = scrolling(column(self._remarks, SPRING))
        self._remarked.setFixedHeight(56)
        self._hoard = button("Take it to the Treasury", self._to_the_treasury, "treasure-chest")
        self._kind = DropDown[TableKind | Literal["tables"] | None](
            "Read it as",
            [
                (None, "Read as it looks"),
                (TableKind.PEOPLE, "Read as people"),
                (TableKind.MONSTERS, "Read as monsters"),
                ("tables", "Read as random tables"),
            ],
        ).fitted()
        self._kind.changed.connect(self._read_otherwise)
        super().__init__(
            controller,
            parent,
            "Import",
            "Import",
            self._plan,
            row(
                (self._text, 1),
                column(
                    button("Choose files", self._choose, "folder-open-outline"),
                    self._kind,
                    self._hoard,
                    SPRING,
                ),
            ),
            (self._shown, 1),
            self._remarked,
            column(self._classes, *self._questions()),
            width=760,
        )
        self.resize(min(1_160, parent.window().width()), min(640, parent.window().height()))
        self.setAcceptDrops(True)
        self._tried.connect(self._show_skipped)
        self.bar.done.connect(self._show_monsters)
        self.bar.run = progress_runner(controller.campaign, self, "Working out the import")
        self._show_drafts()

    def open_with(self, text: str, drafts: list[Draft]) -> None:
        self.open()
        self._text.value, self._drafts = text, drafts
        self._show_drafts()

    def _questions(self) -> Sequence[QWidget]:
        """The questions that an import may raise. Each shows only when it arises."""
        self._armour = DropDown[bool | None](
            "A lone armour class",
            [(None, "Ascending if above 9"), (False, "Descending"), (True, "Ascending")],
        ).fitted()
        self._armour.changed.connect(self._read)
        heroes = self._controller.ask(lambda reader: everyone(reader, Role.CHARACTER))
        employers = [("", "Nobody yet"), *((hero.name, hero.name) for hero in heroes)]
        self._employer = DropDown("Their employer", employers).fitted()
        self._existing = DropDown(
            "Those already here",
            [
                (Existing.UPDATE, "Update them"),
                (Existing.SKIP, "Leave them as they are"),
                (Existing.ADD, "Add them again"),
            ],
        ).fitted()
        self._here = ElidedLabel()
        self._ask_armour = panel(
            _question("Where a stat line gives one armour class, it is", self._armour)
        )
        self._ask_employer = panel(_question("Retainers with no employer serve", self._employer))
        self._ask_existing = panel(row(self._here, self._existing, SPRING))
        return self._ask_armour, self._ask_employer, self._ask_existing

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        self._fill(partial(text_brought, event.mimeData()))

    def _choose(self) -> None:
        if chosen := QFileDialog.getOpenFileNames(self, "Import")[0]:
            self._fill(partial(text_of, chosen))

    def _fill(self, read: Callable[[], str]) -> None:
        try:
            if random_tables_in(text := read()):
                self._to_the_tables(text)
            else:
                check_length(text)
                self._text.setPlainText(text)
        except Refusal as refusal:
            self.bar.complain(str(refusal))

    def _read(self) -> None:
        text = self._text.value
        self._drafts, self._refusal = [], None
        kind = self._kind.value
        try:
            if text.strip() and kind != "tables":
                self._drafts = _drafts_of(
                    text, self._controller.rules, self, self._armour.value, kind
                )
        except Refusal as refusal:
            self._refusal = refusal
        self._show_drafts()

    def _read_otherwise(self) -> None:
        if self._kind.value == "tables":  # later, since it closes the list that is signalling
            QTimer.singleShot(0, self, self._to_the_tables)
        else:
            self._read()

    def _show_drafts(self) -> None:
        self._tables = [DraftTable(draft, self._controller.by_spending) for draft in self._drafts]
        for table in self._tables:
            table.changed.connect(self.bar.refresh)
        refill(self._shown, *self._tables)
        if not self._tables:
            self._shown.addWidget(EmptyState("import", "Nobody should retype anything", _WHAT))
        self._hoard.setVisible(isinstance(self._refusal, LooksLikeAHoard))
        self._ask_armour.setVisible(any(draft.from_stat_lines for draft in self._drafts))
        self._asked = [""]
        self.bar.refresh()

    def _plan(self) -> Action[object] | None:
        rules, drafts = self._controller.rules, self._drafts
        self._ask_about_classes()
        for draft in drafts:
            draft.employer = self._employer.value
        rows = run_with_progress(self, "Reading", partial(arrivals.read_rows, drafts, rules))
        self._rows = rows
        self._show_rows(rows)
        self._here.setText(
            booking.already_here(rows, self._controller.ask(lambda b: booking.namesakes(b, rows)))
        )
        self._ask_existing.setVisible(bool(self._here.text()))
        members = [one.read for one in rows if isinstance(one.read, Member)]
        loose = any(one.recruit.role is Role.RETAINER and not one.employer for one in members)
        self._ask_employer.setVisible(
            self._employer.count() > 1 and bool(loose or self._employer.value)
        )
        if self._refusal:
            raise self._refusal
        existing = self._existing.value

        def book(tx: Tx) -> list[int]:
            skipped: list[arrivals.Arrival] = []
            try:
                return booking.book_arrivals(tx, rows, existing, skipped.append)
            finally:
                self._tried.emit(rows, skipped)

        return book if drafts else None

    def _show_skipped(
        self, rows: Sequence[arrivals.Arrival], skipped: Sequence[arrivals.Arrival]
    ) -> None:
        if rows is self._rows and skipped:
            refused = {id(one.row): one for one in skipped}
            self._show_rows([refused.get(id(one.row)) or one for one in rows])

    def _show_rows(self, rows: Sequence[arrivals.Arrival]) -> None:
        for table in self._tables:
            table.show_readings(rows, self._controller.rules)
        bad = arrivals.left_out([one for one in rows if isinstance(one.read, Refusal)])
        self._remarks.setText("\n".join([*bad, *arrivals.remarks(self._drafts, rows)]))
        self._remarked.setVisible(bool(self._remarks.text()))

    def _ask_about_classes(self) -> None:
        rules = self._controller.rules
        unknown = list(dict.fromkeys(c for d in self._drafts for c in unknown_classes(d, rules)))
        answers = {key: value for draft in self._drafts for key, value in draft.classes.items()}
        waiting = [written for written in unknown if written not in answers][:MOST_QUESTIONS]
        asked = [one for one in unknown if one in waiting] or unknown[-MOST_QUESTIONS:]
        if asked == self._asked:
            return
        self._asked, questions = asked, []
        for written in asked:
            options = [(None, "Choose a class"), *((c.key, c.label) for c in rules[CLASSES])]
            answer = DropDown[str | None](f"{written} is", [*options, ("", "No class")]).fitted()
            answer.value = answers.get(written)
            answer.changed.connect(partial(self._answer, written, answer))
            questions.append(
                _question(f"{quoted(written)} is not a class here. It plays as", answer)
            )
        refill(self._classes, *questions)

    def _answer(self, written: str, answer: DropDown[str | None]) -> None:
        for draft in self._drafts:
            draft.classes.pop(written, None)
            if answer.value is not None:
                draft.classes[written] = answer.value
        self.bar.refresh()

    def _to_the_treasury(self) -> None:
        self.accept()
        if window := self.parentWidget():
            hand_on(self._controller, window, self._text.value)

    def _to_the_tables(self, text: str = "") -> None:
        self.accept()
        if window := self.parentWidget():
            self._controller.run("import_tables", window, text or self._text.value)

    def _show_monsters(self, outcome: Outcome[list[int]]) -> None:
        if outcome.value:
            self._controller.go(Place("monsters", "bestiary", outcome.value[0]))


def take(controller: Controller, parent: QWidget, brought: QMimeData | None = None) -> None:
    """Open the preview that suits what was dropped on the window, or else the clipboard."""
    brought = brought or QApplication.clipboard().mimeData() or QMimeData()
    try:
        text, name = text_brought(brought), name_brought(brought)
        if run_with_progress(parent, "Reading", lambda _: random_tables_in(text)):
            controller.run("import_tables", parent, text, name)
        else:
            _take_other(controller, parent, text, name)
    except Refusal as refusal:
        controller.refused.emit(str(refusal), None)


def _take_other(controller: Controller, parent: QWidget, text: str, name: str) -> None:
    """What is not plainly random tables. On their own tab, even a bare list is taken for one."""
    at_the_tables = any(page.isVisible() for page in parent.window().findChildren(Tables))
    try:
        drafts = _drafts_of(text, controller.rules, parent)
    except Refusal as refusal:
        if at_the_tables or (isinstance(refusal, Unrecognised) and numbered_tables_in(text)):
            controller.run("import_tables", parent, text, name)
        elif isinstance(refusal, LooksLikeAHoard):
            hand_on(controller, parent, text)
        else:
            raise
    else:
        ImportDialog(controller, parent).open_with(text, drafts)
