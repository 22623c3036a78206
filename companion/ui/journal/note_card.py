"""One note, edited in place."""

from html import escape
from typing import Unpack

from PySide6.QtWidgets import QWidget

from companion.campaign.core.reader import Place
from companion.campaign.journal import notes, places, revealing
from companion.campaign.journal.notes import NoteDetails, NotePage
from companion.rules.core.calendar import show_date
from companion.rules.core.words import listing
from companion.store.journal.notes import NoteKind
from companion.ui.core.controller import Controller
from companion.ui.core.declarations import load
from companion.ui.core.parts import NotePart
from companion.ui.core.widgets.choices import DropDown, Tick
from companion.ui.core.widgets.fields import TextField
from companion.ui.core.widgets.layout import SPRING, Card, column, panel, row
from companion.ui.core.widgets.links import LinkLabel, Mentions, anchor
from companion.ui.core.widgets.marks import SecretBox
from companion.ui.core.widgets.text import button, explain, icon_button, label
from companion.ui.core.widgets.writing.field import MarkdownField

KINDS = [(kind, kind.value) for kind in NoteKind]
_BLANK = NotePage(0, "", "", secret=False)


class NoteCard(Card):
    """The right side of the Notebook page."""

    def __init__(self, controller: Controller) -> None:
        self._controller, self._note = controller, _BLANK
        self._title = TextField("Title of the note")
        self._title.setProperty("look", "title")
        self._kind = DropDown("Kind", KINDS).fitted()
        self._secret, self._closed = Tick("Keep it from the players"), Tick("Closed")
        self._pinned = explain(
            Tick("Pin to next session"), "Put it on the sheet for the next session."
        )
        self._reveal = button("Reveal to players", self._reveal_note, "eye-outline")
        explain(self._reveal, "Make it public, and put it under what was learned in the summary.")
        self._aliases = TextField("Other names", hint="Other names, with commas")
        self._tags = TextField("Tags", hint="Words, with commas")
        self._text = MarkdownField(controller, "Note", "Type @ to link. Paste or drop a picture.")
        self._truth = MarkdownField(controller, "The truth", "What lies behind it", lines=2)
        self._truth_box = SecretBox("The truth", self._truth)
        self._remark, self._mentions = LinkLabel(controller, "Of this note"), Mentions(controller)
        self._delete = icon_button("Delete this note", self._delete_note, "trash-can-outline")
        also, tags = label("Also called", tone="muted"), label("Tags", tone="muted")
        self._names = panel(row(also, self._aliases, tags, self._tags))
        ticks = row(self._kind, self._secret, self._pinned, self._closed, SPRING)
        self._settings = panel(column(ticks, self._names))
        self._parts: list[NotePart] = [load(path)(controller) for path in controller.parts.note]
        self._inside = panel(
            column(
                row((self._title, 1), self._reveal, self._delete),
                self._settings,
                self._remark,
                *self._parts,
                (self._text, 1),
                self._truth_box,
                self._mentions,
            )
        )
        super().__init__("", (self._inside, 1))
        self._inside.hide()  # until there is a note
        self._connect()

    def _connect(self) -> None:
        self._text.turned.connect(self._turn)
        self._title.committed.connect(lambda: self._edit(title=self._title.value))
        self._text.committed.connect(lambda: self._edit(text=self._text.value))
        self._truth.committed.connect(lambda: self._edit(truth=self._truth.value))
        self._tags.committed.connect(lambda: self._edit(tags=self._tags.value.split(",")))
        self._aliases.committed.connect(lambda: self._edit(aliases=self._aliases.value.split(",")))
        self._kind.changed.connect(lambda: self._edit(kind=self._kind.value))
        self._secret.changed.connect(lambda: self._edit(secret=self._secret.value))
        self._closed.changed.connect(lambda: self._edit(closed=self._closed.value))
        self._pinned.changed.connect(lambda: self._edit(pinned=self._pinned.value))

    def show_note(self, note_id: int | None) -> None:
        watched, was = self._controller.watched, self._note
        note = self._controller.ask(lambda r: notes.note_page(r, note_id)) if note_id else _BLANK
        self._note = note
        self._title.value, self._kind.value = note.title, note.kind
        self._secret.value, self._closed.value = note.secret, note.closed
        self._aliases.value, self._tags.value = ", ".join(note.aliases), ", ".join(note.tags)
        self._pinned.value = bool(note.pinned)
        self._text.value, self._truth.value = note.text, note.truth or ""
        if note.id != was.id:
            self._text.read_first()
            self._truth.read_first()
        self._title.setReadOnly(watched)
        shown: dict[QWidget, bool] = {
            self._inside: bool(note_id),
            self._settings: not watched,
            self._delete: not watched,
            self._reveal: note.secret,
            self._closed: note.kind is NoteKind.THREAD,
            self._truth_box: not watched and (note.kind is NoteKind.RUMOUR or bool(note.truth)),
        }
        for widget, wanted in shown.items():
            widget.setVisible(wanted)
        self._turn(self._names.isVisibleTo(self._settings))
        for part in self._parts:
            part.refresh(note_id)
        self._mentions.show_place(note.place if note_id else None)

    def ask_for_a_title(self) -> None:
        self._title.setFocus()
        self._title.selectAll()

    def _turn(self, typing: bool) -> None:
        """A page that is read needs the room, so its names and tags shrink to a line."""
        self._names.setVisible(typing)
        note = self._note
        names = [*(f"Also {one}" for one in note.aliases), *(f"#{one}" for one in note.tags)]
        said = [*([] if typing else map(escape, names)), self._remark_on(note)]
        self._remark.show_links(" · ".join(filter(None, said)))

    def _remark_on(self, note: NotePage) -> str:
        match note.kind:
            case NoteKind.RUMOUR if note.heard_at is not None:
                return f"Heard on {escape(show_date(note.heard_at, self._controller.rules))}."
            case NoteKind.RUMOUR if note.secret:
                return "Not heard yet. Surveillance may buy it."
            case NoteKind.PAST_SESSION:
                return "Played before the campaign was moved in. It books nothing."
            case NoteKind.PLACE:
                here = self._controller.ask(
                    lambda reader: [
                        anchor(reader.name(one), Place("party", id=one))
                        for one in places.people_at(reader, note.id)
                    ]
                )
                return f"Here now: {listing(here)}." if here else ""
            case _:
                return ""

    def _edit(self, **details: Unpack[NoteDetails]) -> None:
        note_id = self._note.id
        self._controller.attempt(lambda tx: notes.edit_note(tx, note_id, **details))

    def _reveal_note(self) -> None:
        note_id = self._note.id
        self._controller.attempt(lambda tx: revealing.reveal_note(tx, note_id))

    def _delete_note(self) -> None:
        note_id = self._note.id
        self._controller.attempt(lambda tx: notes.delete_note(tx, note_id))
