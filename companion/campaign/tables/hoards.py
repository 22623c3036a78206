"""Hoards that are rolled beforehand, and wait in a lair or a note until they are split."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.campaign.core.reader import Reader, cached
from companion.campaign.core.tx import Tx
from companion.campaign.journal import notes
from companion.campaign.monsters.lairs import WaitingHoard, waiting_hoards
from companion.campaign.tables.library import lookup
from companion.campaign.tables.results import draw
from companion.refusal import Refusal
from companion.rules.core.dice import Roll
from companion.rules.core.words import LONGEST_NAME, quoted
from companion.rules.monsters.stat_block import StatBlock
from companion.rules.monsters.treasure import lines_of
from companion.rules.tables import keys
from companion.rules.tables.keys import WrittenHoard
from companion.rules.tables.loot import hoard_in, pieces_of
from companion.rules.tables.results import Part, PartKind
from companion.rules.tables.treasure import TYPE, coins_carried
from companion.store.journal.notes import Note
from companion.store.tables import NOTES_WITH_HOARDS


@dataclass(frozen=True)
class NoteHoard:
    """A hoard that a note holds, on a line that starts with "Hoard:"."""

    name: str
    note_id: int
    written: WrittenHoard

    @property
    def text(self) -> str:
        return self.written.words

    @property
    def key(self) -> object:
        return self.note_id, self.written

    def take(self, tx: Tx) -> None:
        """Mark it in its note as taken."""
        note = tx.get(Note, self.note_id)
        if (text := keys.with_hoard_taken(note.text, self.written)) is None:
            raise Refusal(f"The hoard of {self.name} has been changed or taken since.")
        note.text = text


PreparedHoard = WaitingHoard | NoteHoard


@cached
def prepared_hoards(reader: Reader) -> list[PreparedHoard]:
    """The hoards of lairs and of notes that are yet to be taken. Players get none."""
    found: list[PreparedHoard] = list(waiting_hoards(reader))
    for note_id, title, text in reader.secret(reader.report(NOTES_WITH_HOARDS)) or ():
        for written in keys.hoards_in(text):
            name = f"{title}, {written.heading}" if written.heading else title
            found.append(NoteHoard(name[:LONGEST_NAME], note_id, written))
    return found


def treasure_in(reader: Reader, result: Part) -> list[str]:
    """The lines of the hoard in a result, with each magic item unidentified."""
    return hoard_in(result, lookup(reader))


def prepare_hoard(tx: Tx, name: str, text: str) -> int:
    """Keep a hoard in a new note of the referee's, and return the note's id."""
    if not (line := keys.hoard_line(text.splitlines())):
        raise Refusal("The hoard is empty.")
    note_id = notes.add_note(tx, name, line)
    tx.say("A hoard is prepared")
    tx.say(f"{quoted(name)} is kept as a note, and offered wherever a hoard is split", secret=True)
    return note_id


def roll_hoard_of(tx: Tx, block: StatBlock, number: int) -> tuple[str, Sequence[Roll]]:
    """The hoard of so many of a monster, as text, and the d100s that said what is in it."""
    lines, rolls = [], []
    name, known = f"{TYPE} {block.treasure}", lines_of(block.treasure, tx.rules)
    carried_only = bool(known) and all(line.each for line in known)
    if block.treasure and not carried_only and lookup(tx)(name):
        result = draw(tx, name)
        lines = treasure_in(tx, result) or pieces_of(result.text)
        chances = (part for _, part in result.walk() if part.kind is PartKind.CHANCE)
        rolls = [Roll("1d100", (part.natural,), part.natural) for part in chances]
    return "\n".join([*lines, *coins_carried(block, number, tx.rules, tx.rng)]), rolls
