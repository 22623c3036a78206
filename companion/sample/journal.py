"""The sample's notebook."""

import tomllib

from companion.campaign.core.tx import Tx
from companion.campaign.journal import notes, places, revealing
from companion.campaign.journal.reminders import set_reminder
from companion.campaign.monsters import bestiary, pins
from companion.campaign.tables.editing import enter_tables
from companion.resources import resource
from companion.rules.core.calendar import DAY, WEEK, sunrise
from companion.rules.tables.text import from_text
from companion.sample.core.evening import Evening
from companion.sample.core.tales import illustrated
from companion.store.journal.notes import NoteKind


def open_the_notebook(tx: Tx, evening: Evening) -> None:
    """A note of each kind, linked to one another, a map, and the tables that they roll."""
    written = tomllib.loads(resource("sample", "notes.toml").read_text(encoding="utf-8"))
    for note in written["note"]:
        text, kind = illustrated(tx, note["text"]), NoteKind(note["kind"])
        notes.enter_note(tx, notes.NoteDraft(**note | {"text": text, "kind": kind}))
    tables = resource("sample", "town_tables.txt").read_text(encoding="utf-8")
    enter_tables(tx, [from_text(text) for text in tables.split("\n\n")])


def learn_something(tx: Tx, evening: Evening) -> None:
    """In the last week a name comes out, and the referee plans the next session."""
    if evening.number == evening.last:
        titled = {entry.title: entry.id for entry in notes.note_list(tx)}
        revealing.reveal_note(tx, titled["The Pumpwrights"])
        places.put_at(tx, evening.party[0], titled["Eelmarket"])
        if ghoul := bestiary.find_monster(tx, "Ghoul"):
            pins.pin_monster(tx, ghoul.id)
        today = sunrise(tx.now)
        set_reminder(tx, "Weather", today, every=DAY, table_name="Fen weather")
        set_reminder(tx, "Market day", today + 4 * DAY, every=WEEK, table_name="Talk of Eelmarket")
        rivals = "The Red Lantern's week"
        set_reminder(tx, "The rivals", today, secret=True, every=WEEK, table_name=rivals)
