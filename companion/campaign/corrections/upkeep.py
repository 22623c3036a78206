"""Billing upkeep again, once it is known when someone was really in town."""

from collections.abc import Sequence

from companion.campaign.core import chronicle
from companion.campaign.core.chronicle import ChronicleLine
from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx, When
from companion.campaign.corrections.striking import strike
from companion.campaign.journal import sessions
from companion.campaign.journal.sessions import SessionPage
from companion.campaign.party.whereabouts import Died, Moved
from companion.campaign.treasury.upkeep import UpkeepPaid, bill_week, payer_of
from companion.rules.core.calendar import WEEK, Time
from companion.rules.party.whereabouts import ABSENTEES, Status
from companion.rules.treasury.upkeep import first_payment
from companion.store.core.chronicle import PERSON_EVENTS_OF_KINDS, EventRow
from companion.store.core.row import as_list
from companion.store.party import Person


def rebill_upkeep(tx: Tx, person: Person, was: SessionPage, session: SessionPage) -> None:
    """Bill the weeks after a session as they would have been, had it been recorded rightly.

    Weeks already paid only change their dates, and any that went unpaid stay so.
    """
    if payer_of(tx, person) is None:
        return
    kinds = as_list(event.kind for event in (UpkeepPaid, Moved, Died))
    ids = [event_id for (event_id,) in tx.report(PERSON_EVENTS_OF_KINDS, person.id, kinds)]
    lines = chronicle.lines(tx, ids)
    weeks = [one for one in lines[::-1] if isinstance(one.event, UpkeepPaid)]
    weeks = [one for one in weeks if one.context.people[-1] == person.id]
    going_on = _due_at_home(tx, person.id, session, weeks)
    left = _left_town(tx, person.id, session, lines)
    until = tx.now if left is None else left
    first, was_first = (_first_due(tx, person.id, page, going_on) for page in (session, was))
    due, was_due = (range(at, until + 1, WEEK) if at else range(0) for at in (first, was_first))
    paid = [one for one in weeks if session.began < one.at <= until]
    owed = due[: max(0, len(due) - max(0, len(was_due) - len(paid)))]

    for line in paid[len(owed) :]:
        strike(tx, line)
    for line, at in zip(paid, owed, strict=False):
        row = tx.get(EventRow, line.id)
        row.at, row.session_id, row.in_play = _when(tx, at)
    for at in owed[len(paid) :]:
        with tx.dated(_when(tx, at)):
            bill_week(tx, person)
    if left is None and first and person.status is Status.IN_TOWN:
        person.upkeep_due = first + len(due) * WEEK
    elif not first and person.id not in session.people and person.status is Status.AWAY:
        person.upkeep_paused = going_on - first_payment(session.began)


def _is_second_party(reader: Reader, session: SessionPage) -> bool:
    """Whether a session left the clock behind, so that those at home did not miss it."""
    later = next(sessions.after(reader, session.id), None)
    return (session.ended or 0) > (later.began if later else reader.now)


def _sends_away(reader: Reader, session: SessionPage) -> bool:
    return reader.rules[ABSENTEES] == "away" and not _is_second_party(reader, session)


def _first_due(reader: Reader, person_id: int, session: SessionPage, going_on: Time) -> Time | None:
    """The first payment after a session began. None for someone who is then out of town."""
    if person_id in session.people:
        return first_payment(session.ended or 0) if session.came_back else None
    payer = payer_of(reader, reader.person(person_id))
    return None if _sends_away(reader, session) and payer not in session.people else going_on


def _due_at_home(
    reader: Reader, person_id: int, session: SessionPage, weeks: Sequence[ChronicleLine]
) -> Time:
    """When the week that someone had paid for would have run out, had they stayed behind."""
    fresh, before = first_payment(session.began), sessions.previous(reader, session.id)
    earlier = sessions.session_page(reader, before) if before else None
    came_home = (earlier.ended or 0) if earlier and person_id in earlier.people else 0
    return max([fresh, *(one.at + WEEK for one in weeks if came_home < one.at <= session.began)])


def _left_town(
    reader: Reader, person_id: int, session: SessionPage, lines: Sequence[ChronicleLine]
) -> Time | None:
    """When something later decided where someone was. None if nothing has."""
    opened = sessions.beginning(reader, session.id).id
    moves = [one.at for one in lines if one.id > opened and isinstance(one.event, Moved | Died)]
    for later in sessions.after(reader, session.id):
        if person_id in later.people or _sends_away(reader, later):
            return min([*moves, later.began])
    return min(moves, default=None)


def _when(reader: Reader, at: Time) -> When:
    """The session that the clock would have booked a payment under."""
    begun = (sessions.session_page(reader, session_id) for session_id in sessions.numbers(reader))
    session = next(page for page in begun if page.began < at)
    return When(at, session.id, in_play=session.ended is None or at <= session.ended)
