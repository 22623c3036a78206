"""Checking every stored value against its column. SQLite lets any column hold anything."""

import sqlite3
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from sqlalchemy import Boolean, Column, Float, Integer, LargeBinary
from sqlalchemy.dialects import sqlite
from sqlmodel import SQLModel

from companion.rules.core.words import quoted
from companion.store.core.row import Report

Parser = Callable[[str], object]

_STORED_AS = {Integer: int, Boolean: int, Float: float, LargeBinary: bytes}  # or else as text


def bad_cells(
    run: Callable[[Report], sqlite3.Cursor], parsers: Mapping[tuple[str, str], Parser]
) -> Iterator[str]:
    """A line for each column with a value that cannot be read.

    `parsers` read the text that has a form of its own, by table and column.
    """
    for name, table in SQLModel.metadata.tables.items():
        for column in table.columns:
            is_readable = _test_for(column, parsers.get((name, column.name)))
            values = run(Report(f'SELECT DISTINCT t."{column.name}" FROM "{name}" t'))
            if bad := [value for (value,) in values if not is_readable(value)]:
                yield f"The {column.name} of a row in {name} cannot be read: {quoted(str(bad[0]))}."


def _test_for(column: Column[Any], parse: Parser | None) -> Callable[[Any], bool]:
    kind = next((py for sql, py in _STORED_AS.items() if isinstance(column.type, sql)), str)
    dialect = sqlite.dialect()
    convert = parse or column.type.dialect_impl(dialect).result_processor(dialect, None)

    def is_readable(value: Any) -> bool:
        if value is None or (parse and value == ""):
            return True
        try:
            if convert:
                convert(value)
        except Exception:  # each parser fails in a way of its own
            return False
        return isinstance(value, kind)

    return is_readable
