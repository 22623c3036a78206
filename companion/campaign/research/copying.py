"""Copying a spell into one's own book, where the house rules allow it."""

from dataclasses import dataclass
from typing import NamedTuple

from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.party.whereabouts import require_alive
from companion.campaign.research import projects, spell_books
from companion.campaign.research.casters import caster, casters, same_name
from companion.campaign.research.designs import to_json
from companion.campaign.research.grimoires import all_grimoires
from companion.campaign.research.scrolls import scrolls_carried
from companion.campaign.treasury import items
from companion.refusal import Refusal
from companion.rules.research.spells import COPYING
from companion.store.research import OwnedSpell


class Original(NamedTuple):
    """A spell that is there to be copied, from `source`. A scroll is used up by it."""

    spell: str
    level: int
    source: str
    design: str = ""  # JSON
    scroll_id: int | None = None
    legible: bool = False  # without another casting of read magic


@dataclass(frozen=True)
class SpellCopied(Event, kind="spell_copied", section=Section.RESEARCH):
    spell: str
    source: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} copies {self.spell} from {self.source}"


def originals(reader: Reader, person_id: int) -> list[Original]:
    """What a caster lacks, and has at hand: in a grimoire, on a scroll or in a fellow's book."""
    who = caster(reader, person_id)
    found = [
        Original(one.spell, one.level, one.title, legible=True)
        for one in all_grimoires(reader)
        if one.holder_id == person_id and person_id in one.readers and one.spell and one.level
    ]
    found += [
        Original(one.spell, one.level, "a scroll", scroll_id=one.item_id)
        for one in scrolls_carried(reader, person_id)
        if one.spell and who.tradition in one.traditions
    ]
    found += [
        Original(row.name, row.level, f"{other.name}'s book", row.design)
        for other in casters(reader)
        if other.tradition == who.tradition
        for row in reader.rows(OwnedSpell, "person_id = ?", other.id)
    ]
    owned = [row.name for row in reader.rows(OwnedSpell, "person_id = ?", person_id)]
    lacking = (one for one in found if not any(same_name(one.spell, name) for name in owned))
    return sorted(lacking, key=lambda one: (one.level, one.spell))


def copy_spell(tx: Tx, person_id: int, original: Original) -> int:
    """Copy a spell, at no cost in gold or days. Returns its id in the caster's book."""
    book = spell_books.spell_book(tx, person_id)
    who, name = book.caster, original.spell
    if not who.calling or original not in originals(tx, person_id):
        raise Refusal(f"{who.name} cannot copy {name} from {original.source}.")
    require_alive(tx, person_id)
    tx.require(tx.rules[COPYING], "By the house rules, research is the only way to own a spell.")
    if who.tradition == "magic-user" and not original.legible:
        spell_books.require_read_magic(tx, book)
    tx.log(SpellCopied(name, original.source), person_id)
    if original.scroll_id:
        items.lose_item(tx, original.scroll_id, items.USED_UP, 1)
    design = original.design or to_json(projects.design_of(tx, name, original.level, who.tradition))
    how = f"Copied from {original.source}"
    spell = OwnedSpell(
        person_id=who.id, name=name, level=original.level, design=design, how_won=how
    )
    return tx.add(spell).id
