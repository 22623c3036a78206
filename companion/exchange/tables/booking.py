"""Entering the tables that were read, and saying first what is wrong with them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from companion.campaign.core.links import link_key
from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.tables import editing, library
from companion.exchange.core.existing import Existing
from companion.exchange.tables.recognising import Batch
from companion.refusal import Refusal
from companion.rules.core.words import LONGEST_NAME
from companion.rules.tables.faults import Inspector
from companion.rules.tables.model import Fault, RandomTable


def inspector(reader: Reader, batch: Batch) -> Inspector:
    """What finds the faults that those tables would have, once they were in the campaign."""
    return Inspector(library.lookup(reader, batch.tables))


def faults_of(reader: Reader, batch: Batch) -> list[list[Fault]]:
    """The faults of each table."""
    return list(map(inspector(reader, batch).faults, batch.tables))


def namesakes(reader: Reader, batch: Batch, *, own: bool = True) -> list[str]:
    """The names that the referee's own tables have already, or else that standard ones have."""
    taken = {link_key(one.name) for one in library.table_list(reader) if one.own == own}
    return [table.name for table in batch.tables if link_key(table.name) in taken]


def book_tables(tx: Tx, batch: Batch, existing: Existing = Existing.UPDATE) -> list[str]:
    """Enter the tables, and return their names. `existing` is for those whose name is taken."""
    tables = list(_to_enter(tx, batch, existing))
    if not tables:
        raise Refusal("That leaves nothing to import.")
    editing.enter_tables(tx, tables)
    return [table.name for table in tables]


def _to_enter(tx: Tx, batch: Batch, existing: Existing) -> Iterator[RandomTable]:
    same = set(namesakes(tx, batch))
    taken = {link_key(one.name) for one in library.table_list(tx)}
    taken |= {link_key(table.name) for table in batch.tables}
    for table in batch.tables:
        if table.name not in same or existing is Existing.UPDATE:
            yield table
        elif existing is Existing.ADD:
            names = (f"{table.name[: LONGEST_NAME - 10]} ({number})" for number in count(2))
            yield replace(table, name=next(one for one in names if link_key(one) not in taken))
