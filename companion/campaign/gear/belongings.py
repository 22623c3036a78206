"""All of one person's gear, as their sheet lists it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum

from companion.campaign.core.hooks import Hook
from companion.campaign.core.reader import Reader, cached
from companion.campaign.gear.loads import beast
from companion.campaign.party.carrying import as_possession
from companion.campaign.party.sheet import Sheet, sheet
from companion.campaign.treasury.items import ItemView, item_view
from companion.rules.core.words import count
from companion.rules.gear.outfit import Possession
from companion.store.treasury import Item

# What other subjects know of items, by id: the spell in a grimoire, or the shrine of a vial.
ITEM_NOTES: Hook[Callable[[Reader], Mapping[int, str]]] = Hook()


class Keeping(StrEnum):
    """How an item is kept, in the order that a sheet lists them."""

    IN_HAND = "in hand"
    WORN = "worn"
    CARRIED = "carried"
    LED = "led"
    PACKED = "packed"
    LENT = "lent"
    LEFT = "left"


@dataclass(frozen=True)
class Belonging:
    """An item that someone owns, or carries for another."""

    item: ItemView
    possession: Possession
    keeping: Keeping
    notes: tuple[str, ...]
    warning: str

    @property
    def id(self) -> int:
        return self.item.id

    @property
    def in_use(self) -> bool:
        return self.keeping in (Keeping.IN_HAND, Keeping.WORN)

    @property
    def on_them(self) -> bool:
        return self.in_use or self.keeping in (Keeping.CARRIED, Keeping.LED)

    @property
    def where(self) -> str:
        """Worn, With Tam, On Mule, or Left: the inn."""
        opening = {Keeping.PACKED: "On", Keeping.LENT: "With", Keeping.LEFT: "Left:"}
        if self.keeping in opening:
            return f"{opening[self.keeping]} {self.item.kept}"
        return self.keeping.capitalize()


def _keeping(reader: Reader, who: Sheet, item: Item, one: Possession) -> Keeping:
    if item.bearer_id == who.id:
        if who.outfit.wears(item.id):
            return Keeping.IN_HAND if one.thing.weapon else Keeping.WORN
        return Keeping.LED if one.thing.bears else Keeping.CARRIED
    if item.packed_on and not reader.get(Item, item.packed_on).gone:
        return Keeping.PACKED
    return Keeping.LENT if item.holder_id else Keeping.LEFT


def _belonging(reader: Reader, who: Sheet, item: Item, known: Mapping[int, str]) -> Belonging:
    view, one = item_view(reader, item), as_possession(item, reader.rules)
    notes = [known[item.id]] if known.get(item.id) else []
    if item.charges is not None:
        notes.append(count(item.charges, "charge"))
    if one.thing.bears:
        mule = beast(reader, item.id)
        notes.append(f"bears {mule.load.value:,} of {mule.bears:,}")
    if item.owner_id != who.id:
        notes.append(f"{view.owner}'s")
    warning = who.outfit.warnings.get(item.id, "")
    return Belonging(view, one, _keeping(reader, who, item, one), tuple(notes), warning)


@cached
def belongings(reader: Reader, person_id: int) -> list[Belonging]:
    """What someone owns or holds, and what is on their beasts. What is in use comes first."""
    who, own = sheet(reader, person_id), "+gone = '' AND (owner_id = ?1 OR holder_id = ?1)"
    on_their_beasts = f"+gone = '' AND packed_on IN (SELECT id FROM item WHERE {own})"
    rows = {
        i.id: i for where in (own, on_their_beasts) for i in reader.rows(Item, where, person_id)
    }
    known = {i: note for ask in reader.subscribers(ITEM_NOTES) for i, note in ask(reader).items()}
    found = (_belonging(reader, who, item, known) for item in rows.values())
    order = list(Keeping).index
    return sorted(found, key=lambda one: (order(one.keeping), one.item.name.casefold()))
