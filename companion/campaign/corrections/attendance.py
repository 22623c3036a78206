"""Correcting who took part in a session."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from companion.campaign.core import chronicle
from companion.campaign.core.chronicle import when_booked
from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.tx import Tx
from companion.campaign.corrections.changes import Change, correcting
from companion.campaign.corrections.hoards import as_entered, rebook_hoard
from companion.campaign.corrections.striking import rebooking
from companion.campaign.corrections.upkeep import rebill_upkeep
from companion.campaign.journal import sessions
from companion.campaign.journal.awards import PartyAwarded, award_party
from companion.campaign.journal.sessions import SessionPage
from companion.campaign.party.drain import recount_drain
from companion.campaign.party.whereabouts import as_if_alive, change_status, death_of
from companion.campaign.retainers.loyalty import recount_session
from companion.campaign.treasury.hoards import HoardSplit
from companion.campaign.treasury.shares import Share
from companion.refusal import Refusal
from companion.rules.core.words import listing
from companion.rules.party.whereabouts import ABSENTEES, Status
from companion.store.journal.sessions import Attendance
from companion.store.party import Person, Role


@dataclass(frozen=True)
class AttendanceCorrected(Event, kind="attendance_corrected", section=Section.BOOKS):
    number: int
    came: list[int]
    missed: list[int]

    def words(self, context: EventContext) -> str:
        parts = [
            f"{listing(map(context.name, people))} {verb}"
            for people, verb in ((self.came, "took part"), (self.missed, "did not take part"))
            if people
        ]
        return f"Session {self.number} is corrected: {'; '.join(parts)}"


def correct_attendance(
    tx: Tx, session_id: int, people: Sequence[int], *, share_again: bool = True
) -> list[Change]:
    """Change who took part in a finished session.

    Drained levels and upkeep are reckoned again, and so are the shares of its hoards and awards
    unless the referee would have them stand.
    """
    session = sessions.session_page(tx, session_id)
    came = [person_id for person_id in dict.fromkeys(people) if person_id not in session.people]
    missed = [person_id for person_id in session.people if person_id not in people]
    if session.ended is None:
        raise Refusal("That session is under way. Say who came when you finish it.")
    if not people:
        raise Refusal("Choose who came.")
    if not came and not missed:
        raise Refusal("That is who took part already.")
    for person_id in sessions.fallen_in(tx, session_id):
        tx.require(person_id not in missed, f"{tx.name(person_id)} died in that session.")
    with correcting(tx) as changes:
        with tx.dated(session.during):
            event_id = tx.log(AttendanceCorrected(session.number, came, missed), *came, *missed)
        _note_who_came(tx, session_id, came, missed)
        if share_again:
            _share_again(tx, session_id, came, missed)
        for person in map(tx.person, [*came, *missed]):
            recount_drain(tx, person, session.number, event_id)
            recount_session(tx, session, person.id, person.id in came)
            with tx.dated(None):
                _mend_whereabouts(tx, session, person, came=person.id in came)
        for person in map(tx.person, [*came, *missed]):
            rebill_upkeep(tx, person, session, sessions.session_page(tx, session_id))
    tx.say(f"Who came to session {session.number} is corrected")
    return changes


def _note_who_came(tx: Tx, session_id: int, came: Sequence[int], missed: Sequence[int]) -> None:
    for row in tx.rows(Attendance, "session_id = ?", session_id):
        if row.person_id in missed:
            tx.delete(row)
    for person in map(tx.person, came):
        death = death_of(tx, person.id) if person.status is Status.DEAD else None
        dead = death and (when_booked(tx, death).session_id or 0) < session_id
        tx.require(not dead, f"{person.name} was dead by then.")
        tx.add(Attendance(session_id=session_id, person_id=person.id))


def _share_again(tx: Tx, session_id: int, came: Sequence[int], missed: Sequence[int]) -> None:
    """Those who came take their usual share of each hoard and award, and the others none."""
    agreed = {follower.id: follower.share for follower in sessions.followers(tx)}
    for line in chronicle.lines(tx, chronicle.session_events(tx, session_id)):
        if line.struck or not line.in_play:
            continue
        if isinstance(line.event, HoardSplit):
            hoard = as_entered(tx, line.id)
            shares = [share for share in hoard.shares if share.person_id not in missed]
            new = [one for one in came if one not in {share.person_id for share in shares}]
            shares += [Share(one, agreed.get(one, Fraction(1))) for one in new]
            if [share for share in shares if share.weight] != hoard.shares:
                rebook_hoard(tx, line, replace(hoard, shares=shares))
        elif isinstance(line.event, PartyAwarded):
            people = [one for one in (*line.context.people, *came) if one not in missed]
            if {*people} != {*line.context.people}:
                with rebooking(tx, line), as_if_alive(tx, people):
                    award_party(tx, line.event.award, people)


def _mend_whereabouts(tx: Tx, session: SessionPage, person: Person, *, came: bool) -> None:
    """Put someone where the corrected session leaves them.

    Only the latest session still decides where anyone is.
    """
    latest = sessions.find_session(tx)
    if not latest or latest.id != session.id or person.status in (Status.DEAD, Status.RETIRED):
        return
    out_until = session.ended if session.came_back and (session.ended or 0) > tx.now else None
    if came:
        still_out = out_until or not session.came_back
        change_status(tx, person, Status.ADVENTURING if still_out else Status.IN_TOWN)
        person.back_at = out_until
    else:
        away = tx.rules[ABSENTEES] == "away" and person.role is Role.CHARACTER and not out_until
        change_status(tx, person, Status.AWAY if away else Status.IN_TOWN)
