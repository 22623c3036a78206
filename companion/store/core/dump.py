"""A whole campaign as JSON: the format version, and every table's rows."""

import json
import sqlite3
from base64 import b64decode, b64encode
from pathlib import Path

from pydantic import BaseModel, ValidationError

from companion.refusal import Refusal
from companion.store.core import formats
from companion.store.core.copies import drafting

LARGEST_DUMP = 500_000_000  # bytes


class _Dump(BaseModel, defer_build=True):
    format: int
    tables: dict[str, list[dict[str, int | float | str | None]]]


def _columns(db: sqlite3.Connection) -> dict[str, list[str]]:
    """The names of the columns.

    By table. SQLite's own counters come last, so that filling the others cannot move them.
    """
    query = "SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name LIKE 'sqlite%', name"
    return {
        table: [row[1] for row in db.execute(f'PRAGMA table_info("{table}")')]
        for (table,) in db.execute(query).fetchall()
    }


def dump(db: sqlite3.Connection) -> str:
    """The whole campaign as JSON."""
    tables = {
        table: [
            dict(zip(columns, row, strict=True))
            for row in db.execute(f'SELECT * FROM "{table}" ORDER BY 1')
        ]
        for table, columns in _columns(db).items()
    }
    whole = {"format": formats.current(), "tables": tables}
    return (
        json.dumps(whole, ensure_ascii=False, default=lambda data: b64encode(data).decode()) + "\n"
    )


def _cell(table: str, column: str, value: object) -> object:
    """A dumped value as it is stored. Only a picture's bytes differ, being in Base64."""
    return b64decode(str(value), validate=True) if (table, column) == ("picture", "data") else value


def restore_dump(path: Path, written: bytes, name: str) -> None:
    """Make a campaign file from a dump.

    Builds the dump's own format, then migrates it like any old file.
    """
    try:
        dumped = _Dump.model_validate_json(written)
    except ValidationError:
        raise Refusal(f"{name} is not a campaign dump.") from None
    with drafting(path, name) as db:
        formats.lay_out(db, formats.checked_version(dumped.format, name))
        expected = _columns(db)
        if set(dumped.tables) != set(expected) or not dumped.tables["cover"]:
            raise Refusal(f"{name} does not have the tables of a campaign.")
        db.execute("BEGIN")
        for table, columns in expected.items():
            db.execute(f'DELETE FROM "{table}"')
            insert = f'INSERT INTO "{table}" VALUES ({", ".join("?" * len(columns))})'
            try:
                rows = dumped.tables[table]
                db.executemany(insert, ([_cell(table, c, row[c]) for c in columns] for row in rows))
            except (KeyError, OverflowError, ValueError, sqlite3.IntegrityError) as error:
                raise Refusal(f"{name} has a bad row in {table}: {error}.") from None
        db.execute("COMMIT")
        formats.migrate(db, dumped.format)
