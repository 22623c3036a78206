"""Exact expectations for "top up with gold to so many steps before every attempt".

Only a failure leads on to another attempt, so the future of a project is one chain, not a tree.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from companion.refusal import Refusal
from companion.rules.core.money import Money
from companion.rules.core.rulebook import Rulebook
from companion.rules.research.steps import (
    RETRY_DAYS,
    STEPS,
    Preparation,
    attempt_days,
    check_level,
    step_price,
)

HOLDS = range(1, STEPS + 1)
FURTHEST_DAY = 3_660


@dataclass(frozen=True)
class Outlook:
    """A project as it stands. Days count from today."""

    ready: Preparation
    attempt_days: int
    retry_days: int
    free_in: int = 0  # when the next attempt may begin
    roll_in: int | None = None  # of an attempt already begun; negative once the roll is overdue


class Expected(NamedTuple):
    """The gold and days that success takes on average."""

    gold: Fraction  # still to pay, in hundredths
    days: Fraction


class _Attempt(NamedTuple):
    paid: Money
    ready: Preparation
    roll_in: int


def fresh_outlook(level: int, aids: int, rules: Rulebook) -> Outlook:
    """A project that starts today with so many aids."""
    check_level(level)
    if not 0 <= aids < STEPS:
        raise Refusal(f"A project has from 0 to {STEPS - 1} aids, since one step must be gold.")
    ready = Preparation(step_price(level, rules), aids=aids)
    return Outlook(ready, attempt_days(level, rules), rules[RETRY_DAYS])


def _attempts(outlook: Outlook, hold: int, means: Money | None = None) -> Iterator[_Attempt]:
    """Each attempt, given that all before it failed. Short of money, it buys what steps it can."""
    ready, start = outlook.ready, outlook.free_in
    if outlook.roll_in is not None:
        yield _Attempt(0, ready, max(0, outlook.roll_in))
        ready, start = ready.after_failure(), max(0, outlook.roll_in + outlook.retry_days)
    while True:
        paid = ready.short_of(hold)
        if means is not None:
            paid = min(paid, means)
            means -= paid
        ready = ready.plus(paid)
        if not ready.gold_steps:
            return
        yield _Attempt(paid, ready, start + outlook.attempt_days)
        ready, start = ready.after_failure(), start + outlook.attempt_days + outlook.retry_days


def expected(outlook: Outlook, hold: int) -> Expected:
    """Gold and days until success, however deep the purse must be."""
    price, cycle = outlook.ready.price, outlook.attempt_days + outlook.retry_days
    settled = Preparation(price, hold * price)
    gold, days, reached = Fraction(), Fraction(), Fraction(1)
    for number, (paid, ready, roll_in) in enumerate(_attempts(outlook, hold)):
        gold += reached * paid
        begun_already = number == 0 and outlook.roll_in is not None
        if ready == settled and not begun_already:
            # From here each failure costs one step and one cycle: a geometric series.
            failures = 1 / ready.chance - 1
            gold += reached * failures * price
            days += reached * (roll_in + failures * cycle)
            break
        days += reached * ready.chance * roll_in
        reached *= 1 - ready.chance
        if not reached:
            break
    return Expected(gold, days)


def chance_within(outlook: Outlook, hold: int, days: int, means: Money) -> Fraction:
    """Of success within so many days, paying no more than `means` from now on."""
    if days > FURTHEST_DAY:
        raise Refusal(f"The planner looks up to {FURTHEST_DAY:,} days ahead.")
    all_fail = Fraction(1)
    for attempt in _attempts(outlook, hold, means):
        if attempt.roll_in > days or not all_fail:
            break
        all_fail *= 1 - attempt.ready.chance
    return 1 - all_fail
