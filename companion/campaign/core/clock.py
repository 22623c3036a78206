"""The clock knows no subject: each keeps its next time in a column, and says how to settle it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from companion.campaign.core.hooks import Hook
from companion.campaign.core.tx import Tx
from companion.refusal import Refusal
from companion.rules.core.calendar import DAY, LAST_TIME, Time
from companion.rules.core.words import count
from companion.store.core.row import Row, earliest

LONGEST_ADVANCE = 3_660  # days


class Timer(NamedTuple):
    """Settles each row of a table, oldest first, when the clock reaches the time in its column.

    The column must be indexed, and settling must move that time on or empty it.
    """

    table: type[Row]
    column: str
    settle: Callable[[Tx, Any], None]


TIMERS: Hook[Timer] = Hook()
# The other columns that hold a time, and so must move when today is given another date.
DATED_COLUMNS: Hook[tuple[type[Row], str]] = Hook()


def advance(tx: Tx, span: Time) -> None:
    """Let `span` half-days pass, settling what falls due in date order."""
    if not 0 <= span <= LONGEST_ADVANCE * DAY:
        raise Refusal(f"The clock moves forward, by up to {LONGEST_ADVANCE:,} days at a time.")
    end = tx.now + span
    if end > LAST_TIME:
        raise Refusal("That is past the end of the calendar.")
    tx.heading_for = end
    with tx.dated(None):
        while (moment := _next_moment(tx)) is not None and moment <= end:
            tx.info.now = max(tx.now, moment)
            for timer in tx.subscribers(TIMERS):
                _settle(tx, timer)
    tx.info.now = end
    days = count(span // DAY, "day") + (" and a half" if span % DAY else "")
    tx.say("Half a day passes" if span == 1 else f"The clock moves on {days}")


def reset(tx: Tx, now: Time) -> None:
    """Call today by another date. What is booked or due moves with it, and no time passes."""
    timed = [(timer.table, timer.column) for timer in tx.subscribers(TIMERS)]
    for table, column in [*timed, *tx.subscribers(DATED_COLUMNS)]:
        for row in tx.rows(table, f"{column} IS NOT NULL"):
            setattr(row, column, max(0, getattr(row, column) + now - tx.now))
    tx.info.now = now


def _next_moment(tx: Tx) -> Time | None:
    report = earliest((timer.table, timer.column) for timer in tx.subscribers(TIMERS))
    moment: Time | None = tx.report(report).fetchone()[0]
    return moment


def _settle(tx: Tx, timer: Timer) -> None:
    for row in tx.rows(timer.table, f"{timer.column} <= ?", tx.now):
        was = getattr(row, timer.column)
        if was is None or was > tx.now:  # settling an earlier row has dealt with this one
            continue
        timer.settle(tx, row)
        if getattr(row, timer.column) == was:
            raise RuntimeError(f"{timer.settle.__name__} left its row due for ever.")
