"""The keys of dungeon levels, to print."""

from collections.abc import Sequence

from companion.campaign.core.reader import Reader
from companion.campaign.journal.notes import note_page
from companion.campaign.tables.levels import Level, levels, rooms_are
from companion.exchange.core.document import Document, Prose
from companion.exchange.core.markup import written
from companion.exchange.exporting.sheets import bound_together
from companion.refusal import Refusal
from companion.rules.core.words import count


def level_titles(reader: Reader) -> dict[int, str]:
    """The titles of the levels that have keys, by their notes' ids."""
    return {level.id: level.title for level in levels(reader)}


def level_keys(reader: Reader, chosen: Sequence[int]) -> Document:
    """The keys of those levels, each from a new page."""
    if not reader.for_referee:
        raise Refusal("A dungeon's key is for the referee alone.")
    if not (pages := [_key(reader, level) for level in levels(reader) if level.id in chosen]):
        raise Refusal("No level has a key yet. Stock one from the Tables tab.")
    return bound_together(pages, page_each=True)


def _key(reader: Reader, level: Level) -> Document:
    cleared = [room.number for room in level.rooms if room.restock_at is not None]
    marks = [Prose(f"{rooms_are(cleared).capitalize()} cleared.")] if cleared else []
    subtitle = f"Dungeon level {level.depth}, {count(len(level.rooms), 'room')}"
    text = written(reader, note_page(reader, level.id).text)
    return Document(level.title, subtitle, [*marks, text], dense=True)
