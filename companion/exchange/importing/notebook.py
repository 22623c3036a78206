"""Entering a folder of notes in the campaign."""

from companion.campaign.core.links import link_key
from companion.campaign.core.pictures import add_picture
from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.journal.notes import enter_note, note_list
from companion.exchange.core.existing import Existing
from companion.exchange.importing.vault import Vault
from companion.rules.core.prose import picture_names
from companion.rules.core.words import count, listing


def _by_title(reader: Reader) -> dict[str, int]:
    return {link_key(entry.title): entry.id for entry in note_list(reader)}


def notes_already_here(reader: Reader, vault: Vault) -> int:
    """How many of the notes have the title of one in the notebook."""
    known = _by_title(reader)
    return sum(link_key(note.title) in known for note in vault.notes)


def book_vault(tx: Tx, vault: Vault, existing: Existing) -> None:
    """Add the notes, and the pictures that they show."""
    known = {} if existing is Existing.ADD else _by_title(tx)
    done = {"added": 0, "updated": 0, "skipped": 0}
    shown: set[str] = set()
    for note in vault.notes:
        if existing is Existing.SKIP and link_key(note.title) in known:
            done["skipped"] += 1
            continue
        note_id = known.pop(link_key(note.title), None)  # a second of that title is added
        enter_note(tx, note, note_id)
        done["updated" if note_id else "added"] += 1
        shown.update(picture_names(f"{note.text} {note.truth}"))
    pictures = sorted(shown & vault.pictures.keys())
    for name in pictures:
        add_picture(tx, vault.pictures[name])
    told = listing(f"{count(number, 'note')} {how}" for how, number in done.items() if number)
    with_pictures = f", with {count(len(pictures), 'picture')}" if pictures else ""
    tx.say("Notes are imported")
    tx.say(f"{told or 'No notes added'}{with_pictures}", secret=True)
