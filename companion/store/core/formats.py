"""Format versions, and the way up from each to the next."""

import sqlite3
from pathlib import Path

from companion.refusal import MachineFault, Refusal
from companion.resources import resource
from companion.store.core.migrations import MIGRATIONS

APPLICATION_ID = 0x43616D70  # "Camp"
SUFFIX = ".campaign"
DAMAGED = ".damaged"  # the suffix of a campaign that was set aside, too damaged to back up


class Unreadable(Refusal):
    """Damaged, or never a campaign at all. A backup may help."""


def current() -> int:
    """The format that this release writes."""
    return 1 + len(MIGRATIONS)


def is_campaign(path: Path) -> bool:
    """Whether a file is a campaign, by its header or, as that may be damaged, by its name."""
    if not path.is_file():
        return False
    if path.resolve().suffix.lower() in (SUFFIX, DAMAGED):
        return path.stat().st_size > 0
    with path.open("rb") as file:
        header = file.read(72)
    return header.startswith(b"SQLite") and int.from_bytes(header[68:]) == APPLICATION_ID


def version_of(db: sqlite3.Connection, name: str) -> int:
    """A file's format. Refuses a foreign or newer file before anything is written to it."""
    if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise Unreadable(f"{name} is not a campaign file.")
    return checked_version(db.execute("PRAGMA user_version").fetchone()[0], name)


def checked_version(version: int, name: str) -> int:
    """The version, or a refusal if this release cannot read it."""
    if version > current():
        raise MachineFault(f"{name} is from a newer Campaign Companion. Upgrade to open it.")
    if version < 1:
        raise Unreadable(f"{name} is not a campaign file.")
    return version


def stamp(db: sqlite3.Connection, version: int) -> None:
    """Mark a database as a campaign of that format."""
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {version}")


def lay_out(db: sqlite3.Connection, version: int) -> None:
    """Create the empty tables of a format, as `resources/formats` has them."""
    ddl = resource("formats", f"{version}.sql").read_text(encoding="utf-8")
    db.executescript(f"BEGIN; {ddl}; COMMIT;")
    stamp(db, version)


def migrate(db: sqlite3.Connection, version: int) -> None:
    """Bring a database up to the current format.

    Only ever on a copy. Foreign keys are off, or rebuilding a table would harm its children.
    """
    for number in range(version, current()):
        db.execute("BEGIN")
        MIGRATIONS[number - 1](db)
        stamp(db, number + 1)
        db.execute("COMMIT")


def tables_of(db: sqlite3.Connection) -> list[str]:
    """The names of the campaign's tables, without SQLite's own."""
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    return [name for (name,) in db.execute(query)]
