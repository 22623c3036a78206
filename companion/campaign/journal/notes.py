"""The referee's loose notes: places, rumours, plans."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.campaign.core.reader import Place, Reader
from companion.campaign.core.search import Findable
from companion.campaign.core.tx import Tx
from companion.rules.core.words import tidy_name, tidy_note
from companion.store.journal import Note


@dataclass(frozen=True)
class NotePage:
    """A note as it is read."""

    id: int
    title: str
    text: str
    secret: bool


def notes(reader: Reader) -> list[NotePage]:
    """The notes that this audience may see, by title."""
    shown = (note for note in reader.rows(Note) if reader.for_referee or not note.secret)
    pages = (NotePage(note.id, note.title, note.text, note.secret) for note in shown)
    return sorted(pages, key=lambda page: page.title.casefold())


def add_note(tx: Tx, title: str, text: str = "", *, secret: bool = True) -> int:
    """Add a note, and return its id."""
    note = tx.add(Note(title=tidy_name(title, "A note"), text=tidy_note(text), secret=secret))
    tx.say("A note is added")
    return note.id


def edit_note(tx: Tx, note_id: int, title: str, text: str, *, secret: bool) -> None:
    """Change a note."""
    note = tx.get(Note, note_id)
    note.title, note.text, note.secret = tidy_name(title, "A note"), tidy_note(text), secret
    # Not by its title: the note may turn secret while this step can still be undone.
    tx.say("A note is changed")


def delete_note(tx: Tx, note_id: int) -> None:
    """Remove a note."""
    tx.delete(tx.get(Note, note_id))
    tx.say("A note is deleted")


def find_notes(reader: Reader) -> Iterator[Findable]:
    """Notes, for search."""
    for note in notes(reader):
        yield Findable(note.title, "Note", Place("journal", "notes", note.id), note.text)
