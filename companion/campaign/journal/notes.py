"""The notebook: people, places, factions, rumours, threads and plain notes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from operator import itemgetter
from typing import Any, NamedTuple, TypedDict, Unpack

from companion.campaign.core.links import keep_links, readable
from companion.campaign.core.reader import Place, Reader, cached
from companion.campaign.core.search import Findable, folded
from companion.campaign.core.tx import Tx
from companion.refusal import Refusal
from companion.rules.core.calendar import Time
from companion.rules.core.words import tidy_name, tidy_note
from companion.store.journal.notes import NOTE_LIST, NOTE_TEXTS, Note, NoteKind, Stay
from companion.store.tables import ClearedRoom

_SESSION_NUMBER = re.compile(r"session (\d{1,6})\b", re.IGNORECASE)
_DIGITS = re.compile(r"\d+")
_KINDS = {kind.name: kind for kind in NoteKind}


class NoteEntry(NamedTuple):
    """A note as it is listed."""

    id: int
    title: str
    kind: NoteKind
    secret: bool
    closed: bool


@dataclass(frozen=True)
class NotePage:
    """A note as it is read. Players get no `truth`, and never know what is `pinned`."""

    id: int
    title: str
    text: str
    secret: bool
    kind: NoteKind = NoteKind.NOTE
    tags: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    truth: str | None = None  # of a rumour
    heard_at: Time | None = None  # of a rumour
    closed: bool = False  # of a thread
    pinned: bool | None = None  # to the next session

    @property
    def place(self) -> Place:
        return note_place(self.id)


@dataclass(frozen=True)
class NoteDraft:
    """A whole note from elsewhere, before it is entered."""

    title: str
    text: str = ""
    secret: bool = True
    kind: NoteKind = NoteKind.NOTE
    tags: Sequence[str] = ()
    aliases: Sequence[str] = ()
    truth: str = ""
    heard_at: Time | None = None
    closed: bool = False
    pinned: bool = False


class NoteDetails(TypedDict, total=False):
    """The parts of a note that can be changed."""

    title: str
    text: str
    secret: bool
    kind: NoteKind
    tags: Sequence[str]
    aliases: Sequence[str]
    truth: str
    closed: bool
    pinned: bool


def note_place(note_id: int) -> Place:
    """Where a note is in the window."""
    return Place("journal", "notes", note_id)


@cached
def note_list(reader: Reader) -> list[NoteEntry]:
    """The notes that this audience may see, by title, without their text."""
    listed = sorted(filter(None, reader.digests(Note, NOTE_LIST, _entry)), key=itemgetter(0))
    return [entry for _, entry in listed]


def _entry(
    reader: Reader, note_id: int, title: str, kind: str, secret: int, closed: int
) -> tuple[str, NoteEntry] | None:
    if secret and not reader.for_referee:
        return None
    return _in_order(title), NoteEntry(note_id, title, _KINDS[kind], bool(secret), bool(closed))


def past_sessions(reader: Reader) -> list[NoteEntry]:
    """The reports of sessions played before the campaign was moved in, the latest first."""
    return [one for one in reversed(note_list(reader)) if one.kind is NoteKind.PAST_SESSION]


def note_page(reader: Reader, note_id: int) -> NotePage:
    """The note with that id. To players a secret one is as one that was deleted."""
    found = reader.rows(Note, "id = ? AND (? OR NOT secret)", note_id, reader.for_referee)
    if not found:
        raise Refusal("That note is no longer in the campaign.")
    return _page(reader, found[0])


def notes(reader: Reader, kind: NoteKind | None = None) -> list[NotePage]:
    """The notes that this audience may see, by title: all of them, or those of one kind."""
    where = "(? OR NOT secret) AND kind = coalesce(?, kind)"
    rows = reader.rows(Note, where, reader.for_referee, kind.name if kind else None)
    return sorted((_page(reader, row) for row in rows), key=lambda page: _in_order(page.title))


def pinned_notes(reader: Reader) -> list[NotePage]:
    """The notes that are pinned to the next session. Players get none."""
    return [_page(reader, row) for row in reader.secret(reader.rows(Note, "pinned")) or ()]


def _in_order(title: str) -> str:
    """A title as it sorts, with Session 9 before Session 10."""
    return _DIGITS.sub(lambda digits: digits[0].zfill(6), folded(title))


def _page(reader: Reader, row: Note) -> NotePage:
    return NotePage(
        id=row.id,
        title=row.title,
        text=readable(reader, row.text),
        secret=row.secret,
        kind=row.kind,
        tags=tuple(row.tags.splitlines()),
        aliases=tuple(row.aliases.splitlines()),
        truth=reader.secret(row.truth),
        heard_at=row.heard_at,
        closed=row.closed,
        pinned=reader.secret(row.pinned),
    )


def add_note(
    tx: Tx, title: str, text: str = "", *, secret: bool = True, kind: NoteKind = NoteKind.NOTE
) -> int:
    """Add a note, and return its id."""
    title, text = tidy_name(title, "A note"), tidy_note(text)
    note = tx.add(Note(title=title, text=text, secret=secret, kind=kind))
    tx.say("A note is added")
    return note.id


def tidy_draft(draft: NoteDraft) -> NoteDraft:
    """A draft with its texts trimmed. Refuses one that could not be entered."""
    return replace(
        draft,
        title=tidy_name(draft.title, "A note"),
        text=tidy_note(draft.text),
        truth=tidy_note(draft.truth),
        tags=_lines(draft.tags, "A tag").splitlines(),
        aliases=_lines(draft.aliases, "A note").splitlines(),
    )


def enter_note(tx: Tx, draft: NoteDraft, note_id: int | None = None) -> None:
    """Add a whole note, or put it in the place of `note_id`."""
    draft = tidy_draft(draft)
    lists = {"tags": "\n".join(draft.tags), "aliases": "\n".join(draft.aliases)}
    cells: dict[str, Any] = {**vars(draft), **lists}
    if draft.heard_at is not None:
        cells["heard_at"] = min(draft.heard_at, tx.now)
    if note_id is None:
        tx.add_later(Note(**cells))
        return
    note = tx.get(Note, note_id)
    if draft.kind is NoteKind.NOTE:  # most folders say nothing of kinds
        cells["kind"] = note.kind
    if cells["kind"] is not NoteKind.PLACE:
        _empty(tx, note_id)
    note.sqlmodel_update(cells)


def edit_note(tx: Tx, note_id: int, **details: Unpack[NoteDetails]) -> None:
    """Change a note."""
    note = tx.get(Note, note_id)
    title = tidy_name(details.get("title", note.title), "A note")
    keep_links(tx, note.title, title)
    note.title, note.text = title, tidy_note(details.get("text", note.text))
    note.truth = tidy_note(details.get("truth", note.truth))
    note.tags = _lines(details.get("tags", note.tags.splitlines()), "A tag")
    note.aliases = _lines(details.get("aliases", note.aliases.splitlines()), "A note")
    note.kind, note.secret = details.get("kind", note.kind), details.get("secret", note.secret)
    note.closed = details.get("closed", note.closed)
    note.pinned = details.get("pinned", note.pinned)
    if note.secret:
        note.heard_at = None
    if note.kind is not NoteKind.PLACE:
        _empty(tx, note_id)
    # Not by its title: the note may turn secret while this step can still be undone.
    tx.say("A note is changed")


def _lines(names: Sequence[str], of: str) -> str:
    tidied = (tidy_name(name, of, optional=True) for name in names)
    return tidy_note("\n".join(dict.fromkeys(filter(None, tidied))))


def _empty(tx: Tx, note_id: int) -> None:
    for stay in tx.rows(Stay, "note_id = ?", note_id):
        tx.delete(stay)


def delete_note(tx: Tx, note_id: int) -> None:
    """Remove a note."""
    _empty(tx, note_id)
    for room in tx.rows(ClearedRoom, "note_id = ?", note_id):
        tx.delete(room)
    tx.delete(tx.get(Note, note_id))
    tx.say("A note is deleted")


def _past_number(kind: NoteKind, title: str) -> int | None:
    found = _SESSION_NUMBER.match(title) if kind is NoteKind.PAST_SESSION else None
    return int(found[1]) if found else None


def next_past_number(reader: Reader) -> int:
    """The number to offer for one more past session."""
    numbers = (_past_number(one.kind, one.title) or 0 for one in past_sessions(reader))
    return 1 + max(numbers, default=0)


def find_notes(reader: Reader) -> Iterator[Findable]:
    """Notes, for search and links. A past session also answers to its number."""
    return filter(None, reader.digests(Note, NOTE_TEXTS, _findable))


def _findable(
    reader: Reader, note_id: int, title: str, stored: str, secret: int, *texts: str
) -> Findable | None:
    if secret and not reader.for_referee:
        return None
    text, truth, tags, others = texts
    kind, aliases = _KINDS[stored], tuple(others.splitlines())
    if (number := _past_number(kind, title)) is not None:
        aliases += (f"Session {number}",)
    words = f"{reader.prose(text)} {reader.secret(truth) or ''} {tags}"
    return Findable(title, kind.value, note_place(note_id), words, aliases, number)
