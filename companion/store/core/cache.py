"""The one cache: rows and query results, kept until a write changes them.

Making a row object costs far more than the SQL that finds it.
"""

import sqlite3
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, TypeVar

from sqlalchemy import Engine, text
from sqlmodel import Session, select

from companion.store.core.results import Change, Results, tables_in
from companion.store.core.row import AMONG, Row, as_list

R = TypeVar("R", bound=Row)
T = TypeVar("T")

# A made-up table, with a row for each owner, so that one's spending outdates nothing of another's.
BALANCES = "balances"
_MOST_UNWRITTEN = 50  # rows, since every read looks through them
_AMONG_IDS = text(f"id {AMONG}".replace("?", ":ids"))


def note_changes(db: sqlite3.Connection, tables: Iterable[str], changes: list[Change]) -> None:
    """Add each changed row to `changes`. Triggers see plain SQL and undo as well as the ORM."""
    db.create_function("note_change", 2, lambda table, row_id: changes.append((table, row_id)))
    for name in tables:
        for change, row in (("INSERT", "new"), ("UPDATE", "old"), ("DELETE", "old")):
            notes = f"note_change('{name}', {row}.id)"
            if name == "entry":
                notes += f", note_change('{BALANCES}', {row}.owner)"
            db.execute(
                f'CREATE TEMP TRIGGER "note_{change}_{name}" AFTER {change} ON main."{name}"'
                f" BEGIN SELECT {notes}; END"
            )


def _name_of(table: type[Row]) -> str:
    """A table's name. `__tablename__` would work it out each time."""
    name: str = table.__table__.name  # type: ignore[attr-defined]
    return name


class CachingSession(Session):
    """An ORM session that keeps the rows it has read, which a plain one forgets.

    An action's session is given the queries' as its `reader`, and begins with that one's results.
    What it goes on to learn it keeps to itself, since it may be rolled back.
    """

    def __init__(
        self,
        engine: Engine,
        db: sqlite3.Connection,
        changes: list[Change],
        reader: "CachingSession | None" = None,
    ) -> None:
        super().__init__(engine, autoflush=False, expire_on_commit=False)
        self.db, self.writing = db, reader is not None
        self.results: Results = Results(reader.results if reader else None)
        self._changes, self._changes_seen = changes, len(changes)
        self._rows: dict[tuple[type[Row], int], Any] = {}
        # What was made of each row, by its table's name, by what made it, and by its id.
        self.digests: dict[str, dict[object, dict[int, Any]]] = {}

    def recall(self, key: Hashable, query: Callable[[], T]) -> T:
        """A query's result. An action's own writes outdate it, as anyone's do."""
        if self.writing:
            unwritten = self._unwritten()
            self._hear_of_writes()
            if not self.results.outlasts(key, unwritten):
                self.flush()
                self._hear_of_writes()
        return self.results.recall(key, query)

    def _hear_of_writes(self) -> None:
        if unseen := self._changes[self._changes_seen :]:
            self.results.forget(unseen)
            self._changes_seen += len(unseen)

    def _unwritten(self) -> list[Change]:
        """The rows changed but not yet flushed.

        A flush costs much the same for twenty rows as for one, so it waits for a read of them.
        """
        rows = [*self.dirty, *self.new, *self.deleted]
        if len(rows) > _MOST_UNWRITTEN:
            self.flush()
            return []
        return [(_name_of(type(row)), row.id) for row in rows]

    def run(self, sql: str, values: Sequence[object] | dict[str, object]) -> sqlite3.Cursor:
        """Run a query in plain SQL, which sees every change made to a row so far."""
        tables = tables_in(sql)
        if self.writing and any(table in tables for table, _ in self._unwritten()):
            self.flush()
        self.results.note(tables)
        return self.db.execute(sql, values)

    def has(self, table: type[Row], row_id: int) -> bool:
        """Whether that row has been read already."""
        return (table, row_id) in self._rows

    def keep(self, row: R) -> R:
        """Hold on to a row that was just read or added."""
        self._rows[type(row), row.id] = row
        return row

    def row(self, table: type[R], row_id: int) -> R | None:
        """The row with that id, if there is one."""
        self.results.note([(_name_of(table), row_id)])
        row = self._rows.get((table, row_id))
        if isinstance(row, table) and row in self:
            return row
        found = self.get(table, row_id)
        return found and self.keep(found)

    def rows(self, table: type[R], where: str, values: Sequence[object]) -> list[R]:
        """The rows that meet a condition, by id. Only those not yet kept go through the ORM."""
        query = f"SELECT id FROM {_name_of(table)} WHERE {where}"
        ids = sorted(row_id for (row_id,) in self.run(query, values))
        if unread := [one for one in ids if not self.has(table, one)]:
            among = _AMONG_IDS.bindparams(ids=as_list(unread))
            for one in self.exec(select(table).where(among)):
                self.keep(one)
        return [self._rows[table, row_id] for row_id in ids]

    def forget_everything(self) -> None:
        """Drop every row and result, after a rollback, which no trigger tells of."""
        self._rows.clear()
        self.results.clear()

    def forget(self, changed: set[Change]) -> None:
        """Drop those rows, with their digests and the results that rest on them."""
        self.results.forget(changed)
        for name, row_id in changed:
            for kept in self.digests.get(name, {}).values():
                kept.pop(row_id, None)
        ids = {row_id for _, row_id in changed}
        for key in [key for key in self.identity_map.keys() if key[1][0] in ids]:  # noqa: SIM118
            table, (row_id,), _ = key
            if (_name_of(table), row_id) in changed and (row := self.identity_map.get(key)):
                self.expunge(row)
                self._rows.pop((table, row_id), None)
