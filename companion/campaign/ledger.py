"""The ledger as the referee reads it: one row for each purse that an event touched."""

import json
import re
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal, NamedTuple

from companion.campaign import chronicle
from companion.campaign.books import AMONG, Books, remembered
from companion.campaign.chronicle import Line
from companion.campaign.happenings import Section, kinds
from companion.rules.calendar import Time
from companion.rules.money import Money, Xp
from companion.rules.words import LONGEST_NAME
from companion.store.ledger import PARTY, Kind

SortKey = Literal["date", "who", "what", "recovered", "ordinary", "xp"]

MOST_STEPS = 120  # in a chart of the whole campaign


@dataclass(frozen=True)
class LedgerRow:
    line: Line
    owner: int
    who: str
    recovered: Money
    ordinary: Money
    xp: Xp


@dataclass(frozen=True)
class Sieve:
    """`text` is looked for in what the referee typed: purposes, hoards, items."""

    owner: int | None = None
    section: Section | None = None
    session_id: int | None = None
    text: str = ""


def _sum_of(kind: Kind) -> str:
    return f"sum(iif(entry.kind = '{kind}', amount, 0))"


_ORDERS: dict[SortKey, str] = {
    "date": "at",
    "who": "(SELECT name FROM person WHERE id = owner) COLLATE NOCASE",
    "what": "event.kind",
    "recovered": _sum_of(Kind.RECOVERED),
    "ordinary": _sum_of(Kind.ORDINARY),
    "xp": _sum_of(Kind.XP),
}


class _Sifted(NamedTuple):
    source: str  # what follows FROM
    event_id: str  # the column by which that source is in order
    values: tuple[object, ...]


def _sifted(books: Books, sieve: Sieve, *, with_events: bool = False) -> _Sifted:
    """Events are joined only if they are needed: the entries alone take half the time."""
    # Each plus keeps SQLite off an index whose order is no use here.
    whose = ("+owner >= ?", PARTY) if sieve.owner is None else ("owner = ?", sieve.owner)
    wanted: dict[str, object] = {} if books.for_referee else {"secret = ?": False}
    if sieve.session_id is not None:
        wanted["session_id = ?"] = sieve.session_id
    if sieve.section:
        names = [name for name, kind in kinds().items() if kind.section is sieve.section]
        wanted[f"+event.kind {AMONG}"] = json.dumps(names)
    if text := re.sub(r"[%_\\]", r"\\\g<0>", sieve.text.strip()[:LONGEST_NAME]):
        wanted[r"event.kind || payload LIKE ? ESCAPE '\'"] = f"%{text}%"
    if not (wanted or with_events):
        return _Sifted(f"entry WHERE {whose[0]}", "event_id", whose[1:])
    where = " AND ".join([whose[0], *wanted])
    source = f"event CROSS JOIN entry ON event_id = event.id WHERE {where}"
    return _Sifted(source, "event.id", (whose[1], *wanted.values()))


def length(books: Books, sieve: Sieve) -> int:
    source, event_id, values = _sifted(books, sieve)
    query = f"SELECT count(*) FROM (SELECT 1 FROM {source} GROUP BY {event_id}, owner)"
    total: int = books.db.execute(query, values).fetchone()[0]
    return total


def rows(
    books: Books,
    sieve: Sieve,
    by: SortKey = "date",
    *,
    descending: bool = True,
    skip: int = 0,
    most: int = -1,
) -> list[LedgerRow]:
    """Sorted, filtered and cut in SQL, so that only the rows on screen need be read."""
    indexed = by in ("date", "what")
    source, event, values = _sifted(books, sieve, with_events=indexed)
    way = "DESC" if descending else "ASC"
    # Without GROUP BY, SQLite walks the events' index and stops at the page's end.
    distinct, grouped = ("DISTINCT", "") if indexed else ("", f"GROUP BY {event}, owner")
    keys = books.db.execute(
        f"SELECT {distinct} {event}, owner FROM {source} {grouped}"
        f" ORDER BY {_ORDERS[by]} {way}, {event} {way}, owner LIMIT ? OFFSET ?",
        (*values, most, skip),
    ).fetchall()
    told = {line.id: line for line in chronicle.lines(books, [event_id for event_id, _ in keys])}
    return [
        LedgerRow(
            line=told[event_id],
            owner=owner,
            who=books.name(owner),
            recovered=told[event_id].scene.moved(owner, Kind.RECOVERED),
            ordinary=told[event_id].scene.moved(owner, Kind.ORDINARY),
            xp=told[event_id].scene.xp(owner),
        )
        for event_id, owner in keys
    ]


@remembered
def xp_over_time(books: Books, person_id: int) -> list[tuple[Time, Xp]]:
    """Their total, in every class, as it changed. Changes too close to tell apart are merged."""
    span = "SELECT (SELECT max(at) FROM event) - (SELECT min(at) FROM event)"
    step = (books.db.execute(span).fetchone()[0] or 0) // MOST_STEPS + 1
    changes = books.db.execute(
        "SELECT max(at), sum(amount) FROM entry JOIN event ON event.id = event_id"
        " WHERE owner = ? AND entry.kind = ? GROUP BY at / ? ORDER BY 1",
        (person_id, Kind.XP, step),
    ).fetchall()
    totals = accumulate(change for _, change in changes)
    return list(zip((at for at, _ in changes), totals, strict=True))


def xp_after(books: Books, person_id: int, career_id: int, session_number: int) -> Xp:
    """What they earned in that class in later sessions, so that an old summary stays as it was."""
    earned: Xp = books.db.execute(
        "SELECT coalesce(sum(amount), 0) FROM game_session"
        " CROSS JOIN event ON session_id = game_session.id CROSS JOIN entry ON event_id = event.id"
        " WHERE number > ? AND +owner = ? AND entry.kind = ? AND ref = ?",
        (session_number, person_id, Kind.XP, career_id),
    ).fetchone()[0]
    return earned
