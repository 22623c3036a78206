"""The one cache: rows and query results, kept until a write changes them.

Making a row object costs far more than the SQL that finds it.
"""

import sqlite3
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from sqlalchemy import Engine, text
from sqlmodel import Session, select

from companion.store.core.row import AMONG, Row, as_list

R = TypeVar("R", bound=Row)
Changed = set[tuple[str, int]]  # a table's name, and a row's id
_AMONG_IDS = text(f"id {AMONG}".replace("?", ":ids"))


def note_changes(db: sqlite3.Connection, tables: Iterable[str], changed: Changed) -> None:
    """Add each changed row to `changed`. Triggers see plain SQL and undo as well as the ORM."""
    db.create_function("note_change", 2, lambda table, row_id: changed.add((table, row_id)))
    for name in tables:
        for change in ("UPDATE", "DELETE"):
            db.execute(
                f'CREATE TEMP TRIGGER "note_{change}_{name}" AFTER {change} ON main."{name}"'
                f" BEGIN SELECT note_change('{name}', old.id); END"
            )


class CachingSession(Session):
    """An ORM session that keeps the rows it has read, which a plain one forgets."""

    def __init__(self, engine: Engine, db: sqlite3.Connection, *, writing: bool) -> None:
        super().__init__(engine, expire_on_commit=False)
        self.db = db
        # An action keeps no results, since whatever it writes may change them.
        self.results: dict[tuple[object, ...], Any] | None = None if writing else {}
        self._rows: dict[tuple[type[Row], int], Row] = {}
        # What was made of each row, by its table's name, by what made it, and by its id.
        self.digests: dict[str, dict[object, dict[int, Any]]] = {}

    def has(self, table: type[Row], row_id: int) -> bool:
        """Whether that row has been read already."""
        return (table, row_id) in self._rows

    def keep(self, row: R) -> R:
        """Hold on to a row that was just read or added."""
        self._rows[type(row), row.id] = row
        return row

    def row(self, table: type[R], row_id: int) -> R | None:
        """The row with that id, if there is one."""
        row = self._rows.get((table, row_id))
        if isinstance(row, table) and row in self:
            return row
        found = self.get(table, row_id)
        return found and self.keep(found)

    def rows(self, table: type[R], where: str, values: Sequence[object]) -> list[R]:
        """The rows that meet a condition, by id. Only those not yet kept go through the ORM."""
        self.flush()
        query = f"SELECT id FROM {table.__tablename__} WHERE {where}"
        ids = sorted(row_id for (row_id,) in self.db.execute(query, values))
        if len(unread := [one for one in ids if not self.has(table, one)]) > 1:
            among = _AMONG_IDS.bindparams(ids=as_list(unread))
            for one in self.exec(select(table).where(among)):
                self.keep(one)
        return [row for row_id in ids if (row := self.row(table, row_id))]

    def forget(self, changed: Changed) -> None:
        """Drop those rows with their digests, and every result."""
        self.results = {}
        for name, row_id in changed:
            for kept in self.digests.get(name, {}).values():
                kept.pop(row_id, None)
        ids = {row_id for _, row_id in changed}
        for key in [key for key in self.identity_map.keys() if key[1][0] in ids]:  # noqa: SIM118
            table, (row_id,), _ = key
            if (table.__tablename__, row_id) in changed and (row := self.identity_map.get(key)):
                self.expunge(row)
                self._rows.pop((table, row_id), None)
