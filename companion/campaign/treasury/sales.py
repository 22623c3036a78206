"""Selling an item, outside the party or within it."""

from dataclasses import dataclass

from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.moves import people_among
from companion.campaign.core.tx import Tx
from companion.campaign.treasury import hoards
from companion.campaign.treasury.items import SOLD, _label, take_item
from companion.campaign.treasury.purses import pay, take_in
from companion.campaign.treasury.shares import (
    divide,
    earn_for_item,
    hand_out,
    outsiders_paid,
    shares_in_words,
    shares_of,
)
from companion.refusal import Refusal
from companion.rules.core.money import Money, check_amount, show_gp
from companion.rules.treasury.experience import Purse
from companion.store.core.ledger import PARTY, Account, AccountKind
from companion.store.treasury.hoards import Hoard
from companion.store.treasury.items import Item


@dataclass(frozen=True)
class ItemSold(Event, kind="item_sold", section=Section.TREASURE):
    item: str
    price: Money
    outsiders: list[tuple[str, Money]]
    item_id: int

    def words(self, context: EventContext) -> str:
        shares = shares_in_words(context, self.outsiders)
        return f"Sold for {show_gp(self.price)}: {self.item}. {shares}"


@dataclass(frozen=True)
class ItemTraded(Event, kind="item_traded", section=Section.SPENDING):
    item: str
    seller: int

    def is_of(self, item: Item) -> bool:
        """Whether that could be the item that was sold."""
        return _label(item.name, item.quantity) == self.item

    def words(self, context: EventContext) -> str:
        seller = "the party" if self.seller == PARTY else context.name(self.seller)
        price = show_gp(context.money(self.seller))
        return f"{context.who} buys {self.item} from {seller} for {price}"


def sell_item(tx: Tx, item_id: int, price: Money, quantity: int | None = None) -> None:
    """Sell an item. Outside the party. What waited in the fund pays those who shared its hoard."""
    check_amount(price)
    item = take_item(tx, item_id, quantity)
    coins = Purse.of(price, recovered=item.recovered)
    label, item.gone = _label(item.name, item.quantity), SOLD
    if item.owner_id or not item.hoard_id:
        event_id = tx.log(ItemSold(label, price, [], item.id), *people_among(item.owner_id))
        take_in(tx, event_id, item.owner_id or PARTY, coins)
        return
    shares = shares_of(tx, item.hoard_id)
    result = divide(coins, shares, tx.get(Hoard, item.hoard_id).coin)
    sold = ItemSold(label, price, outsiders_paid(shares, result), item.id)
    event_id = tx.log(sold, *people_among(*(share.person_id for share in shares)))
    hand_out(tx, event_id, shares, result)
    hoards.after_sharing(tx, shares)


def trade_item(tx: Tx, item_id: int, buyer: int, price: Money, quantity: int | None = None) -> None:
    """Sell an item to a character.

    Within the party. The buyer's coins have earned, so the seller gets ordinary money.
    """
    check_amount(price)
    item = take_item(tx, item_id, quantity)
    seller = item.owner_id or PARTY
    if seller == buyer:
        raise Refusal("Choose someone else to buy it.")
    traded = ItemTraded(_label(item.name, item.quantity), seller)
    purse = Account(seller, AccountKind.ORDINARY)
    payment = pay(tx, traded, buyer, price, *people_among(seller), to=purse)
    item.owner_id, item.holder_id, item.place = buyer, None, ""
    item.worn = item.packed_on = None
    earn_for_item(tx, payment.event_id, item)
