"""Who sets out on a session, and what becomes of those who miss it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from companion.campaign.books import Books, read_the_company
from companion.campaign.happenings import Happening, Scene, Section
from companion.campaign.tx import Tx
from companion.campaign.whereabouts import active_characters, move
from companion.refusal import Refusal
from companion.rules.calendar import Time
from companion.rules.upkeep import ABSENTEES, Status
from companion.store.tables.campaign import Attendance, GameSession
from companion.store.tables.people import Person


@dataclass(frozen=True)
class Missed(Happening, kind="missed_session", section=Section.BOOKS):
    away: bool

    def words(self, scene: Scene) -> str:
        where = "Away until they next play" if self.away else "Back in town without the others"
        return f"{where}: {scene.everyone}"


def set_out(
    tx: Tx, session: GameSession, people: Sequence[int], second_party: bool
) -> list[Person]:
    """Called again as a session that was started at the table is finished."""
    if not people:
        raise Refusal("Choose who came.")
    read_the_company(tx)
    party = [tx.person(person_id) for person_id in dict.fromkeys(people)]
    noted = {row.person_id: row for row in tx.all(Attendance, Attendance.session_id == session.id)}
    dropping_out = {*_comrades(tx, session, people), *noted} - {*people}
    for person in party:
        if noted.pop(person.id, None):
            continue
        if person.status is Status.DEAD:
            raise Refusal(f"{person.name} is dead.")
        tx.require(person.status is not Status.RETIRED, f"{person.name} has retired.")
        tx.require(person.back_at is None, f"{person.name} is still out with another party.")
        tx.orm.add(Attendance(session_id=session.id, person_id=person.id))  # written together
        move(tx, person, Status.ADVENTURING)
    for row in noted.values():
        tx.delete(row)
    _leave_absentees(tx, people, dropping_out, second_party)
    return party


def broke_off(books: Books, session: GameSession) -> Time:
    """When the adventure that it continues stopped. A second party's may be ahead of the clock."""
    query = (
        "SELECT coalesce(max(ended), 0) FROM attendance AS here CROSS JOIN game_session"
        " ON game_session.id = (SELECT max(session_id) FROM attendance"
        "  WHERE person_id = here.person_id AND session_id < :this)"
        " WHERE here.session_id = :this AND NOT came_back"
    )
    ended: Time = books.db.execute(query, {"this": session.id}).fetchone()[0]
    return ended


def _comrades(books: Books, session: GameSession, people: Sequence[int]) -> list[int]:
    """Those who ended their last session on the same adventure as someone in this party."""
    query = (
        "SELECT person.id, game_session.id FROM person JOIN game_session ON game_session.id ="
        " (SELECT max(session_id) FROM attendance WHERE person_id = person.id AND session_id < ?)"
        " WHERE status = ? AND back_at IS NULL AND NOT came_back"
    )
    left_in = dict(books.db.execute(query, (session.id, Status.ADVENTURING.name)))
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
            move(tx, person, absent)
            moved.append(person.id)
    if moved:
        tx.log(Missed(absent is Status.AWAY), *moved)
    for person in map(tx.person, dropping_out):
        if person.status is Status.ADVENTURING:  # a retainer, whose employer has gone on
            move(tx, person, Status.IN_TOWN)
