"""The sample's notebook."""

import tomllib

from companion.campaign.core.pictures import add_picture
from companion.campaign.core.tx import Tx
from companion.campaign.journal import notes, places, revealing
from companion.campaign.monsters import bestiary, pins
from companion.resources import resource
from companion.sample.core.evening import Evening
from companion.store.journal import NoteKind


def open_the_notebook(tx: Tx, evening: Evening) -> None:
    """A note of each kind, linked to one another, and a map."""
    chart = add_picture(tx, resource("sample", "eelmarket.png").read_bytes())
    written = tomllib.loads(resource("sample", "notes.toml").read_text(encoding="utf-8"))
    for note in written["note"]:
        text, kind = note["text"].replace("eelmarket.png", chart), NoteKind(note["kind"])
        notes.enter_note(tx, notes.NoteDraft(**note | {"text": text, "kind": kind}))


def learn_something(tx: Tx, evening: Evening) -> None:
    """In the last week a name comes out, and the referee plans the next session."""
    if evening.number == evening.last:
        titled = {entry.title: entry.id for entry in notes.note_list(tx)}
        revealing.reveal_note(tx, titled["The Pumpwrights"])
        places.put_at(tx, evening.party[0], titled["Eelmarket"])
        if ghoul := bestiary.find_monster(tx, "Ghoul"):
            pins.pin_monster(tx, ghoul.id)
