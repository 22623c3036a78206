"""Rituals put on the clock."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial

from companion.campaign.core.due import EVER, Due
from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.reader import Place, Reader
from companion.campaign.core.tx import Tx
from companion.campaign.holy_water import rituals, trade, vials
from companion.campaign.holy_water.shrines import in_stock, standing_shrine
from companion.campaign.party.whereabouts import require_alive
from companion.campaign.treasury.outlets import Outlay
from companion.refusal import Refusal
from companion.rules.core.calendar import DAY, Time, show_day, sunrise
from companion.rules.core.money import Money, check_amount, show_gp
from companion.rules.core.words import count
from companion.rules.holy_water.plans import Days, WaterGoes
from companion.rules.holy_water.rituals import PARTS, Rite, out_of_order
from companion.rules.party.whereabouts import Status
from companion.rules.treasury.experience import EXPENSES
from companion.store.holy_water import PlannedRitual, Shrine
from companion.store.party import Person

LONGEST_SCHEDULE = 120  # days


@dataclass(frozen=True)
class Appointment:
    """A planned ritual, as it is listed."""

    id: int
    at: Time
    waiting: bool
    rite: Rite
    shrine_id: int
    shrine: str
    cleric_id: int
    cleric: str
    rolls_itself: bool


@dataclass(frozen=True)
class RitualsScheduled(Event, kind="rituals_scheduled", section=Section.BOOKS):
    shrine: str
    rituals: int
    days: int

    def words(self, context: EventContext) -> str:
        days = count(self.days, "day")
        return f"{context.who} plans {count(self.rituals, 'ritual')} at {self.shrine}, over {days}"


@dataclass(frozen=True)
class RitualMissed(Event, kind="ritual_missed", section=Section.HOLY_WATER, announced=True):
    shrine: str
    rite: str
    why: str

    def words(self, context: EventContext) -> str:
        why = self.why.rstrip(".")
        return f"{context.who} misses a ritual over the {self.rite} at {self.shrine}. {why}"


def schedule_rituals(
    tx: Tx,
    shrine_id: int,
    cleric_id: int,
    days: Days,
    *,
    cost: Money = 0,
    water_goes: WaterGoes = WaterGoes.VIALS,
    rolls_itself: bool = False,
) -> None:
    """Put a run of rituals on the clock.

    From tomorrow morning, or the one after what the cleric or the shrine already has planned.
    """
    shrine = standing_shrine(tx, shrine_id)
    if not 1 <= len(days) <= LONGEST_SCHEDULE:
        raise Refusal(f"A schedule runs for 1 to {LONGEST_SCHEDULE} days.")
    if cost:
        check_amount(cost)
    require_alive(tx, cleric_id)
    if not rituals.ritual_bonus(tx, cleric_id)[0]:
        raise Refusal("Only a cleric's rituals can be put on the clock.")
    planned = [
        p for p in tx.rows(PlannedRitual) if shrine_id == p.shrine_id or cleric_id == p.cleric_id
    ]
    _check_order(shrine, [p.rite for p in planned if p.shrine_id == shrine_id], days)
    first = sunrise(max([tx.now, *(one.at for one in planned)])) + DAY
    for number, day in enumerate(days):
        for rite in day:
            at = first + number * DAY
            one = PlannedRitual(shrine_id=shrine_id, cleric_id=cleric_id, rite=rite, due=at)
            one.cost, one.water_goes, one.rolls_itself = cost, water_goes, rolls_itself
            tx.add_later(one)
    number = sum(map(len, days))
    tx.log(RitualsScheduled(shrine.name, number, len(days)), cleric_id)
    plan = f"{count(number, 'ritual')} at {shrine.name}, from {show_day(first, tx.rules)}"
    tx.say(f"{tx.name(cleric_id)} plans {plan}")


def _check_order(shrine: Shrine, planned: list[Rite], days: Days) -> None:
    done = {*shrine.parts, *planned}
    for rite in (rite for day in days for rite in day):
        if too_soon := out_of_order(done, rite):
            raise Refusal(too_soon)
        if rite is Rite.CONTAINERS and not shrine.altar_size:
            raise Refusal(f"The altar of {shrine.name} has no room for containers.")
        done.add(rite)


def appointments(reader: Reader, by: Time = EVER) -> list[Appointment]:
    """The rituals planned up to that time. In the order that they will be performed."""
    name, shrine = cache(reader.name), cache(partial(reader.get, Shrine))
    planned = reader.rows(PlannedRitual, "coalesce(due, waiting_since) <= ?", by)
    return [
        Appointment(
            id=one.id,
            at=one.at,
            waiting=one.due is None,
            rite=one.rite,
            shrine_id=one.shrine_id,
            shrine=shrine(one.shrine_id).name,
            cleric_id=one.cleric_id,
            cleric=name(one.cleric_id),
            rolls_itself=one.rolls_itself,
        )
        for one in sorted(planned, key=lambda one: one.at)
    ]


def call_off(tx: Tx, *planned_ids: int) -> None:
    """Cancel planned rituals."""
    for planned_id in planned_ids:
        tx.delete(tx.get(PlannedRitual, planned_id))
    tx.say(f"Called off: {count(len(planned_ids), 'ritual')}")


def roll_waiting(tx: Tx, most: int | None = None, typed: int | None = None) -> None:
    """Roll the rituals that have fallen due.

    The oldest first, each dated from the morning that it fell due.
    """
    waiting = [one for one in appointments(tx) if one.waiting][:most]
    if not waiting:
        raise Refusal("No ritual is waiting for its roll.")
    for one in waiting:
        with tx.dated(tx.when._replace(at=one.at)):
            _perform_planned(tx, tx.get(PlannedRitual, one.id), typed)
    if len(waiting) > 1:
        tx.say(f"{count(len(waiting), 'waiting ritual')} are rolled")


def begin_planned_ritual(tx: Tx, planned: PlannedRitual) -> None:
    """Have a ritual whose morning has come wait, roll itself or be missed."""
    planned.due, planned.waiting_since = None, planned.due
    cleric = tx.person(planned.cleric_id)
    if cleric.status is Status.ADVENTURING:
        _miss(tx, planned, "An adventure comes first.")
    elif planned.rolls_itself and not _held_up(tx, planned):
        _perform_planned(tx, planned)


def _held_up(reader: Reader, planned: PlannedRitual) -> bool:
    """Whether an earlier ritual at the shrine still waits, which this one may depend on."""
    return len(reader.rows(PlannedRitual, "shrine_id = ? AND due IS NULL", planned.shrine_id)) > 1


def _perform_planned(tx: Tx, planned: PlannedRitual, typed: int | None = None) -> None:
    """Perform a planned ritual.

    Never refuses for the sake of a rule, or the clock would stop: the ritual is missed.
    """
    shrine, rite, cleric_id = (
        standing_shrine(tx, planned.shrine_id),
        planned.rite,
        planned.cleric_id,
    )
    if why := next(_hindrances(tx, planned, shrine), ""):
        _miss(tx, planned, why)
        return
    if rite is Rite.WATER and planned.water_goes is not WaterGoes.FONT:
        _draw_off(tx, planned)  # containers may have come since the last batch
        if left := in_stock(tx, shrine.id, Rite.WATER):
            trade.give_out(tx, shrine.id, left)
    number = rituals.usual_vials(tx, shrine, rite, planned.at)
    rituals.pray(tx, shrine, cleric_id, rite, number, typed)
    tx.say(f"{tx.name(cleric_id)} prays over {rituals.subject_of(rite, number)} at {shrine.name}")
    if planned.cost:
        rituals.pay_for(tx, rite, Outlay(cleric_id, EXPENSES, planned.cost))
    if rite is Rite.WATER and planned.water_goes is WaterGoes.CONGREGATION:
        trade.give_out(tx, shrine.id, number)
    if rite not in PARTS:
        _draw_off(tx, planned)
    tx.delete(planned)


def _hindrances(reader: Reader, planned: PlannedRitual, shrine: Shrine) -> Iterator[str]:
    stays = planned.rite is Rite.WATER and planned.water_goes is WaterGoes.FONT
    if stays and not rituals.font_room(reader, shrine):
        yield "The font is full."
    yield from rituals.rules_against(reader, shrine, planned.rite, 1, planned.at)
    if planned.cost > reader.purse(planned.cleric_id).total:
        yield f"There is not the {show_gp(planned.cost)} that it costs."


def _draw_off(tx: Tx, planned: PlannedRitual) -> None:
    shrine_id = planned.shrine_id
    number = min(in_stock(tx, shrine_id, rite) for rite in (Rite.WATER, Rite.CONTAINERS))
    if number and planned.water_goes is WaterGoes.VIALS:
        vials.fill_vials(tx, shrine_id, number, planned.cleric_id, shrine_id)


def _miss(tx: Tx, planned: PlannedRitual, why: str) -> None:
    shrine = tx.get(Shrine, planned.shrine_id)
    tx.log(RitualMissed(shrine.name, planned.rite, why), planned.cleric_id)
    tx.delete(planned)


def cancel_plans_of_the_dead(tx: Tx, person: Person, was: Status | None) -> None:
    """Drop a dead cleric's planned rituals."""
    if person.status is Status.DEAD:
        for planned in tx.rows(PlannedRitual, "cleric_id = ?", person.id):
            tx.delete(planned)


def rituals_due(reader: Reader, by: Time) -> Iterator[Due]:
    """A line for each cleric's run of rituals at a shrine."""
    runs = defaultdict(list)
    for one in appointments(reader, by):
        runs[one.cleric_id, one.shrine_id, one.waiting].append(one)
    for run in runs.values():
        first, number = run[0], count(len(run), "ritual")
        words = f"{first.cleric} has {number} planned at {first.shrine}"
        if first.waiting:
            words = f"Roll for {first.cleric}'s {number} at {first.shrine}"
        yield Due(first.at, words, Place("holy_water", "planner", first.id))
