"""Checks of a whole campaign, written apart from the code that keeps it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from companion.campaign.core import chronicle
from companion.campaign.core.due import dues
from companion.campaign.core.events import event_types
from companion.campaign.core.hooks import Hook
from companion.campaign.core.reader import Reader
from companion.campaign.core.search import all_findables
from companion.refusal import MachineFault, Refusal
from companion.store.core.cells import Parser, bad_cells
from companion.store.core.chronicle import EVERY_ENTRY, EVERY_EVENT
from companion.store.core.faults import as_damage
from companion.store.core.ledger import OUTSIDE, PARTY, Account, AccountKind
from companion.store.core.row import INTEGRITY, MISSING_PARENTS, Row
from companion.store.party import PERSON_IDS

Check = Callable[[Reader], Iterable[str]]

DAMAGE_CHECKS: Hook[Check] = Hook()  # that everything stored can be read
CHECKS: Hook[Check] = Hook()  # that it all agrees
# Columns of text with a form of its own, such as JSON, and the function that reads each.
PARSED_COLUMNS: Hook[tuple[type[Row], str, Parser]] = Hook()


def faults(reader: Reader) -> list[str]:
    """What is wrong with a campaign. Empty when all is well."""
    return damage(reader) or _first_found(reader, CHECKS)


def damage(reader: Reader) -> list[str]:
    """What cannot be read in a campaign."""
    return _first_found(reader, DAMAGE_CHECKS)


def _first_found(reader: Reader, checks: Hook[Check]) -> list[str]:
    """What the first check to fail finds. Later ones build on it."""
    for check in reader.subscribers(checks):
        try:
            with as_damage("Part of the file cannot be read."):
                found = list(check(reader))
        except MachineFault:
            raise
        except Refusal as refusal:
            found = [str(refusal)]
        if found:
            return found
    return []


def check_file(reader: Reader) -> Iterator[str]:
    """SQLite's own checks of the file."""
    for (report,) in reader.report(INTEGRITY).fetchall():
        if report != "ok":
            yield f"The file is damaged: {report}."
    for table, row_id, parent, _ in reader.report(MISSING_PARENTS).fetchall():
        yield f"Row {row_id} of {table} points to a {parent} that is missing."


def check_cells(reader: Reader) -> Iterator[str]:
    """Every value is of its column's kind."""
    parsed = reader.subscribers(PARSED_COLUMNS)
    return bad_cells(
        reader.report, {(str(t.__tablename__), name): read for t, name, read in parsed}
    )


def check_lists(reader: Reader) -> Iterable[str]:
    """Search and the Due list can be made. Between them they read most of every subject."""
    all_findables(reader)
    dues(reader)
    return ()


def check_rules(reader: Reader) -> Iterator[str]:
    """Every house rule can be read, and fits the others."""
    from companion.rules.wiring import RULES  # loads every rule

    try:
        reader.rules.check(RULES.values())
    except Refusal as refusal:
        yield f"House rules: {refusal}"


def check_ledger(reader: Reader) -> Iterator[str]:
    """Each event sums to zero, and each running balance is the sum of its entries."""
    owners = {PARTY, OUTSIDE, *(row[0] for row in reader.report(PERSON_IDS))}
    known = {kind.value: kind for kind in AccountKind}
    events: Counter[tuple[int, bool]] = Counter()
    accounts: Counter[Account] = Counter()
    entries = reader.report(EVERY_ENTRY).fetchall()
    for event_id, owner, kind, ref, amount in entries:
        if owner not in owners or kind not in known:
            yield f"Event {event_id} has an entry for an unknown account."
            continue
        events[event_id, known[kind].is_xp] += amount
        accounts[Account(owner, known[kind], ref)] += amount
    for (event_id, is_xp), total in events.items():
        if total:
            yield f"The {'XP' if is_xp else 'money'} of event {event_id} does not sum to zero."
    for account, total in accounts.items():
        if not account.kind.allows(total) or total != reader.balance(account):
            whose = "the outside world" if account.owner == OUTSIDE else reader.name(account.owner)
            yield f"The {account.kind} balance of {whose} is wrong."


def check_chronicle(reader: Reader) -> Iterator[str]:
    """Every event can be put into words."""
    events = reader.report(EVERY_EVENT).fetchall()
    if unknown := {kind for _, kind in events} - set(event_types(reader)):
        yield f"The chronicle has events of an unknown kind: {', '.join(sorted(unknown))}."
        return
    try:
        chronicle.lines(reader, [event_id for event_id, _ in events])
    except (TypeError, ValueError, LookupError, Refusal) as error:
        yield f"An event of the chronicle cannot be read: {error}"
