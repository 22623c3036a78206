"""Fitting out a new character."""

from collections import Counter

from companion.campaign.core.tx import Tx
from companion.campaign.party.experience import active_career
from companion.campaign.treasury.shopping import buy
from companion.refusal import Refusal
from companion.rules.core.words import quoted
from companion.rules.treasury.kits import kits_for


def buy_kit(tx: Tx, person_id: int, kit: str) -> None:
    """Buy one of the starting kits of someone's class, with their ordinary money first."""
    career = active_career(tx, person_id)
    basket = kits_for(career.class_key, tx.rules).get(kit) if career else None
    if basket is None:
        raise Refusal(f"{tx.name(person_id)}'s class has no kit called {quoted(kit)}.")
    wares: Counter[str] = Counter()
    for order in basket.orders:
        wares[order.ware.name] += order.quantity
    buy(tx, person_id, wares, ordinary_first=True)
