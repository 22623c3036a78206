"""Who sets out on a session, and what becomes of those who miss it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.reader import Reader, preload_party
from companion.campaign.core.tx import Tx
from companion.campaign.party.whereabouts import active_characters, change_status
from companion.refusal import Refusal
from companion.rules.core.calendar import Time
from companion.rules.party.whereabouts import ABSENTEES, Status
from companion.store.journal.sessions import (
    END_OF_PART_BEFORE,
    STILL_ADVENTURING,
    Attendance,
    GameSession,
)
from companion.store.party import Person


@dataclass(frozen=True)
class Missed(Event, kind="missed_session", section=Section.BOOKS):
    away: bool

    def words(self, context: EventContext) -> str:
        where = "Away until they next play" if self.away else "Back in town without the others"
        return f"{where}: {context.everyone}"


def set_out(
    tx: Tx, session: GameSession, people: Sequence[int], second_party: bool
) -> list[Person]:
    """Note who came, send them out, and settle who stays behind.

    Called again as a session that was started at the table is finished.
    """
    if not people:
        raise Refusal("Choose who came.")
    preload_party(tx)
    party = [tx.person(person_id) for person_id in dict.fromkeys(people)]
    noted = {row.person_id: row for row in tx.rows(Attendance, "session_id = ?", session.id)}
    dropping_out = {*_companions(tx, session, people), *noted} - {*people}
    for person in party:
        if noted.pop(person.id, None):
            continue
        if person.status is Status.DEAD:
            raise Refusal(f"{person.name} is dead.")
        tx.require(person.status is not Status.RETIRED, f"{person.name} has retired.")
        tx.require(person.back_at is None, f"{person.name} is still out with another party.")
        tx.add_later(Attendance(session_id=session.id, person_id=person.id))
        change_status(tx, person, Status.ADVENTURING)
    for row in noted.values():
        tx.delete(row)
    _leave_absentees(tx, people, dropping_out, second_party)
    return party


def broke_off(reader: Reader, session: GameSession) -> Time:
    """When the adventure that it continues stopped. A second party's may be ahead of the clock."""
    ended: Time = reader.report(END_OF_PART_BEFORE, this=session.id).fetchone()[0]
    return ended


def _companions(reader: Reader, session: GameSession, people: Sequence[int]) -> list[int]:
    """Those who ended their last session on the same adventure as someone in this party."""
    left_in = dict(reader.report(STILL_ADVENTURING, session.id, Status.ADVENTURING.name))
    going_on = {left_in.get(person_id) for person_id in people}
    return [person_id for person_id, session_id in left_in.items() if session_id in going_on]


def _leave_absentees(
    tx: Tx, present: Sequence[int], dropping_out: Collection[int], second_party: bool
) -> None:
    """Those who miss the rest of their own adventure drop out of it. Other parties stay out."""
    absent = Status.AWAY if tx.rules[ABSENTEES] == "away" else Status.IN_TOWN
    moved = []
    for person in map(tx.person, active_characters(tx)):
        at_home = person.status is Status.IN_TOWN and not second_party
        missing = person.id not in present and (at_home or person.id in dropping_out)
        if missing and person.status is not absent:
            change_status(tx, person, absent)
            moved.append(person.id)
    if moved:
        tx.log(Missed(absent is Status.AWAY), *moved)
    for person in map(tx.person, dropping_out):
        if person.status is Status.ADVENTURING:  # a retainer, whose employer has gone on
            change_status(tx, person, Status.IN_TOWN)
