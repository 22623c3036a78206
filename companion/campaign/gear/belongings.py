"""All of one person's gear, as their sheet lists it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from companion.campaign.core.hooks import Hook
from companion.campaign.core.reader import Reader, cached
from companion.campaign.gear.loads import beast
from companion.campaign.party.carrying import as_possession
from companion.campaign.party.sheet import Sheet, sheet
from companion.campaign.treasury.items import ItemView, item_view
from companion.rules.core.words import count
from companion.rules.gear.outfit import Outfit, Possession
from companion.store.core.row import AMONG, as_list
from companion.store.treasury.items import ITEMS_ELSEWHERE, Item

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


@cached
def keepings(reader: Reader, person_id: int) -> dict[int, Keeping]:
    """The items that someone owns or holds, or that are on their beasts, by id.

    In the order of a sheet, where what is in use comes first.
    """
    outfit = sheet(reader, person_id).outfit
    found = {one.id: (_on_them(outfit, one), one.name) for one in outfit.carried}
    for item_id, name, lent, packed in reader.report(ITEMS_ELSEWHERE, who=person_id).fetchall():
        elsewhere = Keeping.PACKED if packed else Keeping.LENT if lent else Keeping.LEFT
        found.setdefault(item_id, (elsewhere, name))
    order = list(Keeping).index
    listed = sorted(found, key=lambda i: (order(found[i][0]), found[i][1].casefold()))
    return {item_id: found[item_id][0] for item_id in listed}


def _on_them(outfit: Outfit, one: Possession) -> Keeping:
    if one.thing.slot and outfit.wears(one.id):
        return Keeping.IN_HAND if one.thing.weapon else Keeping.WORN
    return Keeping.LED if one.thing.bears else Keeping.CARRIED


def _belonging(reader: Reader, who: Sheet, item: Item, keeping: Keeping, known: str) -> Belonging:
    view, one = item_view(reader, item), as_possession(item, reader.rules)
    notes = list(filter(None, (known, item.notes)))
    if item.charges is not None:
        notes.append(count(item.charges, "charge"))
    if one.thing.bears:
        mule = beast(reader, item.id)
        notes.append(f"bears {mule.load.value:,} of {mule.bears:,}")
    if item.owner_id != who.id:
        notes.append(f"{view.owner}'s")
    return Belonging(view, one, keeping, tuple(notes), who.outfit.warnings.get(item.id, ""))


def belongings(reader: Reader, person_id: int, only: Sequence[int] = ()) -> list[Belonging]:
    """Someone's gear in full or, for a long list that is read as it is shown, `only` some."""
    who, kept = sheet(reader, person_id), keepings(reader, person_id)
    wanted = only or list(kept)
    rows = {item.id: item for item in reader.rows(Item, f"id {AMONG}", as_list(wanted))}
    known = {i: note for ask in reader.subscribers(ITEM_NOTES) for i, note in ask(reader).items()}
    return [_belonging(reader, who, rows[i], kept[i], known.get(i, "")) for i in wanted]
