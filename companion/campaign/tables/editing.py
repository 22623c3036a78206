"""Making, changing and deleting the referee's own tables."""

from collections.abc import Collection, Sequence
from typing import Any

from companion.campaign.core.links import keep_links, link_key
from companion.campaign.core.tx import Tx
from companion.refusal import Refusal
from companion.rules.core.words import count, quoted
from companion.rules.tables.model import RandomTable
from companion.rules.tables.text import from_text, to_text
from companion.store.tables import TABLE_LIST, OwnTable


def save_table(tx: Tx, table: RandomTable, table_id: int | None = None) -> int:
    """Add a table, or put it in the place of `table_id`. What rolled its old name still does."""
    cells = _cells(table)
    if any(other.id != table_id for other in tx.rows(OwnTable, "key = ?", cells["key"])):
        raise Refusal(f"You already have a table called {quoted(table.name)}.")
    tx.say(f"The table {quoted(table.name)} is saved", secret=True)
    if table_id is None:
        return tx.add(OwnTable(**cells)).id
    row = tx.get(OwnTable, table_id)
    keep_links(tx, row.name, table.name)
    row.sqlmodel_update(cells)
    return row.id


def enter_tables(tx: Tx, tables: Sequence[RandomTable]) -> None:
    """Add many tables. Each takes the place of any of the referee's that has its name."""
    ids = {key: table_id for table_id, _, key, _ in tx.report(TABLE_LIST)}
    entering = {cells["key"]: cells for cells in map(_cells, tables)}
    for key in entering.keys() & ids:
        tx.get(OwnTable, ids[key]).sqlmodel_update(entering[key])
    for key, cells in entering.items():
        if key not in ids:
            tx.add_later(OwnTable(**cells))
    tx.say(f"{count(len(entering), 'table is', 'tables are')} imported", secret=True)


def _cells(table: RandomTable) -> dict[str, Any]:
    if not (key := link_key(table.name)):
        raise Refusal("A table needs a name with letters in it.")
    return {"name": table.name, "key": key, "tags": "\n".join(table.tags), "text": to_text(table)}


def delete_tables(tx: Tx, table_ids: Collection[int]) -> None:
    """Remove some of the referee's tables. Their results stay."""
    rows = [tx.get(OwnTable, table_id) for table_id in dict.fromkeys(table_ids)]
    what = f"The table {quoted(rows[0].name)} is" if len(rows) == 1 else f"{len(rows):,} tables are"
    for row in rows:
        tx.delete(row)
    tx.say(f"{what} deleted", secret=True)


def strike_rows(tx: Tx, table_id: int, indexes: Collection[int], *, struck: bool = True) -> None:
    """Strike out rows, so that they no longer come up, or put them back."""
    row = tx.get(OwnTable, table_id)
    row.text = to_text(from_text(row.text).with_struck(set(indexes), struck))
    done = "struck out of" if struck else "put back in"
    tx.say(f"{count(len(indexes), 'row is', 'rows are')} {done} {quoted(row.name)}", secret=True)
