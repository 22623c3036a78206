"""A scroll is an item that holds a spell, and is used up by reading."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.party.whereabouts import require_alive
from companion.campaign.research.casters import caster, same_name
from companion.campaign.treasury import items
from companion.rules.core.words import tidy_name
from companion.rules.research.spells import SPELLS
from companion.rules.research.steps import TRADITIONS, Tradition, check_level
from companion.store.core.ledger import PARTY
from companion.store.research import SCROLLS_CARRIED, Scroll
from companion.store.treasury.items import Item

_A_SCROLL = re.compile(r"\bscrolls?\b(?![\s-]*(case|tube|box|bag|rack)s?\b)", re.IGNORECASE)
_NO_SPELL = re.compile(r"\b(blank|empty)\b|\b(case|tube|box|bag)s? for\b", re.IGNORECASE)
_CLERICAL = re.compile(r"\b(cleric|clerical|priest|priestly|divine)s?\b", re.IGNORECASE)


class ScrollView(NamedTuple):
    """A scroll that someone carries. One known only by its item's name may have no `spell`."""

    item_id: int
    title: str
    quantity: int
    traditions: tuple[str, ...]  # whose it is to read
    spell: str = ""
    level: int = 0


@dataclass(frozen=True)
class ScrollRead(Event, kind="scroll_read", section=Section.DEEDS):
    spell: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} casts {self.spell} from a scroll"


def scrolls_carried(reader: Reader, person_id: int) -> list[ScrollView]:
    """The scrolls that someone has on them: those entered as scrolls, and those so named."""
    found = []
    rows = reader.report(SCROLLS_CARRIED, who=person_id).fetchall()
    for item_id, title, quantity, tradition, spell, level in rows:
        if spell:
            found.append(ScrollView(item_id, title, quantity, (tradition,), spell, level))
        elif is_scroll(title):
            found.append(_by_its_name(reader, item_id, title, quantity))
    return found


def is_scroll(name: str) -> bool:
    """Whether an item's name is that of a scroll with something on it."""
    return bool(_A_SCROLL.search(name)) and not _NO_SPELL.search(name)


def _by_its_name(reader: Reader, item_id: int, title: str, quantity: int) -> ScrollView:
    """What “Scroll of Bless” or “Clerical scroll (Light)” says of itself."""
    traditions = ("cleric",) if _CLERICAL.search(title) else TRADITIONS
    after = _CLERICAL.sub("", _A_SCROLL.split(title, 1)[-1]).strip().removeprefix("of ")
    meant = (one for one in reader.rules[SPELLS] if one.tradition in traditions)
    if named := [one for one in meant if same_name(one.name, after)]:
        whose = tuple(one.tradition for one in named)
        return ScrollView(item_id, title, quantity, whose, named[0].name, named[0].level)
    return ScrollView(item_id, title, quantity, traditions)


def add_scroll(
    tx: Tx,
    spell: str,
    level: int,
    tradition: Tradition,
    owner: int = PARTY,
    item_id: int | None = None,
) -> int:
    """Enter a scroll, or say what an item already held has on it. Returns the item's id."""
    check_level(level)
    spell = tidy_name(spell, "A spell")
    item = (
        items.take_item(tx, item_id, 1) if item_id else items.add_item(tx, scroll_of(spell), owner)
    )
    for row in tx.rows(Scroll, "item_id = ?", item.id):
        tx.delete(row)
    tx.add(Scroll(item_id=item.id, name=spell, level=level, tradition=tradition))
    tx.say(f"{tx.name(item.owner_id or PARTY)} has a scroll of {spell}")
    return item.id


def scroll_of(spell: str) -> str:
    """What a new scroll is called."""
    return f"Scroll of {spell}"


def copy_to_part(tx: Tx, lot: Item, part: Item) -> None:
    """Scrolls taken from a lot hold the same spell as the rest."""
    for row in tx.rows(Scroll, "item_id = ?", lot.id):
        tx.add(Scroll(item_id=part.id, name=row.name, level=row.level, tradition=row.tradition))


def read_scroll(tx: Tx, person_id: int, one: ScrollView) -> None:
    """Cast a scroll's spell, which uses it up."""
    who = caster(tx, person_id)
    require_alive(tx, person_id)
    whose = " or ".join(one.traditions)
    tx.require(who.calling and who.tradition in one.traditions, f"Only a {whose} can read that.")
    tx.log(ScrollRead(one.spell), person_id)
    items.lose_item(tx, one.item_id, items.USED_UP, 1)
