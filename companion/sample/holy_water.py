"""Two shrines: Brother Odo's, made with patience, and one in the Vaults that was made in haste."""

from companion.campaign.core.tx import Tx
from companion.campaign.holy_water import rituals, schedule, shrines, trade, uses, vials
from companion.campaign.holy_water.shrines import ShrineDesign, ShrinePage
from companion.campaign.treasury import items
from companion.campaign.treasury.outlets import Outlay
from companion.rules.core.money import GP
from companion.rules.holy_water.plans import Days
from companion.rules.holy_water.rituals import PARTS, Nature, Rite
from companion.rules.holy_water.uses import Use
from companion.rules.party.whereabouts import Status
from companion.rules.treasury.experience import EXPENSES
from companion.sample.core.evening import Evening, named
from companion.sample.party import CLERIC, FIGHTER, THIEF

CHAPEL, SPRING = "The Chapel of the Reeds", "The Weeping Font"

_BATCH: Days = ((Rite.CONTAINERS,), (Rite.WATER,))
_USES = ((Use.REPEL, "Skeleton"), (Use.HEAL_UNHOLY, ""), (Use.REPEL, "Zombie"), (Use.BLESS, ""))
_LOW_STOCK = 5


def _shrine(tx: Tx, name: str) -> ShrinePage | None:
    return next((shrine for shrine in shrines.shrines(tx) if shrine.name == name), None)


def _odo(tx: Tx) -> int | None:
    odo = named(tx, CLERIC)
    return odo if odo and rituals.ritual_bonus(tx, odo)[0] else None


def tend_the_chapel(tx: Tx, evening: Evening) -> None:
    if evening.number < 4 or not (odo := _odo(tx)):
        return
    chapel = _shrine(tx, CHAPEL)
    if chapel is None:
        _found_the_chapel(tx, odo)
    elif evening.number == evening.last:
        _leave_work_in_hand(tx, chapel, odo)
    elif evening.number % 4 == 1 and sum(lot.vials for lot in vials.vial_lots(tx)) < _LOW_STOCK:
        schedule.schedule_rituals(tx, chapel.id, odo, _BATCH, rolls_itself=True)


def _found_the_chapel(tx: Tx, odo: int) -> None:
    chapel = shrines.found_shrine(tx, ShrineDesign(CHAPEL))
    price = min(tx.purse(odo).total // GP // 4, 150) * GP
    cost = Outlay(odo, EXPENSES, price) if price else None
    rituals.perform_ritual(tx, chapel, odo, Rite.LAND, cost=cost, typed=8)
    days = ((Rite.ALTAR,), (Rite.FONT,), *_BATCH)
    schedule.schedule_rituals(tx, chapel, odo, days, rolls_itself=True)


def _leave_work_in_hand(tx: Tx, chapel: ShrinePage, odo: int) -> None:
    """The second roll of a day has no bonus, and fails."""
    if not chapel.water:
        rituals.perform_ritual(tx, chapel.id, odo, Rite.WATER, typed=7)
        rituals.perform_ritual(tx, chapel.id, odo, Rite.CONTAINERS, typed=6)
        vials.fill_vials(tx, chapel.id, 3, named(tx, FIGHTER) or odo, chapel.id)
    if thief := named(tx, THIEF):
        trade.buy_vials(tx, thief, 2, "the Eel Priests", congregation=True, water=Nature.CURSED)
    schedule.schedule_rituals(tx, chapel.id, odo, _BATCH * 2)


def a_shrine_in_a_day(tx: Tx, evening: Evening) -> None:
    if evening.number == 10 and (odo := _odo(tx)):
        spring = shrines.found_shrine(tx, ShrineDesign(SPRING, built_in=True))
        for rite, dice in zip((*PARTS, Rite.WATER), (9, 5, 2, 10), strict=True):
            rituals.perform_ritual(tx, spring, odo, rite, 30, typed=dice)


def spend_a_vial(tx: Tx, evening: Evening) -> None:
    alive = [p for p in evening.party if tx.person(p).status is not Status.DEAD]
    lots = [lot for lot in vials.vial_lots(tx) if lot.bearer_id in alive]
    if not lots:
        return
    lot, taker = max(lots, key=lambda lot: lot.vials), tx.rng.choice(alive[:4])
    use, undead = _USES[evening.number % len(_USES)]
    used = uses.use_vial(tx, lot.id, lot.bearer_id or taker, use, on=taker, undead=undead)
    uses.tell_result(tx, used)
    if lot.vials > 4 and taker != lot.owner_id:
        items.give_item(tx, lot.id, taker, 2)
