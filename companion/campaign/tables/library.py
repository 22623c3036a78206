"""Every table that a campaign can roll, by name. All of them are the referee's secrets.

The referee's own table stands in for any other of the same name, wherever that is rolled.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple
from zlib import crc32

from companion.campaign.core.hooks import Hook
from companion.campaign.core.links import current_key, link_key
from companion.campaign.core.reader import Place, Reader, cached
from companion.campaign.core.search import TEXTS_KEPT, Findable
from companion.refusal import Missing, Refusal
from companion.rules.core.words import LONGEST_NAME, quoted
from companion.rules.tables.faults import Inspector, calls_of, rolled_by
from companion.rules.tables.model import Fault, RandomTable, name_key
from companion.rules.tables.reshaping import with_call_renamed
from companion.rules.tables.rolling import Lookup, Rollable
from companion.rules.tables.standard import standard_tables
from companion.rules.tables.text import from_text
from companion.store.tables import TABLE_LIST, TABLE_TEXT, TABLES_SAYING

PART = "part"  # the tag of a standard table that only serves others, and so is seldom listed

MOST_OFFERED = 40

_DIGITS = re.compile(r"\d+")


class TableSource(NamedTuple):
    """Standard tables from one place. `named` may answer to more names than are `listed`."""

    listed: Callable[[Reader], Iterable[Rollable]]
    named: Callable[[Reader, str], Rollable | None]


TABLE_SOURCES: Hook[TableSource] = Hook()  # of those that know a name, the first answers


class TableEntry(NamedTuple):
    """A table as it is listed. A standard one has no row, so its id is below zero."""

    id: int
    name: str
    tags: tuple[str, ...]
    replaces_standard: bool = False

    @property
    def own(self) -> bool:
        return self.id > 0

    @property
    def is_part(self) -> bool:
        return not self.own and PART in self.tags

    @property
    def place(self) -> Place:
        return Place("tables", id=self.id)


@cache
def _shipped() -> dict[str, RandomTable]:
    return {link_key(table.name): table for table in standard_tables()}


STANDARD_TABLES = TableSource(
    listed=lambda _: standard_tables(), named=lambda _, name: _shipped().get(link_key(name))
)


@cached
def table_list(reader: Reader) -> list[TableEntry]:
    """Every table, by name. Players have none."""
    if not reader.for_referee:
        return []
    standard = [
        one for source in reader.subscribers(TABLE_SOURCES) for one in source.listed(reader)
    ]
    entries = {}
    for one in reversed(standard):
        entries[link_key(one.name)] = TableEntry(_standard_id(one.name), one.name, one.tags)
    for table_id, name, key, tags in reader.report(TABLE_LIST):
        entries[key] = TableEntry(table_id, name, tuple(tags.splitlines()), key in entries)
    return [entries[key] for key in sorted(entries, key=_in_order)]


def _standard_id(name: str) -> int:
    return -1 - crc32(link_key(name).encode()) // 2


@lru_cache(maxsize=TEXTS_KEPT)
def _in_order(key: str) -> str:
    """A name as it sorts, with level 9 before level 10."""
    return _DIGITS.sub(lambda digits: digits[0].zfill(6), key)


def table_entry(reader: Reader, table_id: int) -> TableEntry:
    """The listed table with that id."""
    for entry in table_list(reader):
        if entry.id == table_id:
            return entry
    raise Missing("That table is no longer in the campaign.")


def tables_saying(reader: Reader, words: str) -> set[int]:
    """The ids of the tables that have those words in any row."""
    if not reader.for_referee:
        return set()
    wanted = words.casefold()
    return {table_id for (table_id,) in reader.report(TABLES_SAYING, words)} | {
        _standard_id(table.name)
        for table in standard_tables()
        if any(wanted in row.text.casefold() for row in table.rows)
    }


def lookup(reader: Reader, unsaved: Sequence[RandomTable] = ()) -> Lookup:
    """Finds a table by its name, a former name, or as "Table: Column". `unsaved` come first."""
    drafts = {link_key(table.name): table for table in unsaved}

    def by_name(name: str) -> Rollable | None:
        if draft := drafts.get(key := link_key(name)):
            return draft
        if stored := reader.report(TABLE_TEXT, key).fetchone():
            return from_text(stored[0])
        answers = (source.named(reader, name) for source in reader.subscribers(TABLE_SOURCES))
        return next(filter(None, answers), None)

    def by_any_name(name: str) -> Rollable | None:
        if found := by_name(name):
            return found
        renamed = current_key(reader, key := link_key(name))
        return by_name(renamed) if renamed != key else None

    @cache
    def find(name: str) -> Rollable | None:
        return by_any_name(name) or column_named(name, by_any_name)

    return find if reader.for_referee else lambda _: None


def column_named(name: str, whole: Lookup) -> RandomTable | None:
    """The column of a wide table that a name such as "Fen: By night" means."""
    for colon in re.finditer(":", name[: 2 * LONGEST_NAME]):
        if isinstance(table := whole(name[: colon.start()]), RandomTable):
            for heading, column in zip(table.columns, table.by_column, strict=False):
                if name_key(heading) == name_key(name[colon.end() :]):
                    return column
    return None


def table_named(reader: Reader, name: str) -> Rollable:
    """The table of that name, or a refusal."""
    if found := lookup(reader)(name):
        return found
    raise Missing(f"There is no table called {quoted(name)}.")


def table_faults(reader: Reader, table: RandomTable) -> list[Fault]:
    """What is wrong with a table, saved or not, among this campaign's others."""
    return Inspector(lookup(reader, [table])).faults(table)


def tables_rolled(reader: Reader, table: RandomTable) -> list[TableEntry]:
    """The first few of the listed tables that a table rolls."""
    rolled = islice(rolled_by(table, lookup(reader)), MOST_OFFERED)
    names = {one.home for one in rolled} - {table.name}
    return [entry for entry in table_list(reader) if entry.name in names]


def to_export(reader: Reader, names: Sequence[str]) -> list[RandomTable]:
    """Those tables, and all of the referee's own that they roll, so that they work elsewhere."""
    find, own = lookup(reader), {link_key(one.name) for one in table_list(reader) if one.own}
    tables = [table for table in map(find, names) if isinstance(table, RandomTable)]
    if not tables:
        raise Refusal("That is worked out by the program, and has no rows to export.")
    taken = {link_key(table.name) for table in tables}
    for table in tables:  # which grows as it is gone through
        for key in (link_key(rolled.home) for rolled in rolled_by(table, find)):
            if key in own and key not in taken and isinstance(whole := find(key), RandomTable):
                taken.add(key)
                tables.append(whole)
    return [_by_present_names(reader, table, find) for table in tables]


def _by_present_names(reader: Reader, table: RandomTable, find: Lookup) -> RandomTable:
    """The table as it calls others now. Only this campaign knows their former names."""
    for call, found in list(calls_of(table, find)):
        key = link_key(call.name.rpartition(":")[0] if found.column_of else call.name)
        if key != link_key(found.home) == current_key(reader, key):
            table = with_call_renamed(table, call, found.name)
    return table


def find_tables(reader: Reader) -> Iterator[Findable]:
    """Tables, for search and links."""
    for entry in table_list(reader):
        if not entry.is_part:
            yield Findable(entry.name, "Table", entry.place, " ".join(entry.tags))
