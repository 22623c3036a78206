"""Correcting the amount of a debt, a loan, a repayment or a diverted deposit."""

from contextlib import ExitStack
from dataclasses import replace

from companion.campaign.core import chronicle
from companion.campaign.core.chronicle import ChronicleLine
from companion.campaign.core.events import Event, Overridden
from companion.campaign.core.moves import paid_from, paid_into
from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.corrections.changes import Change, correcting
from companion.campaign.corrections.spending import coins_again, earn_afresh, earn_as_booked
from companion.campaign.corrections.striking import rebooking, uncorrected_event
from companion.campaign.party.experience import LevelChanged
from companion.campaign.party.whereabouts import as_if_alive
from companion.campaign.treasury import debts
from companion.campaign.treasury.debts import DebtIncurred, DebtRepaid
from companion.campaign.treasury.deposits import DepositDiverted, divert
from companion.campaign.treasury.purses import Given, take_in
from companion.refusal import Refusal
from companion.rules.core.money import Money, check_amount, show_gp
from companion.rules.treasury.experience import Purse
from companion.store.core.ledger import OUTSIDE, PARTY, WORLD, AccountKind, transfer
from companion.store.treasury.debts import Debt

_NAMES: dict[type[Event], str] = {
    DebtIncurred: "A debt",
    DebtRepaid: "A repayment",
    DepositDiverted: "A withdrawal",
}
_NEARBY = 3  # events. A new level, or an override, may stand between the two halves of a loan


def is_dealing(line: ChronicleLine) -> bool:
    """Whether that line is corrected here."""
    return type(line.event) in _NAMES


def amount_of(line: ChronicleLine) -> Money:
    """The amount of a dealing."""
    if isinstance(line.event, DebtIncurred | DebtRepaid):
        return line.event.amount
    return line.context.money(line.context.people[0])


def other_half(reader: Reader, line: ChronicleLine) -> ChronicleLine | None:
    """The gift that went with a loan or a repayment within the party, or the other way about.

    They are booked one straight after the other: the gift before a loan, and after a repayment.
    """
    for step in (-1, 1):
        near = chronicle.lines(reader, [line.id + step * n for n in range(1, _NEARBY + 1)])
        beside = (one for one in near if not isinstance(one.event, LevelChanged | Overridden))
        other = next(beside, None)
        if other and _are_one(*(line, other)[::step]):
            return other
    return None


def _are_one(first: ChronicleLine, second: ChronicleLine) -> bool:
    match first.event, second.event:
        case Given(giver, taker), DebtIncurred() as debt:
            sides, handed = (debt.creditor, debt.debtor), first.context.money(taker)
        case DebtRepaid() as debt, Given(giver, taker):
            sides, handed = (debt.debtor, debt.creditor), second.context.money(taker)
        case _:
            return False
    return (giver, taker, handed, first.struck) == (*sides, debt.amount, second.struck)


def correct_dealing(tx: Tx, event_id: int, amount: Money) -> list[Change]:
    """Change the amount of a dealing, with the money that it moved. 0 strikes it out."""
    line = uncorrected_event(tx, event_id)
    if not is_dealing(line):
        raise Refusal("That is no debt, repayment or withdrawal.")
    if amount:
        check_amount(amount)
    halves = sorted(filter(None, (line, other_half(tx, line))), key=lambda one: one.id)
    if isinstance(line.event, DebtIncurred | DebtRepaid):
        _require_room(tx, line.event, amount)
    with correcting(tx) as changes, ExitStack() as stack:
        for half in halves:
            stack.enter_context(rebooking(tx, half))
        if amount:
            _rebook(tx, halves, amount)
    how = f"corrected to {show_gp(amount)}" if amount else "struck out"
    tx.say(f"{_NAMES[type(line.event)]} of {show_gp(amount_of(line))} is {how}")
    return changes


def _require_room(reader: Reader, event: DebtIncurred | DebtRepaid, amount: Money) -> None:
    """No debt can be repaid by more than it was."""
    debt = reader.get(Debt, event.debt_id)
    left = debts.left_of(reader, debt)
    if (debt.debtor, debt.creditor) != (event.debtor, event.creditor):
        raise Refusal("That debt has since passed to an heir. Correct the estate first.")
    if isinstance(event, DebtRepaid) and amount > left + event.amount:
        raise Refusal(f"The debt was no more than {show_gp(left + event.amount)}.")
    if isinstance(event, DebtIncurred) and debt.from_correction:
        raise Refusal("That debt comes of a correction. Correct its cause, or write it off.")
    if isinstance(event, DebtIncurred) and amount < event.amount - left:
        raise Refusal(f"{show_gp(event.amount - left)} of it is settled already.")


def _rebook(tx: Tx, halves: list[ChronicleLine], amount: Money) -> None:
    """Book each half again. The purse is readied first, so that nothing comes between them."""
    coins = Purse(0, amount)
    for line in halves:
        for owner in (PARTY, *line.context.people):
            if line.context.money(owner) < 0:
                coins = coins_again(tx, owner, amount, _paid(line, owner))
    for line in halves:
        event, people = line.event, line.context.people
        if isinstance(event, DepositDiverted):
            with as_if_alive(tx, people):
                divert(tx, people[0], event.purpose, amount)
        elif isinstance(event, Given):
            new_id = tx.log(event, *people, moves=paid_from(event.giver, coins))
            if event.giver == PARTY:
                take_in(tx, new_id, event.taker, coins)
            else:
                tx.post(new_id, paid_into(event.taker, coins))
        elif isinstance(event, DebtIncurred | DebtRepaid):
            _rebook_debt(tx, line, replace(event, amount=amount), coins)


def _rebook_debt(
    tx: Tx, line: ChronicleLine, event: DebtIncurred | DebtRepaid, coins: Purse
) -> None:
    debt, people = tx.get(Debt, event.debt_id), line.context.people
    owed = event.amount if isinstance(event, DebtIncurred) else -event.amount
    new_id = tx.log(event, *people, moves=transfer(debts.account_of(debt), WORLD, owed))
    side = max(event.debtor, event.creditor)  # the party's, where the other is outside
    if OUTSIDE not in (event.debtor, event.creditor) or not line.context.money(side):
        return
    if line.context.money(side) > 0:
        tx.post(new_id, paid_into(side, coins))
        return
    tx.post(new_id, paid_from(side, coins))
    if was := _paid(line, side).recovered:
        earn_as_booked(tx, new_id, line, coins.recovered, was)
    elif not debt.has_earned:
        earn_afresh(tx, new_id, event, side, people, coins.recovered)


def _paid(line: ChronicleLine, payer: int) -> Purse:
    kinds = AccountKind.RECOVERED, AccountKind.ORDINARY
    return Purse(*(-line.context.moved(payer, kind) for kind in kinds))
