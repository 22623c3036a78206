"""Settling what the dead leave, and raising them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from companion.campaign.books import Books
from companion.campaign.chronicle import Line, caused_by
from companion.campaign.debts import open_debts, pass_debt
from companion.campaign.deposits import pass_deposits, savings
from companion.campaign.drain import full_level, restore_levels
from companion.campaign.happenings import Happening, Scene, Section
from companion.campaign.hoards import ON_SHARE
from companion.campaign.people import set_score
from companion.campaign.purses import paid_from, paid_into, people_among, spend, spend_from_fund
from companion.campaign.sessions import under_way
from companion.campaign.tx import Tx
from companion.campaign.whereabouts import active_characters, death_of, is_dead, move
from companion.hooks import Hook
from companion.refusal import Refusal
from companion.rules.estates import tax_on
from companion.rules.experience import Purse
from companion.rules.money import Money, show_gp
from companion.rules.upkeep import Status
from companion.rules.words import LONGEST_NAME, count, listing
from companion.store.ledger import PARTY, WORLD, Kind, transfer
from companion.store.tables.chronicle import Event
from companion.store.tables.people import Person
from companion.store.tables.treasure import Item

UNCLAIMED = "unclaimed"


class Estate(NamedTuple):
    """`heir` is a person, `PARTY` for the fund, or None when it all leaves the campaign."""

    event_id: int
    dead_id: int
    heir: int | None
    tax_percent: int


# Whatever else someone leaves, in words, for the subjects that follow `ON_ESTATE`.
LEGACIES: Hook[Callable[[Books, int], Iterable[str]]] = Hook("companion.campaign")
# Called once purse, deposits, items and debts have passed, for whatever else the dead had.
ON_ESTATE: Hook[Callable[[Tx, Estate], None]] = Hook("companion.campaign")
# When an estate is corrected, offered each event that it caused, the last first. Each answers
# whether it has put back what that event did.
TAKE_BACK: Hook[Callable[[Tx, Estate, Line], bool]] = Hook("companion.campaign")


@dataclass(frozen=True)
class EstateSettled(Happening, kind="estate_settled", section=Section.DEATHS):
    heir: int | None
    tax_percent: int
    item_ids: list[int]

    def words(self, scene: Scene) -> str:
        owner, sign = (scene.people[0], -1) if self.heir is None else (self.heir, 1)
        money, banked = sign * scene.money(owner), sign * scene.moved(owner, Kind.DEPOSIT)
        parts = [show_gp(money)] * bool(money) + [f"{show_gp(banked)} on deposit"] * bool(banked)
        left = listing(parts + [count(len(self.item_ids), "item")] * bool(self.item_ids))
        if self.heir is None:
            return f"{scene.who}'s estate goes unclaimed" + (left and f": {left}")
        tax = f", after {show_gp(scene.paid_out)} in tax" if scene.paid_out else ""
        return f"{scene.name(self.heir)} inherits {left and left + ' '}from {scene.who}{tax}"


@dataclass(frozen=True)
class Raised(Happening, kind="raised", section=Section.DEATHS, announced=True):
    constitution_lost: int

    def words(self, scene: Scene) -> str:
        lost = f", and loses {self.constitution_lost} Constitution" * bool(self.constitution_lost)
        return f"{scene.who} is raised from the dead{lost}"


def settle_estate(tx: Tx, dead_id: int, heir: int | None, tax_percent: int = 0) -> int:
    """Returns the event. Money keeps its kind, and neither tax nor bequest earns XP."""
    dead = tx.person(dead_id)
    if dead.status is not Status.DEAD:
        raise Refusal(f"{dead.name} is alive.")
    if heir and tx.person(heir).status is Status.DEAD:
        raise Refusal(f"{tx.name(heir)} is dead, and cannot inherit.")
    if not 0 <= tax_percent <= 100:
        raise Refusal("A tax is from 0 to 100 per cent.")
    return _bequeath(tx, dead_id, heir, tax_percent)


def settlements(books: Books, person_id: int) -> list[Line]:
    """Since their latest death: the estate itself, then whatever came in late."""
    return caused_by(books, death_of(books, person_id), EstateSettled)


def legacies(books: Books, person_id: int) -> list[str]:
    return [words for source in LEGACIES for words in source(books, person_id)]


def leaves_anything(books: Books, person_id: int) -> bool:
    owned = "SELECT 1 FROM item WHERE owner_id = ? AND +gone = ''"
    return bool(
        books.purse(person_id).total
        or books.db.execute(owned, (person_id,)).fetchone()
        or savings(books, person_id)
        or open_debts(books, person_id)
    )


@ON_SHARE.add
def pass_on_late(tx: Tx, owner: int) -> None:
    """What reaches the dead after their estate was settled goes the same way."""
    passed = set()  # someone who was raised may have been their own heir's heir
    while is_dead(tx, owner) and owner not in passed and leaves_anything(tx, owner):
        passed.add(owner)
        for line in settlements(tx, owner)[-1:]:
            terms = line.happening
            assert isinstance(terms, EstateSettled)
            with tx.dated(None):
                _bequeath(tx, owner, terms.heir, terms.tax_percent)
            owner = terms.heir or PARTY


def _bequeath(tx: Tx, dead_id: int, heir: int | None, tax_percent: int) -> int:
    purse, owned = tx.purse(dead_id), tx.where(Item, "owner_id = ? AND gone = ''", dead_id)
    moves = paid_from(dead_id, purse)
    if heir is not None:
        moves += paid_into(heir, purse - tax_on(purse, tax_percent))
    settled = EstateSettled(heir, tax_percent, [item.id for item in owned])
    event_id = tx.log(
        settled, dead_id, *people_among(heir), moves=moves, cause=death_of(tx, dead_id)
    )
    _pass_deposits(tx, event_id, dead_id, heir, tax_percent)
    _pass_items(tx, owned, dead_id, heir)
    for debt in open_debts(tx, dead_id):
        pass_debt(tx, debt, dead_id, heir, event_id)
    start = len(tx.logged)
    for follow in ON_ESTATE:
        follow(tx, Estate(event_id, dead_id, heir, tax_percent))
    for event in (tx.get(Event, followed) for followed in tx.logged[start:]):
        event.cause_id = event.cause_id or event_id
    return event_id


def _pass_deposits(tx: Tx, event_id: int, dead_id: int, heir: int | None, tax_percent: int) -> None:
    """The fund banks nothing, so it takes a deposit as ordinary money, which has earned."""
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
            item.owner_id = heir or None
    for item in tx.where(Item, "holder_id IN (?, ?)", dead_id, heir):
        if item.holder_id in (dead_id, item.owner_id):
            item.holder_id = None


def raise_dead(
    tx: Tx, person_id: int, cost: Money = 0, payer: int = PARTY, constitution_lost: int = 0
) -> None:
    """The price is spending like any other. An estate already settled stays where it went."""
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
    tx.say(f"{person.name} is raised from the dead" + f" for {show_gp(cost)}" * bool(cost))


def revive(tx: Tx, person: Person) -> None:
    session = under_way(tx)
    with_the_party = session is not None and person.id in session.people
    move(tx, person, Status.ADVENTURING if with_the_party else Status.IN_TOWN)
    if person.hit_points == 0:
        person.hit_points = 1
