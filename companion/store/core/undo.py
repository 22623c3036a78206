"""Undo, written once: temporary triggers log the statement that reverses each changed row."""

import sqlite3
from collections.abc import Iterable, Mapping
from itertools import starmap

Reversal = list[str]


def watch(db: sqlite3.Connection, tables: Iterable[str]) -> None:
    """Log the reverse of every change to those tables, until the connection closes."""
    db.execute("CREATE TEMP TABLE undo_log (statement TEXT NOT NULL)")
    for table in tables:
        columns = db.execute("SELECT name, type FROM pragma_table_info(?) WHERE NOT pk", (table,))
        for change, reverse in _reversals(table, dict(columns)).items():
            db.execute(
                f'CREATE TEMP TRIGGER "undo_{change}_{table}" AFTER {change} ON '
                f'main."{table}" BEGIN INSERT INTO undo_log VALUES ({reverse}); END'
            )


def _old(column: str, sql_type: str) -> str:
    """SQL that splices a column's old value into a statement."""
    if sql_type in ("INTEGER", "BOOLEAN", "BLOB"):
        return f"' || quote(old.\"{column}\") || '"
    # By way of a blob, because quote() cuts text short at a NUL.
    return f"CAST(' || quote(CAST(old.\"{column}\" AS BLOB)) || ' AS TEXT)"


def _reversals(table: str, columns: Mapping[str, str]) -> dict[str, str]:
    names = ", ".join(f'"{column}"' for column in columns)
    values = ", ".join(starmap(_old, columns.items()))
    name = f'"{table}"'
    return {
        "INSERT": f"'DELETE FROM {name} WHERE id = ' || new.id",
        "UPDATE": f"'UPDATE {name} SET ({names}) = ({values}) WHERE id = ' || new.id",
        "DELETE": f"'INSERT INTO {name} (id, {names}) VALUES (' || old.id || ', {values})'",
    }


def take(db: sqlite3.Connection) -> Reversal:
    """What reverses every change since the last call, in the order to run it."""
    logged = db.execute("SELECT statement FROM undo_log ORDER BY rowid DESC").fetchall()
    db.execute("DELETE FROM undo_log")
    return [statement for (statement,) in logged]


def replay(db: sqlite3.Connection, reversal: Reversal) -> Reversal:
    """Run a reversal. The triggers log it like any change, which gives the way back."""
    for statement in reversal:
        db.execute(statement)
    return take(db)
