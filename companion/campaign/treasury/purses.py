"""Money coming in, changing hands and going out. Every subject pays through `pay`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.moves import paid_from, paid_into, people_among
from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.party.experience import earn
from companion.campaign.party.whereabouts import active_characters, is_dead, require_alive
from companion.refusal import Refusal
from companion.rules.core.money import Money, Xp, check_amount, show_gp
from companion.rules.core.words import tidy_name
from companion.rules.treasury.experience import (
    EXPENSES,
    XP_EARNED,
    Purse,
    draw,
    equal_parts,
    spending_multiplier,
)
from companion.store.core.ledger import PARTY, WORLD, Account


@dataclass(frozen=True)
class Spent(Event, kind="spent", section=Section.SPENDING):
    purpose: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} spends {show_gp(context.paid_out)} on {self.purpose or 'expenses'}"


@dataclass(frozen=True)
class FundSpent(Event, kind="fund_spent", section=Section.SPENDING):
    purpose: str

    def words(self, context: EventContext) -> str:
        bought = f"{show_gp(context.paid_out)} on {self.purpose or 'expenses'}"
        return f"The party fund spends {bought}, shared by {context.everyone}"


@dataclass(frozen=True)
class Received(Event, kind="received", section=Section.TREASURE):
    source: str
    recovered: bool

    def words(self, context: EventContext) -> str:
        who = context.name(context.people[0] if context.people else PARTY)
        verb = "recovers" if self.recovered else "receives"
        return f"{who} {verb} {show_gp(-context.paid_out)}" + (self.source and f": {self.source}")


@dataclass(frozen=True)
class Given(Event, kind="given", section=Section.SPENDING):
    giver: int
    taker: int

    def words(self, context: EventContext) -> str:
        taker = "the party fund" if self.taker == PARTY else context.name(self.taker)
        return f"{context.name(self.giver)} gives {show_gp(context.money(self.taker))} to {taker}"


class Payment(NamedTuple):
    """A payment's event, the coins that paid, and the XP that they earned."""

    event_id: int
    coins: Purse
    xp: Xp


def pay(
    tx: Tx,
    event: Event,
    person_id: int,
    amount: Money,
    *others: int,
    outlet: str = EXPENSES,
    to: Account = WORLD,
    ordinary_first: bool = False,
    earners: Sequence[int] | None = None,
) -> Payment:
    """Log `happening` as a payment whose recovered part earns XP, by default for the payer."""
    coins = draw(tx.purse(person_id), amount, tx.name(person_id), ordinary_first=ordinary_first)
    event_id = tx.log(event, person_id, *others, moves=paid_from(person_id, coins, to))
    multiplier = spending_multiplier(outlet, tx.rules)
    xp = sum(
        earn(tx, event_id, tx.person(earner), coins.recovered, multiplier)
        for earner in ([person_id] if earners is None else earners)
    )
    return Payment(event_id, coins, xp)


def earns_on_recovery(reader: Reader, owner: int) -> bool:
    """Whether treasure earns as it reaches that owner.

    In the fund, or with the dead, treasure keeps its kind until it reaches someone.
    """
    return reader.rules[XP_EARNED] == "recovery" and owner != PARTY and not is_dead(reader, owner)


def take_in(tx: Tx, event_id: int, owner: int, coins: Purse) -> None:
    """Put money into a purse.

    Money reaches a purse. Where XP is earned on recovery, it earns now and turns ordinary.
    """
    if earns_on_recovery(tx, owner):
        earn(tx, event_id, tx.person(owner), coins.recovered)
        coins = Purse(0, coins.total)
    tx.post(event_id, paid_into(owner, coins))


def spend(
    tx: Tx, person_id: int, amount: Money, purpose: str = "", *, ordinary_first: bool = False
) -> Payment:
    """Spend on expenses."""
    check_amount(amount)
    require_alive(tx, person_id)
    spent = Spent(tidy_name(purpose, "An expense", optional=True))
    return pay(tx, spent, person_id, amount, ordinary_first=ordinary_first)


def receive(
    tx: Tx, owner: int, amount: Money, source: str = "", *, recovered: bool = False
) -> None:
    """Book income. Money from outside the party: a fee or a refund, or a stray find."""
    check_amount(amount)
    received = Received(tidy_name(source, "A source", optional=True), recovered)
    event_id = tx.log(received, *people_among(owner))
    take_in(tx, event_id, owner, Purse.of(amount, recovered=recovered))


def give(tx: Tx, giver: int, taker: int, amount: Money, *, ordinary_first: bool = False) -> None:
    """Give money to someone else.

    A gift keeps its kind and earns nothing. Either side may be the fund.
    """
    check_amount(amount)
    if giver == taker:
        raise Refusal("Choose someone else to give it to.")
    require_alive(tx, taker)
    coins = draw(tx.purse(giver), amount, tx.name(giver), ordinary_first=ordinary_first)
    event_id = tx.log(
        Given(giver, taker), *people_among(giver, taker), moves=paid_from(giver, coins)
    )
    if giver == PARTY:  # only now does this treasure reach a character
        take_in(tx, event_id, taker, coins)
    else:
        tx.post(event_id, paid_into(taker, coins))


def pay_from_fund(
    tx: Tx,
    event: Event,
    amount: Money,
    sharers: Sequence[int],
    *,
    outlet: str = EXPENSES,
    to: Account = WORLD,
    ordinary_first: bool = False,
) -> int:
    """Pay from the fund.

    Those who share the purchase earn equal parts of it, each at their own percentage.
    """
    check_amount(amount)
    if not sharers:
        raise Refusal("Choose who shares the purchase.")
    coins = draw(tx.purse(PARTY), amount, tx.name(PARTY), ordinary_first=ordinary_first)
    event_id = tx.log(event, *sharers, moves=paid_from(PARTY, coins, to))
    multiplier = spending_multiplier(outlet, tx.rules)
    for person_id, part in zip(sharers, equal_parts(coins.recovered, len(sharers)), strict=True):
        earn(tx, event_id, tx.person(person_id), part, multiplier)
    return event_id


def pay_from(
    tx: Tx,
    event: Event,
    owner: int,
    amount: Money,
    *,
    earning: bool = True,
    ordinary_first: bool = False,
) -> int:
    """Spend from a purse, or from the fund on behalf of everyone active. Returns the event."""
    if owner != PARTY:
        earners = None if earning else ()
        return pay(
            tx, event, owner, amount, ordinary_first=ordinary_first, earners=earners
        ).event_id
    if earning and (sharers := active_characters(tx)):
        return pay_from_fund(tx, event, amount, sharers, ordinary_first=ordinary_first)
    coins = draw(tx.purse(PARTY), amount, tx.name(PARTY), ordinary_first=ordinary_first)
    return tx.log(event, moves=paid_from(PARTY, coins))


def spend_from_fund(
    tx: Tx, amount: Money, purpose: str, sharers: Sequence[int], *, ordinary_first: bool = False
) -> None:
    """Spend the fund's money on expenses."""
    spent = FundSpent(tidy_name(purpose, "An expense", optional=True))
    pay_from_fund(tx, spent, amount, sharers, ordinary_first=ordinary_first)
