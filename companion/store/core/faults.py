"""Telling the machine's faults apart from our bugs."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from companion.refusal import MachineFault, Refusal
from companion.store.core.formats import Unreadable

_FAULTS = {
    sqlite3.SQLITE_FULL: "The disk is full, so nothing was changed. Free some space and try again.",
    sqlite3.SQLITE_READONLY: "{} cannot be written. Copy it to a folder of your own and open that.",
    sqlite3.SQLITE_CANTOPEN: "{} cannot be opened. Check that its folder is there and is yours.",
    sqlite3.SQLITE_BUSY: "Another program is using {}. Close it and try again.",
    sqlite3.SQLITE_IOERR: "The disk failed while using {}, so nothing was changed.",
    sqlite3.SQLITE_INTERRUPT: "Cancelled.",
}
_DAMAGE = {
    sqlite3.SQLITE_CORRUPT: "{} is damaged.",
    sqlite3.SQLITE_NOTADB: "{} is not a campaign file.",
}


def _code_of(error: Exception) -> int:
    cause = error.orig if isinstance(error, DBAPIError) else error
    return getattr(cause, "sqlite_errorcode", 0) & 0xFF


@contextmanager
def as_damage(words: str) -> Iterator[None]:
    """Turn an error in reading what is stored into `Unreadable`, unless it is the machine's.

    A damaged value fails in whichever parser meets it, so the kind of error says nothing.
    """
    try:
        yield
    except (Refusal, OSError):
        raise
    except Exception as error:
        if _code_of(error) in (*_FAULTS, sqlite3.SQLITE_NOTADB):
            raise
        raise Unreadable(words) from error


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn a fault of the disk or the file into a `Refusal` that says what to do."""
    try:
        yield
    except OSError as error:
        raise MachineFault(
            f"{path.parent} cannot be written ({error.strerror}). Nothing was changed. "
            "Keep the campaign in a folder of your own, with room to spare."
        ) from error
    except (sqlite3.Error, DBAPIError) as error:
        code = _code_of(error)
        if code in _FAULTS:
            raise MachineFault(_FAULTS[code].format(path.name)) from error
        if code in _DAMAGE:
            raise Unreadable(_DAMAGE[code].format(path.name)) from error
        raise
