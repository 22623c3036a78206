"""Who is at which place of the notebook."""

from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.journal.notes import NoteEntry, note_list, note_page
from companion.refusal import Refusal
from companion.store.journal.notes import Note, NoteKind, Stay


def places(reader: Reader) -> list[NoteEntry]:
    """The places that this audience may see, by name."""
    return [entry for entry in note_list(reader) if entry.kind is NoteKind.PLACE]


def place_of(reader: Reader, person_id: int) -> NoteEntry | None:
    """Where someone is, if it is a place that this audience may see."""
    here = {stay.note_id for stay in reader.rows(Stay, "person_id = ?", person_id)}
    return next((entry for entry in places(reader) if entry.id in here), None) if here else None


def people_at(reader: Reader, note_id: int) -> list[int]:
    """Who is at a place."""
    stays = reader.rows(Stay, "note_id = ?", note_page(reader, note_id).id)
    return [stay.person_id for stay in stays]


def put_at(tx: Tx, person_id: int, note_id: int | None) -> None:
    """Say which place someone is at, or none. It changes no upkeep and no wage."""
    name = tx.person(person_id).name
    for stay in tx.rows(Stay, "person_id = ?", person_id):
        tx.delete(stay)
    if note_id is not None:
        if tx.get(Note, note_id).kind is not NoteKind.PLACE:
            raise Refusal("That note is not a place.")
        tx.add(Stay(person_id=person_id, note_id=note_id))
    tx.say(f"{name}'s sheet is changed")
