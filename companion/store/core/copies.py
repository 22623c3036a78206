"""Writing a whole database somewhere else, so that it appears complete or not at all."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from companion.store.core.faults import explained
from companion.store.core.formats import Unreadable


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """A connection of one's own, for any thread. It never creates the file."""
    with (
        explained(path),
        closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True)) as db,
    ):
        yield db


@contextmanager
def drafting(path: Path, name: str) -> Iterator[sqlite3.Connection]:
    """An empty database that takes the place of `path` once it is filled and found sound."""
    draft = path.with_name(f".{path.name}.draft")
    with explained(path):
        try:
            draft.unlink(missing_ok=True)
            with closing(sqlite3.connect(draft, isolation_level=None)) as db:
                yield db
                sound = db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
                if not sound or db.execute("PRAGMA foreign_key_check").fetchall():
                    raise Unreadable(f"{name} is damaged.")
            draft.replace(path)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_CORRUPT:
                raise Unreadable(f"{name} is damaged.") from error
            raise
        finally:
            draft.unlink(missing_ok=True)
