"""Rent, tithes and pensions, booked by the clock."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.campaign.core.clock import LONGEST_ADVANCE
from companion.campaign.core.due import EVER, Due
from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.reader import Place, Reader
from companion.campaign.core.tx import Tx
from companion.campaign.party.whereabouts import is_dead
from companion.campaign.treasury.debts import owe
from companion.campaign.treasury.purses import pay_from, receive
from companion.refusal import Refusal
from companion.rules.core.calendar import DAY, MOON, WEEK, Time, show_day
from companion.rules.core.money import Money, check_amount, show_gp
from companion.rules.core.words import tidy_name
from companion.store.core.ledger import OUTSIDE, PARTY
from companion.store.treasury.debts import Debt, RecurringPayment

PERIODS = {1: "a day", WEEK // DAY: "a week", MOON // DAY: "a moon"}
MOST_TIMES = 9_999


@dataclass(frozen=True)
class RecurringView:
    """A recurring payment as it is listed."""

    id: int
    who: str
    purpose: str
    amount: Money
    income: bool
    every_days: int
    times_left: int | None
    due: Time
    paused: bool  # while its owner is dead

    @property
    def rate(self) -> str:
        return _rate(self.amount, self.every_days)


def _rate(amount: Money, every_days: int) -> str:
    return f"{show_gp(amount)} {PERIODS.get(every_days, f'every {every_days:,} days')}"


@dataclass(frozen=True)
class RecurringPaid(Event, kind="recurring_paid", section=Section.UPKEEP):
    purpose: str

    def words(self, context: EventContext) -> str:
        who = context.name(PARTY) if context.money(PARTY) else context.who
        return f"{who} pays {show_gp(context.paid_out)} for {self.purpose}"


def recurring_views(reader: Reader, by: Time = EVER) -> list[RecurringView]:
    """The recurring payments that next fall due by that time."""
    return [
        RecurringView(
            id=row.id,
            who=reader.name(row.owner),
            purpose=row.purpose,
            amount=row.amount,
            income=row.income,
            every_days=row.every_days,
            times_left=row.times_left,
            due=row.due or 0,
            paused=is_dead(reader, row.owner),
        )
        for row in reader.rows(RecurringPayment, "due <= ?", by)
    ]


def add_recurring(
    tx: Tx,
    owner: int,
    purpose: str,
    amount: Money,
    every_days: int,
    first: Time,
    *,
    times: int | None = None,
    income: bool = False,
) -> int:
    """Set up a recurring payment, and return its id.

    One that starts today is paid at once. With no `times`, it goes on until it is stopped.
    """
    check_amount(amount)
    if not 1 <= every_days <= LONGEST_ADVANCE:
        raise Refusal(f"A payment recurs every 1 to {LONGEST_ADVANCE:,} days.")
    if times is not None and not 1 <= times <= MOST_TIMES:
        raise Refusal(f"A payment is made from 1 to {MOST_TIMES:,} times.")
    if first // DAY < tx.now // DAY:
        raise Refusal("The first payment is today or later.")
    payment = RecurringPayment(
        owner=owner,
        purpose=tidy_name(purpose, "A payment"),
        amount=amount,
        income=income,
        every_days=every_days,
        times_left=times,
        due=first,
    )
    tx.add(payment)
    if first <= tx.now:
        pay_recurring(tx, payment)
    deal = f"{'receives' if income else 'pays'} {_rate(amount, every_days)} for {payment.purpose}"
    tx.say(f"{tx.name(owner)} {deal}, from {show_day(first, tx.rules)}")
    return payment.id


def stop_recurring(tx: Tx, payment_id: int) -> None:
    """End a recurring payment. Arrears stay owed."""
    payment = tx.get(RecurringPayment, payment_id)
    tx.say(f"Payments for {payment.purpose} are stopped")
    tx.delete(payment)


def pay_recurring(tx: Tx, payment: RecurringPayment) -> None:
    """Book a payment that has fallen due, or add it to the arrears."""
    payment.due = (payment.due or 0) + payment.every_days * DAY
    if is_dead(tx, payment.owner):
        return
    if payment.income:
        receive(tx, payment.owner, payment.amount, payment.purpose)
    elif payment.amount <= tx.purse(payment.owner).total:
        pay_from(tx, RecurringPaid(payment.purpose), payment.owner, payment.amount)
    else:
        owe(tx, _arrears(tx, payment), payment.amount)
    if payment.times_left is not None:
        payment.times_left -= 1
        payment.due = payment.due if payment.times_left else None


def _arrears(tx: Tx, payment: RecurringPayment) -> Debt:
    debt = tx.get(Debt, payment.arrears_id) if payment.arrears_id else None
    if debt is None or debt.debtor != payment.owner:
        reason = f"arrears for {payment.purpose}"
        debt = tx.add(Debt(debtor=payment.owner, creditor=OUTSIDE, reason=reason))
        payment.arrears_id = debt.id
    return debt


def payments_due(reader: Reader, by: Time) -> Iterator[Due]:
    """Recurring payments, for the Due list."""
    for one in recurring_views(reader, by):
        verb = "receives" if one.income else "pays"
        words = f"{one.who} {verb} {show_gp(one.amount)} for {one.purpose}"
        if not one.paused:
            yield Due(one.due, words, Place("treasury", "payments", one.id), routine=True)
