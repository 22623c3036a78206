"""Verified copies of a campaign, in a folder beside it."""

import re
import shutil
import sqlite3
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from companion.store.core.backup_pictures import put_pictures_back, set_pictures_aside
from companion.store.core.copies import drafting, reading
from companion.store.core.drafts import clear_abandoned, drafted
from companion.store.core.faults import explained
from companion.store.core.formats import DAMAGED, SUFFIX, Unreadable, version_of

LATEST_KEPT = 10
DAILY_FOR = timedelta(days=30)

OPENED, SESSION, BY_HAND = "on opening", "after a session", "by hand"
UPGRADE, RESTORE, RESCUE = "before an upgrade", "before restoring", "rescued"

_STAMP = "%Y-%m-%d %H.%M.%S"
_NAME = re.compile(r"(\d{4}-\d\d-\d\d \d\d\.\d\d\.\d\d) ([a-z ]+)")


@dataclass(frozen=True, order=True)
class Backup:
    """One backup file."""

    made: datetime
    occasion: str
    path: Path


def folder_of(path: Path) -> Path:
    """The folder that holds a campaign's backups."""
    return path.with_name(f"{path.name} backups")


def backups_of(path: Path) -> list[Backup]:
    """A campaign's backups.

    The latest first. Other files in the folder are not ours to count or remove.
    """
    files = ((_NAME.fullmatch(file.stem), file) for file in folder_of(path).glob(f"*{SUFFIX}"))
    found = (
        Backup(datetime.fromisoformat(name[1].replace(".", ":")), name[2], file)
        for name, file in files
        if name
    )
    return sorted(found, reverse=True)


def _next_path(path: Path, occasion: str, suffix: str = SUFFIX) -> Path:
    with explained(path):
        folder_of(path).mkdir(parents=True, exist_ok=True)
    # After the latest, even within one second or when the computer's clock goes back.
    latest = [backup.made + timedelta(seconds=1) for backup in backups_of(path)[:1]]
    return folder_of(path) / f"{max([datetime.now(), *latest]):{_STAMP}} {occasion}{suffix}"


def keep(db: sqlite3.Connection, path: Path, occasion: str) -> Path:
    """Write a backup.

    What `db` holds, as a backup of `path`. A damaged campaign makes no backup.
    """
    target = _next_path(path, occasion)
    with drafting(target, path.name) as copy:
        db.backup(copy)
    return target


def back_up(path: Path, occasion: str) -> Path:
    """Back a campaign up.

    Safe on any thread. Old backups are thinned only once the new one stands, and those
    that were automatic then share one copy of each picture.
    """
    with reading(path) as db:
        made = keep(db, path, occasion)
    with explained(path):
        clear_abandoned(folder_of(path))
        for backup in surplus(backups_of(path), datetime.now()):
            backup.path.unlink()
        for backup in backups_of(path):
            if backup.path != made and backup.occasion in (OPENED, SESSION):
                with suppress(Unreadable):  # a damaged one is left as it is
                    set_pictures_aside(backup.path)
    return made


def surplus(backups: list[Backup], now: datetime) -> list[Backup]:
    """The backups to remove.

    Of the automatic ones, the latest few stay, then one a day, then one a month for ever.
    """
    automatic = [backup for backup in backups if backup.occasion in (OPENED, SESSION)]
    last_of: dict[str, Backup] = {}
    for backup in automatic:
        period = "%Y-%m-%d" if now - backup.made < DAILY_FOR else "%Y-%m"
        last_of.setdefault(f"{backup.made:{period}}", backup)
    return [backup for backup in automatic[LATEST_KEPT:] if backup not in last_of.values()]


def restore(path: Path, backup: Backup) -> None:
    """Put a backup in a campaign's place.

    The campaign must be closed. What was there is kept too, even if it is damaged.
    """
    with reading(backup.path) as source, drafting(path, "That backup") as draft:
        version_of(source, "That backup")
        source.backup(draft)
        put_pictures_back(draft, backup.path)
        try:
            if path.exists():
                with reading(path) as present:
                    keep(present, path, RESTORE)
        except Unreadable:
            with drafted(_next_path(path, RESTORE, DAMAGED)) as kept:
                shutil.copyfile(path, kept)
