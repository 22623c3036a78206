"""Loose notes."""

from companion.campaign.core.reader import Place
from companion.campaign.journal import notes
from companion.campaign.journal.notes import NotePage
from companion.ui.core.controller import Controller, View
from companion.ui.core.theme import WIDE
from companion.ui.core.widgets.cells import Cell
from companion.ui.core.widgets.choices import Tick
from companion.ui.core.widgets.fields import NotesField, TextField
from companion.ui.core.widgets.grid import TWO_LINES, Column, Grid
from companion.ui.core.widgets.layout import Card, EmptyOr, EmptyState, row
from companion.ui.core.widgets.text import button, icon_button


class Notes(View):
    """The Notes page."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        title = Column[NotePage](
            "", lambda n: Cell(n.title, n.text[:80], strong=True, secret=n.secret)
        )
        self._list = Grid("Notes", [title], row_height=TWO_LINES)
        self._list.chose.connect(self._show_note)
        self._title, self._text = TextField("Title of the note"), NotesField("Note")
        self._title.setProperty("look", "title")
        self._secret = Tick("For the referee alone")
        for signal in (self._title.committed, self._text.committed, self._secret.changed):
            signal.connect(self._save)
        listed = Card("Notes", (self._list, 1), tools=[button("New note", self._add, "plus")])
        listed.setFixedWidth(340)
        delete = icon_button("Delete this note", self._delete, "trash-can-outline")
        page = Card("", row((self._title, 1), self._secret, delete), (self._text, 1))
        words = "Places, rumours and plans. A note is yours alone until you say otherwise."
        first = button("New note", self._add, "plus", "primary")
        self._stack = EmptyOr(
            self,
            EmptyState("notebook", "No notes yet", words, first),
            row(listed, (page, 1), gap=WIDE),
        )

    def refresh(self) -> None:
        pages = self.controller.ask(notes.notes)
        self._list.show_rows(pages)
        self._stack.show_contents(bool(pages))
        self._secret.setVisible(not self.controller.watched)
        self._show_note()

    def reveal(self, place: Place) -> None:
        self._list.choose(place.id)

    def _show_note(self) -> None:
        note = self._list.chosen or NotePage(0, "", "", secret=False)
        self._title.value, self._text.value, self._secret.value = note.title, note.text, note.secret

    def _add(self) -> None:
        secret = not self.controller.watched
        if outcome := self.controller.attempt(
            lambda tx: notes.add_note(tx, "New note", secret=secret)
        ):
            self._list.choose(outcome.value)
            self._title.setFocus()
            self._title.selectAll()

    def _save(self) -> None:
        note_id = self._list.chosen_key
        title, text, secret = self._title.value, self._text.value, self._secret.value
        self.controller.attempt(
            lambda tx: notes.edit_note(tx, note_id, title=title, text=text, secret=secret)
        )

    def _delete(self) -> None:
        self.controller.attempt(lambda tx: notes.delete_note(tx, self._list.chosen_key))
