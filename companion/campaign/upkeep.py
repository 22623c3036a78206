"""A week's living, booked by the clock."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from companion.campaign.books import Books, Place
from companion.campaign.clock import Order, falls_due
from companion.campaign.due import DUES, Due
from companion.campaign.happenings import Happening, Scene, Section
from companion.campaign.purses import pay
from companion.campaign.tx import Tx
from companion.campaign.whereabouts import ON_MOVE
from companion.rules.calendar import WEEK, Time
from companion.rules.experience import UPKEEP
from companion.rules.money import show_gp
from companion.rules.upkeep import ACTIVE, WEEKLY, Living, Status, affordable, first_payment
from companion.store.tables.people import Person, Role


@dataclass(frozen=True)
class UpkeepPaid(Happening, kind="upkeep_paid", section=Section.UPKEEP):
    outlet: ClassVar[str] = UPKEEP
    living: str

    def words(self, scene: Scene) -> str:
        paid = f"{scene.who} pays {show_gp(scene.paid_out)}"
        if kept := scene.people[1:]:
            return f"{paid} to keep {scene.name(kept[0])} in {self.living} living for a week"
        return f"{paid} for a week's {self.living} living"


@dataclass(frozen=True)
class LivingDropped(Happening, kind="living_dropped", section=Section.SPENDING, announced=True):
    wanted: str
    living: str

    def words(self, scene: Scene) -> str:
        return f"{scene.who} cannot afford {self.wanted} living, and drops to {self.living}"


def set_living(tx: Tx, person_id: int, living: Living) -> None:
    person = tx.person(person_id)
    person.living = living
    tx.say(f"{person.name} chooses {living} living, from the next payment")


def _payer(books: Books, person: Person) -> int | None:
    """A character pays their own way. A retainer has no upkeep, unless kept by the employer."""
    if person.role is Role.CHARACTER:
        return person.id
    query = "SELECT employer_id FROM employment WHERE retainer_id = ? AND kept AND ended IS NULL"
    keeper = books.sql(query, person.id).fetchone()
    return int(keeper[0]) if keeper else None


@ON_MOVE.at(0)
def schedule_upkeep(tx: Tx, person: Person, was: Status | None) -> None:
    """Going away pauses the paid week; going on an adventure forfeits it."""
    due, paused = person.upkeep_due, person.upkeep_paused
    person.upkeep_due = person.upkeep_paused = None
    if person.status is Status.AWAY and due is not None:
        person.upkeep_paused = due - first_payment(tx.now)
    elif person.status is Status.IN_TOWN and _payer(tx, person):
        person.upkeep_due = first_payment(tx.now) + (paused or 0)


@falls_due(Person, "upkeep_due", Order.UPKEEP)
def _pay_upkeep(tx: Tx, person: Person) -> None:
    person.upkeep_due = tx.now + WEEK
    payer = _payer(tx, person)
    if payer is None or tx.person(payer).status not in ACTIVE:
        return
    # The chosen standard stays, so that fortune restores it without the referee's help.
    living, price = affordable(person.living, tx.purse(payer).total, tx.rules)
    if living not in (person.living, person.living_paid):
        tx.log(LivingDropped(person.living, living), person.id)
    if price:
        pay(tx, UpkeepPaid(living), payer, price, person.id, outlet=UPKEEP)
    person.living_paid = living


@DUES.add
def _next_upkeep(books: Books, by: Time) -> Iterator[Due]:
    for person in books.where(Person, "upkeep_due <= ?", by):
        payer, price = _payer(books, person) or person.id, books.rules[WEEKLY[person.living]]
        if books.person(payer).status not in ACTIVE:
            continue
        verb = "cannot pay" if price > books.purse(payer).total else "pays"
        whose = "" if payer == person.id else f" for {person.name}"
        words = f"{books.name(payer)} {verb} {show_gp(price)} upkeep{whose}"
        yield Due(person.upkeep_due or 0, words, Place("party", id=payer), routine=True)
