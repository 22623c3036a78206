"""A result as a note, or as part of one."""

import re

from companion.campaign.core.tx import Tx
from companion.campaign.journal import notes
from companion.campaign.tables.results import Result, kept_result
from companion.rules.core.prose import plain_words
from companion.rules.core.words import quoted
from companion.store.journal.notes import Note

LONGEST_TITLE = 50


def title_of(result: Result) -> str:
    """The title to offer for a note: a short result, such as a name, or else its table's."""
    words = plain_words(result.text)
    return words if 0 < len(words) <= LONGEST_TITLE else result.name


def make_note(tx: Tx, result_id: int, title: str) -> int:
    """Make a result a note of the referee's, and return the note's id."""
    note_id = notes.add_note(tx, title, kept_result(tx, result_id).text)
    tx.say(f"The result becomes the note {quoted(title)}", secret=True)
    return note_id


def add_to_note(tx: Tx, result_id: int, note_id: int, *, secret: bool = True) -> None:
    """Put a result at the end of a note, if `secret` as a passage that players do not see."""
    note, words = tx.get(Note, note_id), kept_result(tx, result_id).text
    # An odd mark, in the note or in the result, would turn the secret passage inside out.
    before = f"{note.text} %%" if note.text.count("%%") % 2 else note.text
    if secret:
        words = f"%% {re.sub('%%+', '', words)} %%"
    notes.edit_note(tx, note_id, text=f"{before}\n\n{words}")
    tx.say(f"The result is added to the note {quoted(note.title)}", secret=True)
