"""Rows that have been read are held until they change. Reading one costs far more than its SQL."""

import re
import sqlite3

from sqlalchemy import Engine, MetaData
from sqlmodel import Session

from companion.store.tables.row import Row

Changed = set[tuple[str, int]]  # a table's name, and a row's id


def note_changes(db: sqlite3.Connection, schema: MetaData, changed: Changed) -> None:
    """By triggers, so that plain SQL and undo are seen as well as the ORM."""
    db.create_function("note_change", 2, lambda table, row_id: changed.add((table, row_id)))
    for name in schema.tables:
        for change in ("UPDATE", "DELETE"):
            db.execute(
                f'CREATE TEMP TRIGGER "note_{change}_{name}" AFTER {change} ON main."{name}"'
                f" BEGIN SELECT note_change('{name}', old.id); END"
            )


class Holder(Session):
    """Left to itself, the ORM forgets rows that nobody holds."""

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine, expire_on_commit=False)
        self.held: dict[tuple[type[Row], int], Row] = {}

    def let_go(self, changed: Changed) -> None:
        ids = {row_id for _, row_id in changed}
        for key in [key for key in self.identity_map.keys() if key[1][0] in ids]:  # noqa: SIM118
            table, (row_id,), _ = key
            if (table.__tablename__, row_id) in changed and (row := self.identity_map.get(key)):
                self.expunge(row)
                self.held.pop((table, row_id), None)

    def flush_for(self, query: str) -> None:
        """Write out pending changes if that SQL could see them. Many at once cost hardly more."""
        pending = {row.__tablename__ for row in (*self.dirty, *self.new)}
        if pending and not pending.isdisjoint(re.findall(r"\w+", query)):
            self.flush()
