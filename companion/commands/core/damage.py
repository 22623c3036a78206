"""What a command says when its campaign is damaged."""

from pathlib import Path

from companion.campaign.diagnosis import diagnosis, latest_good
from companion.refusal import Refusal
from companion.store.core.formats import Unreadable


def backup_offer(path: Path) -> str:
    """A sentence that names the latest good backup, or nothing if there is none."""
    backup = latest_good(path)
    if backup is None:
        return ""
    return f"The latest good backup is {backup.path}. Copy it out of that folder, and use the copy."


def blame_damage(error: Exception, path: Path) -> None:
    """Refuse, if an error comes of damage to that campaign."""
    if trouble := str(error) if isinstance(error, Unreadable) else diagnosis(path):
        raise Refusal(f"{trouble} {backup_offer(path)}") from error
