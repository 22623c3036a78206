"""Everything that happens is an event. Ledger entries and rolls point to theirs."""

import json
import sqlite3
from collections.abc import Iterable
from typing import ClassVar

from sqlalchemy import Index
from sqlmodel import Field

from companion.rules.core.dice import Roll
from companion.store.core.row import AMONG, Report, Row, constraints


class EventRow(Row, table=True):
    """An event.

    Belongs to the latest session when booked: `in_play` during it, else the downtime after.
    """

    stored_as: ClassVar[str] = "event"
    kind: str = Field(index=True)
    at: int = Field(index=True)
    session_id: int | None = Field(default=None, foreign_key="game_session.id", index=True)
    in_play: bool = False
    secret: bool = False
    payload: str  # JSON
    cause_id: int | None = Field(default=None, foreign_key="event.id", index=True)
    struck_by: int | None = Field(default=None, foreign_key="event.id", index=True)


class Mention(Row, table=True):
    """A person in an event. The first is who it is about."""

    __table_args__ = constraints(Index("mention_by_person", "person_id", "event_id"))

    event_id: int = Field(foreign_key="event.id", index=True)
    person_id: int = Field(foreign_key="person.id")


class Entry(Row, table=True):
    """One account's part in an event. `store/core/ledger.py` says what an account is."""

    __table_args__ = constraints(
        "amount <> 0",
        "typeof(amount) = 'integer'",
        Index("entry_by_account", "owner", "kind", "ref"),
        Index("entry_by_event", "event_id", "owner", "kind", "amount"),
    )

    event_id: int = Field(foreign_key="event.id")
    owner: int
    kind: str
    ref: int
    amount: int
    balance: int  # of the account, after this entry


class RollRow(Row, table=True):
    """Dice that were thrown for an event."""

    stored_as: ClassVar[str] = "throw"
    event_id: int = Field(foreign_key="event.id", index=True)
    dice: str
    faces: str  # JSON
    natural: int
    modifiers: str  # JSON


EVERY_ENTRY = Report("SELECT event_id, owner, kind, ref, amount FROM entry")
EVERY_EVENT = Report("SELECT id, kind FROM event")
EVENTS_CAUSED_BY = Report(
    "SELECT id FROM event WHERE cause_id = ? AND +struck_by IS NULL ORDER BY id"
)
SESSION_EVENTS = Report(
    "SELECT id FROM event WHERE session_id IS ? AND secret <= ? AND in_play <= ? ORDER BY at, id"
)
PERSON_EVENTS = Report(
    "SELECT event_id FROM mention JOIN event ON event.id = event_id WHERE person_id = ?"
    " AND secret <= ? ORDER BY at DESC, event_id DESC"
)
PERSON_EVENTS_OF_KINDS = Report(
    "SELECT event_id FROM mention JOIN event ON event.id = event_id WHERE person_id = ?"
    f" AND +kind {AMONG} AND +struck_by IS NULL ORDER BY at DESC, event_id DESC"
)
# The few that were booked last and still stand, found without reading the rest.
PERSON_EVENTS_LATELY = Report(
    "SELECT id FROM (SELECT event.id, at FROM mention JOIN event ON event.id = event_id"
    " WHERE person_id = ? AND secret <= ? AND +struck_by IS NULL ORDER BY event_id DESC LIMIT ?)"
    " ORDER BY at DESC, id DESC"
)
MOVED_SINCE = Report(
    "SELECT coalesce(sum(amount), 0) FROM entry WHERE owner = ? AND kind = ? AND ref = ?"
    " AND event_id > ?"
)
SESSION_EVENTS_OF_KIND = Report("SELECT id FROM event WHERE session_id = ? AND +kind = ?")
EVENTS_OF_KIND_SINCE = Report(
    "SELECT id FROM event WHERE kind = ? AND id >= ? ORDER BY id DESC LIMIT ?"
)
EVENTS_OF_KIND = Report("SELECT id FROM event WHERE kind = ? ORDER BY id DESC LIMIT ?")
CHRONICLE_SPAN = Report("SELECT (SELECT max(at) FROM event) - (SELECT min(at) FROM event)")
ACCOUNT_CHANGES_BY_PERIOD = Report(
    "SELECT max(at), sum(amount) FROM entry JOIN event ON event.id = event_id WHERE owner = ?"
    " AND entry.kind = ? GROUP BY at / ? ORDER BY 1"
)
# What each event added to a career's XP, in date order, with those that touched only an XP debt.
# A corrected event is left out, and so is its negation.
XP_CHANGES = Report(
    "SELECT event.id, at, sum(amount * (entry.kind = 'xp')) FROM entry"
    " JOIN event ON event.id = event_id WHERE owner = :person"
    " AND (entry.kind = 'xp' AND ref = :career OR entry.kind = 'xp_debt' AND :debts)"
    " AND +struck_by IS NULL AND event.kind <> 'struck_out' GROUP BY event.id ORDER BY at, event.id"
)
PAYMENTS_INTO_ACCOUNT = Report(
    "SELECT event_id FROM entry WHERE owner = ? AND kind = ? AND ref = ? AND amount > 0"
    " ORDER BY event_id DESC LIMIT ?"
)


EVENTS = Report(
    f"SELECT id, kind, at, payload, in_play, struck_by FROM event WHERE id {AMONG} AND secret <= ?"
)
MENTIONS = Report(f"SELECT event_id, person_id FROM mention WHERE event_id {AMONG} ORDER BY id")
ENTRIES = Report(
    f"SELECT event_id, owner, kind, ref, amount FROM entry WHERE event_id {AMONG} ORDER BY id"
)
ROLLS = Report(
    'SELECT event_id, dice, faces, "natural", modifiers FROM throw'
    f" WHERE event_id {AMONG} ORDER BY id"
)


def append_event(
    db: sqlite3.Connection, row: tuple[object, ...], people: Iterable[int], rolls: Iterable[Roll]
) -> int:
    """Write an event with its mentions and rolls, and return its id.

    A long advance of the clock writes thousands, so this bypasses the ORM.
    """
    event_id: int = db.execute(
        "INSERT INTO event (kind, at, session_id, in_play, secret, payload, cause_id)"
        " VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id",
        row,
    ).fetchall()[0][0]
    db.executemany(
        "INSERT INTO mention (event_id, person_id) VALUES (?, ?)",
        [(event_id, person_id) for person_id in dict.fromkeys(people)],
    )
    db.executemany(
        'INSERT INTO throw (event_id, dice, faces, "natural", modifiers) VALUES (?, ?, ?, ?, ?)',
        [(event_id, r.dice, to_json(r.faces), r.natural, to_json(r.modifiers)) for r in rolls],
    )
    return event_id


def delete_event(db: sqlite3.Connection, event_id: int) -> None:
    """Remove an event that has no entries and no rolls."""
    db.execute("DELETE FROM mention WHERE event_id = ?", (event_id,))
    db.execute("DELETE FROM event WHERE id = ?", (event_id,))


def to_json(value: object) -> str:
    """JSON as the chronicle stores it, with no spare spaces."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
