"""One copy of each picture for all the older backups, in a folder among them."""

import re
import sqlite3
from pathlib import Path

from companion.store.core.copies import drafting, reading
from companion.store.core.drafts import drafted

_NAME = re.compile(r"[0-9a-f]+\.[a-z]+")


def _names(db: sqlite3.Connection, *, held: bool) -> list[str]:
    """The pictures whose bytes a database holds, or else lacks."""
    if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'picture'").fetchone():
        return []
    rows = db.execute("SELECT name FROM picture WHERE (length(data) > 0) = ?", (held,))
    return [name for (name,) in rows if _NAME.fullmatch(name)]


def _folder(backup: Path) -> Path:
    return backup.with_name("pictures")


def set_pictures_aside(backup: Path) -> None:
    """Move a backup's pictures to the folder. It loses them only once they are all there."""
    with reading(backup) as db:
        names = _names(db, held=True)
    if not names:
        return
    _folder(backup).mkdir(exist_ok=True)
    with drafting(backup, backup.name) as draft:
        with reading(backup) as db:
            db.backup(draft)
        for name in names:
            (data,) = draft.execute("SELECT data FROM picture WHERE name = ?", (name,)).fetchone()
            file = _folder(backup) / name
            if not (file.exists() and file.read_bytes() == data):
                with drafted(file) as copy:
                    copy.write_bytes(data)
        draft.executemany("UPDATE picture SET data = x'' WHERE name = ?", zip(names))
        draft.execute("VACUUM")


def put_pictures_back(db: sqlite3.Connection, backup: Path) -> None:
    """Fill in the pictures of a copy of that backup. One that is lost shows as missing."""
    files = (_folder(backup) / name for name in _names(db, held=False))
    found = ((file.read_bytes(), file.name) for file in files if file.is_file())
    db.executemany("UPDATE picture SET data = ? WHERE name = ?", found)
