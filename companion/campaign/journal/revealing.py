"""Telling the players a secret, and what they have learned in a session."""

import json
from dataclasses import dataclass

from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.links import readable
from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.journal import sessions
from companion.campaign.journal.notes import note_list, note_page
from companion.refusal import Refusal
from companion.rules.core.prose import SECRET, gist, link_to, plain_words
from companion.rules.core.words import quoted, tidy_note
from companion.store.journal.notes import TEXTS_WITH, Note, NoteKind
from companion.store.journal.sessions import PAYLOADS_OF_A_SESSION


@dataclass(frozen=True)
class Revealed(Event, kind="revealed", section=Section.ROLLS, secret=True, announced=True):
    """A passage or, with `note_id`, a whole note is made public.

    Secret, because the referee may hide it again: players read it through `learned`.
    """

    text: str
    note_id: int | None = None

    def words(self, context: EventContext) -> str:
        return f"The players learn {quoted(plain_words(self.text))}"


@dataclass(frozen=True)
class Learned:
    """Something that the players were told, in Markdown. `earlier` is before the session began."""

    text: str
    earlier: bool


def reveal_passage(tx: Tx, passage: str) -> None:
    """Put a passage under what was learned. Its editor takes the marks off the text itself."""
    if not passage.strip():
        raise Refusal("There is nothing in that passage to reveal.")
    tx.log(Revealed(tidy_note(passage)))
    tx.say("A passage is revealed")


def reveal_note(tx: Tx, note_id: int) -> None:
    """Make a note public, all but its secret passages. A rumour is heard today."""
    note = tx.get(Note, note_id)
    if not note.secret:
        raise Refusal("The players know of that already.")
    note.secret = False
    if note.kind is NoteKind.RUMOUR:
        note.heard_at = tx.when.at
    tx.log(Revealed(note.title, note_id))


def unheard_rumours(reader: Reader) -> list[int]:
    """The rumours that the party has yet to hear, in the order that they were written."""
    unheard = reader.secret(reader.rows(Note, "kind = ? AND secret", NoteKind.RUMOUR.name))
    return [note.id for note in unheard or ()]


def learned(reader: Reader, session_id: int) -> list[Learned]:
    """What was revealed since the session before, in this one, and in its downtime.

    Whatever has been made secret again is left out.
    """
    public = {entry.id for entry in note_list(reader) if not entry.secret}
    before = sessions.previous(reader, session_id)
    found = {}
    for payload, earlier in reader.report(
        PAYLOADS_OF_A_SESSION, kind=Revealed.kind, this=session_id, before=before
    ).fetchall():
        told = Revealed(**json.loads(payload))
        if told.note_id in public:
            found[_about(reader, told.note_id)] = bool(earlier)
        elif told.note_id is None and not _secret_again(reader, told.text):
            found[readable(reader, told.text)] = bool(earlier)
    return [Learned(text, earlier) for text, earlier in found.items()]


def _about(reader: Reader, note_id: int) -> str:
    note = note_page(reader, note_id)
    name = f"{'A rumour: ' if note.kind is NoteKind.RUMOUR else ''}{link_to(note.title)}"
    return " — ".join(filter(None, [name, gist(note.text)]))  # a PDF's reader can follow no link


def _secret_again(reader: Reader, passage: str) -> bool:
    texts = reader.report(TEXTS_WITH, words=passage)
    return any(passage in secret for (text,) in texts for secret in SECRET.findall(text))
