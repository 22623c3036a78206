"""Settling what the dead leave, and raising them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from companion.campaign.core.chronicle import ChronicleLine, caused_by
from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.hooks import Hook
from companion.campaign.core.moves import paid_from, paid_into, people_among
from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.journal.sessions import under_way
from companion.campaign.party.drain import full_level, restore_levels
from companion.campaign.party.people import set_score
from companion.campaign.party.whereabouts import active_characters, change_status, death_of, is_dead
from companion.campaign.treasury.debts import open_debts, pass_debt
from companion.campaign.treasury.deposits import pass_deposits, savings
from companion.campaign.treasury.purses import spend, spend_from_fund, take_in
from companion.refusal import Refusal
from companion.rules.core.money import Money, show_gp
from companion.rules.core.words import LONGEST_NAME, count, listing
from companion.rules.party.whereabouts import Status
from companion.rules.treasury.estates import tax_on
from companion.rules.treasury.experience import Purse
from companion.store.core.chronicle import MOVED_SINCE, EventRow
from companion.store.core.ledger import PARTY, WORLD, Account, AccountKind, transfer
from companion.store.party import Person
from companion.store.treasury.items import ANY_ITEM_OWNED, Item

UNCLAIMED = "unclaimed"


class Estate(NamedTuple):
    """An estate being settled.

    `heir` is a person, `PARTY` for the fund, or None when it all leaves the campaign.
    """

    event_id: int
    dead_id: int
    heir: int | None
    tax_percent: int


# Whatever else someone leaves, in words, for the subjects that follow `ON_ESTATE`.
LEGACIES: Hook[Callable[[Reader, int], Iterable[str]]] = Hook()
# Called once purse, deposits, items and debts have passed, for whatever else the dead had.
ON_ESTATE: Hook[Callable[[Tx, Estate], None]] = Hook()
# When an estate is corrected, offered each event that it caused, the last first. Each answers
# whether it has put back what that event did.
TAKE_BACK: Hook[Callable[[Tx, Estate, ChronicleLine], bool]] = Hook()


@dataclass(frozen=True)
class EstateSettled(Event, kind="estate_settled", section=Section.DEATHS):
    heir: int | None
    tax_percent: int
    item_ids: list[int]

    def words(self, context: EventContext) -> str:
        owner, sign = (context.people[0], -1) if self.heir is None else (self.heir, 1)
        money, banked = (
            sign * context.money(owner),
            sign * context.moved(owner, AccountKind.DEPOSIT),
        )
        parts = ([show_gp(money)] if money else []) + (
            [f"{show_gp(banked)} on deposit"] if banked else []
        )
        left = listing(parts + ([count(len(self.item_ids), "item")] if self.item_ids else []))
        if self.heir is None:
            return f"{context.who}'s estate goes unclaimed" + (left and f": {left}")
        tax = f", after {show_gp(context.paid_out)} in tax" if context.paid_out else ""
        return f"{context.name(self.heir)} inherits {left and left + ' '}from {context.who}{tax}"


@dataclass(frozen=True)
class Raised(Event, kind="raised", section=Section.DEATHS, announced=True):
    constitution_lost: int

    def words(self, context: EventContext) -> str:
        lost = (
            f", and loses {self.constitution_lost} Constitution" if self.constitution_lost else ""
        )
        return f"{context.who} is raised from the dead{lost}"


def settle_estate(tx: Tx, dead_id: int, heir: int | None, tax_percent: int = 0) -> int:
    """Pass on what someone dead leaves.

    Returns the event. Money keeps its kind, and neither tax nor bequest earns XP. But where XP is
    earned on recovery, a share that came in after the death earns as it reaches the heir.
    """
    dead = tx.person(dead_id)
    if dead.status is not Status.DEAD:
        raise Refusal(f"{dead.name} is alive.")
    if heir and tx.person(heir).status is Status.DEAD:
        raise Refusal(f"{tx.name(heir)} is dead, and cannot inherit.")
    if not 0 <= tax_percent <= 100:
        raise Refusal("A tax is from 0 to 100 per cent.")
    return _bequeath(tx, dead_id, heir, tax_percent)


def settlements(reader: Reader, person_id: int) -> list[ChronicleLine]:
    """The settlements of someone's estate.

    Since their latest death: the estate itself, then whatever came in late.
    """
    return caused_by(reader, death_of(reader, person_id), EstateSettled)


def legacies(reader: Reader, person_id: int) -> list[str]:
    """What other subjects say that someone leaves."""
    return [words for source in reader.subscribers(LEGACIES) for words in source(reader, person_id)]


def leaves_anything(reader: Reader, person_id: int) -> bool:
    """Whether someone has money, items, deposits or debts to pass on."""
    return bool(
        reader.purse(person_id).total
        or reader.report(ANY_ITEM_OWNED, person_id).fetchone()
        or savings(reader, person_id)
        or open_debts(reader, person_id)
    )


def pass_on_late(tx: Tx, owner: int) -> None:
    """Pass on a late gain.

    What reaches the dead after their estate was settled goes the same way.
    """
    passed = set()  # someone who was raised may have been their own heir's heir
    while is_dead(tx, owner) and owner not in passed and leaves_anything(tx, owner):
        passed.add(owner)
        for line in settlements(tx, owner)[-1:]:
            terms = line.event
            assert isinstance(terms, EstateSettled)
            with tx.dated(None):
                _bequeath(tx, owner, terms.heir, terms.tax_percent)
            owner = terms.heir or PARTY


def _bequeath(tx: Tx, dead_id: int, heir: int | None, tax_percent: int) -> int:
    purse, owned = tx.purse(dead_id), tx.rows(Item, "owner_id = ? AND gone = ''", dead_id)
    bequest = purse - tax_on(purse, tax_percent)
    late = Purse(bequest.recovered * _come_in_late(tx, dead_id) // (purse.recovered or 1))
    settled = EstateSettled(heir, tax_percent, [item.id for item in owned])
    moves = paid_from(dead_id, purse) + ([] if heir is None else paid_into(heir, bequest - late))
    event_id = tx.log(
        settled, dead_id, *people_among(heir), moves=moves, cause=death_of(tx, dead_id)
    )
    if heir is not None:
        take_in(tx, event_id, heir, late)
    _pass_deposits(tx, event_id, dead_id, heir, tax_percent)
    _pass_items(tx, owned, dead_id, heir)
    for debt in open_debts(tx, dead_id):
        pass_debt(tx, debt, dead_id, heir, event_id)
    start = len(tx.logged)
    for follow in tx.subscribers(ON_ESTATE):
        follow(tx, Estate(event_id, dead_id, heir, tax_percent))
    for event in (tx.get(EventRow, followed) for followed in tx.logged[start:]):
        event.cause_id = event.cause_id or event_id
    return event_id


def _come_in_late(reader: Reader, dead_id: int) -> Money:
    """The treasure that has reached a purse since its owner died, and so has reached nobody yet."""
    account = Account(dead_id, AccountKind.RECOVERED)
    held = reader.balance(account)
    if settlements(reader, dead_id):
        return held
    since: Money = reader.report(MOVED_SINCE, *account, death_of(reader, dead_id)).fetchone()[0]
    return max(0, min(held, since))


def _pass_deposits(tx: Tx, event_id: int, dead_id: int, heir: int | None, tax_percent: int) -> None:
    """Pass on the dead's deposits.

    The fund banks nothing, so it takes a deposit as ordinary money, which has earned.
    """
    if heir:
        pass_deposits(tx, event_id, dead_id, heir, Fraction(tax_percent, 100))
        return
    for lot in (lot for saved in savings(tx, dead_id) for lot in saved.lots):
        coins = Purse(ordinary=0 if heir is None else lot.amount)
        moves = paid_into(PARTY, coins - tax_on(coins, tax_percent))
        tx.post(event_id, transfer(lot.account, WORLD, lot.amount) + moves)


def _pass_items(tx: Tx, owned: Sequence[Item], dead_id: int, heir: int | None) -> None:
    for item in owned:
        if heir is None:
            item.gone = UNCLAIMED
        else:
            item.owner_id, item.worn = heir or None, None
    for item in tx.rows(Item, "holder_id IN (?, ?)", dead_id, heir):
        if item.holder_id in (dead_id, item.owner_id):
            item.holder_id = None


def raise_dead(
    tx: Tx, person_id: int, cost: Money = 0, payer: int = PARTY, constitution_lost: int = 0
) -> None:
    """Raise someone from the dead.

    The price is spending like any other. An estate already settled stays where it went.
    """
    person = tx.person(person_id)
    if person.status is not Status.DEAD:
        raise Refusal(f"{person.name} is alive.")
    if constitution_lost:
        if person.constitution is None:
            raise Refusal(f"{person.name}'s Constitution is not known.")
        set_score(tx, person_id, "con", person.constitution - constitution_lost)
    raised, purpose = Raised(constitution_lost), f"the raising of {person.name}"[:LONGEST_NAME]
    tx.log(raised, person_id, cause=death_of(tx, person_id))
    if cost and payer == PARTY:
        spend_from_fund(tx, cost, purpose, active_characters(tx) or [person_id])
    revive(tx, person)
    if cost and payer != PARTY:
        spend(tx, payer, cost, purpose)
    if (too_many := person.drained - full_level(tx, person_id) + 1) > 0:
        restore_levels(tx, person_id, too_many, "enough to live")
    tx.say(f"{person.name} is raised from the dead" + (f" for {show_gp(cost)}" if cost else ""))


def revive(tx: Tx, person: Person) -> None:
    """Put someone back among the living, with no event and no cost."""
    session = under_way(tx)
    with_the_party = session is not None and person.id in session.people
    change_status(tx, person, Status.ADVENTURING if with_the_party else Status.IN_TOWN)
    if person.hit_points == 0:
        person.hit_points = 1
