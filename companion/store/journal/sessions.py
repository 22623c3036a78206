"""Sessions, and who came to each."""

from datetime import date

from sqlalchemy import Index
from sqlmodel import Field

from companion.store.core.row import AMONG, Report, Row, constraints


class GameSession(Row, table=True):
    """One evening of play. `ended` is empty while it is under way."""

    __table_args__ = constraints("ended >= began")

    number: int = Field(unique=True)
    title: str = ""
    played_on: date
    began: int
    ended: int | None = None
    came_back: bool = True
    notes: str = ""
    referee_notes: str = ""


class Attendance(Row, table=True):
    """One person's part in one session."""

    __table_args__ = constraints(
        Index("attendance_by_person", "person_id", "session_id", unique=True)
    )

    session_id: int = Field(foreign_key="game_session.id", index=True)
    person_id: int = Field(foreign_key="person.id")


# Its id, and whether it is under way.
LATEST_SESSION = Report("SELECT id, ended IS NULL FROM game_session ORDER BY number DESC LIMIT 1")
# When the unfinished adventure that this session continues broke off.
END_OF_PART_BEFORE = Report(
    "SELECT coalesce(max(ended), 0) FROM attendance AS here"
    " CROSS JOIN game_session ON game_session.id = (SELECT max(session_id) FROM attendance"
    " WHERE person_id = here.person_id AND session_id < :this) WHERE here.session_id = :this"
    " AND NOT came_back"
)
# Who is still out, each with the session that left them so.
STILL_ADVENTURING = Report(
    "SELECT person.id, game_session.id"
    " FROM person JOIN game_session ON game_session.id = (SELECT max(session_id)"
    " FROM attendance WHERE person_id = person.id AND session_id < ?) WHERE status = ?"
    " AND back_at IS NULL AND NOT came_back"
)
SESSION_SPANS = Report("SELECT id, number, began, ended FROM game_session ORDER BY number DESC")
SESSION_NUMBERS = Report("SELECT id, number FROM game_session ORDER BY number DESC")
WHO_CAME = Report("SELECT person_id FROM attendance WHERE session_id = ? ORDER BY id")
SESSION_BEFORE = Report("SELECT max(id) FROM game_session WHERE id < ?")
LAST_PLAYED = Report(
    "SELECT number FROM attendance JOIN game_session ON game_session.id = session_id"
    " WHERE person_id = ? ORDER BY session_id DESC LIMIT 1"
)
# Whom a session's events of one kind are about, its downtime apart.
PEOPLE_IN_EVENTS_OF_PLAY = Report(
    "SELECT person_id FROM event CROSS JOIN mention ON event_id = event.id WHERE session_id = ?"
    " AND in_play AND +kind = ? AND +struck_by IS NULL"
)
SESSION_TEXTS = Report(
    f"SELECT id, number, title, notes, referee_notes FROM game_session WHERE id {AMONG}"
)


# Uncorrected events of some kinds that are dated before a session, though booked after the session
# before it began and before the one after it did. Each with its cause, and its session's number.
BOOKED_LATE = Report(
    "SELECT event.id, cause_id, coalesce(number, 0) FROM event"
    " LEFT JOIN game_session ON game_session.id = session_id"
    f" WHERE kind {AMONG} AND event.id > ? AND event.id < ? AND coalesce(session_id, 0) < ?"
    " ORDER BY event.id"
)
SESSION_NUMBERED = Report("SELECT id FROM game_session WHERE number = ?")
# A session's uncorrected events of either kind: those in play, or those of its downtime.
EVENTS_OF_TWO_KINDS = Report(
    "SELECT id FROM event WHERE session_id IS ? AND in_play = ? AND +kind IN (?, ?)"
    " AND +struck_by IS NULL ORDER BY id"
)
# The uncorrected events of a kind, each with its session's number, in order.
PAYLOADS_BY_SESSION = Report(
    "SELECT payload, number FROM event JOIN game_session ON game_session.id = session_id"
    " WHERE kind = ? AND +struck_by IS NULL ORDER BY number"
)
# Events of one kind in a session or the downtime on either side, and whether each came before it.
PAYLOADS_OF_A_SESSION = Report(
    "SELECT payload, session_id IS NOT :this FROM event WHERE +kind = :kind AND +struck_by IS NULL"
    " AND (session_id = :this OR (session_id IS :before AND NOT in_play)) ORDER BY id"
)
