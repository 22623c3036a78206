"""Where in the chronicle an earlier date belongs."""

from dataclasses import dataclass

from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import When
from companion.refusal import Refusal
from companion.rules.core.calendar import DAY, Time, show_date, show_day
from companion.store.journal.sessions import SESSION_SPANS


@dataclass(frozen=True)
class SessionPeriod:
    """A session, or the downtime after one."""

    name: str
    session_id: int | None
    in_play: bool
    first: Time
    last: Time

    def holds(self, at: Time) -> bool:
        return self.first // DAY <= at // DAY <= self.last // DAY


def periods(reader: Reader) -> list[SessionPeriod]:
    """Every session and downtime. The latest first."""
    found, until = [], reader.now
    for session_id, number, began, ended in reader.report(SESSION_SPANS):
        if ended is not None:  # a second party's session may end after the next has begun
            found.append(
                SessionPeriod(
                    f"after session {number}", session_id, False, min(ended, until), until
                )
            )
        last = reader.now if ended is None else ended
        found.append(SessionPeriod(f"during session {number}", session_id, True, began, last))
        until = min(began, reader.now)
    return [*found, SessionPeriod("before the first session", None, False, 0, until)]


def when_in(reader: Reader, period: SessionPeriod, at: Time) -> When:
    """Where a date falls in a period. Refuses one outside it."""
    if at > max(reader.now, period.last):
        raise Refusal(f"{show_date(at, reader.rules)} has not come yet.")
    if not period.holds(at):
        first, last = (show_day(end, reader.rules) for end in (period.first, period.last))
        raise Refusal(f"The time {period.name} runs from {first} to {last}.")
    return When(min(max(at, period.first), period.last), period.session_id, period.in_play)


def in_words(reader: Reader, when: When) -> str | None:
    """A date and its period, in words. None once an undo has taken that time away."""
    for period in periods(reader):
        if (period.session_id, period.in_play) == when[1:] and period.holds(when.at):
            return f"{show_date(when.at, reader.rules)}, {period.name}"
    return None
