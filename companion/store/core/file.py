"""One campaign file, and the single connection to it."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from threading import RLock

from filelock import FileLock, Timeout
from sqlalchemy import StaticPool, create_engine

from companion.refusal import MachineFault, Refusal
from companion.store.core import backups, formats, undo
from companion.store.core.cache import CachingSession, note_changes
from companion.store.core.copies import drafting, reading
from companion.store.core.faults import as_damage, explained
from companion.store.core.results import Change
from companion.store.core.unused_pictures import remove_unused_pictures

STEPS_UNWATCHED = 1_000  # of SQLite's machine


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold the lock that lets one window write to a campaign."""
    # A separate file, because closing any handle on the database drops SQLite's own locks.
    lock = FileLock(path.with_name(f".{path.name}.lock"), blocking=False)
    with explained(path):
        try:
            lock.acquire()
        except Timeout:
            raise MachineFault(f"{path.name} is open in another window. Use that one.") from None
    try:
        yield
    finally:
        lock.release()


class CampaignFile:
    """An open campaign file.

    Keeps SQLite's rollback journal: a WAL database copied alone by a sync tool loses rows.
    """

    def __init__(self, path: Path, *, new: bool = False, read_only: bool = False) -> None:
        self.path = path = path.resolve()
        self.rescued: Path | None = None
        self.read_only = read_only
        self._watched = False
        self.on_loan = False
        self._turn = RLock()  # the connection serves one thread at a time
        self._read_at: tuple[int, int] | None = None
        self._changes: list[Change] = []  # since the last reading
        self._rolled_back = 0  # changes that SQLite has counted, though they never stood
        if not new and not path.is_file():
            raise Refusal(f"There is no campaign at {path}.")
        with ExitStack() as opened, explained(path), as_damage(f"{path.name} is damaged."):
            if not read_only:
                opened.enter_context(locked(path))
            self.db = opened.enter_context(closing(self._connect(new)))
            self._engine = create_engine("sqlite://", creator=lambda: self.db, poolclass=StaticPool)
            opened.callback(self._engine.dispose)
            self._engine.connect().close()  # the first connection rolls back, so get it over
            self._reader = self._session()
            self.db.execute("PRAGMA foreign_keys = ON")
            self.db.execute("PRAGMA synchronous = FULL")
            self.db.execute("PRAGMA temp_store = MEMORY")
            self.db.execute("PRAGMA cache_size = -32000")  # kB: room for ten years' ledger
            if new:
                formats.lay_out(self.db, formats.current())
            self._identity, self._revision = self._identify(), self._read_revision()
            self._opened = opened.pop_all()

    def _connect(self, new: bool) -> sqlite3.Connection:
        """Open the database.

        An older format is migrated on a copy: in memory for reading, else swapped in.
        """
        if new:
            return self._open()
        with ExitStack() as upgrade, reading(self.path) as old:
            version = formats.version_of(old, self.path.name)
            if version < formats.current():
                if self.read_only:
                    copy = sqlite3.connect(":memory:", isolation_level=None)
                else:
                    backups.keep(old, self.path, backups.UPGRADE)
                    copy = upgrade.enter_context(drafting(self.path, self.path.name))
                old.backup(copy)
                formats.migrate(copy, version)
                if self.read_only:
                    return copy
        return self._open()

    def _session(self, reader: CachingSession | None = None) -> CachingSession:
        return CachingSession(self._engine, self.db, self._changes, reader)

    def _open(self) -> sqlite3.Connection:
        return sqlite3.connect(self.path, isolation_level=None, check_same_thread=False)

    @contextmanager
    def lent(self, watch: Callable[[], None]) -> Iterator[None]:
        """Lend the connection.

        For another thread's use. If `watch` raises, what is under way is rolled back.
        """
        with self._turn:
            self.db.set_progress_handler(watch, STEPS_UNWATCHED)
            self.on_loan = True
            try:
                yield
            finally:
                self.on_loan = False
                self.db.set_progress_handler(None, 0)

    def close(self, *, tidy: bool = False) -> None:
        """Close the file. To `tidy` is to remove the pictures that nothing shows."""
        with self._turn, self._opened, suppress(Refusal), explained(self.path):
            if not self.read_only:
                self.require_in_place()
                if tidy:
                    remove_unused_pictures(self.db)
        self.read_only = True

    def _identify(self) -> int | None:
        return self.path.stat().st_ino if self.path.exists() else None

    def _read_revision(self) -> int:
        """Changes only when another connection writes."""
        revision: int = self.db.execute("PRAGMA data_version").fetchone()[0]
        return revision

    def require_in_place(self) -> None:
        """Refuse to write to a file that a sync tool has moved, replaced or rewritten."""
        with self._turn, explained(self.path):
            if self._identify() != self._identity:
                # Our handle still reads the file that we knew.
                self.rescued = self.rescued or backups.keep(self.db, self.path, backups.RESCUE)
                raise Displaced(
                    f"{self.path.name} was moved or replaced while open. All that this window "
                    f"held is safe in {self.rescued}."
                )
            if self._read_revision() != self._revision:
                raise Displaced(f"Another program has changed {self.path.name}. Open it again.")

    def _begin(self) -> None:
        if self.db.in_transaction:
            # A second session on the connection would silently roll back the first.
            raise RuntimeError("The campaign is already in a transaction.")
        self.db.execute("BEGIN")

    def _forget_what_changed(self) -> None:
        now = (self.db.total_changes - self._rolled_back, self._read_revision())
        if now == self._read_at:
            return
        if self._watched and self._read_at and self._read_at[1] == now[1]:
            self._reader.forget(set(self._changes))
        else:  # there is no telling what has changed
            self._reader = self._session()
        self._changes.clear()
        self._read_at = now

    def _writer(self) -> CachingSession:
        self._forget_what_changed()
        return self._session(self._reader)

    @contextmanager
    def reading(self) -> Iterator[CachingSession]:
        """A session with the rows that it has read before, less those written since."""
        with self._turn, explained(self.path):
            self._begin()
            try:
                self._forget_what_changed()
                yield self._reader
                if self._reader.dirty or self._reader.new:
                    raise RuntimeError("A query has changed a row.")
            except BaseException:
                self._reader.close()
                self._read_at = None
                raise
            finally:
                self.db.rollback()
            self._reader.commit()  # which gives back the connection, and keeps the rows

    @contextmanager
    def transaction(self) -> Iterator[CachingSession]:
        """A session for one transaction. Rolled back unless the session is committed."""
        with self._turn, explained(self.path), self._writer() as session:
            self._begin()
            session.connection()
            before, noted = self.db.total_changes, len(self._changes)
            try:
                yield session
            finally:
                if self.db.in_transaction:  # as it still is after a commit that failed
                    self._rolled_back += self.db.total_changes - before
                    del self._changes[noted:]
                    self.db.rollback()

    @contextmanager
    def writing(self) -> Iterator[CachingSession]:
        """A transaction whose changes are logged for undo."""
        self.require_in_place()
        if not self._watched:  # not on opening: making the triggers would slow the start
            with self.transaction() as session:
                tables = formats.tables_of(self.db)
                undo.watch(self.db, tables)
                note_changes(self.db, tables, self._changes)
                session.commit()
            self._watched, self._read_at = True, None
        with self.transaction() as session:
            self.db.execute("PRAGMA defer_foreign_keys = ON")
            yield session


class Displaced(MachineFault):
    """The file on disk is no longer the one that this window knows."""
