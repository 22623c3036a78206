"""The clock knows no subject: each keeps its next time in a column, and says how to settle it."""

from collections.abc import Callable
from enum import IntEnum
from typing import Any, NamedTuple, TypeVar

from companion.campaign.tx import Tx
from companion.hooks import Hook
from companion.refusal import Refusal
from companion.rules.calendar import DAY, LAST_TIME, Time
from companion.rules.words import count
from companion.store.tables.row import Row

R = TypeVar("R", bound=Row)

LONGEST_ADVANCE = 3_660  # days


class Order(IntEnum):
    """Within one moment, things are settled in this order."""

    RETURNS = 0
    WATER = 1
    UPKEEP = 2
    WAGES = 3
    ADVERTISING = 4
    PAYMENTS = 5
    ROLLS = 6


class Timer(NamedTuple):
    table: type[Row]
    column: str
    settle: Callable[[Tx, Any], None]


_TIMERS: Hook[Timer] = Hook("companion.campaign")
_DATED: Hook[tuple[type[Row], str]] = Hook("companion.campaign")


def dated(table: type[Row], *columns: str) -> None:
    """Columns that hold a time, and so must move when today is given another date."""
    for column in columns:
        _DATED.add((table, column))


def falls_due(
    table: type[R], column: str, order: Order
) -> Callable[[Callable[[Tx, R], None]], Callable[[Tx, R], None]]:
    """Settle each row, oldest first, when the clock reaches the time in its indexed `column`.

    Settling must move that time on, or empty it.
    """

    def register(settle: Callable[[Tx, R], None]) -> Callable[[Tx, R], None]:
        _TIMERS.add(Timer(table, column, settle), order)
        dated(table, column)
        return settle

    return register


def advance(tx: Tx, span: Time) -> None:
    """Let `span` half-days pass, settling what falls due in date order."""
    if not 0 <= span <= LONGEST_ADVANCE * DAY:
        raise Refusal(f"The clock moves forward, by up to {LONGEST_ADVANCE:,} days at a time.")
    end = tx.now + span
    if end > LAST_TIME:
        raise Refusal("That is past the end of the calendar.")
    with tx.dated(None):
        while (moment := _next_moment(tx)) is not None and moment <= end:
            tx.cover.now = max(tx.now, moment)
            for timer in _TIMERS:
                _settle(tx, timer)
    tx.cover.now = end
    days = count(span // DAY, "day") + (" and a half" if span % DAY else "")
    tx.say("Half a day passes" if span == 1 else f"The clock moves on {days}")


def reset(tx: Tx, now: Time) -> None:
    """Call today by another date. What is booked or due moves with it, and no time passes."""
    for table, column in _DATED:
        for row in tx.all(table, getattr(table, column).is_not(None)):
            setattr(row, column, max(0, getattr(row, column) + now - tx.now))
    tx.cover.now = now


def _next_moment(tx: Tx) -> Time | None:
    soonest = (f"SELECT min({t.column}) AS due FROM {t.table.__tablename__}" for t in _TIMERS)
    query = f"SELECT min(due) FROM ({' UNION ALL '.join(soonest)})"
    moment: Time | None = tx.db.execute(query).fetchone()[0]
    return moment


def _settle(tx: Tx, timer: Timer) -> None:
    due = f"SELECT id FROM {timer.table.__tablename__} WHERE {timer.column} <= ?"
    for (row_id,) in sorted(tx.db.execute(due, (tx.now,))):
        row = tx.get(timer.table, row_id)
        was = getattr(row, timer.column)
        if was is None or was > tx.now:  # settling an earlier row has dealt with this one
            continue
        timer.settle(tx, row)
        if getattr(row, timer.column) == was:
            raise RuntimeError(f"{timer.settle.__name__} left its row due for ever.")
