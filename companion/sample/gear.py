"""The cast's gear: a mule, a magic sword, and supplies that are used up and bought again."""

from companion.campaign.core.tx import Tx
from companion.campaign.gear import loads, supplies, wearing
from companion.campaign.party.sheet import sheet
from companion.campaign.treasury import item_care, items, shopping
from companion.rules.core.money import GP
from companion.sample.core.evening import Evening, named
from companion.sample.party import FIGHTER, THIEF

_TORCHES = 4  # burnt on each adventure


def _torches(tx: Tx, person_id: int) -> int:
    carried = sheet(tx, person_id).outfit.carried
    return sum(one.quantity for one in carried if one.name == "Torches")


def burn_torches(tx: Tx, evening: Evening) -> None:
    if sum(_torches(tx, person_id) for person_id in evening.party) >= _TORCHES:
        supplies.use_supplies(tx, f"{_TORCHES} torches", evening.party)


def refit(tx: Tx, evening: Evening) -> None:
    thief, fighter = named(tx, THIEF), named(tx, FIGHTER)
    if thief and _torches(tx, thief) < _TORCHES and tx.purse(thief).total >= 2 * GP:
        shopping.buy(tx, thief, {"Torches (6)": 2})
    if evening.number != 5 or not fighter:
        return
    sword = items.add_item(tx, "Eelbane", fighter)
    item_care.set_ware(tx, sword.id, "Sword")
    item_care.set_plus(tx, sword.id, 1)
    supplies.add_gear(tx, fighter, "a mule")
    for mule in loads.beasts_with(tx, [fighter])[:1]:
        for name, quantity in (("Iron rations (1 week)", 4), ("Chain mail", 1)):
            wearing.pack(tx, items.add_item(tx, name, fighter, quantity=quantity).id, mule.id)
