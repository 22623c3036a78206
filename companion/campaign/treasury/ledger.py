"""The ledger as the referee reads it: one row for each purse that an event touched."""

from dataclasses import dataclass
from itertools import accumulate

from companion.campaign.core import chronicle
from companion.campaign.core.chronicle import ChronicleLine
from companion.campaign.core.events import Section, event_types
from companion.campaign.core.reader import Reader, cached
from companion.rules.core.calendar import Time
from companion.rules.core.money import Money, Xp
from companion.store.core import ledger_pages
from companion.store.core.chronicle import ACCOUNT_CHANGES_BY_PERIOD, CHRONICLE_SPAN
from companion.store.core.ledger import AccountKind
from companion.store.core.ledger_pages import Selection, SortKey
from companion.store.party import XP_IN_LATER_SESSIONS

MOST_STEPS = 120  # in a chart of the whole campaign


@dataclass(frozen=True)
class LedgerRow:
    """What one event did to one owner's purse and XP."""

    line: ChronicleLine
    owner: int
    who: str
    recovered: Money
    ordinary: Money
    xp: Xp


@dataclass(frozen=True)
class LedgerFilter:
    """Which rows of the ledger are wanted.

    `text` is looked for in what the referee typed: purposes, hoards, items.
    """

    owner: int | None = None
    section: Section | None = None
    session_id: int | None = None
    text: str = ""


def _selection(reader: Reader, wanted: LedgerFilter) -> Selection:
    kinds = [kind for kind, one in event_types(reader).items() if one.section is wanted.section]
    return Selection(
        reader.for_referee,
        wanted.owner,
        wanted.session_id,
        kinds if wanted.section else None,
        wanted.text,
    )


def length(reader: Reader, wanted: LedgerFilter) -> int:
    """How many rows pass the filter."""
    report, values = ledger_pages.row_count(_selection(reader, wanted))
    total: int = reader.report(report, *values).fetchone()[0]
    return total


def rows(
    reader: Reader,
    wanted: LedgerFilter,
    by: SortKey = "date",
    *,
    descending: bool = True,
    skip: int = 0,
    most: int = -1,
) -> list[LedgerRow]:
    """One page of the ledger.

    Sorted, filtered and cut in SQL, so that only the rows on screen need be read.
    """
    report, values = ledger_pages.page(_selection(reader, wanted), by, descending, skip, most)
    keys = reader.report(report, *values).fetchall()
    told = {line.id: line for line in chronicle.lines(reader, [event_id for event_id, _ in keys])}
    return [
        LedgerRow(
            line=told[event_id],
            owner=owner,
            who=reader.name(owner),
            recovered=told[event_id].context.moved(owner, AccountKind.RECOVERED),
            ordinary=told[event_id].context.moved(owner, AccountKind.ORDINARY),
            xp=told[event_id].context.xp(owner),
        )
        for event_id, owner in keys
    ]


@cached
def xp_over_time(reader: Reader, person_id: int) -> list[tuple[Time, Xp]]:
    """Someone's XP, for a chart.

    Their total, in every class, as it changed. Changes too close to tell apart are merged.
    """
    step = (reader.report(CHRONICLE_SPAN).fetchone()[0] or 0) // MOST_STEPS + 1
    changes = reader.report(ACCOUNT_CHANGES_BY_PERIOD, person_id, AccountKind.XP, step).fetchall()
    totals = accumulate(change for _, change in changes)
    return list(zip((at for at, _ in changes), totals, strict=True))


def xp_after(reader: Reader, person_id: int, career_id: int, session_number: int) -> Xp:
    """The XP that came after a session.

    What they earned in that class in later sessions, so that an old summary stays as it was.
    """
    earned: Xp = reader.report(
        XP_IN_LATER_SESSIONS, session_number, person_id, AccountKind.XP, career_id
    ).fetchone()[0]
    return earned
