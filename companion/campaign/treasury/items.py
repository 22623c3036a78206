"""Gems, gear and goods: who owns them, and selling them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.hooks import Hook
from companion.campaign.core.moves import people_among
from companion.campaign.core.reader import Place, Reader
from companion.campaign.core.search import Findable, folded
from companion.campaign.core.tx import Tx
from companion.campaign.party.whereabouts import require_alive
from companion.campaign.treasury.shares import (
    earn_for_item,
)
from companion.refusal import Refusal
from companion.rules.core.money import Money, check_amount
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import tidy_name
from companion.rules.gear.outfit import with_plus
from companion.rules.gear.things import supply_named
from companion.rules.treasury.prices import stem, ware_named
from companion.store.core.ledger import PARTY
from companion.store.core.row import AMONG, as_list
from companion.store.treasury.items import INVENTORY, ITEM_OWNERS, ITEM_PLACES, ITEMS_HELD, Item

MOST_OF_A_KIND = 1_000_000
SOLD, USED_UP = "sold", "used up"  # two of the ways to be gone
STACKED = "added to its like"

# Called with a lot and the part just taken from it, so that what is known of one holds for both.
ON_PART: Hook[Callable[[Tx, Item, Item], None]] = Hook()


@dataclass(frozen=True)
class ItemView:
    """An item as it is listed. Players get no `true_nature`."""

    id: int
    name: str
    quantity: int
    value: Money | None
    recovered: bool
    owner_id: int | None
    owner: str
    holder_id: int | None
    kept: str  # by whom, or where, if not with its owner
    charges: int | None
    true_nature: str | None
    place: str = ""
    called: str = ""  # its name without any plus that was set apart from it
    ware: str = ""
    plus: int | None = None
    weight: int | None = None
    notes: str = ""

    @property
    def label(self) -> str:
        return _label(self.name, self.quantity)


def _label(name: str, quantity: int) -> str:
    return name if quantity == 1 else f"{name} × {quantity:,}"


@dataclass(frozen=True)
class ItemGiven(Event, kind="item_given", section=Section.TREASURE):
    item: str
    taker: int

    def words(self, context: EventContext) -> str:
        return f"{context.name(self.taker)} takes {self.item}"


@dataclass(frozen=True)
class ItemGone(Event, kind="item_gone", section=Section.BOOKS):
    item: str
    how: str
    item_id: int
    left: int = 0  # of its lot

    def words(self, context: EventContext) -> str:
        owner = context.who if context.people else "the fund"
        rest = f" ({owner} has {self.left:,} left)" if self.left else ""
        return f"{self.how.capitalize()}: {self.item}{rest}"


def item_view(reader: Reader, item: Item) -> ItemView:
    """An item as it is listed."""
    return ItemView(
        id=item.id,
        name=with_plus(item.name, item.plus),
        quantity=item.quantity,
        value=item.value,
        recovered=item.recovered,
        owner_id=item.owner_id,
        owner=reader.name(item.owner_id or PARTY),
        holder_id=item.holder_id,
        kept=reader.name(item.holder_id) if item.holder_id else item.place,
        charges=item.charges,
        true_nature=reader.secret(item.true_nature),
        place=item.place,
        called=item.name,
        ware=item.ware,
        plus=item.plus,
        weight=item.weight,
        notes=item.notes,
    )


def item_views(reader: Reader, condition: str = "true", *values: object) -> list[ItemView]:
    """Items that the party still has."""
    rows = reader.rows(Item, f"gone = '' AND {condition}", *values)
    return [item_view(reader, item) for item in rows]


def places(reader: Reader) -> list[str]:
    """Everywhere that something is left."""
    return sorted(place for (place,) in reader.report(ITEM_PLACES))


def inventory(reader: Reader, whose: int | None = None, words: str = "") -> list[int]:
    """Search the items.

    The ids of those that someone owns or holds and that have those words, by owner and name.
    """
    rows = reader.report(INVENTORY, whose=whose)
    wanted = folded(words.strip())
    return [
        item_id
        for item_id, name, kept, nature in rows
        if not wanted or wanted in folded(f"{name} {kept} {reader.secret(nature) or ''}")
    ]


def owners(reader: Reader) -> list[tuple[int, str]]:
    """The owners of items. Those who own anything, by name."""
    return reader.report(ITEM_OWNERS).fetchall()


def by_ids(reader: Reader, item_ids: Sequence[int]) -> list[ItemView]:
    """Those items, in the order given."""
    among = f"id {AMONG}", as_list(item_ids)
    found = {item.id: item for item in item_views(reader, *among)}
    return [found[item_id] for item_id in item_ids]


def owned_by(reader: Reader, owner: int) -> list[ItemView]:
    """The items of a person, or of the fund."""
    return item_views(reader, "owner_id IS ?", owner or None)


def check_quantity(quantity: int) -> None:
    """Refuse a quantity that is out of range."""
    if not 1 <= quantity <= MOST_OF_A_KIND:
        raise Refusal(f"A quantity is from 1 to {MOST_OF_A_KIND:,}.")


def add_item(
    tx: Tx,
    name: str,
    owner: int = PARTY,
    *,
    quantity: int = 1,
    value: Money | None = None,
    recovered: bool = False,
    stack: bool = True,
) -> Item:
    """Enter something that the party already has. No money moves.

    Supplies are counted one by one, and join any that the owner has. Pass `stack=False` for a lot
    that is about to be made special.
    """
    name, quantity = unbundled(tidy_name(name, "An item"), quantity, tx.rules)
    check_quantity(quantity)
    if value:
        check_amount(value)
    item = Item(
        name=name, quantity=quantity, value=value, recovered=recovered, owner_id=owner or None
    )
    return (stack and _stacked(tx, item)) or tx.add(item)


def unbundled(name: str, quantity: int, rules: Rulebook) -> tuple[str, int]:
    """Supplies one by one: two of "Arrows (20)" are 40 "Arrows". Anything else is as it was."""
    ware = ware_named(name, rules)
    if ware is None or stem(name) != stem(ware.name) or ware.bundle[1] == 1:
        return name, quantity
    unit, size = ware.bundle
    return unit, quantity * size


def _supply(item: Item, rules: Rulebook) -> str:
    """What an item is a plain supply of. Nothing, if anything sets it apart from its like."""
    notes = (item.hoard_id, item.recovered, item.true_nature, item.ware, item.plus, item.weight)
    apart = any(notes) or item.notes or item.charges is not None
    return "" if apart else supply_named(item.name, rules)


def _stacked(tx: Tx, item: Item) -> Item | None:
    """Add a lot to the like supplies that its owner has in the same place, if there are any."""
    if not (supply := _supply(item, tx.rules)):
        return None
    beside = "owner_id IS ? AND +gone = '' AND +holder_id IS ? AND place = ? AND id IS NOT ?"
    for lot in tx.rows(Item, beside, item.owner_id, item.holder_id, item.place, item.id):
        if _supply(lot, tx.rules) == supply and lot.packed_on == item.packed_on:
            lot.name, lot.quantity = unbundled(lot.name, lot.quantity, tx.rules)
            lot.quantity += unbundled(item.name, item.quantity, tx.rules)[1]
            check_quantity(lot.quantity)
            if item.value is not None:
                lot.value = (lot.value or 0) + item.value
            return lot
    return None


def put(
    tx: Tx, item: Item, holder_id: int | None = None, place: str = "", packed_on: int | None = None
) -> None:
    """Move an item to other hands or a place, where supplies join their like."""
    item.holder_id = None if holder_id == item.owner_id else holder_id
    item.place, item.worn, item.packed_on = place, None, packed_on
    if _stacked(tx, item):
        item.gone = STACKED


def take_item(tx: Tx, item_id: int, quantity: int | None = None) -> Item:
    """An item that is still there; or so many of a lot, parted from the rest with their value."""
    item = tx.get(Item, item_id)
    if item.gone:
        raise Refusal(f"{item.name} is already {item.gone}.")
    if quantity in (None, item.quantity):
        return item
    if quantity is None or not 1 <= quantity <= item.quantity:
        raise Refusal(f"There are {item.quantity:,} of {item.name}.")
    part = Item(**item.model_dump(exclude={"id"}))
    part.quantity = quantity
    if item.value is not None:
        part.value = item.value * quantity // item.quantity
        item.value -= part.value
    item.quantity -= quantity
    tx.add(part)
    for follow in tx.subscribers(ON_PART):
        follow(tx, item, part)
    return part


def give_item(tx: Tx, item_id: int, taker: int, quantity: int | None = None) -> None:
    """Give an item, or some of a lot, to someone else."""
    item = take_item(tx, item_id, quantity)
    if (item.owner_id or PARTY) == taker:
        raise Refusal("Choose someone else to give it to.")
    require_alive(tx, taker)
    given = ItemGiven(_label(item.name, item.quantity), taker)
    event_id = tx.log(given, *people_among(taker, item.owner_id))
    item.owner_id = taker or None
    earn_for_item(tx, event_id, item)
    put(tx, item)


def lose_item(tx: Tx, item_id: int, how: str = "lost", quantity: int | None = None) -> None:
    """Take an item off the books.

    `how` is "lost", "used up" and the like. The row stays, for the events that name it.
    """
    item = take_item(tx, item_id, quantity)
    item.gone = how
    left = 0 if item.id == item_id else tx.get(Item, item_id).quantity
    gone = ItemGone(_label(item.name, item.quantity), how, item.id, left)
    tx.log(gone, *people_among(item.owner_id))


def find_items(reader: Reader) -> Iterator[Findable]:
    """Items, for search."""
    name = cache(reader.name)
    for item_id, words, owner_id, nature in reader.report(ITEMS_HELD).fetchall():
        detail, place = f"Item, {name(owner_id or PARTY)}", Place("treasury", "items", item_id)
        yield Findable(words, detail, place, reader.secret(nature) or "")
