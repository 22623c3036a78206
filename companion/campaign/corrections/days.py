"""Correcting how long a session's party was out."""

from dataclasses import dataclass

from companion.campaign.core import chronicle
from companion.campaign.core.clock import LONGEST_ADVANCE, advance
from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.tx import Tx
from companion.campaign.corrections.changes import Change, correcting
from companion.campaign.corrections.upkeep import rebill_upkeep
from companion.campaign.journal import sessions
from companion.campaign.journal.attendance import Missed
from companion.campaign.journal.sessions import SessionPage, SetOut
from companion.campaign.party.whereabouts import change_status
from companion.refusal import Refusal
from companion.rules.core.calendar import DAY, Time, days_between, show_day
from companion.rules.core.words import count
from companion.rules.party.whereabouts import Status
from companion.store.core.chronicle import EventRow
from companion.store.journal.sessions import GameSession


@dataclass(frozen=True)
class DaysCorrected(Event, kind="days_corrected", section=Section.BOOKS):
    number: int
    was: int
    days: int

    def words(self, context: EventContext) -> str:
        out = f"{count(self.days, 'day')} out, not {self.was:,}"
        return f"Session {self.number} is corrected: {out}"


def correct_days(tx: Tx, session_id: int, days_out: int) -> list[Change]:
    """Change a finished session's days out.

    They are taken from the days in town after it, or added to them, and upkeep is billed again.
    The clock never goes back, and goes on only if the party would otherwise still be out.
    """
    was = sessions.session_page(tx, session_id)
    if was.ended is None:
        raise Refusal("That session is under way. Give its days when you finish it.")
    if not 0 <= days_out <= LONGEST_ADVANCE:
        raise Refusal(f"Days out are from 0 to {LONGEST_ADVANCE:,}.")
    days, end = days_between(was.began, was.ended), was.began + days_out * DAY
    if days == days_out:
        raise Refusal("That is how long they were out already.")
    for later in sessions.after(tx, session_id):
        # Two parties may be out at once, but nobody in both.
        if later.began < end and (later.began >= was.ended or {*later.people} & {*was.people}):
            began = show_day(later.began, tx.rules)
            raise Refusal(f"They must be back by {began}, when session {later.number} began.")
    with correcting(tx) as changes:
        tx.get(GameSession, session_id).ended = end
        session = sessions.session_page(tx, session_id)
        _redate(tx, was, end)
        with tx.dated(session.during):
            tx.log(DaysCorrected(session.number, days, days_out))
        for person in map(tx.person, session.people):
            if person.back_at == was.ended and end > tx.now:
                person.back_at = end
            elif person.back_at == was.ended:
                with tx.dated(None):
                    change_status(tx, person, Status.IN_TOWN)
            rebill_upkeep(tx, person, was, session)
        if was.ended <= tx.now < end:
            advance(tx, end - tx.now)
    tx.say(f"Session {session.number} is corrected to {count(days_out, 'day')} out")
    return changes


def _redate(tx: Tx, was: SessionPage, end: Time) -> None:
    """What was booked at the homecoming moves with it, and the party spends nothing before it."""
    for line in chronicle.lines(tx, chronicle.session_events(tx, was.id)):
        by_the_clock = line.event.section is Section.UPKEEP
        if by_the_clock or isinstance(line.event, SetOut | Missed):
            continue
        theirs = {*line.context.people} & {*was.people}
        if (line.at == was.ended) if line.in_play else (theirs and line.at < end):
            tx.get(EventRow, line.id).at = end
