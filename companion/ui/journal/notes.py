"""The Notebook page: the list of notes, and making one."""

from PySide6.QtWidgets import QDialog, QWidget

from companion.campaign.core.outcome import Outcome
from companion.campaign.core.reader import Place
from companion.campaign.core.search import search, snippet
from companion.campaign.core.tx import Action
from companion.campaign.journal import notes
from companion.campaign.journal.notes import NoteEntry, note_place
from companion.store.journal.notes import NoteKind
from companion.ui.core.controller import Controller, View, commit_typing
from companion.ui.core.widgets.actions import ActionDialog
from companion.ui.core.widgets.cells import Cell, Column
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.fields import TextField
from companion.ui.core.widgets.grid import TWO_LINES, Grid
from companion.ui.core.widgets.layout import Card, EmptyOr, EmptyState, form, list_and_page, row
from companion.ui.core.widgets.text import button, explain
from companion.ui.journal.note_card import KINDS, NoteCard


class Notes(View):
    """The Notebook page."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._texts: dict[int | None, str] = {}  # of the notes that a search has found
        self._wanted = TextField("Search the notebook", hint="Search")
        self._kind = DropDown[NoteKind | None]("Kind to list", [(None, "All"), *KINDS]).fitted()
        entry = Column[NoteEntry]("", self._entry)
        self._list = Grid("Notes", [entry], row_height=TWO_LINES, empty="No such note.")
        self._card = NoteCard(controller)
        self._wanted.changed.connect(self.refresh)
        self._kind.changed.connect(self.refresh)
        self._list.chose.connect(self._show_note)
        self._tools = [
            button("New note", self._add, "plus"),
            explain(
                button("Import…", self._import), "A folder of Markdown, such as an Obsidian vault"
            ),
            button("New note", self._add, "plus", "primary"),
            button("Import a folder", self._import, "import"),
        ]
        filters = row((self._wanted, 1), self._kind)
        listed = Card(
            "Notebook", filters, (self._list, 1), row((self._tools[0], 1), self._tools[1])
        )
        words = (
            "People, places, factions, rumours and threads, linked to one another and to the rest "
            "of the campaign. A note is yours alone until you reveal it."
        )
        self._stack = EmptyOr(
            self,
            EmptyState("notebook", "No notes yet", words, *self._tools[2:]),
            list_and_page(listed, self._card),
        )

    def refresh(self) -> None:
        entries = self.controller.ask(notes.note_list)
        self._stack.show_contents(bool(entries))
        for tool in self._tools:
            tool.setVisible(not self.controller.watched)
        kind = self._kind.value
        listed = {one.id: one for one in entries if kind is None or kind is one.kind}
        self._texts = {}
        if wanted := self._wanted.value.strip():
            found = self.controller.ask(lambda reader: search(reader, wanted))
            self._texts = {one.place.id: one.text for one in found if one.place.page == "notes"}
        order = [one for one in self._texts if one in listed] if wanted else list(listed)
        self._list.show_lazily(order, lambda ids: [listed[one] for one in ids if one])
        self._show_note()

    def reveal(self, place: Place) -> None:
        if self._wanted.value or self._kind.value:  # which may hide that note
            self._wanted.value, self._kind.value = "", None
            self.refresh()
        self._list.choose(place.id)

    def _entry(self, note: NoteEntry) -> Cell:
        found = snippet(self._texts.get(note.id, ""), self._wanted.value)
        closed = note.closed and note.kind is NoteKind.THREAD
        kind = "Closed thread" if closed else note.kind.value
        return Cell(note.title, found or kind, strong=not closed, secret=note.secret)

    def _show_note(self) -> None:
        self._card.show_note(self._list.chosen_key)

    def _add(self) -> None:
        commit_typing()
        kind = self._kind.value or NoteKind.NOTE
        if outcome := self.controller.attempt(lambda tx: notes.add_note(tx, "New note", kind=kind)):
            self._wanted.value = ""
            self.refresh()
            self._list.choose(outcome.value)
            self._card.ask_for_a_title()

    def _import(self) -> None:
        self.controller.run("import_notes", self)


def new_note(
    controller: Controller, parent: QWidget, name: str = "", kind: NoteKind = NoteKind.NOTE
) -> QDialog:
    """The dialog that makes a note, such as the one that a link to nothing names."""
    title, kinds = TextField("Title"), DropDown("Kind", KINDS)
    title.value, kinds.value = name, kind

    def plan() -> Action[object] | None:
        words, chosen = title.value, kinds.value
        secret = chosen is not NoteKind.PAST_SESSION and not controller.watched
        return (lambda tx: notes.add_note(tx, words, kind=chosen, secret=secret)) if words else None

    def show(outcome: Outcome[int]) -> None:
        past = kinds.value is NoteKind.PAST_SESSION
        controller.go(
            Place("journal", "sessions", -outcome.value) if past else note_place(outcome.value)
        )

    dialog = ActionDialog(controller, parent, "A new note", "Add", plan, form(title, kinds))
    dialog.bar.done.connect(show)
    return dialog


def new_past_session(controller: Controller, parent: QWidget) -> QDialog:
    """The dialog that adds the report of a session played before the campaign was moved in."""
    number = controller.ask(notes.next_past_number)
    return new_note(controller, parent, f"Session {number}", NoteKind.PAST_SESSION)
