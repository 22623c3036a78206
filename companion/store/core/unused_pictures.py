"""Clearing out the pictures that no text shows any longer."""

import sqlite3

from companion.rules.core.prose import picture_names
from companion.store.core.formats import tables_of
from companion.store.core.row import AMONG, as_list

_TEXT_COLUMNS = "SELECT name FROM pragma_table_info(?) WHERE type LIKE 'VARCHAR%'"


def remove_unused_pictures(db: sqlite3.Connection) -> None:
    """Delete them, and give their room back. Only for when no undo can bring such a text back.

    Every text column is read, so that a new notes field cannot be forgotten.
    """
    unused = {name for (name,) in db.execute("SELECT name FROM picture")}
    for table in tables_of(db) if unused else ():
        for (column,) in db.execute(_TEXT_COLUMNS, (table,)).fetchall():
            query = f'SELECT "{column}" FROM "{table}" WHERE instr("{column}", ?)'
            for (text,) in db.execute(query, ("![[",)):
                unused.difference_update(picture_names(str(text)))
    if unused:
        db.execute(f"DELETE FROM picture WHERE name {AMONG}", (as_list(unused),))
        db.execute("VACUUM")
