"""Correcting a payment. Any save or mishap that it brought stands."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from companion.campaign.core.chronicle import ChronicleLine
from companion.campaign.core.moves import paid_from
from companion.campaign.core.tx import Tx
from companion.campaign.corrections.changes import Change, correcting
from companion.campaign.corrections.striking import (
    EARNED,
    cover_with_debt,
    rebooking,
    uncorrected_event,
)
from companion.campaign.party.experience import active_career, earn, xp_account
from companion.campaign.retainers.wages import ArrearsPaid
from companion.campaign.treasury.debts import DebtIncurred
from companion.campaign.treasury.deposits import Banked, open_deposit
from companion.campaign.treasury.items import put
from companion.campaign.treasury.sales import ItemTraded
from companion.refusal import Refusal
from companion.rules.core.money import Money, check_amount, show_gp
from companion.rules.core.words import tidy_name
from companion.rules.treasury.experience import (
    EXPENSES,
    OUTLETS,
    Purse,
    draw,
    equal_parts,
    spending_multiplier,
)
from companion.store.core.ledger import (
    OUTSIDE,
    PARTY,
    WORLD,
    XP_WORLD,
    Account,
    AccountKind,
    transfer,
)
from companion.store.retainers import Employment
from companion.store.treasury.deposits import Deposit
from companion.store.treasury.items import Item

_PURSE = (AccountKind.RECOVERED, AccountKind.ORDINARY)
# These look like payments, but settle something else that a new amount would leave wrong.
_NOT_PAYMENTS = {"estate_settled", "opening_balance", "struck_out"}


@dataclass(frozen=True)
class PaymentAsBooked:
    """A past payment, ready to be corrected.

    `purpose` is None where the event has none to change.
    """

    payer: int
    coins: Purse
    target: Account
    purpose: str | None
    anyone_could_pay: bool


def as_paid(line: ChronicleLine) -> PaymentAsBooked | None:
    """The payment that a line booked.

    None unless the event is a payment: money out of one purse, and into no other but a seller's.
    """
    context, event = line.context, line.event
    money: Counter[Account] = Counter()
    for account, amount in context.moves:
        money[account] += 0 if account.kind.is_xp else amount
    taken, targets = list(-money), list(+money)
    settles = () if isinstance(event, ItemTraded) else (*_PURSE, AccountKind.DEBT)
    if (
        event.secret
        or isinstance(event, DebtIncurred)
        or event.kind in _NOT_PAYMENTS
        or len({account.owner for account in taken}) != 1
        or any(account.kind not in _PURSE for account in taken)
        or any(account.kind in settles for account in targets)
    ):
        return None
    payer = taken[0].owner
    coins = Purse(*(-context.moved(payer, kind) for kind in _PURSE))
    target = WORLD if isinstance(event, Banked) else targets[0]
    alone = context.people == (payer,) and target == WORLD and hasattr(event, "purpose")
    return PaymentAsBooked(payer, coins, target, getattr(event, "purpose", None), alone)


def correct_spend(
    tx: Tx, event_id: int, amount: Money, purpose: str | None = None, payer: int | None = None
) -> list[Change]:
    """Change a past payment's amount, purpose or payer.

    An amount of 0 strikes it out. What the purse cannot meet becomes a debt.
    """
    line = uncorrected_event(tx, event_id)
    paid = as_paid(line)
    if paid is None:
        raise Refusal("That is not a payment.")
    payer = paid.payer if payer is None else payer
    if payer != paid.payer and (payer <= PARTY or not paid.anyone_could_pay):
        raise Refusal("Strike this payment out, and book the right one under its date.")
    event: Any = line.event
    if purpose is not None and paid.purpose is not None:
        tidied = tidy_name(purpose, "A payment", optional=not paid.purpose)
        event = replace(event, purpose=tidied)
    with correcting(tx) as changes, rebooking(tx, line):
        if amount:
            check_amount(amount)
            coins = coins_again(tx, payer, amount, paid.coins if payer == paid.payer else Purse())
            people = line.context.people if payer == paid.payer else (payer,)
            moves = paid_from(payer, coins, paid.target)
            new_id = tx.log(event, *people, moves=moves, rolls=line.context.rolls)
            if payer == paid.payer and paid.coins.recovered:
                earn_as_booked(tx, new_id, line, coins.recovered, paid.coins.recovered)
            else:
                earn_afresh(tx, new_id, event, payer, people, coins.recovered)
            if isinstance(event, Banked):
                same = (payer, event) == (paid.payer, line.event)
                _bank_again(tx, new_id, payer, event.purpose, coins, line if same else None)
        if isinstance(event, ArrearsPaid):
            _owe_wages_again(tx, line, paid.coins.total - amount)
        elif isinstance(event, ItemTraded):
            _trade_again(tx, line, paid, new_id if amount else None)
    was = show_gp(paid.coins.total)
    how = "corrected" + (f" to {show_gp(amount)}" if amount != paid.coins.total else "")
    tx.say(f"{tx.name(paid.payer)}'s payment of {was} is {how if amount else 'struck out'}")
    return changes


def _owe_wages_again(tx: Tx, line: ChronicleLine, unpaid: Money) -> None:
    """Back wages that were not paid after all are still owed."""
    services = tx.rows(Employment, "employer_id = ? AND retainer_id = ?", *line.context.people)
    service = max(services, key=lambda one: (one.arrears > 0, one.id))
    if service.arrears + unpaid < 0:
        most = show_gp(service.arrears + line.context.paid_out)
        raise Refusal(f"{tx.name(service.retainer_id)} was owed no more than {most}.")
    service.arrears += unpaid


def _trade_again(tx: Tx, line: ChronicleLine, paid: PaymentAsBooked, new_id: int | None) -> None:
    """The item stays sold at a new price, and with none goes back to the seller."""
    assert isinstance(line.event, ItemTraded)
    # With XP on recovery it was the item that earned, and that does not hang on the price.
    item_earned = line.context.xp(paid.payer) and not paid.coins.recovered
    if new_id:
        if item_earned:
            earn_as_booked(tx, new_id, line, 1, 1)
        return
    owned = tx.rows(Item, "owner_id = ? AND +gone = ''", paid.payer)
    sold = [item for item in owned if line.event.is_of(item)][-1:]
    tx.require(sold, f"{line.event.item} has since changed hands, and that stands.")
    for item in sold:
        item.owner_id, item.recovered = (
            line.event.seller or None,
            item.recovered or bool(item_earned),
        )
        put(tx, item)


def coins_again(tx: Tx, payer: int, amount: Money, had_paid: Purse) -> Purse:
    """Choose the coins of the corrected payment.

    The very coins that paid before, and only then any that the purse holds today.
    """
    name = tx.name(payer)
    if (shortfall := amount - tx.purse(payer).total) > 0:
        cover_with_debt(tx, Account(payer, AccountKind.ORDINARY), shortfall)
    again = draw(had_paid, min(amount, had_paid.total), name)
    return again + draw(tx.purse(payer) - again, amount - again.total, name)


def _bank_again(
    tx: Tx, event_id: int, owner: int, purpose: str, coins: Purse, was: ChronicleLine | None
) -> None:
    """Bank a corrected deposit.

    Into the very lots that it `was` in, which may have been drawn on since.
    """
    for account, _ in was.context.moves if was else ():
        if account.kind is AccountKind.DEPOSIT:
            earning = Fraction(tx.get(Deposit, account.ref).xp_rate)
            part = Purse(coins.recovered, 0) if earning else Purse(0, coins.ordinary)
            tx.post(event_id, transfer(WORLD, account, part.total))
            coins -= part
    if coins.total:
        open_deposit(tx, event_id, owner, purpose, coins)


def earn_as_booked(
    tx: Tx, event_id: int, line: ChronicleLine, recovered: Money, was: Money
) -> None:
    """Earn the XP of a corrected payment.

    At the rate of the day, and in the same class, whatever has changed since.
    """
    earned = [move.account for move in line.context.moves if move.account.kind.is_xp]
    for owner in sorted({account.owner for account in earned} - {OUTSIDE}):
        xp = line.context.moved(owner, *EARNED, AccountKind.XP_DEBT) * recovered // was
        repaid = min(xp, line.context.moved(owner, AccountKind.XP_DEBT))
        career = active_career(tx, owner)
        accounts = [account for account in earned if account[:2] == (owner, AccountKind.XP)]
        accounts += [xp_account(career)] if career else []
        moves = transfer(XP_WORLD, Account(owner, AccountKind.XP_DEBT), repaid)
        tx.post(event_id, moves + transfer(XP_WORLD, accounts[0], xp - repaid))


def earn_afresh(
    tx: Tx, event_id: int, event: Any, payer: int, people: Sequence[int], recovered: Money
) -> None:
    """Earn XP at today's rates.

    A payment's event may name its `outlet`, and its `earners` if they are not the payer.
    """
    multipliers = {
        outlet.key: spending_multiplier(outlet.key, tx.rules) for outlet in tx.rules[OUTLETS]
    }
    multiplier = multipliers.get(getattr(event, "outlet", EXPENSES), multipliers[EXPENSES])
    parts = {payer: recovered}
    if payer == PARTY:
        parts = dict(zip(people, equal_parts(recovered, len(people) or 1), strict=False))
    elif hasattr(event, "earners"):
        parts = dict.fromkeys(event.earners(payer, people[-1], tx.rules), recovered)
    for person_id, part in parts.items():
        earn(tx, event_id, tx.person(person_id), part, multiplier)
