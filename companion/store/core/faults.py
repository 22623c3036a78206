"""Telling the machine's faults apart from our bugs."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from companion.refusal import MachineFault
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
        cause = error.orig if isinstance(error, DBAPIError) else error
        code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
        if code in _FAULTS:
            raise MachineFault(_FAULTS[code].format(path.name)) from error
        if code in _DAMAGE:
            raise Unreadable(_DAMAGE[code].format(path.name)) from error
        raise
