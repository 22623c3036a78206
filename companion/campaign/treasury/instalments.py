"""Paying toward a stronghold or a goal: from a purse, the fund or a deposit."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.treasury import deposits
from companion.campaign.treasury.deposits import Savings, bare_name
from companion.campaign.treasury.outlets import Outlay, OutletHandler, pay_outlay
from companion.campaign.treasury.purses import pay_from_fund
from companion.campaign.treasury.undertakings import (
    UndertakingView,
    account_of,
    progress,
    under_way,
    undertake,
)
from companion.refusal import Refusal
from companion.rules.core.money import Money, show_gp
from companion.rules.core.words import listing
from companion.rules.treasury.experience import GOAL, STRONGHOLD
from companion.store.core.ledger import PARTY
from companion.store.treasury.undertakings import Undertaking


@dataclass(frozen=True)
class Furthered(Event, kind="undertaking_paid", section=Section.SPENDING):
    outlet: str
    name: str

    def words(self, context: EventContext) -> str:
        paid = f"puts {show_gp(context.paid_out)} toward {self.name}"
        if context.money(PARTY):
            return f"The party fund {paid}, shared by {context.everyone}"
        return f"{context.who} {paid}"


@dataclass(frozen=True)
class PaidFor(Event, kind="undertaking_paid_for", section=Section.SPENDING, announced=True):
    name: str
    works: list[str]

    def words(self, context: EventContext) -> str:
        if self.works:
            return f"Now paid for at {self.name}: {listing(self.works)}"
        return f"Now paid for in full: {self.name}"


def pay_toward(tx: Tx, undertaking_id: int, outlay: Outlay, sharers: Sequence[int] = ()) -> None:
    """Pay toward a stronghold or a goal.

    Anyone may pay, and whoever pays earns. When the fund pays, the `sharers` do.
    """
    before = _open_to_payment(tx, undertaking_id)
    furthered, account = Furthered(before.outlet, before.name), account_of(before.id)
    if outlay.person_id == PARTY:
        paid = pay_from_fund(
            tx, furthered, outlay.amount, sharers, outlet=outlay.outlet, to=account
        )
    else:
        paid = pay_outlay(tx, furthered, outlay, to=account).event_id
    _announce(tx, before, paid)


def banked_for(reader: Reader, saved: Savings) -> list[Undertaking]:
    """The undertakings that a deposit may pay for.

    What a deposit names. "A stronghold" is any of the saver's own.
    """
    purpose = bare_name(saved.purpose)
    return [
        row
        for row in under_way(reader)
        if f" {bare_name(row.name)} " in f" {purpose} "
        or (row.owner_id, row.outlet) == (saved.owner_id, purpose)
    ]


def pay_from_deposit(tx: Tx, undertaking_id: int, saved: Savings, amount: Money) -> None:
    """Pay toward an undertaking from money banked for it."""
    before = _open_to_payment(tx, undertaking_id)
    rule = f"Money banked toward {saved.purpose} must be withdrawn to pay for anything else."
    tx.require(any(row.id == before.id for row in banked_for(tx, saved)), rule)
    account = account_of(before.id)
    _announce(
        tx, before, deposits.spend_deposit(tx, saved.owner_id, saved.purpose, amount, to=account)
    )


def _open_to_payment(tx: Tx, undertaking_id: int) -> UndertakingView:
    found = progress(tx, undertaking_id)
    rule = "Payments toward a stronghold start once a site is found."
    tx.require(found.site or found.outlet != STRONGHOLD, rule)
    return found


def _announce(tx: Tx, before: UndertakingView, cause: int) -> None:
    after = progress(tx, before.id)
    pairs = zip(before.works, after.works, strict=True)
    works = [now.name.lower() for was, now in pairs if was.paid < now.paid == now.cost]
    if after.cost and before.paid < after.cost <= after.paid:
        tx.log(PaidFor(after.name, []), after.owner_id, cause=cause)
    elif works:
        tx.log(PaidFor(after.name, works), after.owner_id, cause=cause)


def _meant(reader: Reader, outlay: Outlay) -> Sequence[Undertaking]:
    """The undertakings that an outlay may name.

    The payer's own by name, then anyone's. Words that name no stronghold mean their own.
    """
    rows = [row for row in under_way(reader) if row.outlet == outlay.outlet]
    own, wanted = [r for r in rows if r.owner_id == outlay.person_id], bare_name(outlay.purpose)
    guesses = (
        [row for row in own if bare_name(row.name) == wanted],
        [row for row in own if f" {wanted}" in f" {bare_name(row.name)}"],
        [row for row in rows if f" {bare_name(row.name)} " in f" {wanted} "],
        own if outlay.outlet == STRONGHOLD else [],
    )
    return next(filter(None, guesses), [])


def _book(tx: Tx, outlay: Outlay) -> None:
    meant, named = _meant(tx, outlay), outlay.purpose.strip()
    if len(meant) > 1:
        raise Refusal(f"Say which {outlay.outlet}: {listing((row.name for row in meant), 'or')}.")
    if meant:
        undertaking_id = meant[0].id
    elif outlay.outlet == STRONGHOLD:  # a first payment that names a place has found its site
        site = named.removeprefix("at ")
        name = site or f"{tx.name(outlay.person_id)}'s stronghold"
        undertaking_id = undertake(tx, STRONGHOLD, outlay.person_id, name, site=site)
    elif named:
        undertaking_id = undertake(tx, GOAL, outlay.person_id, named)
    else:
        raise Refusal(f"{tx.name(outlay.person_id)} has no goal yet: say what it is.")
    pay_toward(tx, undertaking_id, outlay)


def _names(outlet: str, reader: Reader, person_id: int) -> list[str]:
    return [row.name for row in under_way(reader, person_id) if row.outlet == outlet]


STRONGHOLD_HANDLER = OutletHandler(
    STRONGHOLD, _book, "Which stronghold?", partial(_names, STRONGHOLD)
)
GOAL_HANDLER = OutletHandler(GOAL, _book, "Which goal?", partial(_names, GOAL))
