"""The reports that filter, sort and page the ledger, so that only the rows on screen are read."""

import re
from typing import Literal, NamedTuple

from companion.rules.core.words import LONGEST_NAME
from companion.store.core.ledger import PARTY, AccountKind
from companion.store.core.row import AMONG, Report, as_list

SortKey = Literal["date", "who", "what", "recovered", "ordinary", "xp"]
Query = tuple[Report, tuple[object, ...]]  # a report, and its parameters


class Selection(NamedTuple):
    """Which entries are wanted. None and the empty text select everything."""

    secrets: bool
    owner: int | None
    session_id: int | None
    event_kinds: list[str] | None
    text: str


def _sum_of(kind: AccountKind) -> str:
    return f"sum(iif(entry.kind = '{kind}', amount, 0))"


_ORDERS: dict[SortKey, str] = {
    "date": "at",
    "who": "(SELECT name FROM person WHERE id = owner) COLLATE NOCASE",
    "what": "event.kind",
    "recovered": _sum_of(AccountKind.RECOVERED),
    "ordinary": _sum_of(AccountKind.ORDINARY),
    "xp": _sum_of(AccountKind.XP),
}


def _source(selection: Selection, *, with_events: bool) -> tuple[str, str, tuple[object, ...]]:
    """What follows FROM, the column that holds the event's id, and the parameters.

    Events are joined only if they are needed: the entries alone take half the time.
    """
    whose = ("+owner >= ?", PARTY) if selection.owner is None else ("owner = ?", selection.owner)
    wanted: dict[str, object] = {} if selection.secrets else {"secret = ?": False}
    if selection.session_id is not None:
        wanted["session_id = ?"] = selection.session_id
    if selection.event_kinds is not None:
        wanted[f"+event.kind {AMONG}"] = as_list(selection.event_kinds)
    if text := re.sub(r"[%_\\]", r"\\\g<0>", selection.text.strip()[:LONGEST_NAME]):
        wanted[r"event.kind || payload LIKE ? ESCAPE '\'"] = f"%{text}%"
    if not (wanted or with_events):
        return f"entry WHERE {whose[0]}", "event_id", whose[1:]
    where = " AND ".join([whose[0], *wanted])
    source = f"event CROSS JOIN entry ON event_id = event.id WHERE {where}"
    return source, "event.id", (whose[1], *wanted.values())


def row_count(selection: Selection) -> Query:
    """How many rows there are: one for each owner in each event."""
    source, event, values = _source(selection, with_events=False)
    return Report(f"SELECT count(*) FROM (SELECT 1 FROM {source} GROUP BY {event}, owner)"), values


def page(selection: Selection, by: SortKey, descending: bool, skip: int, most: int) -> Query:
    """The event and the owner of each row on one page."""
    indexed = by in ("date", "what")
    source, event, values = _source(selection, with_events=indexed)
    way = "DESC" if descending else "ASC"
    # Without GROUP BY, SQLite walks the events' index and stops at the page's end.
    distinct, grouped = ("DISTINCT", "") if indexed else ("", f"GROUP BY {event}, owner")
    report = Report(
        f"SELECT {distinct} {event}, owner FROM {source} {grouped}"
        f" ORDER BY {_ORDERS[by]} {way}, {event} {way}, owner LIMIT ? OFFSET ?"
    )
    return report, (*values, most, skip)
