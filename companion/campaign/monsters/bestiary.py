"""The standard monsters and the referee's own, as one list."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.links import keep_links
from companion.campaign.core.reader import Place, Reader, cached
from companion.campaign.core.search import Findable, folded
from companion.campaign.core.tx import Tx
from companion.refusal import Refusal
from companion.rules.core.words import tidy_name
from companion.rules.monsters.standard import MONSTERS, read_list, standard_blocks
from companion.rules.monsters.stat_block import StatBlock, checked_block, from_json, to_json
from companion.store.monsters import OWN_MONSTERS, Monster, MonsterMark


@dataclass(frozen=True)
class BestiaryEntry:
    """A monster of the bestiary.

    A standard monster's `id` is negative: its row of the rulebook's table.
    """

    id: int
    block: StatBlock
    tags: tuple[str, ...]
    revealed: bool
    design: str = ""

    @property
    def own(self) -> bool:
        return self.id > 0

    @property
    def text(self) -> str:
        """What a search looks through, besides the name."""
        traits = (trait.name for trait in self.block.traits)
        return " ".join([*self.tags, *traits, self.block.notes])


@dataclass(frozen=True)
class MonsterRevealed(Event, kind="monster_revealed", section=Section.BOOKS, secret=True):
    """Secret, because the referee may hide the monster again."""

    name: str

    def words(self, context: EventContext) -> str:
        return f"{self.name} is revealed to the players"


@cached
def bestiary(reader: Reader) -> list[BestiaryEntry]:
    """Every monster that this audience may see. By name."""
    entries = _shown(reader, [*_own(reader), *_standard(reader)])
    return sorted(entries, key=lambda entry: folded(entry.block.name))


def _shown(reader: Reader, entries: Iterable[BestiaryEntry]) -> Iterable[BestiaryEntry]:
    """Players get only what is revealed, and none of the referee's notes or tags."""
    if reader.for_referee:
        return entries
    return (
        BestiaryEntry(e.id, replace(e.block, notes=""), (), True) for e in entries if e.revealed
    )


def _own(reader: Reader) -> Iterator[BestiaryEntry]:
    for monster_id, block, tags, revealed, design in reader.report(OWN_MONSTERS):
        yield BestiaryEntry(monster_id, from_json(block), read_list(tags), bool(revealed), design)


def _standard(reader: Reader) -> Iterator[BestiaryEntry]:
    marks = {mark.name: mark for mark in reader.rows(MonsterMark)}
    rows = zip(reader.rules[MONSTERS], standard_blocks(reader.rules), strict=True)
    for number, (row, block) in enumerate(rows, 1):
        mark = marks.get(row.name)
        yield BestiaryEntry(
            -number, block, read_list((mark or row).tags), bool(mark and mark.revealed)
        )


def entry(reader: Reader, monster_id: int) -> BestiaryEntry:
    """The monster with that id."""
    for one in _shown(reader, _own(reader) if monster_id > 0 else _standard(reader)):
        if one.id == monster_id:
            return one
    raise Refusal("That monster is no longer in the bestiary.")


def find_monster(reader: Reader, name: str) -> BestiaryEntry | None:
    """The monster of that name. The referee's own comes before a standard one of the same name."""
    named = (one for one in bestiary(reader) if folded(one.block.name) == folded(name))
    return next(named, None)


def own_monster(reader: Reader, name: str) -> BestiaryEntry | None:
    """The referee's own monster of that name."""
    named = (one for one in _own(reader) if folded(one.block.name) == folded(name))
    return next(iter(_shown(reader, named)), None)


def add_monster(
    tx: Tx, block: StatBlock, tags: Iterable[str] = (), *, revealed: bool = False, design: str = ""
) -> int:
    """Add one of the referee's own, and return its id."""
    block = checked_block(block)
    monster = Monster(block=to_json(block), design=design, tags=_tags(tags), revealed=revealed)
    _say(tx, f"{block.name} joins the bestiary")
    return tx.add(monster).id


def update_monster(tx: Tx, monster_id: int, block: StatBlock, design: str = "") -> None:
    """Change one of the referee's own.

    Lairs and captives keep the stat block that they were given.
    """
    monster, block = _editable(tx, monster_id), checked_block(block)
    keep_links(tx, from_json(monster.block).name, block.name)
    monster.block, monster.design = to_json(block), design
    _say(tx, f"{block.name} is changed")


def copy_monster(tx: Tx, monster_id: int) -> int:
    """Add a copy under a numbered name, and return its id."""
    original = entry(tx, monster_id)
    taken = {one.block.name for one in bestiary(tx)}
    names = (f"{original.block.name[:180]} {number}" for number in range(2, len(taken) + 3))
    block = replace(original.block, name=next(name for name in names if name not in taken))
    return add_monster(tx, block, original.tags, design=original.design)


def delete_monster(tx: Tx, monster_id: int) -> None:
    """Remove one of the referee's own."""
    monster = _editable(tx, monster_id)
    _say(tx, f"{from_json(monster.block).name} leaves the bestiary")
    tx.delete(monster)


def tag_monster(tx: Tx, monster_id: int, tags: Iterable[str]) -> None:
    """Replace a monster's tags."""
    one = entry(tx, monster_id)
    _marks(tx, one).tags = _tags(tags)
    _say(tx, f"{one.block.name} is tagged")


def reveal_monster(tx: Tx, monster_id: int, revealed: bool = True) -> None:
    """Show a monster to the players, or hide it again."""
    one = entry(tx, monster_id)
    _marks(tx, one).revealed = revealed
    if not revealed:
        _say(tx, f"{one.block.name} is hidden from the players")
    elif not one.revealed:
        tx.log(MonsterRevealed(one.block.name))


def _editable(tx: Tx, monster_id: int) -> Monster:
    if monster_id < 0:
        raise Refusal("A standard monster is changed under House rules. Copy it to vary it.")
    return tx.get(Monster, monster_id)


def _marks(tx: Tx, one: BestiaryEntry) -> Monster | MonsterMark:
    if one.own:
        return tx.get(Monster, one.id)
    found = tx.rows(MonsterMark, "name = ?", one.block.name)
    return found[0] if found else tx.add(MonsterMark(name=one.block.name, tags=_tags(one.tags)))


def _tags(tags: Iterable[str]) -> str:
    return tidy_name(", ".join(read_list(",".join(tags))), "A list of tags", optional=True)


def _say(tx: Tx, words: str) -> None:
    tx.say("The bestiary is changed")
    tx.say(words, secret=True)


def find_monsters(reader: Reader) -> Iterator[Findable]:
    """Monsters, for search."""
    for one in bestiary(reader):
        place = Place("monsters", "bestiary", one.id)
        yield Findable(one.block.name, f"Monster, {one.block.hit_dice} HD", place, one.text)
