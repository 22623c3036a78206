"""Buying from the equipment list."""

from collections.abc import Mapping, Sequence

from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.treasury import items, purses
from companion.campaign.treasury.outlets import Outlay, OutletHandler, pay_outlay
from companion.refusal import Refusal
from companion.rules.core.words import LONGEST_NAME, count, listing, tidy_name
from companion.rules.treasury.experience import EXPENSES
from companion.rules.treasury.prices import EQUIPMENT, Basket, Order, basket_for, listed
from companion.store.core.ledger import PARTY


def buy(
    tx: Tx,
    owner: int,
    basket: Mapping[str, int],
    sharers: Sequence[int] = (),
    *,
    ordinary_first: bool = False,
) -> None:
    """Buy from the equipment list.

    So many of each, by name. `sharers` earn the XP when the fund pays.
    """
    orders = [Order(listed(EQUIPMENT, name, tx.rules), number) for name, number in basket.items()]
    if not orders:
        raise Refusal("Choose something to buy.")
    for order in orders:
        _deliver(tx, owner, order)
    cost, bought = sum(order.cost for order in orders), listing(o.label.lower() for o in orders)
    if len(bought) > LONGEST_NAME:
        bought = f"{count(len(orders), 'kind')} of equipment"
    if owner == PARTY:
        purses.spend_from_fund(tx, cost, bought, sharers, ordinary_first=ordinary_first)
    else:
        purses.spend(tx, owner, cost, bought, ordinary_first=ordinary_first)


def order_in(reader: Reader, outlay: Outlay) -> Basket | None:
    """What an expense buys, if it names things on the list and pays the listed price."""
    basket = basket_for(outlay.purpose, reader.rules) if outlay.outlet == EXPENSES else None
    return basket if basket and basket.cost == outlay.amount else None


def _deliver(tx: Tx, owner: int, order: Order) -> None:
    items.add_item(tx, order.ware.name, owner, quantity=order.quantity, value=order.cost)


def _expense(tx: Tx, outlay: Outlay) -> None:
    pay_outlay(tx, purses.Spent(tidy_name(outlay.purpose, "An expense", optional=True)), outlay)
    if basket := order_in(tx, outlay):
        for order in basket.orders:
            _deliver(tx, outlay.person_id, order)


def _wares(reader: Reader, person_id: int) -> list[str]:
    return [ware.name for ware in reader.rules[EQUIPMENT]]


EXPENSES_HANDLER = OutletHandler(EXPENSES, _expense, suggests=_wares)
