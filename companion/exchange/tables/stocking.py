"""Rolling the rooms of a dungeon level, and writing them into its key."""

from collections.abc import Collection
from itertools import takewhile

from companion.campaign.core.tx import Tx
from companion.campaign.journal import notes
from companion.campaign.tables.foes import monsters_by_name
from companion.campaign.tables.levels import (
    Level,
    RoomsRestocked,
    chosen_rooms,
    forget_cleared,
    rooms_are,
)
from companion.campaign.tables.library import lookup
from companion.campaign.tables.results import strike_drawn
from companion.exchange.monsters.stat_lines import one_line
from companion.refusal import Refusal
from companion.rules.core.words import count, tidy_note
from companion.rules.party.hit_dice import roll_hit_points
from companion.rules.tables import keys
from companion.rules.tables.encounters import MEETING
from companion.rules.tables.foes import Band, foes_in
from companion.rules.tables.loot import TREASURE, hoard_in, text_without
from companion.rules.tables.results import Part
from companion.rules.tables.rolling import Rollable, Roller
from companion.store.journal.notes import Note, NoteKind

ROOM_STOCKING, RESTOCKING, DRESSING = "Room stocking", "Restocking", "Room dressing"
MOST_ROOMS = 200
MOST_HIT_POINTS_LISTED = 30


class _Stocker:
    """Rolls rooms at one depth, and writes what is in them."""

    def __init__(self, tx: Tx, depth: int) -> None:
        self._tx, self._depth = tx, depth
        self._any_table, self._monsters = lookup(tx), monsters_by_name(tx)

    def room(self, table: str) -> str:
        """Roll a room on that table, as paragraphs of a key."""
        tx, roller = self._tx, Roller(self._table, self._tx.rng)
        result = roller.table(table)
        strike_drawn(tx, roller)
        if result.faults:
            raise Refusal(result.faults[0])
        contents = text_without(result, self._table, TREASURE, MEETING).strip()
        lines = map(self._stat_line, foes_in(contents, self._monsters, tx.rules))
        return keys.written(contents, lines, hoard_in(result, self._table))

    def descriptions(self, rooms: int) -> list[str]:
        """How so many rooms look. No row comes up again until all have been used."""
        found: list[str] = []
        while len(found) < rooms:
            roller = Roller(self._table, self._tx.rng)
            (several,) = roller.words(f"[{rooms - len(found)} different {DRESSING}]")
            assert isinstance(several, Part)
            first, *others = (one for one in several.pieces if isinstance(one, Part))
            strike_drawn(self._tx, roller)
            for one in (first, *takewhile(lambda other: not other.fault, others)):
                if one.faults:
                    raise Refusal(one.faults[0])
                found.append(" ".join(one.text.split()))
        return found

    def _table(self, name: str) -> Rollable | None:
        """Finds "level N" as the deepest table that there is, down to this depth."""
        if keys.at_depth(name, 1) == name:
            return self._any_table(name)
        names = (keys.at_depth(name, level) for level in range(self._depth, 0, -1))
        return next(filter(None, map(self._any_table, names)), None)

    def _stat_line(self, band: Band) -> str:
        rules, rng = self._tx.rules, self._tx.rng
        line = one_line(band.block, rules, special=not band.block.class_key)
        if band.number > MOST_HIT_POINTS_LISTED:
            return line
        dice = band.block.dice(rules)
        rolls = (roll_hit_points(dice, rng) for _ in range(band.number))
        points = ", ".join(str(roll.total) for roll in rolls)
        return line.replace(f"({dice.average}hp)", f"(hp {points})", 1)


def stock_level(tx: Tx, title: str, depth: int, rooms: int, *, described: bool = True) -> int:
    """Roll so many rooms at a depth into a secret note, and return the note's id."""
    if not 1 <= depth <= keys.DEEPEST_LEVEL:
        raise Refusal(f"A depth is from 1 to {keys.DEEPEST_LEVEL}.")
    if not 1 <= rooms <= MOST_ROOMS:
        raise Refusal(f"A level has from 1 to {MOST_ROOMS} rooms.")
    stocker = _Stocker(tx, depth)
    key: list[str] = []
    for number, looks in enumerate(stocker.descriptions(rooms) if described else [""] * rooms, 1):
        key += f"## Room {number}", keys.described(looks, stocker.room(ROOM_STOCKING))
    note_id = notes.add_note(tx, title, "\n\n".join(key), kind=NoteKind.PLACE)
    note = tx.get(Note, note_id)
    note.tags = keys.key_tag(depth)
    tx.say(f"{note.title} is stocked, with {count(rooms, 'room')}", secret=True)
    return note_id


def roll_again(tx: Tx, note_id: int, numbers: Collection[str]) -> None:
    """Stock those rooms afresh, in place of their monsters and hoards."""
    level, chosen = chosen_rooms(tx, note_id, numbers)
    _refill(tx, level, chosen, ROOM_STOCKING, keep_hoard=False)
    tx.say(f"{level.title}: {rooms_are(chosen)} rolled again", secret=True)


def restock(tx: Tx, note_id: int, numbers: Collection[str]) -> None:
    """Roll what has moved into those rooms. A hoard that was never taken stays."""
    level, chosen = chosen_rooms(tx, note_id, numbers)
    _refill(tx, level, chosen, RESTOCKING, keep_hoard=True)
    tx.log(RoomsRestocked(level.title, chosen))


def _refill(tx: Tx, level: Level, numbers: list[str], table: str, *, keep_hoard: bool) -> None:
    note, stocker = tx.get(Note, level.id), _Stocker(tx, level.depth)
    text = note.text
    for room in reversed(keys.rooms_in(text)):  # so that those before it keep their places
        if room.number in numbers:
            text = keys.refilled(text, room, stocker.room(table), keep_hoard=keep_hoard)
    note.text = tidy_note(text)
    forget_cleared(tx, level.id, numbers)
