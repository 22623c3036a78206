"""Reading a database on the side, and writing one so that it appears whole or not at all."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from urllib.parse import quote

from companion.refusal import Refusal
from companion.store.core.drafts import drafted
from companion.store.core.faults import as_damage, explained
from companion.store.core.formats import Unreadable


def sqlite_uri(path: PurePath) -> str:
    """An absolute path as SQLite takes it.

    `Path.as_uri` makes a Windows network drive's server the host, which SQLite refuses.
    """
    rooted = path.as_posix() if path.as_posix().startswith("/") else f"/{path.as_posix()}"
    return f"file://{quote(os.fsencode(rooted), safe='/:')}"


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """A connection of one's own, for any thread. It never creates the file."""
    with (
        explained(path),
        as_damage(f"{path.name} is damaged."),
        closing(sqlite3.connect(f"{sqlite_uri(path.absolute())}?mode=rw", uri=True)) as db,
    ):
        yield db


@contextmanager
def _drafted_database(path: Path) -> Iterator[Path]:
    with explained(path), drafted(path) as draft:
        yield draft
        # SQLite would roll an earlier file's journal back into this one.
        for ending in ("-journal", "-wal"):
            Path(f"{path.resolve()}{ending}").unlink(missing_ok=True)


@contextmanager
def new_database(path: Path) -> Iterator[Path]:
    """Where to build a database that is to appear at `path`. Never overwrites."""
    with explained(path):
        if path.exists():
            raise Refusal(f"{path.name} already exists. Choose another name.")
        if not path.parent.is_dir():
            raise Refusal(f"There is no folder {path.parent}.")
    with _drafted_database(path) as draft:
        yield draft


@contextmanager
def drafting(path: Path, name: str) -> Iterator[sqlite3.Connection]:
    """An empty database that takes the place of `path` once it is filled and found sound."""
    with (
        _drafted_database(path) as draft,
        as_damage(f"{name} is damaged."),
        closing(sqlite3.connect(draft, isolation_level=None)) as db,
    ):
        yield db
        sound = db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        if not sound or db.execute("PRAGMA foreign_key_check").fetchall():
            raise Unreadable(f"{name} is damaged.")
