"""Dungeon levels, each a keyed note, and the rooms of them that have been cleared."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from companion.campaign.core.due import Due
from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.reader import Reader, cached
from companion.campaign.core.tx import Tx
from companion.campaign.journal import notes
from companion.campaign.screen.fight import mustering
from companion.campaign.tables.foes import foes_named
from companion.refusal import Refusal
from companion.rules.core.calendar import DAY, Time
from companion.rules.core.words import listing
from companion.rules.screen.checks import RESTOCK_DAYS
from companion.rules.tables import keys
from companion.store.journal.notes import Note
from companion.store.tables import KEY_NOTES, ClearedRoom


@dataclass(frozen=True)
class RoomView:
    """A room of a level. One that has been cleared has the time when it may be restocked."""

    number: str
    name: str
    contents: str
    has_hoard: bool
    restock_at: Time | None


@dataclass(frozen=True)
class Level:
    """A note that is the key of a dungeon level."""

    id: int
    title: str
    depth: int
    rooms: tuple[RoomView, ...]

    def due(self, now: Time) -> list[str]:
        """The numbers of the rooms that wait to be restocked."""
        cleared = ((room.number, room.restock_at) for room in self.rooms)
        return [number for number, at in cleared if at is not None and at <= now]


@dataclass(frozen=True)
class RoomsCleared(Event, kind="rooms_cleared", section=Section.MONSTERS, secret=True):
    level: str
    rooms: list[str]

    def words(self, context: EventContext) -> str:
        return f"{self.level}: {rooms_are(self.rooms)} cleared"


@dataclass(frozen=True)
class RoomsRestocked(Event, kind="rooms_restocked", section=Section.BOOKS, secret=True):
    level: str
    rooms: list[str]

    def words(self, context: EventContext) -> str:
        return f"{self.level}: {rooms_are(self.rooms)} restocked"


def rooms_are(numbers: Collection[str]) -> str:
    """The start of a sentence: "rooms 1 and 3 are"."""
    return f"room {listing(numbers)} is" if len(numbers) == 1 else f"rooms {listing(numbers)} are"


@cached
def levels(reader: Reader) -> list[Level]:
    """Every level that has a key, the shallowest first. Players get none."""
    cleared = {(row.note_id, row.room): row.restock_at for row in reader.rows(ClearedRoom)}
    found = []
    for note_id, title, tags, text in reader.secret(reader.report(KEY_NOTES)) or ():
        if depth := keys.depth_in(tags.splitlines()):
            rooms = tuple(
                RoomView(
                    room.number,
                    room.name,
                    room.contents,
                    bool(keys.hoards_in(room.text)),
                    cleared.get((note_id, room.number)),
                )
                for room in keys.rooms_in(text)
            )
            found.append(Level(note_id, title, depth, rooms))
    return sorted(found, key=lambda level: (level.depth, level.title.casefold()))


def level_of(reader: Reader, note_id: int) -> Level | None:
    """The level that a note is the key of, if it is one."""
    return next((level for level in levels(reader) if level.id == note_id), None)


def chosen_rooms(tx: Tx, note_id: int, numbers: Collection[str]) -> tuple[Level, list[str]]:
    """A level, and those of its rooms in the order of the key."""
    if not (level := level_of(tx, note_id)):
        raise Refusal("That note is no longer the key of a level.")
    chosen = [room.number for room in level.rooms if room.number in numbers]
    if not chosen or len(chosen) < len(set(numbers)):
        raise Refusal(f"Choose rooms that {level.title} has.")
    return level, chosen


def forget_cleared(tx: Tx, note_id: int, numbers: Collection[str]) -> None:
    """Take those rooms out of Due."""
    for row in tx.rows(ClearedRoom, "note_id = ?", note_id):
        if row.room in numbers:
            tx.delete(row)


def clear_rooms(tx: Tx, note_id: int, numbers: Collection[str]) -> None:
    """Mark rooms as cleared. They fall due for restocking after the wait of the house rules."""
    level, chosen = chosen_rooms(tx, note_id, numbers)
    at = tx.when.at + tx.rules[RESTOCK_DAYS] * DAY
    forget_cleared(tx, note_id, chosen)
    for number in chosen:
        tx.add(ClearedRoom(note_id=note_id, room=number, restock_at=at))
    tx.log(RoomsCleared(level.title, chosen))


def keep_as_keyed(tx: Tx, note_id: int, numbers: Collection[str]) -> None:
    """Take the mark off cleared rooms, which then hold what the key says and are not restocked."""
    level, chosen = chosen_rooms(tx, note_id, numbers)
    forget_cleared(tx, note_id, chosen)
    tx.say(f"{level.title}: {rooms_are(chosen)} no longer marked as cleared", secret=True)


def fight_in_room(tx: Tx, note_id: int, number: str, party: Sequence[int]) -> None:
    """Bring a room's monsters into the fight with the key's hit points, as `meet` would."""
    chosen_rooms(tx, note_id, [number])
    room = next(one for one in keys.rooms_in(tx.get(Note, note_id).text) if one.number == number)
    if not (bands := foes_named(tx, room.contents)):
        raise Refusal(f"The key names no monster in room {number}.")
    mustering.meet(tx, party, ())
    keyed = {block.name: iter(room.hit_points(block.name)) for block, _ in bands}
    for block, many in bands:
        given = list(islice(keyed[block.name], many))
        mustering.add_foes(tx, block, many, block.name, mustering.Kit(), given)
    tx.say(f"Into the fight: {listing(map(str, bands))}")


def restocking_due(reader: Reader, by: Time) -> Iterator[Due]:
    """Cleared rooms: a line for those of a level that fall due together, or have."""
    if not reader.rows(ClearedRoom, "restock_at <= ?", by):
        return
    for level in levels(reader):
        together: dict[Time, list[tuple[Time, str]]] = {}
        for room in level.rooms:
            if (at := room.restock_at) is not None:
                together.setdefault(max(at, reader.now), []).append((at, room.number))
        for rooms in together.values():
            words = f"{level.title}: {rooms_are([number for _, number in rooms])} to be restocked"
            yield Due(min(rooms)[0], words, notes.note_place(level.id), secret=True)
