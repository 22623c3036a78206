"""A week's living, booked by the clock."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import ClassVar

from companion.campaign.core.due import Due
from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.hooks import Hook
from companion.campaign.core.reader import Place, Reader
from companion.campaign.core.tx import Tx
from companion.campaign.treasury.purses import pay
from companion.rules.core.calendar import WEEK, Time
from companion.rules.core.money import show_gp
from companion.rules.party.whereabouts import ACTIVE, Status
from companion.rules.treasury.experience import UPKEEP
from companion.rules.treasury.upkeep import WEEKLY, Living, affordable, first_payment
from companion.store.party import Person, Role


@dataclass(frozen=True)
class UpkeepPaid(Event, kind="upkeep_paid", section=Section.UPKEEP):
    outlet: ClassVar[str] = UPKEEP
    living: str

    def words(self, context: EventContext) -> str:
        paid = f"{context.who} pays {show_gp(context.paid_out)}"
        if kept := context.people[1:]:
            return f"{paid} to keep {context.name(kept[0])} in {self.living} living for a week"
        return f"{paid} for a week's {self.living} living"


@dataclass(frozen=True)
class LivingDropped(Event, kind="living_dropped", section=Section.SPENDING, announced=True):
    wanted: str
    living: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} cannot afford {self.wanted} living, and drops to {self.living}"


def set_living(tx: Tx, person_id: int, living: Living) -> None:
    """Choose a standard of living, from the next payment."""
    person = tx.person(person_id)
    person.living = living
    tx.say(f"{person.name} chooses {living} living, from the next payment")


# Each names whoever pays the upkeep of someone who is not a character, if anyone does.
KEEPERS: Hook[Callable[[Reader, int], int | None]] = Hook()


def payer_of(reader: Reader, person: Person) -> int | None:
    """Who pays a person's upkeep. A character pays their own; anyone else has none unless kept."""
    if person.role is Role.CHARACTER:
        return person.id
    keepers = (keeper_of(reader, person.id) for keeper_of in reader.subscribers(KEEPERS))
    return next(filter(None, keepers), None)


def schedule_upkeep(tx: Tx, person: Person, was: Status | None) -> None:
    """Set someone's next payment by their status.

    Going away pauses the paid week; going on an adventure forfeits it.
    """
    due, paused = person.upkeep_due, person.upkeep_paused
    person.upkeep_due = person.upkeep_paused = None
    if person.status is Status.AWAY and due is not None:
        person.upkeep_paused = due - first_payment(tx.now)
    elif person.status is Status.IN_TOWN and payer_of(tx, person):
        person.upkeep_due = first_payment(tx.now) + (paused or 0)


def pay_upkeep(tx: Tx, person: Person) -> None:
    """Pay for the week that has fallen due, unless the payer is out of play."""
    person.upkeep_due = tx.now + WEEK
    payer = payer_of(tx, person)
    if payer and tx.person(payer).status in ACTIVE:
        bill_week(tx, person)


def bill_week(tx: Tx, person: Person) -> None:
    """Pay for a week, at the best standard that the payer can afford."""
    payer = payer_of(tx, person) or person.id
    # The chosen standard stays, so that fortune restores it without the referee's help.
    living, price = affordable(person.living, tx.purse(payer).total, tx.rules)
    if living not in (person.living, person.living_paid):
        tx.log(LivingDropped(person.living, living), person.id)
    if price:
        pay(tx, UpkeepPaid(living), payer, price, person.id, outlet=UPKEEP)
    person.living_paid = living


def upkeep_due(reader: Reader, by: Time) -> Iterator[Due]:
    """Everyone's next payment, for the Due list."""
    for person in reader.rows(Person, "upkeep_due <= ?", by):
        payer, price = payer_of(reader, person) or person.id, reader.rules[WEEKLY[person.living]]
        if reader.person(payer).status not in ACTIVE:
            continue
        verb = "cannot pay" if price > reader.purse(payer).total else "pays"
        whose = "" if payer == person.id else f" for {person.name}"
        words = f"{reader.name(payer)} {verb} {show_gp(price)} upkeep{whose}"
        yield Due(person.upkeep_due or 0, words, Place("party", id=payer), routine=True)
