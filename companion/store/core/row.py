"""What every table shares."""

import json
import re
from collections.abc import Iterable
from typing import Any, ClassVar, NamedTuple

from sqlalchemy import CheckConstraint, Index
from sqlalchemy.orm import declared_attr
from sqlmodel import Field, SQLModel


def constraints(*rules: str | Index) -> tuple[Any, ...]:
    """A table's `__table_args__`. Each string is a CHECK."""
    checked = (CheckConstraint(rule) if isinstance(rule, str) else rule for rule in rules)
    # Without AUTOINCREMENT an undone row's id would be handed to the next one.
    return (*checked, {"sqlite_autoincrement": True})


class Row(SQLModel):
    """The base of every table. Nothing cascades, so that undo replays just what changed."""

    model_config = {"defer_build": True}
    __table_args__ = constraints()

    stored_as: ClassVar[str] = ""  # the table's name, where it is not the class's

    id: int = Field(default=None, primary_key=True)

    @declared_attr  # type: ignore[arg-type]
    def __tablename__(cls) -> str:  # noqa: N805
        return cls.stored_as or re.sub(r"(?<!^)(?=[A-Z])", "_", cls.__name__).lower()


AMONG = "IN (SELECT value FROM json_each(?))"  # takes `as_list`, since parameters are limited


def as_list(values: Iterable[object]) -> str:
    """The one parameter of an `AMONG` condition."""
    return json.dumps(list(values))


class Report(NamedTuple):
    """A named query in SQL, kept beside the tables that it reads. `Reader.report` runs it.

    A plus before a column keeps SQLite off an index that would be the slower way in.
    """

    sql: str


INTEGRITY = Report("PRAGMA integrity_check")
MISSING_PARENTS = Report("PRAGMA foreign_key_check")


def every_id(table: type[Row]) -> Report:
    """The ids of a table's rows, oldest first, as one JSON list."""
    ids = f"SELECT id FROM {table.__tablename__} ORDER BY id"
    return Report(f"SELECT json_group_array(id) FROM ({ids})")


def earliest(columns: Iterable[tuple[type[Row], str]]) -> Report:
    """The least value in any of those columns."""
    each = (f"SELECT min({column}) AS due FROM {table.__tablename__}" for table, column in columns)
    return Report(f"SELECT min(due) FROM ({' UNION ALL '.join(each)})")
