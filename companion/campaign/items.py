"""Gems, gear and goods: who owns them, and selling them."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from companion.campaign import hoards
from companion.campaign.books import AMONG, Books, Place
from companion.campaign.happenings import Happening, Scene, Section
from companion.campaign.purses import pay, people_among, require_alive, take_in
from companion.campaign.search import FINDABLES, Findable, folded
from companion.campaign.tx import Tx
from companion.hooks import Hook
from companion.refusal import Refusal
from companion.rules.experience import Purse
from companion.rules.money import Money, check_amount, show_gp
from companion.rules.words import tidy_name
from companion.store.ledger import PARTY, Account, Kind
from companion.store.tables.treasure import Hoard, Item

MOST_OF_A_KIND = 1_000_000
SOLD, USED_UP = "sold", "used up"  # two of the ways to be gone

# Called with a lot and the part just taken from it, so that what is known of one holds for both.
ON_PART: Hook[Callable[[Tx, Item, Item], None]] = Hook("companion.campaign")


@dataclass(frozen=True)
class Belonging:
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

    @property
    def label(self) -> str:
        return _label(self.name, self.quantity)


def _label(name: str, quantity: int) -> str:
    return name if quantity == 1 else f"{name} × {quantity:,}"


@dataclass(frozen=True)
class ItemSold(Happening, kind="item_sold", section=Section.TREASURE):
    item: str
    price: Money
    outsiders: list[tuple[str, Money]]
    item_id: int

    def words(self, scene: Scene) -> str:
        shares = hoards.shares_in_words(scene, self.outsiders)
        return f"Sold for {show_gp(self.price)}: {self.item}. {shares}"


@dataclass(frozen=True)
class ItemTraded(Happening, kind="item_traded", section=Section.SPENDING):
    item: str
    seller: int

    def words(self, scene: Scene) -> str:
        seller = "the party" if self.seller == PARTY else scene.name(self.seller)
        return f"{scene.who} buys {self.item} from {seller} for {show_gp(scene.money(self.seller))}"


@dataclass(frozen=True)
class ItemGiven(Happening, kind="item_given", section=Section.TREASURE):
    item: str
    taker: int

    def words(self, scene: Scene) -> str:
        return f"{scene.name(self.taker)} takes {self.item}"


@dataclass(frozen=True)
class ItemGone(Happening, kind="item_gone", section=Section.BOOKS):
    item: str
    how: str
    item_id: int

    def words(self, scene: Scene) -> str:
        return f"{self.how.capitalize()}: {self.item}"


def belongings(books: Books, condition: str = "true", *values: object) -> list[Belonging]:
    """Items that the party still has."""
    name = cache(books.name)
    return [
        Belonging(
            id=item.id,
            name=item.name,
            quantity=item.quantity,
            value=item.value,
            recovered=item.recovered,
            owner_id=item.owner_id,
            owner=name(item.owner_id or PARTY),
            holder_id=item.holder_id,
            kept=name(item.holder_id) if item.holder_id else item.place,
            charges=item.charges,
            true_nature=books.secret(item.true_nature),
            place=item.place,
        )
        for item in books.where(Item, f"gone = '' AND {condition}", *values)
    ]


def inventory(books: Books, whose: int | None = None, words: str = "") -> list[int]:
    """The ids of those that someone owns or holds and that have those words, by owner and name."""
    rows = books.db.execute(
        "SELECT item.id, item.name, coalesce(person.name, place), true_nature FROM item"
        " LEFT JOIN person ON person.id = holder_id WHERE gone = ''"
        " AND (:whose IS NULL OR :whose IN (coalesce(owner_id, 0), holder_id))"
        " ORDER BY owner_id, item.name COLLATE NOCASE",
        {"whose": whose},
    )
    wanted = folded(words.strip())
    return [
        item_id
        for item_id, name, kept, nature in rows
        if not wanted or wanted in folded(f"{name} {kept} {books.secret(nature) or ''}")
    ]


def owners(books: Books) -> list[tuple[int, str]]:
    """Those who own anything, by name."""
    return books.db.execute(
        "SELECT id, name FROM person WHERE id IN (SELECT owner_id FROM item WHERE gone = '')"
        " ORDER BY name COLLATE NOCASE"
    ).fetchall()


def by_ids(books: Books, item_ids: Sequence[int]) -> list[Belonging]:
    among = f"id {AMONG}", json.dumps(list(item_ids))
    found = {item.id: item for item in belongings(books, *among)}
    return [found[item_id] for item_id in item_ids]


def owned_by(books: Books, owner: int) -> list[Belonging]:
    return belongings(books, "owner_id IS ?", owner or None)


def held_by(books: Books, person_id: int) -> list[Belonging]:
    """What they carry for someone else."""
    return belongings(books, "holder_id = ?", person_id)


def check_quantity(quantity: int) -> None:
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
) -> Item:
    """Enter something that the party already has. No money moves."""
    check_quantity(quantity)
    if value:
        check_amount(value)
    name = tidy_name(name, "An item")
    item = Item(
        name=name, quantity=quantity, value=value, recovered=recovered, owner_id=owner or None
    )
    return tx.add(item)


def held(tx: Tx, item_id: int, quantity: int | None = None) -> Item:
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
    for follow in ON_PART:
        follow(tx, item, part)
    return part


def give_item(tx: Tx, item_id: int, taker: int, quantity: int | None = None) -> None:
    item = held(tx, item_id, quantity)
    if (item.owner_id or PARTY) == taker:
        raise Refusal("Choose someone else to give it to.")
    require_alive(tx, taker)
    given = ItemGiven(_label(item.name, item.quantity), taker)
    event_id = tx.log(given, *people_among(taker, item.owner_id))
    item.owner_id, item.holder_id, item.place = taker or None, None, ""
    hoards.reach(tx, event_id, item)


def sell_item(tx: Tx, item_id: int, price: Money, quantity: int | None = None) -> None:
    """Outside the party. What waited in the fund pays those who shared its hoard."""
    check_amount(price)
    item = held(tx, item_id, quantity)
    coins = Purse.of(price, recovered=item.recovered)
    label, item.gone = _label(item.name, item.quantity), SOLD
    if item.owner_id or not item.hoard_id:
        event_id = tx.log(ItemSold(label, price, [], item.id), *people_among(item.owner_id))
        take_in(tx, event_id, item.owner_id or PARTY, coins)
        return
    shares = hoards.shares_of(tx, item.hoard_id)
    result = hoards.divide(coins, shares, tx.get(Hoard, item.hoard_id).coin)
    sold = ItemSold(label, price, hoards.outsiders_paid(shares, result), item.id)
    event_id = tx.log(sold, *people_among(*(share.person_id for share in shares)))
    hoards.hand_out(tx, event_id, shares, result)
    hoards.after_sharing(tx, shares)


def trade_item(tx: Tx, item_id: int, buyer: int, price: Money, quantity: int | None = None) -> None:
    """Within the party. The buyer's coins have earned, so the seller gets ordinary money."""
    check_amount(price)
    item = held(tx, item_id, quantity)
    seller = item.owner_id or PARTY
    if seller == buyer:
        raise Refusal("Choose someone else to buy it.")
    traded = ItemTraded(_label(item.name, item.quantity), seller)
    purse = Account(seller, Kind.ORDINARY)
    payment = pay(tx, traded, buyer, price, *people_among(seller), to=purse)
    item.owner_id, item.holder_id, item.place = buyer, None, ""
    hoards.reach(tx, payment.event_id, item)


def lose_item(tx: Tx, item_id: int, how: str = "lost", quantity: int | None = None) -> None:
    """`how` is "lost", "used up" and the like. The row stays, for the events that name it."""
    item = held(tx, item_id, quantity)
    item.gone = how
    tx.log(ItemGone(_label(item.name, item.quantity), how, item.id), *people_among(item.owner_id))


@FINDABLES.add
def _items(books: Books) -> Iterator[Findable]:
    name = cache(books.name)
    query = "SELECT id, name, owner_id, true_nature FROM item WHERE gone = ''"
    for item_id, words, owner_id, nature in books.db.execute(query).fetchall():
        detail, place = f"Item, {name(owner_id or PARTY)}", Place("treasury", "items", item_id)
        yield Findable(words, detail, place, books.secret(nature) or "")
