"""Putting gear on, taking it off, and packing it on a beast."""

from companion.campaign.core.tx import Tx
from companion.campaign.gear.loads import beast
from companion.campaign.party.carrying import as_possession
from companion.campaign.party.sheet import Sheet, sheet
from companion.campaign.treasury.items import put, take_item
from companion.refusal import Refusal
from companion.rules.core.words import count
from companion.rules.gear.outfit import Possession
from companion.store.treasury.items import Item


def _wearable(tx: Tx, item_id: int) -> tuple[Sheet, Possession]:
    """An item that can be worn or wielded, and whoever has it on them."""
    item = take_item(tx, item_id)
    one = as_possession(item, tx.rules)
    if item.bearer_id is None:
        raise Refusal(f"Nobody carries {item.name}.")
    if not one.thing.slot:
        raise Refusal(f"{item.name} is neither armour nor a weapon.")
    return sheet(tx, item.bearer_id), one


def _clear(tx: Tx, who: Sheet, slot: str) -> None:
    """Put away all that might go there, or the next best would take its place unasked."""
    for one in who.outfit.carried:
        if one.thing.slot == slot:
            tx.get(Item, one.id).worn = False


def wear(tx: Tx, item_id: int) -> None:
    """Put on armour, or take a weapon in hand, in place of what was there.

    A class's limits only warn.
    """
    who, one = _wearable(tx, item_id)
    if one.thing.weapon:  # the others stay ready to be drawn, should this one be lost
        for other in who.outfit.weapons:
            tx.get(Item, other.id).worn = None
    else:
        _clear(tx, who, one.thing.slot)
    tx.get(Item, item_id).worn = True
    deed = "wields" if one.thing.weapon else "puts on"
    warning = who.outfit.warnings.get(item_id, "")
    tx.say(f"{who.name} {deed} {one.label}" + (warning and f". {warning}"))


def take_off(tx: Tx, item_id: int) -> None:
    """Take off armour, or put a weapon away. It is still carried."""
    who, one = _wearable(tx, item_id)
    if not who.outfit.wears(item_id):
        raise Refusal(f"{who.name} only carries {one.label}.")
    _clear(tx, who, one.thing.slot)
    tx.say(f"{who.name} {'puts away' if one.thing.weapon else 'takes off'} {one.label}")


def pack(tx: Tx, item_id: int, beast_id: int, quantity: int | None = None) -> None:
    """Load an item, or some of a lot, on a beast or a cart. Its owner stays the same."""
    bearer, item = beast(tx, beast_id), take_item(tx, item_id, quantity)
    one = as_possession(item, tx.rules)
    if one.thing.bears:
        raise Refusal(f"{item.name} cannot be packed on {bearer.name}.")
    if item.packed_on == beast_id:
        raise Refusal(f"{item.name} is already on {bearer.name}.")
    room = count(bearer.spare, "coin")
    tx.require(one.weight <= bearer.spare, f"{bearer.name} has room for only {room} more.")
    put(tx, item, place=bearer.name, packed_on=beast_id)
    tx.say(f"{one.label} is packed on {bearer.name}")
