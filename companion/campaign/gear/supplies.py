"""Using things up: one item, or all that a session took, from a line of words."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence

from companion.campaign.core.hooks import Hook
from companion.campaign.core.tx import Tx
from companion.campaign.gear.loads import beasts_with
from companion.campaign.party.naming import Names
from companion.campaign.treasury import items
from companion.campaign.treasury.item_care import use_charges
from companion.refusal import Refusal
from companion.rules.core.words import listing, quoted
from companion.rules.gear.lists import Tally, read_tallies
from companion.rules.gear.things import supply_named
from companion.rules.treasury.prices import stem
from companion.store.core.ledger import PARTY
from companion.store.core.row import AMONG, as_list
from companion.store.treasury.items import Item

# Uses so many of an item in a way of its own, and says whether it did: a vial may be cursed.
SPECIAL_USES: Hook[Callable[[Tx, Item, int], bool]] = Hook()


def use_item(tx: Tx, item_id: int, quantity: int = 1) -> None:
    """Use so many of an item's charges or, if it has none to count, so many of the item."""
    item = items.take_item(tx, item_id)
    if item.charges is not None:
        use_charges(tx, item_id, quantity)
    elif not any(use(tx, item, quantity) for use in tx.subscribers(SPECIAL_USES)):
        item.name, item.quantity = items.unbundled(item.name, item.quantity, tx.rules)
        items.lose_item(tx, item_id, items.USED_UP, quantity)


def _uses_in(tx: Tx, item: Item) -> int:
    if item.charges is not None:
        return item.charges
    return items.unbundled(item.name, item.quantity, tx.rules)[1]


def _within_reach(tx: Tx, people: Collection[int], *, fund: bool) -> list[Item]:
    """What those people carry, what is packed on their beasts, and perhaps the fund's."""
    beasts = [one.id for one in beasts_with(tx, people) if fund or one.owner_id]
    with_them = f"place = '' AND coalesce(holder_id, owner_id, {PARTY}) {AMONG}"
    bearers = as_list([*people, *([PARTY] if fund else [])])
    return tx.rows(
        Item, f"gone = '' AND ({with_them} OR packed_on {AMONG})", bearers, as_list(beasts)
    )


def _stems(name: str) -> set[str]:
    return set(map(stem, re.findall(r"[^\W_]+", name)))


def _guesses(tx: Tx, name: str, stock: Sequence[Item]) -> Iterator[list[Item]]:
    """The lots that a name may mean, the surest first. So "arrows" spares the silver ones."""
    supply = supply_named(name, tx.rules)
    yield [
        item
        for item in stock
        if not item.plus
        and (
            stem(item.name) == stem(name)
            or (supply and supply_named(item.name, tx.rules) == supply)
        )
    ]
    partly = [item for item in stock if _stems(name) and _stems(name) <= _stems(item.name)]
    if len(kinds := sorted({item.name for item in partly})) > 1:
        raise Refusal(f"{quoted(name)} could be {listing(kinds[:4], 'or')}.")
    yield partly


def _use_up(tx: Tx, tally: Tally, party: Collection[int]) -> None:
    whose = Names(tx).owner(tally.remark) if tally.remark else None
    stock = _within_reach(tx, party if whose is None else {whose} - {PARTY}, fund=not whose)
    lots = next(filter(None, _guesses(tx, tally.name, stock)), [])
    who = "The party" if whose is None else tx.name(whose)
    if not lots:
        raise Refusal(f"{who} has no {quoted(tally.name)} to hand.")
    held = sum(_uses_in(tx, lot) for lot in lots)
    tx.require(tally.number <= held, f"{who} has only {held:,} of {quoted(tally.name)}.")
    wanted = tally.number
    for lot in sorted(lots, key=lambda lot: -_uses_in(tx, lot)):
        if taken := min(wanted, _uses_in(tx, lot)):
            use_item(tx, lot.id, taken)
            wanted -= taken


def use_supplies(tx: Tx, words: str, party: Sequence[int]) -> None:
    """Count down what a line such as "6 torches, 12 arrows (Wren)" says was used.

    With no name in brackets it comes from whoever of the party has most. Those with a name are
    taken first, so that the rest cannot leave them short.
    """
    for tally in sorted(read_tallies(words, tx.rules), key=lambda tally: not tally.remark):
        _use_up(tx, tally, party)


def add_gear(tx: Tx, person_id: int, words: str) -> None:
    """Give someone all that a line such as "sword, 20 arrows, a stuffed owl" lists, for nothing."""
    labels = []
    for tally in read_tallies(words, tx.rules, remarks=False):
        name, number = items.unbundled(tally.name, tally.number, tx.rules)
        items.add_item(tx, name, person_id, quantity=number)
        labels.append(name if number == 1 else f"{name} × {number:,}")
    tx.say(f"{tx.name(person_id)} has {listing(labels)}")
