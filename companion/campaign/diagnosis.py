"""Telling a damaged campaign from a bug, and finding a backup to go back to."""

from collections.abc import Callable
from pathlib import Path

from companion.campaign.campaign import Campaign
from companion.campaign.core.check import damage, faults
from companion.campaign.core.reader import Reader
from companion.refusal import MachineFault, Refusal
from companion.store.core.backups import Backup, backups_of
from companion.store.core.copies import new_database
from companion.store.core.dump import restore_dump
from companion.store.core.formats import Unreadable


def trouble_with(path: Path, check: Callable[[Reader], list[str]] = faults) -> str | None:
    """What is wrong with a campaign file, if anything. The file may be open meanwhile."""
    try:
        with Campaign.open(path, read_only=True) as campaign:
            found = campaign.ask(check)
    except Unreadable as unreadable:
        return str(unreadable)
    return f"{path.name} is damaged. {found[0]}" if found else None


def diagnosis(path: Path) -> str | None:
    """The damage that would explain an unexpected error. With none, the error is a bug."""
    try:
        return trouble_with(path)
    except Refusal:  # the file is gone or busy, so there is no telling
        return None


def latest_good(path: Path) -> Backup | None:
    """The latest backup that passes every check."""
    for backup in backups_of(path):
        try:
            if not trouble_with(backup.path):
                return backup
        except MachineFault:
            continue
    return None


def restore_from_dump(path: Path, written: bytes, name: str) -> None:
    """Make a campaign file from the dump of that name, unless some of it cannot be read."""
    with new_database(path) as draft:
        restored = draft.with_name(name)  # so that a complaint names the dump
        restore_dump(restored, written, name)
        if trouble := trouble_with(restored, damage):
            raise Refusal(trouble)
        restored.replace(draft)
