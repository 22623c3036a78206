"""The sample's carousing, saving and building."""

from dataclasses import replace

from companion.campaign.core.tx import Tx
from companion.campaign.journal.doings import note_doing
from companion.campaign.treasury import deposits, shopping, undertakings
from companion.campaign.treasury.outlets import Outlay, spend_on
from companion.rules.core.money import GP
from companion.rules.treasury.experience import BANKING, GOAL, STRONGHOLD
from companion.rules.treasury.prices import BUILDINGS, listed
from companion.sample.core.evening import Evening, named
from companion.sample.party import CLERIC, FIGHTER, MAGIC_USER, THIEF

_KEEP, _SHIP = "Heron Tower", "a river galley"
_WORKS = {"Palisade": 1, "Wooden building": 2, "Small tower (15 ft)": 1, "Iron door, single": 2}
_GOALS = {
    CLERIC: ("a bell for the fen chapel", 3_000 * GP),
    MAGIC_USER: ("a library of drowned books", None),
}
_PLEASURES = (
    (FIGHTER, "carousing", "a feast at the Drowned Bell"),
    (THIEF, "surveillance", "who buys from the Grey Company"),
    (CLERIC, "rites", "a funeral for the eel-catchers"),
    (FIGHTER, "competition", "wrestling at the reed fair"),
    (THIEF, "poisons", "marsh adder venom"),
    (MAGIC_USER, "carousing", "a night on the pleasure barge"),
)


def _part_of_purse(tx: Tx, name: str, percent: int, outlet: str, purpose: str) -> Outlay | None:
    """That much of their treasure, in round tens."""
    person_id = named(tx, name)
    tens = tx.purse(person_id).recovered * percent // (1_000 * GP) if person_id else 0
    return Outlay(person_id, outlet, tens * 10 * GP, purpose) if person_id and tens else None


def make_plans(tx: Tx, evening: Evening) -> None:
    fighter = named(tx, FIGHTER)
    if evening.number == 1 and fighter and tx.purse(fighter).total >= 30 * GP:
        shopping.buy(tx, fighter, {"Helmet": 1, "Flask of oil": 3, "Iron spikes (12)": 1})
    for name, (goal, target) in _GOALS.items() if evening.number == 2 else ():
        if person_id := named(tx, name):
            undertakings.undertake(tx, GOAL, person_id, goal, target=target)
    if evening.number == 5 and fighter:
        site = "A dry knoll above the Vaults"
        keep = undertakings.undertake(tx, STRONGHOLD, fighter, _KEEP, site=site)
        for work, number in _WORKS.items():
            undertakings.add_work(tx, keep, work, listed(BUILDINGS, work, tx.rules).price, number)


def save_and_build(tx: Tx, evening: Evening) -> None:
    for row in undertakings.under_way(tx):
        percent = 60 if row.outlet == STRONGHOLD else 15
        if outlay := _part_of_purse(tx, tx.name(row.owner_id), percent, row.outlet, row.name):
            spend_on(tx, outlay)
            row.closed = undertakings.progress(tx, row.id).share == 1
    if evening.number % 2 and (outlay := _part_of_purse(tx, THIEF, 40, BANKING, _SHIP)):
        spend_on(tx, outlay)


def make_merry(tx: Tx, evening: Evening) -> None:
    last = evening.number == evening.last
    name, outlet, purpose = _PLEASURES[0 if last else evening.number % len(_PLEASURES)]
    if outlay := _part_of_purse(tx, name, 35, outlet, purpose):
        # The latest summary always has a mishap to show: the stranger's cloak.
        spend_on(tx, replace(outlay, typed_save=3, typed_mishap=15) if last else outlay)


def raid_the_savings(tx: Tx, evening: Evening) -> None:
    thief = named(tx, THIEF)
    for saved in deposits.savings(tx, thief) if thief and evening.number == evening.last else ():
        deposits.divert(tx, saved.owner_id, saved.purpose, min(saved.amount, 400 * GP))
        note_doing(tx, saved.owner_id, "asks around about the admiral")
